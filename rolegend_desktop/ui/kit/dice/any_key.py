"""Notices a key press anywhere in the app, and lets it through."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS

_KEY_EVENTS = (QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride)


class AnyKey(QObject):
    """It watches only the widget with the focus: a filter on the app would slow every event."""

    pressed = Signal()

    def __init__(self, parent: QObject, *, keeps_enter: bool = False) -> None:
        super().__init__(parent)
        self._keeps_enter = keeps_enter
        self._listening = False
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow)

    def listen(self, listening: bool) -> None:
        self._listening = listening
        if focused := QApplication.focusWidget():
            (focused.installEventFilter if listening else focused.removeEventFilter)(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (self._listening and isinstance(event, QKeyEvent) and event.type() in _KEY_EVENTS):
            return False
        chord = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        kept = self._keeps_enter and event.key() in ENTER_KEYS and not chord
        if not kept or event.type() == QEvent.Type.KeyPress:
            self.pressed.emit()
        return kept

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if self._listening:
            if old:
                old.removeEventFilter(self)
            self.listen(True)
