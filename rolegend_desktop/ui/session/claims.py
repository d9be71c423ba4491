"""Several parts of the window may want the DM's next input. The most pressing gets it."""

from collections.abc import Callable
from enum import IntEnum
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal

from rolegend_desktop.model.commands import UseAbility

Claim = TypeVar("Claim")


class Priority(IntEnum):
    PLAY_ON = 10  # Start the fight, pass the turn, end the fight.
    SUGGESTED = 20  # What the Stage offers between fights, or in an empty campaign.
    REWARD = 25  # XP that is owed.
    TURN = 30  # The acting creature's own roll, before it is made.
    LULL = 35  # No foe is left standing.
    WAITING = 40  # A save, a Reaction or another roll that is owed.
    ROLLED = 50  # A result that only needs Apply.


class Step(NamedTuple):
    """The one gold thing to do."""

    label: str
    run: Callable[[], object]
    by_enter: bool = True  # Whether Enter on an empty bar does it.


class Ask(NamedTuple):
    """What bare numbers in the bar would answer. With a row selected, they are its damage."""

    prompt: str  # "Aria’s death save", "To hit and damage".
    answer: Callable[[tuple[int, ...]], object]  # A UserError that it raises is shown in the bar.
    most: int = 1  # How many numbers it takes.
    preview: Callable[[tuple[int, ...]], object] | None = None  # As they are typed; () if erased.
    while_selected: int | None = None  # So many numbers answer it even with a row selected.
    fewest: int = 1
    card: UseAbility | None = None  # What the numbers are for, so that words can call them too.
    about: object = None  # The key of the waiting roll that it answers.


class Claims(QObject, Generic[Claim]):
    """Each owner has one claim at most. Of equals, the earliest holds."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._claims: dict[object, tuple[int, Claim]] = {}

    @property
    def holder(self) -> object | None:
        return max(self._claims, key=lambda owner: self._claims[owner][0], default=None)

    @property
    def current(self) -> Claim | None:
        return self._claims[self.holder][1] if self._claims else None

    def claim(self, owner: object, claim: Claim | None, priority: int = Priority.TURN) -> None:
        """None gives the owner's claim up."""
        before = self.holder, self.current
        if claim is None:
            self._claims.pop(owner, None)
        else:
            self._claims[owner] = priority, claim
        if (self.holder, self.current) != before:
            self.changed.emit()
