"""A state, kept as records, and the history that leads to it.

Each action stores the before and after of the records that it changed. Opening reads the present
records and replays nothing, so history is never rewritten by a later rule and redo never rerolls.
"""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Generic, Self, TypeVar

from rolegend_desktop.model.errors import Refused
from rolegend_desktop.store import schema, upgrade
from rolegend_desktop.store.database import Database, Present, in_memory
from rolegend_desktop.store.errors import StorageError, explained
from rolegend_desktop.store.errors import decoding as decoding
from rolegend_desktop.store.file import DatabaseFile
from rolegend_desktop.store.layouts import Changes, Layout
from rolegend_desktop.store.lock import Lock
from rolegend_desktop.store.schema import Statement

State = TypeVar("State")

_ENTRIES = "SELECT entry FROM actions WHERE number BETWEEN ? AND ? ORDER BY number"
_LATEST = (
    "SELECT number FROM actions WHERE number BETWEEN ? AND ? AND instr(entry, ?) "
    "ORDER BY number DESC LIMIT 1"
)
_ENTRIES_AT_A_TIME = 32


class Journal(Generic[State]):
    def __init__(self, layout: Layout[State], database: Database) -> None:
        self._layout = layout
        self._database = database
        self._position = 0
        self._labels: dict[int, str] = {}
        self.news = database.news
        with ExitStack() as undo, decoding(self.path):
            undo.callback(database.close)
            self.state = layout.apply(layout.empty, dict(database.query("SELECT * FROM records")))
            self._find_place()
            undo.pop_all()
        database.snapshot, database.rebuilt = self._present, self._find_place

    @classmethod
    def in_memory(cls, layout: Layout[State], state: State) -> Self:
        database = in_memory(layout.kind)
        database.commit(_writes(layout.whole(state)))
        journal = cls(layout, database)
        journal.state = state
        return journal

    @classmethod
    def create(cls, layout: Layout[State], path: Path, state: State) -> Self:
        with explained(path):
            if path.exists():
                raise StorageError(f"{path.name} already exists. Choose another name.")
            with schema.writing(path) as connection:
                schema.install(connection, layout.kind)
                schema.run(connection, _writes(layout.whole(state)))
        return cls.open(layout, path)

    @classmethod
    def open(cls, layout: Layout[State], path: Path) -> Self:
        return cls(layout, DatabaseFile(path, layout.kind))

    @property
    def path(self) -> Path | None:
        return self._database.path

    @property
    def position(self) -> int:
        """The number of actions in effect."""
        return self._position

    @property
    def undo_label(self) -> str | None:
        return self._labels.get(self._position)

    @property
    def redo_label(self) -> str | None:
        return self._labels.get(self._position + 1)

    def record(self, label: str, entry: str, state: State) -> None:
        """Add an action that leads to `state`, in place of any that were undone."""
        number = self.position + 1
        changes = self._layout.changes(self.state, state)
        self._layout.apply(self.state, changes)  # Never save what couldn't be opened again.
        self._database.commit(
            [
                ("DELETE FROM actions WHERE number >= ?", [(number,)]),
                ("DELETE FROM changes WHERE action >= ?", [(number,)]),
                ("INSERT INTO actions VALUES (?, ?, ?)", [(number, label, entry)]),
                (
                    "INSERT INTO changes "
                    "VALUES (?, ?, (SELECT value FROM records WHERE key = ?), ?)",
                    [(number, key, key, value) for key, value in changes.items()],
                ),
                *_writes(changes, number),
            ]
        )
        self.state, self._position, self._labels = state, number, {number: label}

    def undo(self) -> None:
        if self.undo_label is None:
            raise Refused("There is nothing to undo.")
        self._step("before", self.position, self.position - 1)

    def redo(self) -> None:
        if self.redo_label is None:
            raise Refused("There is nothing to redo.")
        self._step("after", self.position + 1, self.position + 1)

    def entries(self, first: int, last: int) -> list[str]:
        return [entry for (entry,) in self._database.query(_ENTRIES, first, last)]

    def latest(self, text: str, first: int, last: int) -> int:
        """The highest number in this range whose entry holds the text, or 0."""
        return next((n for (n,) in self._database.query(_LATEST, first, last, text)), 0)

    def find(self, entry: str) -> tuple[str, State, State] | None:
        """The latest action with this entry: its label, and its own records before and after."""
        sql = "SELECT number, label FROM actions WHERE entry = ? ORDER BY number DESC LIMIT 1"
        for number, label in self._database.query(sql, entry):
            sides = (self._side(side, number).items() for side in ("before", "after"))
            with decoding(self.path):
                before, after = (
                    self._layout.apply(self._layout.empty, {k: v for k, v in records if v})
                    for records in sides
                )
            return label, before, after
        return None

    def amend(self, number: int, entry: str) -> None:
        self._database.commit(
            [("UPDATE actions SET entry = ? WHERE number = ?", [(entry, number)])]
        )

    def copy_to(self, path: Path) -> None:
        if path.resolve() == self.path:
            raise StorageError(f"{path.name} is the file that is open. Choose another name.")
        with Lock(path.resolve()):
            self._database.copy_to(path)

    def close(self) -> None:
        self._database.close()

    def _find_place(self) -> None:
        ((position,),) = self._database.query("SELECT position FROM head")
        self._position = position
        self._labels = self._labels_around(position)

    def _present(self) -> Present:
        records = self._layout.whole(self.state).items()
        return {key: text for key, text in records if text is not None}, self._position

    def _step(self, side: str, number: int, position: int) -> None:
        changes = self._side(side, number)
        with decoding(self.path):
            state = self._layout.apply(self.state, changes)
        labels = self._labels_around(position)
        self._database.commit(_writes(changes, position))
        self.state, self._position, self._labels = state, position, labels

    def _side(self, side: str, number: int) -> Changes:
        sql = f"SELECT key, {side} FROM changes WHERE action = ?"
        return dict(self._database.query(sql, number))

    def _labels_around(self, position: int) -> dict[int, str]:
        sql = "SELECT number, label FROM actions WHERE number IN (?, ?)"
        return dict(self._database.query(sql, position, position + 1))


def read(layout: Layout[State], path: Path, thorough: bool = False) -> State:
    """Without the lock, so another process may have the file open."""
    with schema.reading(path, layout.kind) as connection, decoding(path):
        if thorough:
            schema.check_pages(connection, path)
        return layout.apply(layout.empty, upgrade.present_records(connection, path, layout.kind))


def read_entries(layout: Layout[State], path: Path, last: int) -> Iterator[str]:
    """From any thread. A few at a time, since a commit waits for whoever is reading."""
    with upgrade.reading(path, layout.kind) as connection:
        for first in range(1, last + 1, _ENTRIES_AT_A_TIME):
            span = first, min(last, first + _ENTRIES_AT_A_TIME - 1)
            yield from (entry for (entry,) in connection.execute(_ENTRIES, span).fetchall())


def _writes(changes: Changes, position: int = 0) -> list[Statement]:
    return [
        ("DELETE FROM records WHERE key = ?", [(k,) for k, v in changes.items() if v is None]),
        (
            "INSERT INTO records VALUES (?, ?) "
            "ON CONFLICT (key) DO UPDATE SET value = excluded.value",
            [(key, value) for key, value in changes.items() if value is not None],
        ),
        ("UPDATE head SET position = ?", [(position,)]),
    ]
