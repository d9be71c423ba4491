"""Keeps a second instance from writing to a file."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from rolegend_desktop.store.errors import InUse


class Lock:
    """An open transaction on an empty database beside the file.

    SQLite then does the locking on every system, the system lets go when the process dies, and the
    file itself stays free for readers.
    """

    def __init__(self, guarded: Path) -> None:
        self._guarded = guarded
        self._path = guarded.with_name(f".{guarded.name}.lock")
        self._holder: sqlite3.Connection | None = None
        self.take()

    def take(self) -> None:
        if self._holder:
            return
        try:
            self._holder = sqlite3.connect(self._path, timeout=0, check_same_thread=False)
            self._holder.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            if self._holder:
                self._holder.close()
                self._holder = None
            # Otherwise the folder takes no new file, so no instance can write there anyway.
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise InUse(
                    f"{self._guarded.name} is already open in another Rolegend Desktop window. "
                    "Use that one, or close it first."
                ) from error

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_error: object) -> None:
        self.release()

    def release(self) -> None:
        if self._holder:
            self._holder.close()
            self._holder = None
            with suppress(OSError):
                self._path.unlink()
