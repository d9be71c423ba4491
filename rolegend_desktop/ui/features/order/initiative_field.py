"""Typing initiative straight into the Order, down the column."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from rolegend_desktop.model.commands import SetInitiative, Targets
from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS
from rolegend_desktop.ui.kit.widgets import NumberField
from rolegend_desktop.ui.session.desk import Desk


class InitiativeField(NumberField):
    finished = Signal(bool)  # True after Enter.

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__("", width=38)
        self.setParent(parent)
        self.hide()
        self._desk = desk
        self._whose: Targets = ()

    def begin(self, whose: Targets, name: str, place: QRect) -> None:
        self._whose = whose
        self.setAccessibleName(f"Initiative of {name}")
        self.value = self._desk.table.creatures[whose[0]].initiative
        self.setGeometry(place)
        self.show()
        self.selectAll()
        self.setFocus()

    def _finish(self, keep: bool, entered: bool = False) -> None:
        creatures, total = self._desk.table.creatures, self.value
        whose = tuple(w for w in self._whose if w in creatures and creatures[w].initiative != total)
        self._whose, accepted = (), True
        self.hide()
        if keep and whose and total is not None:
            accepted = self._desk.perform(SetInitiative(whose, total)) is not None
        if not self.window().isActiveWindow() or entered or not keep:
            self.finished.emit(entered and accepted)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._finish(keep=True, entered=True)
        elif event.key() == Qt.Key.Key_Escape:
            self._finish(keep=False)
        else:
            super().keyPressEvent(event)
            event.accept()  # Or the Order would pass a refused letter to the command bar.

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self._whose and event.reason() != Qt.FocusReason.PopupFocusReason:
            self._finish(keep=True)
