"""Keystone's working, cut to fit the cells of a form."""

from collections.abc import Iterable, Sequence

from rolegend_desktop.model.action import Cast
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.events import AnyEvent
from rolegend_desktop.model.rolls import D20Test
from rolegend_desktop.model.table import Table
from rolegend_desktop.wording import phrases
from rolegend_desktop.wording.clauses import clause
from rolegend_desktop.wording.spans import Span, joined


def living(table: Table) -> list[Creature]:
    """In the order of the party table."""
    return [table.creatures[who] for who in table.order if not table.creatures[who].dead]


def listed(creatures: Sequence[Creature]) -> str:
    if len(creatures) > 2:
        return f"{creatures[0].name} and {len(creatures) - 1} others"
    return " and ".join(creature.name for creature in creatures)


def d20_spans(test: D20Test) -> list[Span]:
    """How a d20 test is, or will be, made up."""
    edge = phrases.edge_text(test)
    return [Span(phrases.d20_text(test), "muted"), Span(f" {edge}" if edge else "", "warn")]


def happenings(events: Iterable[AnyEvent], cast: Cast) -> list[Span]:
    """One creature's events, without its name."""
    return joined(clause(event, cast) for event in events)
