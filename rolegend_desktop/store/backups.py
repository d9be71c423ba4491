"""Rotating backups: whole copies, in a folder for each file."""

import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from rolegend_desktop.store import schema
from rolegend_desktop.store.errors import StorageError
from rolegend_desktop.store.lock import Lock
from rolegend_desktop.store.paths import data_folder, file_stem, unused

KEEP_LATEST = 8
KEEP_DAYS = 12
LEFT_FOR_PLAY = 20_000_000  # Bytes.
_NAME = "%Y-%m-%d %H.%M.%S.%f%z"


class Backup(NamedTuple):
    made: datetime
    path: Path
    remark: str = ""  # Why it is kept for good: "format 1". One without is rotated.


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
    return data_folder().resolve() / "backups"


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


def new_backup_path(folder: Path, suffix: str, remark: str = "") -> Path:
    remark = remark and f" ({remark})"
    return folder / f"{datetime.now(UTC).astimezone():{_NAME}}{remark}{suffix}"


def has_room(size: int) -> bool:
    """A backup must not take the last of the disk from the actions that follow it."""
    import shutil

    with suppress(OSError):
        return shutil.disk_usage(data_folder()).free > size + LEFT_FOR_PLAY
    return True


def rotate(folder: Path) -> None:
    """Keep the latest few, and before those the last of each day of play."""
    found = [backup for backup in list_backups(folder) if not backup.remark]
    last_of_day = {backup.made.date(): backup for backup in reversed(found[KEEP_LATEST:])}
    kept = {*found[:KEEP_LATEST], *sorted(last_of_day.values())[-KEEP_DAYS:]}
    stale = [backup.path for backup in found if backup not in kept]
    for path in [*stale, *folder.glob(".*.part")]:
        with suppress(OSError):
            path.unlink()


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
