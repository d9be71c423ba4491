"""The button that passes a check or a save on to the players' phones."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

from rolegend_desktop.campaign.calling import Calling, Test
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.kit.chords import mark_chord
from rolegend_desktop.ui.kit.widgets import Button, shorten
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording.phrases import listed

_CHORD = "Ctrl+Shift+C"


class AskPhones(Button):
    """Phones hear nothing until it is pressed, since what the DM is only weighing is a secret."""

    def __init__(self, desk: Desk, take: Callable[[CreatureId, int | None], int | None]) -> None:
        super().__init__("", self._ask, icon="cellphone")
        self._desk, self._take = desk, take
        self._tests: dict[CreatureId, Test] = {}
        self._by: CreatureId | None = None
        self.calling: Calling | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.hide()

    def offer(self, tests: dict[CreatureId, Test], by: CreatureId | None = None) -> None:
        """`tests` are the rolls that nobody has given. A call for any other is taken back."""
        phones, calling = self._desk.phones, self.calling
        self._tests, self._by = {who: tests[who] for who in phones.among(tests)}, by
        if calling and any(calling.tests.get(who, t) != t for who, t in self._tests.items()):
            self.withdraw()
        elif calling and (dropped := set(calling.unanswered) - self._tests.keys()):
            calling.tests = {who: t for who, t in calling.tests.items() if who not in dropped}
            phones.call(self, calling)
        self._show()

    def withdraw(self) -> None:
        self.calling = None
        self._desk.phones.call(self, None)

    @property
    def _unasked(self) -> dict[CreatureId, Test]:
        asked = self.calling.tests if self.calling else {}
        return {who: test for who, test in self._tests.items() if who not in asked}

    def _ask(self) -> None:
        if unasked := self._unasked:
            self.calling = self.calling or Calling({}, self._take, self._by)
            self.calling.tests |= unasked
            self._desk.phones.call(self, self.calling)
        else:
            self.withdraw()
        self._show()

    def _show(self) -> None:
        creatures, unasked = self._desk.table.creatures, self._unasked
        awaited = self.calling.unanswered if self.calling else []
        names = [shorten(creatures[who].name, 12) for who in unasked or awaited]
        if unasked:
            self.set_label("Ask their phones" if names[1:] else f"Ask {names[0]}’s phone")
        elif awaited:
            self.set_label(f"Waiting for {listed(names, 2)}")
        self.setShortcut(QKeySequence(_CHORD))  # A new label clears it.
        mark_chord(self, _CHORD)
        self.setVisible(bool(names))
