"""Finds entries by their words, newest first, a few at a time so that play never waits."""

from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from rolegend_desktop.campaign.feed import Entry
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.commands import KeepNote
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.folding import fold
from rolegend_desktop.ui.session.desk import Desk

_MOST = 200
_BATCH = 8
_SLICE = 0.004  # Seconds.


class Search(QObject):
    progressed = Signal()

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self._desk = desk
        self.found: list[int] = []  # The actions' numbers, oldest first.
        self.notes_found = 0
        self._words: list[str] = []
        self._kept: set[str] = set()
        self._unread = 0
        self._timer = QTimer(self, interval=1)
        self._timer.timeout.connect(self._read_on)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    @property
    def status(self) -> str:
        if self.running:
            return "Searching…"
        if len(self.found) >= _MOST:
            return f"The latest {len(self.found)}"
        return f"{len(self.found) + self.notes_found or 'None'} found"

    def start(self, text: str) -> None:
        """Without words, it stops."""
        self._words, self.found = fold(text).split(), []
        self._unread = self._desk.campaign.position
        self._kept = {note.text for note in self._desk.table.notes.values()}
        if self._words:
            self._timer.start()
            self._read_on()
        else:
            self._timer.stop()

    def _matches(self, action: Action) -> bool:
        if isinstance(action.command, KeepNote) and action.command.text in self._kept:
            return False  # The note itself is listed above.
        both = (*Entry(action).texts(), *Entry(action, in_full=True).texts())
        text = fold(" ".join(both))
        return all(word in text for word in self._words)

    def _read_on(self) -> None:
        end, before = perf_counter() + _SLICE, len(self.found)
        try:
            while self._unread and perf_counter() < end:
                first = max(1, self._unread - _BATCH + 1)
                actions = self._desk.campaign.actions(first, self._unread)
                self.found = [each.number for each in actions if self._matches(each)] + self.found
                self._unread = first - 1
        except UserError as error:
            self._desk.complain(str(error))
            self._unread = 0
        if not self._unread or len(self.found) >= _MOST:
            self._timer.stop()
        if len(self.found) != before or not self.running:
            self.progressed.emit()
