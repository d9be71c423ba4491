"""One request to a model server, off the UI thread.

Unlike a dice job it may wait for many seconds, so its thread must not hold up quitting.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtCore import QObject, QTimer, Signal

from rolegend_desktop.model.errors import UserError

_POLL_MS = 40


class Errand(QObject):
    answered = Signal(str)
    failed = Signal(UserError)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._answer: Future[str] = Future()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._collect)

    @property
    def out(self) -> bool:
        return self._timer.isActive()

    def send(self, ask: Callable[[], str]) -> None:
        """The answer to any earlier request is ignored."""
        self._answer = Future()
        threading.Thread(target=_run, args=(ask, self._answer), daemon=True).start()
        self._timer.start()

    def forget(self) -> None:
        self._timer.stop()

    def _collect(self) -> None:
        if self._answer.done():
            self._timer.stop()
            try:
                self.answered.emit(self._answer.result())
            except UserError as error:
                self.failed.emit(error)


def _run(ask: Callable[[], str], answer: Future[str]) -> None:
    try:
        answer.set_result(ask())
    except Exception as error:
        answer.set_exception(error)
