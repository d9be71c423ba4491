"""Notices a key press anywhere in the app, and lets it through."""

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

_KEY_EVENTS = (QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride)


class AnyKey(QObject):
    """It watches only the widget with the focus: a filter on the app would slow every event."""

    pressed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._listening = False
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow)

    def listen(self, listening: bool) -> None:
        self._listening = listening
        if focused := QApplication.focusWidget():
            (focused.installEventFilter if listening else focused.removeEventFilter)(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self._listening and event.type() in _KEY_EVENTS:
            self.pressed.emit()
        return False

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if self._listening:
            if old:
                old.removeEventFilter(self)
            self.listen(True)
