"""A roll that the DM calls for before anything is applied, and that phones can answer."""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field

from rolegend_desktop.model.commands import MakeCheck, SavingThrow, SetInitiative
from rolegend_desktop.model.events import AnyEvent, CheckRolled, InitiativeSet, SaveRolled
from rolegend_desktop.model.rolls import D20Test
from rolegend_desktop.model.vocabulary import CreatureId

Test = MakeCheck | SavingThrow | SetInitiative


@dataclass(eq=False)
class Calling:
    """`take` is given a player's total, or None to roll, and then says what the d20 showed."""

    tests: dict[CreatureId, Test]  # With no DC, which players aren't told.
    take: Callable[[CreatureId, int | None], int | None]
    by: CreatureId | None = None
    answered: set[CreatureId] = field(default_factory=set)

    @property
    def unanswered(self) -> list[CreatureId]:
        return [who for who in self.tests if who not in self.answered]


def roll_of(events: Iterable[AnyEvent], who: CreatureId) -> D20Test | None:
    own = (e for e in events if e.creature == who)
    return next(
        (e.test for e in own if isinstance(e, SaveRolled | CheckRolled | InitiativeSet)), None
    )


def d20_of(events: Iterable[AnyEvent], who: CreatureId) -> int | None:
    test = roll_of(events, who)
    return test.natural if test else None


def saves_in(events: Iterable[AnyEvent], given: Container[str]) -> dict[CreatureId, Test]:
    """Each creature's first save that takes a die, unless its result is among those given."""
    found: dict[CreatureId, Test] = {}
    for event in events:
        who = event.creature or ""
        if isinstance(event, SaveRolled) and event.test and event.ability and who not in given:
            found.setdefault(who, SavingThrow((who,), event.ability))
    return found
