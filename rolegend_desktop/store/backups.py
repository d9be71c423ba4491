"""Rotating backups: whole copies, in a folder for each file."""

import os
import zlib
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from rolegend_desktop.store import schema
from rolegend_desktop.store.errors import StorageError, explained
from rolegend_desktop.store.lock import Lock
from rolegend_desktop.store.paths import data_folder, file_stem, unused

KEEP_LATEST = 8
KEEP_DAYS = 12
_NAME = "%Y-%m-%d %H.%M.%S.%f%z"


class Backup(NamedTuple):
    made: datetime
    path: Path


def backup_folder(path: Path) -> Path:
    """Found from the path alone, since a damaged file can't say who it is."""
    path, home = path.resolve(), data_folder().resolve()
    place = "" if path.parent == home else f" {zlib.crc32(os.fsencode(path)):08x}"
    return home / "backups" / f"{path.name}{place}"


def list_backups(folder: Path) -> list[Backup]:
    """Latest first."""
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(ValueError):
                found.append(Backup(datetime.strptime(path.stem, _NAME), path))
    return sorted(found, reverse=True)


def new_backup_path(folder: Path, suffix: str) -> Path:
    return folder / f"{datetime.now(UTC).astimezone():{_NAME}}{suffix}"


def rotate(folder: Path) -> None:
    """Keep the latest few, and before those the last of each day of play."""
    found = list_backups(folder)
    last_of_day = {backup.made.date(): backup for backup in reversed(found[KEEP_LATEST:])}
    kept = {*found[:KEEP_LATEST], *sorted(last_of_day.values())[-KEEP_DAYS:]}
    stale = [backup.path for backup in found if backup not in kept]
    for path in [*stale, *folder.glob(".*.part")]:
        with suppress(OSError):
            path.unlink()


def set_aside(path: Path, why: str) -> Path | None:
    """Move a file out of the way, with any unfinished write that belongs to it."""
    aside = unused(path.with_stem(f"{file_stem(path.stem)} ({why})"))
    for suffix in ("", "-journal"):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
    return aside if aside.exists() else None


def restore(backup: Path, path: Path, kind: schema.FileKind) -> None:
    """Copy a backup to `path`. Whatever is there is kept under another name."""
    if backup.resolve() == path.resolve():
        raise StorageError("A backup can't be restored over itself.")
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    lock = Lock(path)
    try:
        with schema.reading(backup, kind) as source, schema.writing(path) as target:
            source.backup(target)
            schema.check_pages(target, backup)
            set_aside(path, "set aside")
    finally:
        lock.release()
