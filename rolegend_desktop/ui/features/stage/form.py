"""A form that takes the Stage for a moment, in place of a dialog. Play goes on around it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS
from rolegend_desktop.ui.kit.typefaces import display
from rolegend_desktop.ui.kit.widgets import Button, ElidedLabel, announce, label, row
from rolegend_desktop.ui.session.claims import Priority
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.step_button import StepButton


class StageForm(QWidget):
    """Lay out `heading` and `foot`, and override `go`. The Stage shows it by `open_form`."""

    finished = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.title = ElidedLabel(display(26))
        self.heading = row(self.title)
        self.heading.setStretch(0, 1)
        self.note = label(role="muted", wrap=True)
        self.leave = Button("Cancel", self.finished.emit, "flat", "Esc")
        self.go_on = StepButton(desk, "", self.go, Priority.ROLLED)
        self.foot = row(self.note, self.leave, self.go_on)
        self.foot.setStretch(0, 1)

    def go(self) -> None:
        """The gold button."""

    def tell(self, text: str, role: str = "muted") -> None:
        self.note.setText(text)
        if role != self.note.property("role"):
            self.note.setProperty("role", role)
            self.note.style().polish(self.note)

    def complain(self, message: str) -> None:
        self.tell(message, "error")
        announce(self, message)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.finished.emit()
        elif event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.go()
