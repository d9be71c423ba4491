"""The keys that differ on a Mac, where Qt's Ctrl is Command and its Meta is Control."""

import sys

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

_MAC = sys.platform == "darwin"

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
HEAL_KEYS = "Meta+H" if _MAC else "Ctrl+H"  # Command-H hides the app.
# The key that a Mac marks "delete" is Qt's Backspace, and a laptop has no other.
REMOVE_KEYS = ("Ctrl+Backspace", "Ctrl+Delete") if _MAC else ("Ctrl+Delete",)
DELETE_KEYS = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete) if _MAC else (Qt.Key.Key_Delete,)
# As a hint names them. A Mac's laptop has no Page Up, and its bare F1 dims the screen.
PAGE_UP = "Fn+↑" if _MAC else "Page Up"
F1 = "Fn+F1" if _MAC else "F1"


class TextFirst(QObject):
    """In a field that holds text, Remove's keys delete text, where Qt would run the shortcut."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._follow)

    def _follow(self, _left: QWidget | None, entered: QWidget | None) -> None:
        if isinstance(entered, QLineEdit) and entered.window() is self.parent():
            entered.installEventFilter(self)

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            deletes = event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
            if deletes and isinstance(field, QLineEdit) and field.text():
                event.accept()
                return True
        return False
