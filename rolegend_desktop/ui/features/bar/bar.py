"""The bottom strip of the window. It shows news until a line is typed, and then its `Entry`."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMoveEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from rolegend_desktop.campaign import Change
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.features.bar.answering import Answering
from rolegend_desktop.ui.features.bar.display import Display, Row
from rolegend_desktop.ui.features.bar.field import Field
from rolegend_desktop.ui.features.bar.idle import idle_display, news_of
from rolegend_desktop.ui.features.bar.surfaces import Sheet, Strip
from rolegend_desktop.ui.kit.widgets import announce, column, reader_listening
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.draft import Draft, Mode
from rolegend_desktop.wording import describe
from rolegend_desktop.wording.spans import Span

if TYPE_CHECKING:
    from rolegend_desktop.ui.features.bar.entry import Entry

_Key = Qt.Key
_STEPS: dict[int, int] = {_Key.Key_Up: -1, _Key.Key_Down: 1}
_RECALLS: dict[int, int] = {_Key.Key_PageUp: -1, _Key.Key_PageDown: 1}
_LINES_KEPT = 200


class CommandBar(QWidget):
    step_selection = Signal(int, bool)  # By how many rows, and whether to extend.
    help_requested = Signal()
    pasted = Signal(QMimeData)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.field = Field(self._take_key)
        self.strip = Strip(self.field)
        self.sheet = Sheet(self.strip)
        self._answering = Answering(desk)
        self._news = Row()
        self._lines: list[str] = []
        self._recalled = 0  # How far back in `_lines`; 0 for the line in hand.
        self.setLayout(column(self.strip))
        self.setFocusProxy(self.field)
        self.field.setPlaceholderText("Type what happens, such as aria 14 fire")
        self.field.focus_changed.connect(self.strip.follow_focus)
        self.field.focus_changed.connect(self._describe)
        self.field.textChanged.connect(self._follow_text)
        self.field.pasted.connect(self.pasted)
        self.strip.picked.connect(self._pick)
        self.sheet.picked.connect(self._pick)
        desk.said.connect(self._show_message)
        desk.changed.connect(self._follow_change)
        desk.selection_changed.connect(self._follow_selection)
        desk.asking.changed.connect(self._follow_asking, Qt.ConnectionType.QueuedConnection)
        desk.answered.connect(self._drop_answer)
        desk.campaign_changed.connect(self._start_afresh)
        self.refresh()

    @cached_property
    def entry(self) -> "Entry":
        from rolegend_desktop.ui.features.bar.entry import Entry

        return Entry(self.desk, self.field, self._applied, self.help_requested.emit)

    @property
    def display(self) -> Display:
        return self.strip.display

    def type_text(self, text: str) -> None:
        for character in text:
            if not self.entry.take_letter(character):
                self.field.insert(character)

    def takes_click(self, creature_id: CreatureId) -> bool:
        """Whether a click on this row went into the line, and so must not select."""
        in_a_line = bool(self.field.text()) and not self._answering.ask
        taken = in_a_line and self.entry.take_click(creature_id)
        if taken:
            self.setFocus()
        return taken

    def apply_as(self, mode: Mode) -> bool:
        """Apply a typed amount as healing or temporary hit points. False if the line isn't one."""
        return bool(self.field.text()) and self.entry.apply_as(mode)

    def take_draft(self, mode: Mode) -> Draft:
        """What the line holds, for the damage dialog. A line that it can't use is left alone."""
        return self.entry.take_draft(mode) if self.field.text() else Draft(mode)

    def refresh(self) -> None:
        typing = bool(self.field.text().strip())
        if not typing:
            display = idle_display(self.desk, self._news)
        elif self._answering.ask:
            display, typing = self._answering.display(self._news), False
        elif self._news.spans:
            display = self.entry.display(self.strip.room)._replace(row=self._news, chips=())
        else:
            display = self.entry.display(self.strip.room)
        if typing and self.entry.midway and not display.cards:
            # Otherwise the sheet would flicker between one word and the next.
            display = display._replace(working=self.display.working, stale=True)
        self.field.colour(self.entry.inks() if typing else ())
        self.desk.foresee(self, self.entry.outcomes if typing else ())
        self.strip.show_display(display)
        self.sheet.show_display(display)
        self._describe()

    def _describe(self) -> None:
        """For when the focus comes back. While it is here, the news would be said twice."""
        if self.isVisible() and not self.field.hasFocus() and reader_listening():
            self.field.setAccessibleDescription(self.display.text)

    def _take_key(self, event: QKeyEvent) -> bool:
        key, shifted = event.key(), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        answers = self._answering.ask is not None
        if answers and key in (_Key.Key_Return, _Key.Key_Enter):
            self._answering.give(self.field)
        elif not answers and self.field.text().strip() and self.entry.take_key(event):
            self.refresh()
        elif key in _STEPS:
            self.step_selection.emit(_STEPS[key], shifted)
        elif key in _RECALLS:
            self._recall(_RECALLS[key])
        elif key == _Key.Key_Escape:
            self._escape()
        elif key not in (_Key.Key_Return, _Key.Key_Enter):
            return False
        elif not self.field.text().strip() and not event.isAutoRepeat():
            self.desk.take_next_step()
        return True

    def _escape(self) -> None:
        self._news = Row()
        if self.field.text():
            self.field.clear()
        else:
            if not self.desk.selection:
                self.desk.put_on_stage(None)
            self.desk.select(())
            self.refresh()

    def _recall(self, step: int) -> None:
        back = min(max(0, self._recalled - step), len(self._lines))
        if back != self._recalled:
            self.field.setText(self._lines[-back] if back else "")
            self._recalled = back

    def _pick(self, number: int) -> None:
        self.setFocus()
        self.entry.pick(number)
        self.refresh()

    def _applied(self, line: str) -> None:
        self._lines = [*(old for old in self._lines[-_LINES_KEPT:] if old != line), line]

    def _follow_text(self, text: str) -> None:
        self._read_as_answer()
        if text:
            self._news = Row()
        else:
            self._recalled = 0
        before = self.display
        self.entry.read_again(edited=True)
        self.refresh()
        typed = reader_listening() and text.strip() and self.field.isModified()
        if typed and not self.display.stale and self.display.text != before.text:
            announce(self.field, self.display.text)

    def _read_as_answer(self) -> None:
        self._answering.read(self.field.text())
        if not self.entry.applying:
            self.desk.set_typing(bool(self.field.text().strip()) and not self._answering.ask)

    def _drop_answer(self) -> None:
        if self._answering.ask:
            self.field.clear()

    def _follow_asking(self) -> None:
        if self.field.text():
            self._follow_desk()

    def _follow_desk(self) -> None:
        if self.field.text():
            self._news = Row()
            self._read_as_answer()
            self.entry.read_again()
        self.refresh()

    def _follow_selection(self) -> None:
        if self.desk.selection:
            self._news = Row()
            if reader_listening() and self.field.hasFocus():
                announce(self.field, describe.selection(self.desk.selected, self.desk.table))
        self._follow_desk()

    def _follow_change(self, change: Change) -> None:
        if change.kind != "amend":
            self._news = news_of(change)
            self._follow_desk()

    def _start_afresh(self) -> None:
        self._news = Row()
        self.field.clear()
        self.refresh()

    def _show_message(self, message: str, error: bool) -> None:
        self._news = Row([Span(" ".join(message.split()), "bad" if error else "plain")])
        announce(self.field, message)
        self.refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def moveEvent(self, event: QMoveEvent) -> None:
        self.sheet.show_display(self.display)
