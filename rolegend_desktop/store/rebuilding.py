"""Makes a whole file from what is left of a damaged one and its latest good backup.

Every action keeps its number. A step is believed only if it fits the state next to it, so the
history is followed back from the present and forwards from the start, and one step spans any gap.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from rolegend_desktop.model.action import Action
from rolegend_desktop.model.commands import Batch
from rolegend_desktop.store import backups, schema, upgrade
from rolegend_desktop.store.database import Present
from rolegend_desktop.store.errors import Damaged, StorageError, explained
from rolegend_desktop.store.layouts import layout_of, to_json
from rolegend_desktop.store.lock import Lock
from rolegend_desktop.store.recovery import Recovery
from rolegend_desktop.store.remains import Records, Remains, Sides, Step
from rolegend_desktop.store.schema import FileKind

LOST = "An action lost to damage"
_BEFORE, _AFTER = 0, 1


def forecast(path: Path, kind: FileKind) -> Recovery | None:
    """What `recover` would give, if anything. No file changes."""
    with (
        suppress(StorageError),
        explained(path),
        _opened(path, kind) as own,
        closing(sqlite3.connect("", isolation_level=None)) as scratch,
    ):
        return rebuild(scratch, own, path, kind)
    return None


def recover(damaged: Path, path: Path, kind: FileKind) -> Recovery:
    """Write it to `path`. Whatever is there is kept under another name."""
    with Lock(path), schema.writing(path) as target:
        with _opened(damaged, kind) as own:
            recovery = rebuild(target, own, damaged, kind)
        backups.set_aside(path)
    return recovery


def rebuild(
    target: sqlite3.Connection,
    own: Remains,
    path: Path,
    kind: FileKind,
    present: Present | None = None,
) -> Recovery:
    """Fill the empty `target`. An open file knows its `present`, whatever the disk says."""
    number = schema.FORMAT if present else own.format or schema.FORMAT
    backup = backups.latest_good(path, kind, number)
    with ExitStack() as stack:
        reading = upgrade.reading if number == schema.FORMAT else schema.reading
        copy = stack.enter_context(reading(backup.path, kind)) if backup else None
        sources = _Sources(own, copy, path, kind)
        schema.install(target, kind)
        target.execute(f"PRAGMA user_version = {number}")
        with target:
            target.execute("BEGIN")
            recovery = _fill(target, sources, present)
    upgrade.convert(target, path, kind)
    if Remains(target, path, kind).records is None:
        raise Damaged(path)
    return recovery._replace(backup=backup)


class _Sources:
    """The damaged file, and the backup for as far as it tells the same history."""

    def __init__(
        self, own: Remains, copy: sqlite3.Connection | None, path: Path, kind: FileKind
    ) -> None:
        self.own, self.backup, self.path, self.kind = own, Remains(copy, path, kind), path, kind
        self._agreed = self._last_agreed()
        self._copy = copy if self._agreed or not self.own.last else None

    def step(self, number: int) -> Step | None:
        own = self.own.step(number)
        if own and None in own and number <= self._agreed and (spare := self.backup.step(number)):
            return Step(own.entry or spare.entry, spare.sides if own.sides is None else own.sides)
        return own

    def sides(self, number: int) -> Sides | None:
        return (self.step(number) or Step()).sides

    def start(self) -> Records | None:
        """The state at position 0."""
        if self._copy:
            return schema.first_records(self._copy)
        layout, first = layout_of(self.kind), dict[str, str | None]()
        for number in count(1):
            if (sides := self.sides(number)) is None:
                break
            first.update((k, before) for k, (before, _) in sides.items() if k not in first)
        empty = layout.whole(layout.empty)
        start = {key: text for key, text in {**empty, **first}.items() if text is not None}
        return start if first and start.keys() == empty.keys() else None

    def _last_agreed(self) -> int:
        """Since the backup, the DM may have undone its last actions and done others."""
        agreed, last = 0, self.backup.last or 0
        for number in range(1, last + 1):
            own, spare = self.own.step(number), self.backup.step(number)
            if not (own and spare and spare.entry) or own.sides not in (None, spare.sides):
                return agreed
            if own.entry and own.entry[0] != spare.entry[0]:
                return agreed
            if own != Step():
                agreed = number
        return last


def _fill(target: sqlite3.Connection, sources: _Sources, present: Present | None) -> Recovery:
    records, position, later = (*present, 0) if present else _present(sources)
    late = dict(records)
    gap_end = _walk(sources, late, range(position, 0, -1), _BEFORE, position)
    early = sources.start() if gap_end else None
    gap_start = 0 if early is None else _walk(sources, early, range(1, gap_end), _AFTER, 0)
    recovery = Recovery(position, later=later)
    if early is not None:
        recovery = recovery._replace(merged=range(gap_start + 1, gap_end + 1))
    else:
        recovery = recovery._replace(unreachable=gap_end)
    for number in range(1, position + 1):
        entry, sides = sources.step(number) or Step()
        if gap_start < number <= gap_end:
            sides = _spanning(early, late) if number == gap_end and early is not None else {}
        recovery = recovery._replace(
            unlogged=recovery.unlogged + (entry is None), last_label=entry[0] if entry else ""
        )
        _write(target, number, entry or _stand_in(number, sources.kind), sides or {})
    if position and recovery.unlogged == recovery.unreachable == position:
        target.execute("DELETE FROM actions")
        recovery = Recovery(later=later, no_history=True)
    elif not _write_undone(target, sources, dict(records), position) and later == 0:
        recovery = recovery._replace(no_redo=True)
    target.executemany("INSERT INTO records VALUES (?, ?)", records.items())
    target.execute("UPDATE head SET position = ?, stamp = randomblob(8)", (recovery.position,))
    return recovery


def _present(sources: _Sources) -> tuple[Records, int, int | None]:
    """The latest state that can be had, its position, and how many actions came after it."""
    own = sources.own
    records, position, last = own.records, own.position, own.last
    if records is not None and position is None:
        fitting = (n for n in range(last or 0, 0, -1) if _fits(sources.sides(n), records, _AFTER))
        position = next(fitting, 0)
    if records is not None and position is not None:
        return records, position, 0
    if (records := sources.start()) is None:
        raise Damaged(sources.path)
    goal = position if position is not None else last or sources.backup.position or 0
    reached = _walk(sources, records, range(1, goal + 1), _AFTER, 0)
    return records, reached, None if position is None else position - reached


def _walk(sources: _Sources, records: Records, numbers: range, side: int, position: int) -> int:
    """Move `records` to that side of each action for as long as they fit. Returns the position."""
    for number in numbers:
        if not _move(sources.sides(number), records, side):
            break
        position = number - (side == _BEFORE)
    return position


def _fits(sides: Sides | None, records: Records, side: int) -> bool:
    return sides is not None and all(records.get(key) == two[side] for key, two in sides.items())


def _move(sides: Sides | None, records: Records, side: int) -> bool:
    if sides is None or not _fits(sides, records, 1 - side):
        return False
    for key, two in sides.items():
        if (text := two[side]) is None:
            records.pop(key, None)
        else:
            records[key] = text
    return True


def _spanning(early: Records, late: Records) -> Sides:
    return {key: (early.get(key), late.get(key)) for key in {**early, **late}}


def _write_undone(
    target: sqlite3.Connection, sources: _Sources, records: Records, position: int
) -> bool:
    """Says whether all of them were found."""
    last = sources.own.last
    for number in count(position + 1):
        if (last is not None and number > last) or not (step := sources.step(number)):
            break
        if not (step.entry and _move(step.sides, records, _AFTER)):
            return False
        _write(target, number, step.entry, step.sides or {})
    return True


def _write(target: sqlite3.Connection, number: int, entry: tuple[str, str], sides: Sides) -> None:
    target.execute("INSERT INTO actions VALUES (?, ?, ?)", (number, *entry))
    rows = [(number, key, *two) for key, two in sides.items()]
    target.executemany("INSERT INTO changes VALUES (?, ?, ?, ?)", rows)


def _stand_in(number: int, kind: FileKind) -> tuple[str, str]:
    action = Action(number, LOST, Batch(LOST, ()), (), (), {}, secret=True)
    return LOST, to_json(action) if kind.logs_json else ""


@contextmanager
def _opened(path: Path, kind: FileKind) -> Iterator[Remains]:
    """Not by `schema.connect`, whose settings fail on a file that was cut short."""
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True)) as connection:
        yield Remains(connection, path, kind)
