"""The app's one set of workers. Its methods are iterated on a job's thread."""

from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from threading import Lock
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from rolegend_desktop.forecast.questions import Answer, Question
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.table import Table
from rolegend_desktop.ui.kit.job import Stream
from rolegend_desktop.ui.session.desk import Desk

if TYPE_CHECKING:
    from rolegend_desktop.forecast.running import Workers
    from rolegend_desktop.forecast.suggesting import Suggestion


class Oracle(QObject):
    """The forecast's modules are imported where they run, so that no frame waits for them."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._lock = Lock()
        self._started: Workers | None = None
        self._closed = False
        desk.closing.connect(self._close)

    @staticmethod
    def of(desk: Desk) -> "Oracle":
        return desk.findChild(Oracle) or Oracle(desk)

    def _workers(self, table: Table) -> "Workers":
        from rolegend_desktop.forecast.running import Workers

        with self._lock:
            if self._closed:
                raise CancelledError
            if self._started is None:
                self._started = Workers()
                self._started.warm_up(table.options.edition)
            return self._started

    def _close(self) -> None:
        with self._lock:
            self._closed = True
            if self._started:
                self._started.close()

    def get_ready(self, table: Table) -> tuple[()]:
        """Starting the workers takes about as long as finding a monster."""
        self._workers(table)
        return ()

    def answers(self, question: Question) -> Iterator[Answer]:
        from rolegend_desktop.forecast.answering import answers

        return answers(question, self._workers(question.table))

    def suggestions(
        self,
        table: Table,
        wanted: str,
        search: str,
        kind: str,
        homebrew: Sequence[StatBlock],
        seed: int,
    ) -> Iterator[list["Suggestion"]]:
        from rolegend_desktop.forecast.suggesting import suggest

        return suggest(table, wanted, search, kind, homebrew, seed, self._workers(table).forecast)


def stream_for(desk: Desk, owner: QObject) -> Stream:
    """It stops when the app closes, as the workers do."""
    stream = Stream(owner)
    desk.closing.connect(stream.cancel)
    return stream
