"""Rotating backups: whole copies, in a folder for each file."""

import os
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from rolegend_desktop.store import schema
from rolegend_desktop.store.errors import StorageError, TooNew, explained
from rolegend_desktop.store.lock import Lock
from rolegend_desktop.store.paths import data_folder, file_stem, unused

KEEP_LATEST = 8
KEEP_DAYS = 12
LEFT_FOR_PLAY = 20_000_000  # Bytes.
FOLDER_NAME = "backups"
_DROPPED_BY_UNDO = 20  # Actions. A history that is shorter by more was likely replaced.
_NAME = "%Y-%m-%d %H.%M.%S.%f%z"


class Backup(NamedTuple):
    made: datetime
    path: Path
    remark: str = ""  # Why it is kept for good: "format 1". One without is rotated.

    @property
    def when(self) -> str:
        moment = self.made.astimezone()
        days = {0: "today", 1: "yesterday"}
        day = days.get((date.today() - moment.date()).days, f"{moment.day} {moment:%b %Y}")
        return f"{day} at {moment:%H:%M}"


class Progress(NamedTuple):
    position: int
    last_label: str


def backup_folder(path: Path) -> Path:
    """Found from the path alone, since a damaged file can't say who it is."""
    path = path.resolve()
    place = "" if path.parent == _root().parent else f" {zlib.crc32(os.fsencode(path)):08x}"
    return _root() / f"{path.name}{place}"


def is_backup(path: Path) -> bool:
    return path.resolve().is_relative_to(_root())


def _root() -> Path:
    return data_folder().resolve() / FOLDER_NAME


def list_backups(folder: Path) -> list[Backup]:
    """Latest first."""
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(ValueError):
                made, _, remark = path.stem.removesuffix(")").partition(" (")
                found.append(Backup(datetime.strptime(made, _NAME), path, remark))
    return sorted(found, reverse=True)


def readable(path: Path, kind: schema.FileKind) -> Iterator[tuple[Backup, Progress]]:
    """The backups of `path` that this version can open, latest first, and how far each got."""
    sql = "SELECT position, ifnull(label, '') FROM head LEFT JOIN actions ON number = position"
    for backup in list_backups(backup_folder(path)):
        rows = []
        with suppress(StorageError), schema.reading(backup.path, kind) as connection:
            rows = connection.execute(sql).fetchall()
        yield from ((backup, Progress(*row)) for row in rows)


def latest_good(path: Path, kind: schema.FileKind, newest: int = schema.FORMAT) -> Backup | None:
    """Checked all through, and of no format after `newest`."""
    for backup in list_backups(backup_folder(path)):
        with suppress(StorageError), schema.reading(backup.path, kind) as connection:
            if schema.format_of(connection) <= newest:
                schema.check_pages(connection, backup.path)
                schema.check_contents(connection, backup.path, kind)
                return backup
    return None


def new_backup_path(folder: Path, suffix: str, remark: str = "") -> Path:
    """It sorts as the latest even if the clock has gone back, or it would be rotated first."""
    after = (backup.made + timedelta(microseconds=1) for backup in list_backups(folder))
    return _named(folder, max([datetime.now(UTC).astimezone(), *after]), suffix, remark)


def _named(folder: Path, made: datetime, suffix: str, remark: str) -> Path:
    return folder / f"{made:{_NAME}}{remark and f' ({remark})'}{suffix}"


def has_room(size: int) -> bool:
    """A backup must not take the last of the disk from the actions that follow it."""
    import shutil

    with suppress(OSError):
        return shutil.disk_usage(data_folder()).free > size + LEFT_FOR_PLAY
    return True


def rotate(folder: Path) -> None:
    """Keep the latest few, the last of each day of play, and the last of a replaced history."""
    every = list_backups(folder)
    found = [backup for backup in every if not backup.remark]
    last_of_day = {backup.made.date(): backup for backup in reversed(found[KEEP_LATEST:])}
    kept = {*found[:KEEP_LATEST], *sorted(last_of_day.values())[-KEEP_DAYS:]}
    stale = [(b, next_one) for next_one, b in pairwise(every) if not (b.remark or b in kept)]
    for backup, next_one in reversed(stale):
        with suppress(OSError):
            if _ends_a_history(backup, next_one):
                backup.path.rename(_named(folder, backup.made, backup.path.suffix, "replaced"))
            else:
                backup.path.unlink()
    for draft in folder.glob(".*.part"):
        with suppress(OSError):
            draft.unlink()


def _ends_a_history(backup: Backup, next_one: Backup) -> bool:
    """As when an empty file, an old copy or another campaign took the place of the file."""
    try:
        beginning, length = _outline(backup)
        next_beginning, next_length = _outline(next_one)
    except StorageError as error:
        return isinstance(error, TooNew)
    return length > 0 and (beginning != next_beginning or length > next_length + _DROPPED_BY_UNDO)


def _outline(backup: Backup) -> tuple[object, int]:
    first = "SELECT label, key FROM actions LEFT JOIN changes ON action = number WHERE number = 1"
    with explained(backup.path), closing(schema.connect(backup.path)) as connection:
        if schema.format_of(connection) > schema.FORMAT:
            raise TooNew(backup.path)
        (length,) = connection.execute("SELECT ifnull(max(number), 0) FROM actions").fetchone()
        return set(connection.execute(first)), length


def set_aside(path: Path) -> Path | None:
    """Move a file out of the way, with any unfinished write that belongs to it."""
    aside = unused(path.with_stem(f"{file_stem(path.stem)} (set aside)"))
    for suffix in ("", "-journal"):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
    return aside if aside.exists() else None


def restore(backup: Path, path: Path, kind: schema.FileKind) -> None:
    """Copy a backup to `path`. Whatever is there is kept under another name."""
    with Lock(path), schema.reading(backup, kind) as source, schema.writing(path) as target:
        schema.check_pages(source, backup)
        source.backup(target)
        set_aside(path)
