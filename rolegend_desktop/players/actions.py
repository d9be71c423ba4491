"""What players are shown of an action. It is decided as it is played, and saved with it."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from rolegend_desktop.keystone.replays import wound_back
from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Action, Shown
from rolegend_desktop.model.commands import AnyCommand, changes_nothing
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.players.events import Witness
from rolegend_desktop.players.portraits import portrait_in_sight
from rolegend_desktop.players.sight import Sight

# The board shows these however they came about.
_FLOW = (e.CombatStarted, e.TurnStarted, e.CombatEnded)
_FATES = (
    e.Fell, e.Died, e.KnockedOut, e.DeathSaveRolled, e.DeathSavesFailed, e.Stabilized, e.Woke,
    e.Revived,
)  # fmt: skip
_ROLES = ("target", "attacker", "helper")


def witnessed(action: Action, before: Table, after: Table) -> Shown:
    """All but the line."""
    before, command = as_it_began(action, before)
    witness = Witness(command, action.events, Sight(before), Sight(after))
    events = list(witness.told())
    if action.secret:
        events = [event for event in events if isinstance(event, _FLOW)]
    elif _by_stealth(action.events, witness):
        events = [
            event
            for event in events
            if isinstance(event, _FLOW + _FATES) and all(map(witness.sees, _others(event)))
        ]
    events = _with_their_turns(events, witness.before, witness.after)
    named = (who for event in events for who in (event.creature, *_others(event)) if who)
    found = {who: witness.creature(who) for who in named}
    cast = {who: portrait_in_sight(*each) for who, each in found.items() if each}
    return Shown(tuple(events), cast)


def takes_back(action: Action) -> bool:
    return bool(action.events) and isinstance(action.events[0], e.TakenBack)


def as_it_began(action: Action, before: Table) -> tuple[Table, AnyCommand]:
    """A response plays the action before it again, from where that began."""
    if takes_back(action) and before.replay:
        return wound_back(before, before.replay)
    return before, action.command


def standing(actions: Iterable[Action]) -> Iterator[Action]:
    """Each result as it ended up: one that a response took back is left out, as if never played."""
    held: list[Action] = []  # The last action that changed anything, and all since.
    for action in actions:
        if takes_back(action):
            if held and not changes_nothing(held[0].command):
                del held[0]
            if shown := action.shown:
                told = tuple(each for each in shown.events if not isinstance(each, e.TakenBack))
                action = replace(action, shown=replace(shown, events=told))
        if not (held and changes_nothing(action.command)):
            yield from held
            held = []
        held.append(action)
    yield from held


def as_shown(action: Action) -> Action:
    """For whatever words an action. Its label and command are the DM's: never send it."""
    shown = action.shown or Shown()
    return Action(
        action.number, action.label, action.command, (), shown.events, shown.cast, False, shown.line
    )


def _others(event: e.AnyEvent) -> Iterator[CreatureId]:
    yield from getattr(event, "targets", ())
    yield from filter(None, (getattr(event, role, None) for role in _ROLES))


def _by_stealth(events: Sequence[e.AnyEvent], witness: Witness) -> bool:
    """Whether something unseen did it, or was all that it was done to."""
    acting = witness.before.table.acting
    turn_passes = any(isinstance(event, e.TurnStarted) for event in events)
    if acting and not witness.sees(acting.id) and not turn_passes:
        return True
    involved: set[CreatureId | None] = set()
    struck: set[CreatureId] = set()
    ongoing = False
    answering = {each.creature for each in events if isinstance(each, e.TakenBack)}
    uses = (each for each in events if isinstance(each, e.AbilityUsed))
    use = next(
        (
            each
            for each in uses
            if each.rule is not Rule.RESPONSE and each.creature not in answering
        ),
        None,
    )
    if use:
        involved.add(use.creature)
        struck.update(use.targets)
    for event in events:
        if not isinstance(event, e.AbilityUsed):
            involved.update(_others(event))
        if isinstance(event, e.AttackRolled | e.DamageRolled):
            involved.add(event.creature)
            ongoing = event.rule is Rule.ONGOING_DAMAGE
        elif isinstance(event, e.EffectAdded) and event.creature != event.effect.caster:
            involved.add(event.effect.caster)
        elif isinstance(event, e.DamageTaken) and event.creature:
            struck.add(event.creature)
            bearer = witness.before.table.creatures.get(event.creature)
            if ongoing and (bearer is None or witness.is_secret_on(bearer, event.name)):
                return True
    unseen_part = not all(witness.sees(who) for who in involved if who)
    return unseen_part or bool(struck and not any(map(witness.sees, struck)))


def _with_their_turns(events: list[e.AnyEvent], before: Sight, after: Sight) -> list[e.AnyEvent]:
    """Turns and rounds begin when the board says so, which a hidden creature's does not."""
    places = [place for place, event in enumerate(events) if isinstance(event, e.TurnStarted)]
    if not places:
        return events
    begun: list[e.AnyEvent] = []
    if (turn := after.turn) and turn != before.turn:
        if before.turn and turn.round > before.turn.round:
            begun.append(e.RoundStarted(Rule.ROUND_TIME, None, turn.round))
        begun.append(e.TurnStarted(Rule.NEXT_TURN, turn.creature, turn.round))
    earlier = [event for event in events[: places[-1]] if not isinstance(event, e.TurnStarted)]
    return earlier + begun + events[places[-1] + 1 :]
