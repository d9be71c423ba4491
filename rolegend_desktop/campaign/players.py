"""What the players may see. Each view is built up from a list, never cut down from the DM's."""

from collections.abc import Callable, Container, Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rolegend_desktop.campaign.known_names import (
    Renumbering,
    gives_away,
    known_name,
    renumbering,
    reworded,
)
from rolegend_desktop.keystone import bloodied, maximum
from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import ConcentrationDue, DeathSaveDue, Effect
from rolegend_desktop.model.rolls import D20Test, Roll
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CONDITIONS, CreatureId, Status
from rolegend_desktop.rowan.outline import outline

Health = Literal["Healthy", "Bloodied", "Down", "Dying", "Stable", "Dead"]
Marks = tuple[int, int]


class Row(NamedTuple):
    name: str
    in_party: bool
    health: Health
    hit_points: tuple[int, int, int] | None  # With temporary ones and the maximum.
    marks: Marks | None
    conditions: tuple[str, ...]


class TableView(NamedTuple):
    title: str = ""
    rows: tuple[Row, ...] = ()
    round: int | None = None
    acting: int | None = None  # Places in `rows`.
    next: int | None = None


class Drama(NamedTuple):
    """A member of the party at the edge of death."""

    name: str
    before: Marks
    after: Marks
    events: tuple[e.AnyEvent, ...]


class ActionView(NamedTuple):
    line: str = ""
    rolls: tuple[Roll, ...] = ()
    drama: Drama | None = None


# Events that anyone watching would notice, and those that are shown only for the party.
_SEEN = (
    e.AttackRolled, e.MadeCritical, e.DamageRolled, e.DiceRolled, e.DamageTaken, e.SaveRolled,
    e.Fell, e.Died, e.Spared, e.KnockedOut, e.MedicineChecked, e.Healed, e.Woke, e.Revived,
    e.CombatStarted, e.RoundStarted, e.TurnStarted, e.CombatEnded, e.TimePassed, e.Rested,
    e.InitiativeSet, e.Joined, e.Left, e.Noted,
)  # fmt: skip
_PARTY_ONLY = (
    e.TempHpGiven, e.FigureSet, e.EffectResisted, e.ConcentrationStarted, e.ConcentrationEnded,
)  # fmt: skip
_OPEN_STEPS = (Rule.SAVE_FOR_DAMAGE,)


def combatants(action: Action) -> set[CreatureId]:
    """Those who come to blows in it, in plain sight."""
    blows = any(isinstance(event, e.AttackRolled | e.DamageRolled) for event in action.events)
    return set(action.cast) if blows and not action.secret else set()


def before_the_fight(table: Table, seen: Container[CreatureId] = ()) -> Table:
    """With the foes that the DM is only setting out hidden: those neither seen nor hurt."""
    if table.combat:
        return table
    unmet = {
        who: replace(creature, hidden=True)
        for who, creature in table.creatures.items()
        if not (creature.in_party or who in seen or creature.hp < maximum(creature, table.options))
    }
    return replace(table, creatures=table.creatures | unmet)


def table_view(table: Table, monster_hit_points: bool = False) -> TableView:
    shown = [c for who in table.order if not (c := table.creatures[who]).hidden]
    renumbered = renumbering(table)
    if renumbered and not table.combat:
        # Goblin 1, 3, 2 would be a hint too, so a stand-in sits in the place of its number.
        places = {c.alias or c.name: place for place, c in enumerate(table.creatures.values())}
        own = {who: place for place, who in enumerate(table.creatures)}
        shown.sort(key=lambda c: places.get(renumbered.get(c.alias or c.name, ""), own[c.id]))
    title = _fit_to_show(table.name, table, renumbered)
    rows = tuple(_row(creature, table, renumbered, monster_hit_points) for creature in shown)
    if not table.combat or not shown:
        return TableView(title, rows)
    round_number, acting = table.combat.round, _place_of_turn(table, shown)
    if acting is None:
        # Hidden creatures open the round, so for the players it has not begun.
        living = [place for place, creature in enumerate(shown) if not creature.dead] or [0]
        round_number, acting = (
            (round_number - 1, living[-1]) if round_number > 1 else (1, living[0])
        )
    following = (place % len(shown) for place in range(acting + 1, acting + len(shown)))
    after = next((place for place in following if not shown[place].dead), None)
    return TableView(title, rows, round_number, acting, after)


