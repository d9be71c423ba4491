"""The frame that every dialog shares: a title, a body, a line for refusals, Cancel and Apply."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QDialog

from rolegend_desktop.model.action import Action
from rolegend_desktop.model.commands import AnyCommand
from rolegend_desktop.ui.kit.tabbing import tab_stops, tab_through
from rolegend_desktop.ui.kit.theme import dress
from rolegend_desktop.ui.kit.widgets import Button, announce, column, label, row, toggle
from rolegend_desktop.ui.session.desk import Desk

_DELETE_AFTER_MS = 60  # Deleting takes 4 ms, which the frame that shows the result can't spare.


class Dialog(QDialog):
    """Fill `body`, override `apply`, and list it in the registry. It deletes itself on closing.

    With `apply_text=None` it only shows things, and has a Close button.
    """

    beside = False  # True for a window that stays open while play goes on.

    def __init__(self, desk: Desk, title: str, apply_text: str | None = "Apply") -> None:
        super().__init__(desk.window)
        self.desk = desk
        self._told = ""
        self.setWindowTitle(title)
        if desk.window is None:
            dress(self)
        self.title = label(title, "title")
        self.heading = row(self.title, None)
        self.body = column(spacing=10)
        self.error = label(role="error", wrap=True)
        self.secret: Button | None = None
        self.cancel_button = Button("Cancel" if apply_text else "Close", self.reject, hint="Esc")
        for chord in ("Return", "Enter"):  # Anywhere else, Enter applies.
            enter = QShortcut(QKeySequence(chord), self.cancel_button, self.reject)
            enter.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.apply_button = Button(apply_text or "", self.apply, "primary", "Return")
        self.footer = row(self.error, self.cancel_button, self.apply_button)
        self.footer.setStretchFactor(self.error, 1)
        frame = column(self.heading, self.body, self.footer, spacing=12, margin=18)
        frame.setStretchFactor(self.body, 1)
        self.setLayout(frame)
        self.apply_button.setDefault(apply_text is not None)
        self.apply_button.setHidden(apply_text is None)
        desk.campaign_changed.connect(self.reject)

    def open(self) -> None:
        if self.beside:
            self.show()
        else:
            super().open()

    def apply(self) -> None:
        self.accept()

    def done(self, result: int) -> None:
        super().done(result)
        QTimer.singleShot(_DELETE_AFTER_MS, self, self.deleteLater)

    def show_error(self, message: str = "") -> None:
        if message and message != self.error.text():
            announce(self, message)
        self.error.setText(message)

    def tell_preview(self, text: str) -> None:
        """A preview is away from the focus, so a screen reader has to be told of it."""
        if self.isVisible() and text != self._told:
            announce(self, text)
        self._told = text

    def offer_secrecy(self) -> None:
        self.secret = toggle("Secret", lambda: None)
        self.secret.setToolTip("Keep the dice and the story from the player screen.")
        self.footer.insertWidget(1, self.secret)

    def perform(self, command: AnyCommand, faces: Sequence[int] = ()) -> Action | None:
        secret = self.secret is not None and self.secret.isChecked()
        return self.desk.perform(command, faces, secret, on_error=self.show_error)

    def submit(self, command: AnyCommand, faces: Sequence[int] = ()) -> None:
        """Perform it and close, or stay open and say why not."""
        if self.perform(command, faces):
            self.accept()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return tab_through(self, forwards)

    def showEvent(self, event: QShowEvent) -> None:
        if self.focusWidget() in (None, self.cancel_button):  # Made first, but reached last.
            tab_stops(self)[0].setFocus(Qt.FocusReason.TabFocusReason)
        room = self.screen().availableGeometry().size()
        self.resize(min(self.width(), room.width() - 20), min(self.height(), room.height() - 50))
        super().showEvent(event)
