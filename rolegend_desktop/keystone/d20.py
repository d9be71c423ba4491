"""D20 tests: what applies to one, and rolling it."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rolegend_desktop.dice import Key
from rolegend_desktop.keystone.profile import Held, profile, topics
from rolegend_desktop.keystone.questions import NO_TAGS, Tags, View, applying, those_that_hold
from rolegend_desktop.keystone.scene import Scene, in_range, signed_in_range
from rolegend_desktop.keystone.standing import can_act
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import Effect
from rolegend_desktop.model.record import Value
from rolegend_desktop.model.rolls import Bonus, D20Test, Die, Roll
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CONDITIONS, D20Kind


class Plan(Value, frozen=True):
    """A test before its dice are thrown."""

    flat: tuple[Bonus, ...] = ()
    rolled: tuple[tuple[str, str], ...] = ()  # Name and notation.
    advantage: tuple[str, ...] = ()
    disadvantage: tuple[str, ...] = ()
    automatic: tuple[bool, str] | None = None  # The result with no roll, and its cause.
    rule: Rule | None = None  # That of a trait which gave Advantage.
    key: Key = ()
    from_target: tuple[str, ...] = ()  # The names of the bonuses that an attack's target gives.
    luck: tuple[tuple[str, m.Modifier], ...] = ()  # What changes the die or the total afterwards.

    @property
    def d20(self) -> str:
        if (not self.advantage) == (not self.disadvantage):
            return "1d20"
        return "2d20kh1" if self.advantage else "2d20kl1"


def is_number(amount: str) -> bool:
    return amount.lstrip("+-").isdigit()


def with_bonus(plan: Plan, name: str, amount: str) -> Plan:
    if not is_number(amount):
        return replace(plan, rolled=(*plan.rolled, (name, amount)))
    return replace(plan, flat=(*plan.flat, Bonus(name, signed_in_range(int(amount), "A bonus"))))


def plan_test(
    view: View,
    creature: Creature,
    kind: D20Kind,
    bonus: int = 0,
    tags: Tags = NO_TAGS,
    other: Creature | None = None,
    advantage: Iterable[str] = (),
    disadvantage: Iterable[str] = (),
) -> Plan:
    """`other` is an attack's target, or whoever forces the save."""
    key = (kind, creature.id, other.id) if other and kind == "attack" else (kind, creature.id)
    own = applying(view, creature, kind, other, tags) if kind in profile(creature).modifiers else ()
    if isinstance(view, Scene) and view.bystanders.auras:
        own = (*own, *from_auras(view, creature, kind, other, tags))
    theirs: Sequence[Held] = ()
    if other and kind == "attack" and "attacked" in profile(other).modifiers:
        theirs = applying(view, other, "attacked", creature, tags)
    plan = Plan(
        (Bonus("", bonus),) if bonus else (), (), (*advantage,), (*disadvantage,), None, None, key
    )
    if own or theirs or creature.exhaustion:
        return _modified(plan, view, creature, kind, own, theirs)
    return plan


def _modified(
    plan: Plan,
    view: View,
    creature: Creature,
    kind: D20Kind,
    own: Sequence[Held],
    theirs: Sequence[Held],
) -> Plan:
    flat = list(plan.flat)
    helps, hindrances = [], []
    added: dict[str, str] = {}  # Keyed by name, since the same effect twice counts once.
    automatic = rule = None
    luck = [(e.title, x) for e, x in own if isinstance(x, m.Reroll | m.LeastFace | m.LeastTotal)]
    named = [(e.title, e, x) for e, x in own] + [(_of_target(e), e, x) for e, x in theirs]
    for name, effect, modifier in named:
        if isinstance(modifier, m.Advantage):
            helps.append(name)
            rule = rule or effect.rules.rule
        elif isinstance(modifier, m.Disadvantage):
            hindrances.append(name)
        elif isinstance(modifier, m.Add):
            added[name] = modifier.amount
        elif isinstance(modifier, m.Automatic):
            automatic = automatic or (modifier.success, effect.title)
    helps += plan.advantage
    if any(isinstance(modifier, m.NoAdvantage) for _, _, modifier in named):
        helps = []
    hindrances += plan.disadvantage
    if creature.exhaustion and view.options.edition == "2024":
        flat.append(Bonus("Exhaustion", -2 * creature.exhaustion))
    elif creature.exhaustion >= (1 if kind == "check" else 3):
        hindrances.append("Exhaustion")
    flat += [Bonus(name, int(amount)) for name, amount in added.items() if is_number(amount)]
    return Plan(
        tuple(flat),
        tuple((name, amount) for name, amount in added.items() if not is_number(amount)),
        tuple(dict.fromkeys(helps)),
        tuple(dict.fromkeys(hindrances)),
        automatic,
        rule,
        plan.key,
        tuple(_of_target(effect) for effect, _ in theirs),
        tuple(luck),
    )