def _fit_to_show(text: str, table: Table, renumbered: Renumbering) -> str:
    return "" if gives_away(text, table) else reworded(text, table, renumbered)


def _place_of_turn(table: Table, shown: list[Creature]) -> int | None:
    """During a hidden creature's turn, the screen stays on the one before."""
    turn = table.acting.id if table.acting else ""
    so_far = set(table.order[: table.order.index(turn) + 1])
    places = [p for p, c in enumerate(shown) if c.id == turn or (c.id in so_far and not c.dead)]
    return places[-1] if places else None


def _open_saves(creature: Creature, table: Table) -> bool:
    return creature.in_party and not table.options.secret_death_saves


def _health(creature: Creature, table: Table) -> Health:
    if creature.status is Status.UP:
        return "Bloodied" if bloodied(creature, table.options) else "Healthy"
    if creature.dead and creature.in_party:
        return "Dead"
    if not _open_saves(creature, table):
        return "Down"
    return "Dying" if creature.status is Status.DYING else "Stable"


def _open_effect(effect: Effect, bearer: Creature, table: Table) -> bool:
    """A condition shows on anyone. Any other word could be the DM's secret."""
    if effect.name in CONDITIONS:
        return True
    caster = table.creatures.get(effect.caster or "")
    if caster and caster.hidden:
        return False
    ours = bearer.in_party or bool(caster and caster.in_party)
    return ours and not gives_away(effect.name, table)


def _row(
    creature: Creature, table: Table, renumbered: Renumbering, monster_hit_points: bool
) -> Row:
    health, party = _health(creature, table), creature.in_party
    conditions = ["Unconscious"] * creature.knocked_out
    if creature.status is Status.UP:
        titles = (fx.title for fx in creature.effects if _open_effect(fx, creature, table))
        conditions += [reworded(title, table, renumbered) for title in titles]
        conditions += ["Concentrating"] * bool(party and creature.concentrating)
        conditions += [f"Exhaustion {creature.exhaustion}"] * bool(party and creature.exhaustion)
    figures = creature.hp, creature.temp_hp, maximum(creature, table.options)
    return Row(
        known_name(creature, renumbered),
        party,
        health,
        figures if party or monster_hit_points else None,
        (creature.successes, creature.failures) if health == "Dying" else None,
        tuple(dict.fromkeys(conditions)),
    )


def action_view(
    action: Action, before: Table, after: Table, retell: Callable[[Action], str]
) -> ActionView:
    """`retell` words the action afresh when the DM's line tells more than players may know."""
    if action.secret:
        return ActionView()
    everyone = before.creatures | after.creatures
    hidden = {who for who in action.cast if who not in everyone or everyone[who].hidden}
    events = tuple(
        public
        for event in action.events
        if event.creature not in hidden
        and (public := _public(event, everyone.get(event.creature or ""), after, bool(hidden)))
    )
    drama = _drama(events, before, after)
    if _by_stealth(action, hidden, after):
        return ActionView(drama=drama)
    # Those who have just left are told of as they were known, and newcomers as they will be.
    then = replace(after, creatures=everyone)
    public_action, line = replace(action, events=events), action.narration
    if line and (list(outline(public_action)) != list(outline(action)) or gives_away(line, then)):
        line = retell(public_action)
    rolls = tuple(Roll("", 0, roll.dice, type=roll.type) for roll in _rolls(events, everyone))
    return ActionView(_fit_to_show(line, then, renumbering(then)), rolls, drama)


