"""The door for files of an older format. Whatever comes through it is in the present one.

The converters are imported when an old file turns up, so other starts don't pay for them.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from rolegend_desktop.store import backups, schema
from rolegend_desktop.store.errors import Damaged, StorageError
from rolegend_desktop.store.layouts import layout_of
from rolegend_desktop.store.schema import FileKind


def is_due(connection: sqlite3.Connection) -> bool:
    return schema.format_of(connection) < schema.FORMAT


def present_records(connection: sqlite3.Connection, path: Path, kind: FileKind) -> dict[str, str]:
    """The present state of a file of any format, which stays as it is."""
    if not is_due(connection):
        return dict(connection.execute("SELECT * FROM records"))
    from rolegend_desktop.store.upgrade.history import present
    from rolegend_desktop.store.upgrade.records import converter

    with _converting(path):
        return present(connection, converter(kind))


def convert(connection: sqlite3.Connection, path: Path, kind: FileKind) -> None:
    """Without a backup: for a copy."""
    if is_due(connection):
        from rolegend_desktop.store.upgrade import history

        with _converting(path):
            history.convert(connection, kind)


def in_place(connection: sqlite3.Connection, path: Path, kind: FileKind) -> None:
    """For whoever holds the lock. A backup is made first, which is never rotated away."""
    with _converting(path):
        layout = layout_of(kind)
        layout.apply(layout.empty, present_records(connection, path, kind))
    schema.check_pages(connection, path)
    if not _kept_by_an_earlier_try(connection, path, kind):
        remark = f"format {schema.format_of(connection)}"
        kept = backups.new_backup_path(backups.backup_folder(path), path.suffix, remark)
        with schema.writing(kept) as target:
            connection.backup(target)
    convert(connection, path, kind)


def stand_in(connection: sqlite3.Connection, path: Path, kind: FileKind) -> sqlite3.Connection:
    """A converted copy in memory, for a file that can't or mustn't be written."""
    copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    try:
        connection.backup(copy)
        convert(copy, path, kind)
    except BaseException:
        copy.close()
        raise
    return copy


@contextmanager
def reading(path: Path, kind: FileKind) -> Iterator[sqlite3.Connection]:
    """A file of any format, history and all, which stays as it is."""
    with schema.reading(path, kind) as connection:
        if is_due(connection):
            with closing(stand_in(connection, path, kind)) as copy:
                yield copy
        else:
            yield connection


def _kept_by_an_earlier_try(connection: sqlite3.Connection, path: Path, kind: FileKind) -> bool:
    for backup in backups.list_backups(backups.backup_folder(path)):
        if backup.remark.startswith("format"):
            with suppress(StorageError), schema.reading(backup.path, kind) as other:
                if schema.stamp_of(other) == schema.stamp_of(connection):
                    schema.check_pages(other, backup.path)
                    return True
    return False


@contextmanager
def _converting(path: Path) -> Iterator[None]:
    from rolegend_desktop.store.upgrade.nesting import MISSHAPEN

    try:
        yield
    except MISSHAPEN as error:
        raise Damaged(path, "part of it can't be read") from error
