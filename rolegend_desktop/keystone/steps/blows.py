"""Gathers the damage of a hit or a failed save, so that it lands as one blow."""

from collections.abc import Hashable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from rolegend_desktop.content.attack_lines import plus
from rolegend_desktop.keystone.d20 import is_number
from rolegend_desktop.keystone.damage_dice import improved, reshaped
from rolegend_desktop.keystone.harm import Blow, critical_rule, roll_part, take
from rolegend_desktop.keystone.play import Play, Targets, called, plays
from rolegend_desktop.keystone.pools import Dealt, Relief, meets
from rolegend_desktop.keystone.profile import Held, profile
from rolegend_desktop.keystone.questions import applying, quality
from rolegend_desktop.keystone.standing import defences_against
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import DamageRolled
from rolegend_desktop.model.record import Value
from rolegend_desktop.model.rolls import Roll
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId, Reach


class Harm(Value, frozen=True):
    play: Play
    step: d.Damage
    save: int = 0  # Which of the blow's saves it hangs on, from 1.
    relief: Relief | None = None


_BRANCHING = (d.If, d.Choose, d.Save)
Piece = tuple[Part, int]  # With the save that it hangs on.
Rolled = list[tuple[Piece, Roll]]


class Gathered:
    """The damage to land on one target, and the steps that follow it."""

    __slots__ = ("harms", "later", "saves")

    def __init__(self) -> None:
        self.harms: list[Harm] = []
        self.later: list[tuple[Play, d.Step]] = []
        self.saves = 0

    def finish(self, who: CreatureId, leader: Play) -> None:
        for play, step in self.later:
            if play is not leader:
                play.wounds, play.dropped = leader.wounds, leader.dropped
            play.run((step,), (who,))


def deals_damage(steps: d.Steps) -> bool:
    """At once and to the same target, as against through another roll or creature."""
    for step in steps:
        kind = type(step)
        if kind is d.Damage or (kind in _BRANCHING and any(map(deals_damage, d.inner(step)))):
            return True
    return False


@lru_cache(maxsize=1024)
def _magical(part: Part) -> Part:
    return part if "magical" in part.tags else replace(part, tags=(*part.tags, "magical"))


def _pieces(play: Play, who: CreatureId, harms: Sequence[Harm]) -> list[Piece]:
    """Damage that joins a part of its own type is rolled with it."""
    pieces: list[Piece] = []
    for harm in harms:
        parts = harm.step.parts
        if harm.step.share:
            amount = harm.play.share(harm.step.share, who)
            parts = (replace(parts[0] if parts else Part(), amount=amount, roll=None), *parts[1:])
        own = len(pieces)
        for part in parts:
            if part.type is None and pieces:
                part = replace(part, type=pieces[0][0].type)
            if "magical" in harm.play.tags:
                part = _magical(part)
            for place in range(own):
                old, save = pieces[place]
                if (old.type, save) == (part.type, harm.save) and (old.roll or part.roll):
                    pieces[place] = (plus(old, part.roll or str(part.amount)), save)
                    break
            else:
                pieces.append((part, harm.save))
    return pieces


def _as_called(play: Play, who: CreatureId, given: Sequence[Part], own: list[Piece]) -> list[Piece]:
    """A player's total keeps the type and the tags of what it stands for."""
    scene, first = play.scene, own[0]
    if len(given) == 1 and given[0].type is None:
        guards = defences_against(scene, scene[who], scene[play.me], play.tags)
        fates = {meets(guards, Dealt(0, p.type, p.tags))[1:4] for p, _ in own}
        if len(fates) > 1:
            types = " and ".join(dict.fromkeys(p.type or "untyped" for p, _ in own))
            raise Refused(f"{scene[who].name} takes {types} differently. Give a total for each.")
    pieces = []
    for part in given:
        like, save = next((each for each in own if each[0].type == part.type), first)
        typed = replace(part, type=part.type or like.type, tags=part.tags or like.tags)
        pieces.append((typed, save))
    return pieces


def _reshaped(play: Play, pieces: list[Piece], held: Sequence[Held]) -> list[Piece]:
    return [(reshaped(play, part, not i, held), save) for i, (part, save) in enumerate(pieces)]


def _called_pieces(
    play: Play,
    who: CreatureId,
    harms: Sequence[Harm],
    given: Sequence[Part],
    dealer: Creature | None,
) -> list[Piece]:
    """What was offered after the total was called is not in it."""
    late = [harm for harm in harms if "late" in harm.play.tags]
    own = _pieces(play, who, [harm for harm in harms if harm not in late])
    if dealer:
        own = _reshaped(
            play, own, applying(play.scene, dealer, "damage", play.scene[who], play.tags)
        )
    return _as_called(play, who, given, own or [(Part(), 0)]) + _pieces(play, who, late)


def _add_bonuses(
    play: Play, pieces: list[Piece], held: Sequence[Held], causes: list[str]
) -> list[tuple[str, m.Add]]:
    """Numbers join the first piece. Gives those that are dice."""
    rolled = []
    for name, add in {e.name: x for e, x in held if isinstance(x, m.Add)}.items():
        if add.once and name in play.order.chosen:
            continue
        play.order.chosen.add(name)
        causes.append(name)
        if is_number(add.amount):
            pieces[0] = plus(pieces[0][0], add.amount.lstrip("+")), pieces[0][1]
        else:
            rolled.append((name, add))
    return rolled


