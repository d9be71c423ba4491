"""What the rest of the window knows of players' phones. With phones off, all of it is empty."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QObject, Signal

from rolegend_desktop.campaign.calling import Calling
from rolegend_desktop.campaign.turn.proposed import Proposed
from rolegend_desktop.campaign.waiting import Item
from rolegend_desktop.model.vocabulary import CreatureId


class Phones(QObject):
    changed = Signal()  # Who has joined, or what they have sent.
    called = Signal()  # `calling` has changed.
    settled = Signal()  # The DM has applied or declined a proposal.
    wanted = Signal(object)  # The Stage should show this proposal.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.joined: int | None = None  # None while phones are off.
        self.seated: frozenset[CreatureId] = frozenset()
        self.proposals: Sequence[Proposed] = ()
        self.held: Sequence[Item] = ()  # Answers that wait for someone's response.
        self.staged: Proposed | None = None
        self.calling: Calling | None = None
        self._caller: object = None

    def among(self, creatures: Iterable[CreatureId]) -> list[CreatureId]:
        return [who for who in creatures if who in self.seated]

    def call(self, owner: object, calling: Calling | None) -> None:
        """None takes back the owner's own."""
        if calling or (owner is self._caller and self.calling):
            self._caller, self.calling = owner, calling
            self.called.emit()

    def stage(self, proposed: Proposed | None) -> None:
        if proposed is not self.staged:
            self.staged = proposed
            self.changed.emit()

    def settle(self, proposed: Proposed, applied: bool) -> None:
        proposed.state = "applied" if applied else "declined"
        self.proposals = [each for each in self.proposals if each is not proposed]
        self.settled.emit()
        self.changed.emit()