def _of_target(effect: Effect) -> str:
    return f"target {effect.title}" if effect.name in CONDITIONS else f"target’s {effect.name}"


def from_auras(
    scene: Scene, creature: Creature, topic: str, other: Creature | None, tags: Tags, name: str = ""
) -> Sequence[Held]:
    """`name` is what an immunity must be to."""
    held: list[Held] = []
    for (aura, side), owners in scene.bystanders.auras.items():
        for who in owners if side == creature.in_party else ():
            if who != creature.id and can_act(scene[who]):
                given = replace(aura, source=who)
                held += [(given, each) for each in aura.rules.modifiers if topic in topics(each)]
                break  # The same aura twice counts once.
    held = [(e, x) for e, x in held if not isinstance(x, m.ImmuneTo) or name in x.names]
    held = those_that_hold(held, scene, creature, other, tags)
    return held if held and scene.fact("in_aura") else ()


def called_die(sides: int, face: int) -> Roll:
    """A player's real die."""
    in_range(face, f"The face of a d{sides}", 1, sides)
    return Roll(f"1d{sides}", face, (Die(sides, face),), f"1d{sides} ({face})")


def roll_test(scene: Scene, plan: Plan, natural: int | None = None) -> D20Test:
    d20 = scene.roll(plan.d20, plan.key) if natural is None else called_die(20, natural)
    bonuses = plan.flat + _roll_bonuses(scene, plan, plan.rolled) if plan.rolled else plan.flat
    if plan.luck:
        d20, bonuses = _with_luck(scene, plan, d20, bonuses, natural is None)
    total = d20.total
    for bonus in bonuses:
        total += bonus.value
    return D20Test(total, d20, bonuses, plan.advantage, plan.disadvantage)


def _with_luck(
    scene: Scene, plan: Plan, d20: Roll, bonuses: tuple[Bonus, ...], may_reroll: bool
) -> tuple[Roll, tuple[Bonus, ...]]:
    """A face that a player calls is the one that they kept, so it isn't rolled again."""
    for name, change in plan.luck:
        faces = sorted(die.face for die in d20.dice)
        # A preview supposes a total, with no faces, and a reroll can fall at either extreme too.
        if isinstance(change, m.Reroll) and may_reroll and faces and faces[0] <= change.up_to:
            again = scene.roll("1d20", (*plan.key, name)).total
            kept = (min if plan.disadvantage else max)([again, *faces[1:]])
            dice = [Die(20, faces[0], False), Die(20, again, again == kept)]
            dice += [Die(20, face, again != kept) for face in faces[1:]]
            working = f"{d20.working}, {faces[0]} rerolled as {again} ({name})"
            d20 = replace(d20, total=kept, dice=tuple(dice), working=working)
    for name, change in plan.luck:
        short = change.face - d20.total if isinstance(change, m.LeastFace) else 0
        if isinstance(change, m.LeastTotal):
            short = change.total - d20.total - sum(bonus.value for bonus in bonuses)
        bonuses += (Bonus(name, short),) if short > 0 else ()
    return d20, bonuses


def called_test(scene: Scene, plan: Plan, total: int) -> D20Test:
    """A player's total is their whole sum, so only what the target brings is added to it."""
    rolled = [each for each in plan.rolled if each[0] in plan.from_target]
    flat = tuple(bonus for bonus in plan.flat if bonus.name in plan.from_target)
    bonuses = flat + _roll_bonuses(scene, plan, rolled)
    return D20Test(total + sum(bonus.value for bonus in bonuses), None, bonuses)


def _roll_bonuses(scene: Scene, plan: Plan, rolled: Iterable[tuple[str, str]]) -> tuple[Bonus, ...]:
    rolls = ((name, scene.roll(dice, ("bonus", name, *plan.key))) for name, dice in rolled)
    return tuple(Bonus(name, roll.total, roll) for name, roll in rolls)