def _by_stealth(action: Action, hidden: set[CreatureId], table: Table) -> bool:
    """Whether a hidden creature did it, or was all that it was done to."""
    if table.acting and table.acting.hidden:
        return True
    involved: set[CreatureId | None] = set()
    for event in action.events:
        involved.update(getattr(event, role, None) for role in ("target", "attacker", "helper"))
        if isinstance(event, e.AttackRolled | e.DamageRolled):
            involved.add(event.creature)
        elif isinstance(event, e.EffectAdded):
            involved.add(event.effect.caster)
    struck = {ev.creature for ev in action.events if isinstance(ev, e.DamageTaken)}
    return not hidden.isdisjoint(involved) or bool(struck and struck <= hidden)


def _public(
    event: e.AnyEvent, creature: Creature | None, table: Table, among_hidden: bool
) -> e.AnyEvent | None:
    if creature is None:
        return event if isinstance(event, (*_SEEN, e.AmountRolled)) else None
    party = creature.in_party
    match event:
        case e.DeathSaveRolled() | e.DeathSavesFailed() | e.FellDue(due=DeathSaveDue()):
            allowed = _open_saves(creature, table)
        case e.Stabilized():
            allowed = event.rule is not Rule.THREE_MARKS or _open_saves(creature, table)
        case e.EffectAdded():
            allowed = _open_effect(event.effect, creature, table)
        case e.EffectEnded():
            allowed = event.name in CONDITIONS or (party and not among_hidden)
        case e.FellDue(due=ConcentrationDue()) | e.SaveRolled(purpose="concentration"):
            allowed = party
        case e.Fell(rule=Rule.REGENERATION):
            allowed = party
        case e.Noted(rule=Rule.ATTACK_RIDER | Rule.REGENERATION):
            allowed = False
        case e.AmountRolled():
            allowed = party and event.rule is Rule.HIT_DICE
        case e.SaveRolled(rule=Rule.LEGENDARY_RESISTANCE | Rule.MAGIC_RESISTANCE) if not party:
            return replace(event, rule=Rule.SAVING_THROW, test=None)
        case e.DamageTaken() if not party:
            pools = (
                replace(pool, steps=tuple(s for s in pool.steps if s.rule in _OPEN_STEPS))
                for pool in event.pools
            )
            return replace(event, pools=tuple(pools))
        case _:
            allowed = isinstance(event, _SEEN) or (party and isinstance(event, _PARTY_ONLY))
    return event if allowed else None


def _rolls(events: tuple[e.AnyEvent, ...], everyone: dict[CreatureId, Creature]) -> Iterator[Roll]:
    # Dice that heal monsters alone would count out their hit points.
    helped = (ev.creature or "" for ev in events if isinstance(ev, e.Healed | e.TempHpGiven))
    party_helped = any(everyone[who].in_party for who in helped)
    for event in events:
        if isinstance(event, e.AttackRolled | e.SaveRolled | e.MedicineChecked):
            yield from [event.test.d20] if event.test and event.test.d20 else []
        elif isinstance(event, e.PartsRolled):
            wanted = party_helped or not isinstance(event, e.AmountRolled)
            yield from (roll for roll in event.parts if wanted and roll.dice)


def _dramatic(event: e.AnyEvent) -> e.AnyEvent | None:
    """With no more than the death-save stage draws."""
    match event:
        case e.DeathSaveRolled():
            return replace(event, test=D20Test(0, event.test.d20))
        case e.Stabilized():
            return e.Stabilized(event.rule, event.creature, Roll("", 0), 0)
        case e.KnockedOut(hp=0):
            return e.KnockedOut(event.rule, event.creature, 0, 0)
        case e.Fell() | e.Died():
            return replace(event, left_over=0)
        case e.DeathSavesFailed() | e.Woke() | e.Revived():
            return event
    return None


def _drama(events: tuple[e.AnyEvent, ...], before: Table, after: Table) -> Drama | None:
    moments = [moment for event in events if (moment := _dramatic(event))]
    for moment in reversed(moments):
        was, now = (table.creatures.get(moment.creature or "") for table in (before, after))
        if was and now and _open_saves(now, after):
            own = tuple(each for each in moments if each.creature == now.id)
            marks = (was.successes, was.failures), (now.successes, now.failures)
            return Drama(known_name(now, renumbering(after)), *marks, own)
    return None
