"""The SQLite file: its tables, and how to tell that a file is one of ours and sound."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from rolegend_desktop.store.atomic import replacing
from rolegend_desktop.store.errors import Damaged, Missing, StorageError, TooNew, explained

FORMAT = 2
_WAIT_FOR_READERS = 2.0  # Seconds.

_TABLES = """
CREATE TABLE head (position INTEGER NOT NULL, stamp BLOB NOT NULL);
CREATE TABLE records (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE actions (number INTEGER PRIMARY KEY, label TEXT NOT NULL, entry TEXT NOT NULL);
CREATE TABLE changes (
    action INTEGER NOT NULL, key TEXT NOT NULL, before TEXT, after TEXT, PRIMARY KEY (action, key)
);
INSERT INTO head VALUES (0, x'');
"""

# SQL, and the rows of parameters to run it with.
Statement = tuple[str, Sequence[Sequence[object]]]


class FileKind(NamedTuple):
    application_id: int
    noun: str
    logs_json: bool  # The library's entries are bare tokens.


def connect(path: Path) -> sqlite3.Connection:
    """To a file that exists. Every commit is on the disk before it returns."""
    if not path.exists():
        raise Missing(path)
    if path.is_dir():
        raise StorageError(f"{path} is a folder, not a file.")
    connection = sqlite3.connect(
        path, timeout=_WAIT_FOR_READERS, isolation_level=None, check_same_thread=False
    )
    try:
        connection.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


@contextmanager
def reading(path: Path, kind: FileKind) -> Iterator[sqlite3.Connection]:
    with explained(path), closing(connect(path)) as connection:
        check_header(connection, path, kind)
        yield connection


@contextmanager
def writing(path: Path) -> Iterator[sqlite3.Connection]:
    """Yield an empty database, which becomes `path` once it is filled and found sound."""
    with (
        explained(path),
        replacing(path) as draft,
        closing(sqlite3.connect(draft, isolation_level=None)) as connection,
    ):
        connection.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF")
        yield connection
        check_pages(connection, path)
        # SQLite would roll the unfinished write of an earlier file here into this one.
        Path(f"{path}-journal").unlink(missing_ok=True)


def install(connection: sqlite3.Connection, kind: FileKind) -> None:
    connection.executescript(
        f"PRAGMA application_id = {kind.application_id}; PRAGMA user_version = {FORMAT}; {_TABLES}"
    )


def run(connection: sqlite3.Connection, statements: Sequence[Statement]) -> None:
    """All of them or none."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for sql, rows in statements:
            connection.executemany(sql, rows)


def stamp_of(connection: sqlite3.Connection) -> bytes:
    """Random, and new with every commit: two files with one stamp hold the same."""
    return b"".join(stamp for (stamp,) in connection.execute("SELECT stamp FROM head"))


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def first_records(connection: sqlite3.Connection) -> dict[str, str]:
    """The state at position 0."""
    records = dict(connection.execute("SELECT * FROM records"))
    # SQLite takes a bare column from the row that gave the minimum.
    earliest = "SELECT key, before, min(action) FROM changes GROUP BY key"
    records.update((key, before) for key, before, _ in connection.execute(earliest))
    return {key: text for key, text in records.items() if text is not None}


def check_header(connection: sqlite3.Connection, path: Path, kind: FileKind) -> None:
    application_id, version, pages, page_size = connection.execute(
        "SELECT * FROM pragma_application_id, pragma_user_version, pragma_page_count, "
        "pragma_page_size"
    ).fetchone()
    if pages == 0:
        raise Damaged(path, "it is empty")
    if application_id != kind.application_id:
        raise StorageError(f"{path.name} isn't a Rolegend {kind.noun}. It has been left as it is.")
    if version > FORMAT:
        raise TooNew(path)
    if path.stat().st_size < pages * page_size:
        raise Damaged(path, "it was cut short")


def check_pages(connection: sqlite3.Connection, path: Path) -> None:
    """Reads the whole file."""
    if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise Damaged(path)


def check_contents(connection: sqlite3.Connection, path: Path, kind: FileKind) -> None:
    """Slower than `check_pages`, which is blind to damage that lies wholly inside a long text."""
    texts = [("records", "value"), ("changes", "before"), ("changes", "after")]
    for table, column in texts + [("actions", "entry")] * kind.logs_json:
        garbled = f"SELECT 1 FROM {table} WHERE {column} NOT NULL AND NOT json_valid({column})"
        if connection.execute(garbled).fetchone():
            raise Damaged(path)
