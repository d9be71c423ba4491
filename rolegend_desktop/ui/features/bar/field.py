"""The line itself: it colours its text, and leaves the window's shortcuts alone."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QTextCharFormat,
)
from PySide6.QtWidgets import QLineEdit

from rolegend_desktop.ui.kit.painting import LEFT
from rolegend_desktop.ui.kit.pictures import picture_in
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.wording.spans import Tone

_Key, _Held = Qt.Key, Qt.KeyboardModifier
_EDITING = (
    _Key.Key_A, _Key.Key_C, _Key.Key_X, _Key.Key_Left, _Key.Key_Right, _Key.Key_Backspace,
    _Key.Key_Delete,
)  # fmt: skip


class Ink(NamedTuple):
    start: int
    end: int
    tone: Tone  # "bad" is underlined too.


def _units(text: str) -> int:
    """Qt counts in UTF-16, where an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class Field(QLineEdit):
    pasted = Signal(QMimeData)
    focus_changed = Signal()

    def __init__(self, take_key: Callable[[QKeyEvent], bool]) -> None:
        """`take_key` sees each key first, and says whether it used it."""
        super().__init__()
        self._take_key = take_key
        self._composing = False
        self.setAccessibleName("Command bar")
        self.setProperty("role", "bare")
        self.setFont(font(17))
        self.setAcceptDrops(False)
        self.setAlignment(Qt.AlignmentFlag.AlignAbsolute | LEFT)  # Even after a right-to-left name.

    @property
    def at_end(self) -> bool:
        return not self.hasSelectedText() and self.cursorPosition() == _units(self.text())

    def clear(self) -> None:
        """Qt's own would keep every letter of the evening in the field's undo history."""
        self.setText("")

    def suggest(self, typed: str, rest: str) -> None:
        """`rest` is left selected, so that typing on replaces it."""
        self.insert(typed + rest)
        self.cursorBackward(True, len(rest))

    def colour(self, inks: Iterable[Ink]) -> None:
        # Formats reach a QLineEdit only as an input method's, so a real one must not be disturbed.
        if self._composing:
            return
        text, tones, attributes = self.text(), current_theme().tones, []
        for start, end, tone in inks:
            look = QTextCharFormat()
            look.setForeground(QColor(tones[tone]))
            if tone == "bad":
                look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
                look.setUnderlineColor(QColor(tones[tone]))
            offset = _units(text[:start]) - self.cursorPosition()
            kind = QInputMethodEvent.AttributeType.TextFormat
            attributes.append(
                QInputMethodEvent.Attribute(kind, offset, _units(text[start:end]), look)
            )
        super().inputMethodEvent(QInputMethodEvent("", attributes))

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = bool(event.preeditString())
        super().inputMethodEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.ShortcutOverride and self._for_the_window(event):
                event.ignore()
                return False
            tab = event.key() in (_Key.Key_Tab, _Key.Key_Backtab)
            if tab and event.type() == QEvent.Type.KeyPress and self._take_key(event):
                return True
        elif event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.focus_changed.emit()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            data = QGuiApplication.clipboard().mimeData()
            if data and (
                data.hasUrls() or picture_in(data) or len(data.text().strip().splitlines()) > 1
            ):
                self.pasted.emit(data)
            elif data:
                self.insert(data.text().strip("\r\n").replace("\t", " "))
        elif self._for_the_window(event):
            event.ignore()
        elif not self._take_key(event):
            super().keyPressEvent(event)

    def _for_the_window(self, event: QKeyEvent) -> bool:
        held = event.modifiers()
        # AltGr reaches Qt as Ctrl and Alt together.
        if not held & _Held.ControlModifier or held & _Held.AltModifier:
            return False
        edits = event.key() in _EDITING and bool(self.text())
        return not (edits or event.matches(QKeySequence.StandardKey.Paste))
