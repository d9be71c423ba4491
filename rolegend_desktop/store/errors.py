"""What can go wrong with a file, in words for the DM."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from rolegend_desktop.model.errors import UserError


class StorageError(UserError):
    pass


class InUse(StorageError):
    """Another process has the file."""


class PartlyLost(StorageError):
    """An open file was saved again, but something couldn't be recovered."""


class Lost(StorageError):
    """A backup could stand in for the file."""

    def __init__(self, path: Path, message: str) -> None:
        super().__init__(message)
        self.path = path


class Missing(Lost):
    def __init__(self, path: Path) -> None:
        super().__init__(path, f"There is no file at {path}. It may have been moved or deleted.")


class Damaged(Lost):
    def __init__(self, path: Path, cause: str = "part of it was overwritten or cut off") -> None:
        super().__init__(path, f"{path.name} is damaged ({cause}). It has been left as it is.")


class TooNew(StorageError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path.name} was saved by a newer version of Rolegend Desktop, and has been left "
            "as it is. Install the latest version to open it."
        )


_FULL = "The disk that holds {} is full, so nothing was changed. Free some space and try again."
_READ_ONLY = (
    "{} can't be written: the file or its folder is read-only. Nothing was changed. "
    "Allow writing, or save a copy elsewhere."
)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn what SQLite and the system say about `path` into a StorageError."""
    try:
        yield
    except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
        raise
    except sqlite3.DatabaseError as error:
        raise _from_sqlite(path, error) from error
    except UnicodeDecodeError as error:  # Of SQLite's message, when it quotes the damage.
        raise Damaged(path) from error
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise StorageError(_FULL.format(path.name)) from error
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            raise StorageError(_READ_ONLY.format(path.name)) from error
        raise StorageError(f"{path} can't be used: {error.strerror}.") from error


@contextmanager
def decoding(path: Path | None) -> Iterator[None]:
    try:
        yield
    except (msgspec.MsgspecError, ValueError, LookupError, TypeError) as error:
        raise Damaged(path or Path("The campaign"), "part of it can't be read") from error


def _from_sqlite(path: Path, error: sqlite3.DatabaseError) -> StorageError:
    # Text that isn't UTF-8 is reported by Python, without a code.
    match getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF:
        case sqlite3.SQLITE_FULL:
            return StorageError(_FULL.format(path.name))
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            return StorageError(_READ_ONLY.format(path.name))
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return InUse(f"Another program is holding {path.name}. Close it and try again.")
        case sqlite3.SQLITE_NOTADB if not path.suffix.startswith(".rolegend"):
            return StorageError(f"{path.name} isn't a Rolegend file. It has been left as it is.")
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_ERROR:
            return Damaged(path)
    return StorageError(
        f"{path.name} can't be read or written ({error}), so nothing was changed. "
        "Check that its disk is connected, has room and allows writing."
    )
