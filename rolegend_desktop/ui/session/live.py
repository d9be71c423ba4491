"""A dialog that shows, at every change, what applying it would do."""

from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rolegend_desktop.model.errors import UserError
from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS
from rolegend_desktop.ui.kit.widgets import reader_listening
from rolegend_desktop.ui.session.dialog import Dialog

Value = TypeVar("Value")


class Unfinished(UserError):
    """Something is still to be filled in. That is no fault until the DM tries to apply it."""

    def __init__(self, message: str, field: QWidget) -> None:
        super().__init__(message)
        self.field = field


def needed(value: Value | None, message: str, field: QWidget) -> Value:
    if value is None:
        raise Unfinished(message, field)
    return value


class LiveDialog(Dialog):
    """Override `work_out` and `carry_out`, and call `refresh` when the form changes."""

    def work_out(self) -> None:
        """Show the preview, or raise a UserError."""

    def show_nothing(self) -> None:
        """Take down a preview that no longer holds."""

    def preview_text(self) -> str:
        """What `work_out` has shown, for a screen reader."""
        return ""

    def carry_out(self) -> None:
        """Enter, once `work_out` has passed."""

    def apply_otherwise(self) -> None:
        """Ctrl+Enter."""
        self.apply()

    def refresh(self) -> None:
        self._check(insist=False)

    def ready(self) -> bool:
        return self._check(insist=True)

    def apply(self) -> None:
        if self.ready():
            self.carry_out()

    def refuse(self, error: UserError) -> None:
        self.show_error(str(error))
        if isinstance(error, Unfinished):
            error.field.setFocus()

    def _check(self, insist: bool) -> bool:
        try:
            self.work_out()
        except UserError as error:
            self.show_nothing()
            if insist:
                self.refuse(error)
            else:
                self.show_error("" if isinstance(error, Unfinished) else str(error))
            return False
        self.show_error()
        if reader_listening():
            self.tell_preview(self.preview_text())
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif event.isAutoRepeat():
            return  # A key held down must not roll and then apply unseen.
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.apply_otherwise()
        else:
            self.apply()
