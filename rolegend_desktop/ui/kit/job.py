"""Work done off the UI thread, where only the latest request counts."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, Future
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from rolegend_desktop.model.errors import UserError

_FRAME_MS = 16
_POLL_MS = 4
_SERVER_POLL_MS = 40
_YIELD_EVERY = 0.0005  # Seconds.

# It is handed a checkpoint to call now and then, which raises once the work is no longer wanted.
Work = Callable[[Callable[[], None]], object]


class Job(QObject):
    """The result is collected by a timer, so the worker never touches a Qt object."""

    done = Signal(object)
    refused = Signal(UserError)

    def __init__(self, parent: QObject, *, asks_server: bool = False) -> None:
        """Quitting waits for a job, which may be writing a file, unless it only asks a server."""
        super().__init__(parent)
        self._asks_server = asks_server
        self._waiting: Work | None = None
        self._begun: list[Future[Any]] = []  # At most one; a list, so that it outlives this object.
        self.destroyed.connect(partial(_abandon, self._begun))
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._poll)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def start(self, work: Work) -> None:
        """It begins a moment later, so that the frame now due is painted first."""
        self.cancel()
        self._waiting = work
        self._timer.start(_FRAME_MS)

    def cancel(self) -> None:
        self._timer.stop()
        _abandon(self._begun)
        self._waiting = None

    def _poll(self) -> None:
        if self._waiting:
            self._begun.append(Future())
            run = partial(_run, self._waiting, self._begun[0])
            threading.Thread(target=run, daemon=self._asks_server).start()
            self._waiting = None
            self._timer.start(_SERVER_POLL_MS if self._asks_server else _POLL_MS)
        elif self._begun[0].done():
            self._timer.stop()
            try:
                result = self._begun.pop().result()
            except UserError as error:
                self.refused.emit(error)
            else:
                self.done.emit(result)


class Stream(Job):
    """A job whose results are shown as they grow. Those that came in between are passed over."""

    grew = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._latest: deque[object] = deque()

    def follow(self, results: Callable[[], Iterable[object]]) -> None:
        latest = self._latest = deque(maxlen=1)

        def work(checkpoint: Callable[[], None]) -> None:
            for result in results():
                checkpoint()
                latest.append(result)

        self.start(work)

    def _poll(self) -> None:
        finished = bool(self._begun) and self._begun[0].done()  # Asked first, to miss no result.
        if self._latest:
            self.grew.emit(self._latest.pop())
        if finished or self._waiting:
            super()._poll()


def _abandon(begun: list[Future[Any]], *_: object) -> None:
    while begun:
        begun.pop().cancel()


def _run(work: Work, future: Future[Any]) -> None:
    next_yield = 0.0

    def checkpoint() -> None:
        nonlocal next_yield
        if time.perf_counter() < next_yield:
            return
        if future.cancelled() or not threading.main_thread().is_alive():
            raise CancelledError
        # Without this, the UI thread waits 5 ms for the interpreter at each event.
        time.sleep(0)
        next_yield = time.perf_counter() + _YIELD_EVERY

    try:
        result = work(checkpoint)
    except Exception as error:
        if future.set_running_or_notify_cancel():
            future.set_exception(error)
    else:
        if future.set_running_or_notify_cancel():
            future.set_result(result)
