"""What a screen puts up for an action, and when it must take words down again."""

from collections.abc import Iterator
from typing import NamedTuple

from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Action, Shown
from rolegend_desktop.model.rolls import Roll
from rolegend_desktop.model.table import Table
from rolegend_desktop.players.actions import as_it_began
from rolegend_desktop.players.names import Names
from rolegend_desktop.players.sight import Sight
from rolegend_desktop.players.table import Marks
from rolegend_desktop.wording.banners import Banner, banner
from rolegend_desktop.wording.headlines import headline
from rolegend_desktop.wording.moments import Moment, moments
from rolegend_desktop.wording.shown import shown_clause
from rolegend_desktop.wording.spans import Span

_DRAMATIC = (e.DeathSaveRolled, e.DeathSavesFailed, e.Stabilized, e.Fell, e.Died, e.Woke, e.Revived)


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
    headline: tuple[Span, ...] = ()  # "Borin hits Kobold 2 for 9 · dead"
    banner: Banner | None = None  # The same in two parts, to be read from afar.


def action_view(action: Action, before: Table, after: Table) -> ActionView:
    """If `actions.takes_back(action)`, it replaces a result: `actions.standing` says which."""
    drama = _drama(action.shown or Shown(), as_it_began(action, before)[0], after)
    return past_view(action)._replace(drama=drama)


def past_view(action: Action) -> ActionView:
    """For a feed, which needs no table and has no drama."""
    shown = action.shown or Shown()
    words = headline(shown.events, shown.cast, shown_clause).spans if shown.events else ()
    spans = tuple(span for span in words if span.text)
    large = banner(shown.events, shown.cast, spans) if spans else None
    return ActionView(shown.line, tuple(_rolls(shown)), None, spans, large)


def _rolls(shown: Shown) -> Iterator[Roll]:
    for event in shown.events:
        if not isinstance(event, e.DeathSaveRolled):
            yield from (Roll("", 0, roll.dice, type=roll.type) for roll in event.rolls if roll.dice)


def _drama(shown: Shown, before: Table, after: Table) -> Drama | None:
    moments = [
        event
        for event in shown.events
        if isinstance(event, _DRAMATIC) or (isinstance(event, e.KnockedOut) and not event.hp)
    ]
    for moment in reversed(moments):
        was, now = (table.creatures.get(moment.creature or "") for table in (before, after))
        if was and now and Sight(after).shows_saves(now):
            own = tuple(each for each in moments if each.creature == now.id)
            marks = (was.successes, was.failures), (now.successes, now.failures)
            return Drama(shown.cast[now.id].name, *marks, own)
    return None


def moment_of(drama: Drama | None) -> Moment | None:
    """One that takes the whole screen. A fall or a healing is a result like any other."""
    moment = next(iter(moments(drama.events).values()), None) if drama else None
    return moment if moment and (moment.blow or moment.fate == "dead") else None


def outdated(told: str, before: Table, after: Table) -> bool:
    """Whether words that are up name a creature that has since hidden, or taken another name."""
    old, new = Sight(before), Sight(after)
    lapsed = {
        old.name(was)
        for was in before.creatures.values()
        if (now := after.creatures.get(was.id))
        and old.sees(was)
        and (not new.sees(now) or (now.alias or now.name) != (was.alias or was.name))
    }
    if not lapsed:
        return False
    return Names(lapsed, set(map(new.name, new.creatures)) - lapsed).given_away_by(told)
