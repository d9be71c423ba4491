"""Converts a whole database: its state, its log, and both sides of every step of Undo and Redo."""

import sqlite3
from contextlib import suppress

import msgspec

from rolegend_desktop.store import schema
from rolegend_desktop.store.schema import FileKind
from rolegend_desktop.store.upgrade.records import LibraryRecords, Records, converter

_ACTIONS_AT_A_TIME = 500


def convert(connection: sqlite3.Connection, kind: FileKind) -> None:
    """In place and in one transaction, so a kill leaves it as it was."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        records = converter(kind)
        _convert_history(connection, records)
        connection.executemany(
            "INSERT INTO records VALUES (?, ?) "
            "ON CONFLICT (key) DO UPDATE SET value = excluded.value",
            present(connection, records).items(),
        )
        connection.execute(f"PRAGMA user_version = {schema.FORMAT}")


def present(connection: sqlite3.Connection, records: LibraryRecords) -> dict[str, str]:
    old = dict(connection.execute("SELECT * FROM records"))
    return {key: text for key in records.keys(old) if (text := records.record(key, old))}


def _convert_history(connection: sqlite3.Connection, records: LibraryRecords) -> None:
    """Forwards from position 0, with the state in both formats side by side."""
    old = schema.first_records(connection)
    new = {key: _record(records, key, old) for key in records.keys(old)}
    (last,) = connection.execute("SELECT ifnull(max(number), 0) FROM actions").fetchone()
    for first in range(1, last + 1, _ACTIONS_AT_A_TIME):
        span = first, first + _ACTIONS_AT_A_TIME - 1
        steps: dict[int, dict[str, tuple[str | None, str | None]]] = {}
        for number, key, *sides in connection.execute(
            "SELECT * FROM changes WHERE action BETWEEN ? AND ?", span
        ):
            steps.setdefault(number, {})[key] = tuple(sides)
        changes, entries = [], []
        for number, entry in connection.execute(
            "SELECT number, entry FROM actions WHERE number BETWEEN ? AND ? ORDER BY number", span
        ):
            step = steps.get(number, {})
            before = {key: old.pop(key, None) for key in step}
            old.update((key, after) for key, (_, after) in step.items() if after is not None)
            for key in records.keys(records.affected(before, old)):
                was, new[key] = new.get(key), _record(records, key, old)
                if (was, new[key]) != step.get(key, (was, was)):
                    changes.append((number, key, was, new[key]))
            with suppress(msgspec.DecodeError):
                if (text := records.entry(entry, old)) != entry:
                    entries.append((text, number))
        connection.executemany("REPLACE INTO changes VALUES (?, ?, ?, ?)", changes)
        connection.executemany("UPDATE actions SET entry = ? WHERE number = ?", entries)


def _record(records: LibraryRecords, key: str, old: Records) -> str | None:
    """Garbled history never kept a campaign from opening. The next backup finds and mends it."""
    try:
        return records.record(key, old)
    except msgspec.DecodeError:
        return old.get(key)
