"""What ROWAN is told, and which line players get."""

from collections.abc import Callable

from msgspec.structs import replace

from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.table import Table
from rolegend_desktop.players.actions import as_shown
from rolegend_desktop.players.foes import without_hit_points, without_its_nature
from rolegend_desktop.players.names import Names
from rolegend_desktop.players.portraits import as_it_seems
from rolegend_desktop.players.sight import Sight
from rolegend_desktop.rowan.outline import outline

_NAMED = (e.AbilityUsed, e.AttackRolled, e.PartsRolled, e.SaveRolled, e.CheckRolled, e.Healed)


def _is_disguised(action: Action, event: e.AnyEvent) -> bool:
    portrait = action.cast.get(event.creature or "")
    return bool(portrait and portrait.alias)


def _telling_names(action: Action) -> set[str]:
    """With a disguise in play, no ability is named aloud that players weren't shown."""
    if not any(portrait.alias for portrait in action.cast.values()):
        return set()
    ours, theirs = (
        {event.name for event in events if isinstance(event, _NAMED)}
        for events in (action.events, as_shown(action).events)
    )
    return ours - theirs


def to_read_aloud(action: Action) -> Action:
    """The DM's line tells all that happened, but no foe's hit points and no disguise."""
    spared = [event for event in action.events if isinstance(event, e.Spared)]
    telling = _telling_names(action)

    def told(event: e.AnyEvent) -> e.AnyEvent | None:
        if isinstance(event, e.TakenBack) and event.response in telling:
            return None
        if isinstance(
            event, e.ConcentrationStarted | e.ConcentrationEnded | e.Noted
        ) and _is_disguised(action, event):
            return None
        if isinstance(event, _NAMED) and event.name in telling:
            if isinstance(event, e.AbilityUsed):
                return None
            event = replace(event, name="")
        portrait = action.cast.get(event.creature or "")
        if portrait is None or portrait.in_party:
            return event
        seeming = without_its_nature(event, spared) if portrait.alias else event
        return seeming and without_hit_points(seeming)

    shown = action.shown.cast if action.shown else {}
    cast = {
        who: shown.get(who) or as_it_seems(portrait, portrait.alias or portrait.name)
        for who, portrait in action.cast.items()
    }
    return replace(action, events=tuple(filter(None, map(told, action.events))), cast=cast)


def _shares_its_line(action: Action) -> bool:
    """Whether the DM's line has nothing more to tell than the players'."""
    ours, theirs = (list(outline(each)) for each in (to_read_aloud(action), as_shown(action)))
    return not action.secret and ours == theirs and bool(action.shown and action.shown.events)


def narrated(action: Action, narrator: Callable[[Action], str]) -> Action:
    """With the DM's line and the players', which are one unless there is more to tell the DM."""
    if action.shown and _shares_its_line(action):
        line = narrator(as_shown(action))
        return replace(action, narration=line, shown=replace(action.shown, line=line))
    if action.shown and action.shown.events and not action.secret:
        action = replace(action, shown=replace(action.shown, line=narrator(as_shown(action))))
    return replace(action, narration=narrator(to_read_aloud(action)))


def reworded(action: Action, line: str, table: Table) -> Action:
    """Players keep the line that they had if the new one could tell them more than they know."""
    action, changed = replace(action, narration=line), line != action.narration
    if action.shown and changed and _shares_its_line(action) and not _slips(action, table):
        return replace(action, shown=replace(action.shown, line=line))
    return action


def _slips(action: Action, table: Table) -> bool:
    sight, known = Sight(table), as_shown(action).cast
    secrets = [p.name for who, p in action.cast.items() if p.alias or who not in known]
    secrets += _telling_names(action)
    harmless = [portrait.name for portrait in known.values()]
    for creature in table.creatures.values():
        secrets += [effect.name for effect in creature.effects if effect.secret or effect.veiled]
        secrets += [creature.concentrating or ""] * creature.concentrating_secretly
    for event in as_shown(action).events:
        if isinstance(event, e.EffectAdded | e.EffectEnded):
            harmless.append(event.effect.name if isinstance(event, e.EffectAdded) else event.name)
    line = action.narration
    return sight.gives_away(line) or Names(secrets, harmless).given_away_by(line)
