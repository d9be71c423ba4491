"""The least that a journal needs of a database, which one held in memory gives."""

import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from rolegend_desktop.store import schema
from rolegend_desktop.store.schema import Statement

Rows = list[tuple[Any, ...]]
Present = tuple[dict[str, str], int]  # The records, and the position.


class Database:
    path: Path | None = None
    news = ""  # What opening did to the file, if the DM should hear of it.
    # Both are set once the journal has read the file. It is told when the history may differ.
    snapshot: Callable[[], Present] | None = None
    rebuilt: Callable[[], None] | None = None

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
