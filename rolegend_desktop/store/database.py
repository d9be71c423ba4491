"""The least that a journal needs of a database, which one held in memory gives."""

import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from rolegend_desktop.store import schema
from rolegend_desktop.store.schema import Statement

Rows = list[tuple[Any, ...]]


class Database:
    path: Path | None = None
    news = ""  # What opening did to the file, if the DM should hear of it.
    history_lost = False  # Set when the file had to be written again from the state alone.
    # Gives the statements that fill an empty file with the present state, once that is read.
    snapshot: Callable[[], Sequence[Statement]] | None = None

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def query(self, sql: str, *parameters: object) -> Rows:
        return self._connection.execute(sql, parameters).fetchall()

    def commit(self, statements: Sequence[Statement]) -> None:
        schema.run(self._connection, statements)

    def copy_to(self, path: Path) -> None:
        with schema.writing(path) as target:
            self._connection.backup(target)

    def close(self) -> None:
        self._connection.close()


def in_memory(kind: schema.FileKind) -> Database:
    connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    schema.install(connection, kind)
    return Database(connection)
