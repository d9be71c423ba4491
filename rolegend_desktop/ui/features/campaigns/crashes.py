"""Unexpected errors go to a file and to the DM, and the app carries on."""

import faulthandler
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import TextIO

from PySide6.QtCore import QObject, Qt, Signal

from rolegend_desktop import __version__
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.store.paths import data_folder

_LARGEST_LOG = 1_000_000
_QUIET_SECONDS = 5  # An error in painting would otherwise be reported, and repainted, for ever.


def log_path() -> Path:
    return data_folder() / "errors.log"


def install(report: Callable[[str], None]) -> None:
    """`report` gets one line, on the window's thread, once the failed call has unwound."""
    catcher = _Catcher(report)
    sys.excepthook = catcher.catch
    sys.unraisablehook = lambda lost: catcher.catch(lost.exc_type, lost.exc_value)
    threading.excepthook = lambda failed: catcher.catch(failed.exc_type, failed.exc_value)
    if catcher.log:
        faulthandler.enable(catcher.log)


class _Catcher(QObject):
    _caught = Signal(str)

    def __init__(self, report: Callable[[str], None]) -> None:
        super().__init__()
        self.log = _open_log()
        self._report = report
        self._last_seen: dict[str, float] = {}
        self._caught.connect(self._tell, Qt.ConnectionType.QueuedConnection)

    def catch(
        self, kind: type[BaseException], error: BaseException | None, _: TracebackType | None = None
    ) -> None:
        import traceback

        if error is None or not issubclass(kind, Exception):
            return
        trace, now = "".join(traceback.format_exception(error)), time.monotonic()
        if now - self._last_seen.get(trace, -_QUIET_SECONDS) < _QUIET_SECONDS:
            return
        self._last_seen[trace] = now
        stamp = time.strftime("%Y-%m-%d %H:%M:%S")
        entry = f"{stamp}, Rolegend Desktop {__version__} on {sys.platform}\n{trace}\n"
        for stream in filter(None, (self.log, sys.stderr)):
            with suppress(OSError, ValueError):
                print(entry, end="", file=stream, flush=True)
        where = f" Details are in {log_path()}." if self.log else ""
        message = f"Something went wrong ({kind.__name__}). Your campaign is safe.{where}"
        self._caught.emit(str(error) if isinstance(error, UserError) else message)

    def _tell(self, message: str) -> None:
        self._report(message)


def _open_log() -> TextIO | None:
    path = log_path()
    with suppress(OSError):
        if path.stat().st_size > _LARGEST_LOG:
            path.replace(path.with_suffix(".old.log"))
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        return path.open("a", encoding="utf-8", errors="backslashreplace")
    return None
