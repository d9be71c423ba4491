"""Reads what a database still holds, a row at a time, past any damaged page."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from rolegend_desktop.store import schema, upgrade
from rolegend_desktop.store.database import Rows
from rolegend_desktop.store.errors import Damaged, decoding, explained
from rolegend_desktop.store.layouts import layout_of
from rolegend_desktop.store.schema import FileKind

_SYNTAX = msgspec.json.Decoder(msgspec.Raw)  # Checks a text, and builds nothing.

Records = dict[str, str]
Sides = dict[str, tuple[str | None, str | None]]  # Before and after, by key.


class Step(NamedTuple):
    """One action. A part that can't be read is None."""

    entry: tuple[str, str] | None = None  # With its label first.
    sides: Sides | None = None


class Remains:
    """Each answer is None where it can't be read. With no connection, nothing can."""

    def __init__(self, connection: sqlite3.Connection | None, path: Path, kind: FileKind) -> None:
        self._connection, self._path, self._kind = connection, path, kind
        self._rows("PRAGMA writable_schema = ON")  # Else SQLite reads none of a file cut short.
        if self._value("PRAGMA application_id") != kind.application_id:
            self._connection = None

    @property
    def format(self) -> int | None:
        number = self._value("PRAGMA user_version")
        return number if number in range(1, schema.FORMAT + 1) else None

    @property
    def stamp(self) -> Any:
        return self._value("SELECT stamp FROM head")

    @property
    def position(self) -> int | None:
        position = self._value("SELECT position FROM head")
        return position if isinstance(position, int) and position >= 0 else None

    @property
    def last(self) -> int | None:
        """The number of the last action, whether or not it is undone."""
        last: int | None = self._value("SELECT ifnull(max(number), 0) FROM actions")
        return last

    @property
    def records(self) -> Records | None:
        if self._connection and (rows := self._rows("SELECT * FROM records")) is not None:
            with suppress(Damaged), explained(self._path), decoding(self._path):
                layout = layout_of(self._kind)
                present = upgrade.present_records(self._connection, self._path, self._kind)
                layout.apply(layout.empty, present)
                return dict(rows)
        return None

    def step(self, number: int) -> Step | None:
        """None if the history surely ends before it."""
        entries = self._rows("SELECT label, entry FROM actions WHERE number = ?", number)
        if entries == []:
            return None
        entry = entries[0] if entries else None
        if entry and self._kind.logs_json and not _are_json(entry[1:]):
            entry = None
        rows = self._rows("SELECT key, before, after FROM changes WHERE action = ?", number)
        if rows is None or not _are_json(t for row in rows for t in row[1:] if t is not None):
            return Step(entry)
        return Step(entry, {key: (before, after) for key, before, after in rows})

    def _rows(self, sql: str, *parameters: object) -> Rows | None:
        with suppress(Damaged), explained(self._path):
            if self._connection:
                return self._connection.execute(sql, parameters).fetchall()
        return None

    def _value(self, sql: str) -> Any:
        return rows[0][0] if (rows := self._rows(sql)) else None


def _are_json(texts: Iterable[str]) -> bool:
    try:
        for text in texts:
            _SYNTAX.decode(text)
    except (msgspec.DecodeError, TypeError):
        return False
    return True