def roll_damage(
    play: Play,
    who: CreatureId,
    harms: Sequence[Harm],
    number: int,
    critical: bool = False,
    on_save: d.Save | None = None,
) -> Rolled:
    """`number` is the roll's place in the order, for a player's total and for the dice's key."""
    scene, rule = play.scene, harms[0].step.rule
    grazes = rule is not None and rule is Rule.GRAZE
    given = None if grazes else called(play.order.command.amounts, number)
    causes = []
    for harm in harms:
        if harm.play.name != play.name:
            causes.append(harm.play.name)
    dealer = scene.creatures.get(play.me) if play.actor == play.me else None
    own = profile(dealer).modifiers if dealer else ()
    held: Sequence[Held] = ()
    penalties: Sequence[tuple[str, m.Add]] = ()
    if given:
        pieces = _called_pieces(play, who, harms, given, dealer)
    else:
        pieces = _pieces(play, who, harms)
        if dealer and "damage" in own and not grazes:
            tags = play.tags.union(part.type or "" for part, _ in pieces)
            held = applying(scene, dealer, "damage", scene[who], tags)
            penalties = _add_bonuses(play, pieces, held, causes)
            pieces = _reshaped(play, pieces, held)
    doubling = scene.options.critical if critical else None
    rolled: Rolled = []
    for place, piece in enumerate(pieces):
        key = "damage", play.me, f"{number}.{place}"
        rolled.append((piece, roll_part(scene, piece[0], key, doubling)))
    for place, (piece, roll) in enumerate(rolled) if held else ():
        weapon = None if place else next(iter(harms[0].step.parts), None)
        rolled[place] = piece, improved(play, roll, weapon, critical, held)
    if harms[0].step.bursts > 0 and not given:
        rolled[0] = rolled[0][0], _burst(play, rolled[0][1], harms[0].step.bursts)
    for name, add in penalties:  # Kept apart, since a critical hit doesn't double them.
        more = scene.roll(add.amount, ("damage", play.me, name))
        rolled[0] = rolled[0][0], _joined(rolled[0][1], more, add.least)
    weakened = None
    if dealer and "half_damage_dealt" in own:
        weakened = quality(scene, dealer, "half_damage_dealt", scene[who], play.tags)
    if weakened or harms[0].step.half:
        causes.append(weakened.name if weakened else "halved")
        rolled = [(piece, _halved(roll)) for piece, roll in rolled]
    rolls: tuple[Roll, ...] = ()
    total = 0
    for _, roll in rolled:
        rolls, total = (*rolls, roll), total + roll.total
    scene.report(
        DamageRolled(
            critical_rule(scene) if critical else rule or Rule.DAMAGE_ROLL,
            play.actor if dealer else None,
            rolls,
            total,
            play.name,
            critical,
            (total // 2 if on_save.half else 0) if on_save else None,
            tuple(dict.fromkeys(causes)) if causes else (),
        )
    )
    return rolled


def _joined(roll: Roll, more: Roll, least: int = 0) -> Roll:
    working = f"{roll.working} + {more.working}".replace("+ −", "− ")
    total = max(least, roll.total + more.total)
    return replace(roll, total=total, dice=roll.dice + more.dice, working=working)


def _burst(play: Play, roll: Roll, most: int) -> Roll:
    for added in range(most if roll.dice else 0):
        sides = roll.dice[0].sides
        if sum(die.face == die.sides == sides for die in roll.dice) <= added:
            break
        roll = _joined(roll, play.scene.roll(f"1d{sides}", ("damage", play.me, f"burst {added}")))
    return roll


def _halved(roll: Roll) -> Roll:
    return replace(roll, total=roll.total // 2, working=f"({roll.working or roll.total}) ÷ 2")


def land(
    play: Play,
    who: CreatureId,
    harms: Sequence[Harm],
    rolled: Rolled,
    critical: bool = False,
    reach: Reach | None = None,
) -> None:
    scene = play.scene
    target = scene.creatures.get(who)
    if target is None or target.dead:
        return
    reliefs, parts = {}, []
    for harm in harms:
        reliefs[harm.save] = harm.relief
    for (part, save), roll in rolled:
        parts.append(Dealt(roll.total, part.type, part.tags, reliefs.get(save)))
    knock_out = play.order.command.knock_out and reach == "melee"
    blow = Blow(play.actor, play.name, play.tags, critical, reach, knock_out, harms[0].step.spares)
    play.wounds[who] = (*play.wounds.get(who, ()), *take(scene, who, parts, blow))
    if target.hp and who in scene.creatures and not scene[who].hp:
        play.dropped.add(who)


class SharedRolls:
    """All who take the same damage from one step share one roll of it."""

    def __init__(self, play: Play, on_save: d.Save | None = None) -> None:
        self._play = play
        self._on_save = on_save
        self._rolled: dict[Hashable, Rolled] = {}

    def roll(self, who: CreatureId, harms: Sequence[Harm]) -> Rolled:
        play = self._play
        key: tuple[object, ...] = ()
        for harm in harms:
            key = (*key, id(harm.step), harm.step.share and who)
        if key not in self._rolled:
            number = play.order.next_roll()
            self._rolled[key] = roll_damage(play, who, harms, number, on_save=self._on_save)
        return self._rolled[key]


@plays(d.Damage)
def damage(play: Play, step: d.Damage, targets: Targets) -> None:
    shared, harms = SharedRolls(play), [Harm(play, step)]
    for who in dict.fromkeys(targets):
        if who in play.scene.creatures:
            land(play, who, harms, shared.roll(who, harms))
