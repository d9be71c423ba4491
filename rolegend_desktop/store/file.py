"""A database on disk, which is locked, backed up, and written again if something disturbs it."""

import os
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from rolegend_desktop.store import backups, notices, schema, upgrade
from rolegend_desktop.store.database import Database, Rows
from rolegend_desktop.store.errors import Damaged, Missing, PartlyLost, StorageError, explained
from rolegend_desktop.store.folder import watched_folder
from rolegend_desktop.store.lock import Lock
from rolegend_desktop.store.recovery import Recovery
from rolegend_desktop.store.schema import FileKind, Statement

BACKUP_SECONDS = 600
BACKUP_COMMITS = 500
# A larger file has its pages checked by each backup, so that opening never slows with history.
CHECKED_ON_OPENING = 2_000_000
_PAGES_AT_A_TIME = 128  # About half a millisecond, the longest that a backup delays an action.


class DatabaseFile(Database):
    path: Path
    _stamp: bytes

    def __init__(self, path: Path, kind: FileKind) -> None:
        self.path = path = path.resolve()
        self._kind = kind
        self._backups = backups.backup_folder(path)
        self._turn = threading.Lock()  # To use the connection, which the backup thread shares.
        self._busy = threading.RLock()  # Against `save_again` from another file's thread.
        self._folder = watched_folder()
        self._backing_up: threading.Thread | None = None
        self._next_backup = 0.0  # The first commit is followed by one.
        self._commits = 0  # Since the last backup.
        # Recent commits, each with the stamp it followed: they bring a backup up to date.
        self._trail: deque[tuple[bytes, Sequence[Statement]]] = deque(maxlen=2 * BACKUP_COMMITS)
        self._refused = False  # The last commit failed.
        self._standing_in = False  # The connection is to a copy of a file that awaits its upgrade.
        self._notice: StorageError | None = None  # Of a rescue that the DM hasn't heard about.
        with explained(path), ExitStack() as undo:
            self._lock = Lock(path)
            undo.callback(self._lock.release)
            super().__init__(schema.connect(path))
            undo.callback(lambda: self._connection.close())
            schema.check_header(self._connection, path, kind)
            if path.stat().st_size <= CHECKED_ON_OPENING:
                schema.check_pages(self._connection, path)
            self._note_file()
            try:
                self._upgrade()
            except Damaged:
                raise
            except StorageError:  # It can't be written, but it can still be seen and copied.
                with closing(self._connection) as unwritable:
                    self._connection = upgrade.stand_in(unwritable, path, kind)
                self._refused = self._standing_in = True
            undo.pop_all()
        self._folder.open_files.add(self)

    def query(self, sql: str, *parameters: object) -> Rows:
        with self._busy:
            self._mend()
            with self._using():
                return super().query(sql, *parameters)

    def commit(self, statements: Sequence[Statement]) -> None:
        with self._busy:
            self._lock.take()  # A folder that was read-only may no longer be.
            self._folder.look()
            self._mend(regardless=self._folder.lost_library)
            self._folder.forget()
            self._raise_notice()
            self._write(statements)

    def save_again(self) -> list[str]:
        """Another file's trouble may be this one's too. Returns what it lost."""
        if not self._busy.acquire(blocking=False):
            return []  # It is in use, so it will see for itself.
        try:
            losses = self._rescue()[0].losses if self.snapshot and self._disturbance() else []
        except StorageError as error:
            losses = [str(error)]
        finally:
            self._busy.release()
        return [f"In the {self._kind.noun}: {' '.join(losses)}"] if losses else []

    def copy_to(self, path: Path) -> None:
        self._finish_backup()
        with schema.writing(path) as target:
            recovery = self._salvage(target)
        if recovery.losses:
            raise PartlyLost(
                f"{path.name} is saved, but {self.path.name} is damaged. "
                + " ".join(recovery.losses)
            )

    def close(self) -> None:
        self._folder.open_files.discard(self)
        self._finish_backup()
        with suppress(StorageError):
            due = self._commits and backups.has_room(self._size)
            if self.snapshot and not (self.path.exists() or self._backups.exists()):
                self._rescue()  # Its folder is gone, and with it whatever would lead to a backup.
            elif self.snapshot and (due or self._disturbance()):
                self.copy_to(self._new_backup())
                backups.rotate(self._backups)
        super().close()
        self._lock.release()

    def _write(self, statements: Sequence[Statement]) -> None:
        stamp = os.urandom(8)
        statements = [*statements, ("UPDATE head SET stamp = ?", [(stamp,)])]
        if self._refused:  # SQLite keeps a file read-only for as long as it has it open.
            self._finish_backup()
            self._reconnect()
        self._refused = True
        with self._using():
            super().commit(statements)
            self._refused = False
            self._trail.append((self._stamp, statements))
            self._stamp = stamp
            with suppress(OSError):  # The commit stands; the next one finds the file gone.
                self._size = self.path.stat().st_size
        self._commits += 1
        if self._commits >= BACKUP_COMMITS or time.monotonic() >= self._next_backup:
            self._start_backup()

    @contextmanager
    def _using(self) -> Iterator[None]:
        try:
            with self._turn, explained(self.path):
                yield
        except Damaged:
            if not self.snapshot:
                raise
            self._sound = False
            self._mend()
            self._raise_notice()
            raise

    def _raise_notice(self) -> None:
        notice, self._notice = self._notice, None
        if notice:
            raise notice

    def _connect(self, path: Path) -> None:
        with explained(path):
            self._connection, previous = schema.connect(path), self._connection
        previous.close()

    def _reconnect(self) -> None:
        if not self._standing_in:
            return self._connect(self.path)
        with explained(self.path), ExitStack() as undo:
            stand_in, self._connection = self._connection, schema.connect(self.path)
            undo.callback(setattr, self, "_connection", stand_in)
            undo.callback(self._connection.close)
            self._upgrade()
            undo.pop_all()
        stand_in.close()
        self._standing_in = False

    def _upgrade(self) -> None:
        with explained(self.path):
            if upgrade.is_due(self._connection):
                upgrade.in_place(self._connection, self.path, self._kind)
                self._note_file()
                self.news = (
                    f"The {self._kind.noun} was upgraded for this version. "
                    "The file as it was is kept for good, under Restore a backup."
                )

    def _note_file(self) -> None:
        self._seen = self.path.stat()
        self._size = self._seen.st_size
        self._stamp = schema.stamp_of(self._connection)
        self._sound = True

    def _new_backup(self) -> Path:
        return backups.new_backup_path(self._backups, self.path.suffix)

    def _start_backup(self) -> None:
        if not (self._backing_up and self._backing_up.is_alive()):
            self._commits, self._next_backup = 0, time.monotonic() + BACKUP_SECONDS
            self._backing_up = threading.Thread(target=self._back_up, name="backup", daemon=True)
            self._backing_up.start()

    def _finish_backup(self) -> None:
        if self._backing_up:
            self._backing_up.join()

    def _back_up(self) -> None:
        """Through the writer's own connection: SQLite starts again after anyone else's commit."""
        if not backups.has_room(self._size):
            self._commits += 1
            return
        try:
            with schema.writing(self._new_backup()) as target:
                with self._turn:
                    self._connection.backup(target, pages=_PAGES_AT_A_TIME, progress=self._give_way)
                    if schema.stamp_of(target) != self._stamp:
                        raise Damaged(self.path, "it was changed")
                schema.check_contents(target, self.path, self._kind)
            backups.rotate(self._backups)
        except Damaged:
            self._sound = False
        except StorageError:
            self._commits += 1  # No room for a backup is no reason to stop play; try on closing.

    def _give_way(self, _status: int, remaining: int, _total: int) -> None:
        if remaining:
            self._turn.release()
            time.sleep(0.0005)
            self._turn.acquire()

    def _disturbance(self) -> str:
        """What has happened to the file behind our back, if anything."""
        try:
            with self._turn, explained(self.path):
                if not self.path.exists():
                    raise Missing(self.path)
                if not os.path.samestat(self.path.stat(), self._seen):
                    return "replaced"
                # Reading comes before the size, since it rolls back a write that failed.
                stamp = schema.stamp_of(self._connection)
                if self.path.stat().st_size < self._size:
                    return "cut short"
                if stamp != self._stamp:
                    return "changed by another program"
        except Missing:
            return "moved or deleted"
        except Damaged:
            return "damaged"
        return "" if self._sound else "damaged"

    def _mend(self, regardless: bool = False) -> None:
        what = self._disturbance() if self.snapshot else ""
        if not (what or regardless):
            return
        self._folder.look()
        recovery, aside = self._rescue() if what else (Recovery(), None)
        others = [other for other in self._folder.open_files if other is not self]
        elsewhere = [loss for other in others for loss in other.save_again()]
        self._notice = notices.saved_again(what, recovery, aside, self._folder, elsewhere)
        self._folder.forget()

    def _rescue(self) -> tuple[Recovery, Path | None]:
        """Write the file again. Also returns where whatever was in its place has gone."""
        self._finish_backup()
        rescued = self._new_backup()
        with schema.writing(rescued) as target:
            recovery = self._salvage(target)
        # Windows moves no file that is open. Until the new one is in place, read the rescued copy.
        self._sound = False
        self._connect(rescued)
        with schema.writing(self.path) as target:
            self._connection.backup(target)
            aside = backups.set_aside(self.path)
        self._connect(self.path)
        with explained(self.path):
            self._note_file()
        self._lock.release()
        self._lock.take()
        self._standing_in = False
        if self.rebuilt:
            self.rebuilt()
        return recovery, aside

    def _salvage(self, target: sqlite3.Connection) -> Recovery:
        """Fill `target` from the best sources that are left."""
        with suppress(Damaged), explained(self.path):
            if schema.stamp_of(self._connection) == self._stamp and self._is_whole():
                self._connection.backup(target)
                return Recovery()
        stamps = [*(stamp for stamp, _ in self._trail), self._stamp]
        for backup in backups.list_backups(self._backups):
            with suppress(StorageError), schema.reading(backup.path, self._kind) as source:
                if (stamp := schema.stamp_of(source)) in stamps:
                    self._check(source)
                    source.backup(target)
                    upgrade.convert(target, backup.path, self._kind)
                    for _, statements in list(self._trail)[stamps.index(stamp) :]:
                        schema.run(target, statements)
                    return Recovery()
        return self._rebuild(target)

    def _rebuild(self, target: sqlite3.Connection) -> Recovery:
        from rolegend_desktop.store.rebuilding import rebuild
        from rolegend_desktop.store.remains import Remains

        assert self.snapshot
        own = Remains(self._connection, self.path, self._kind)
        if own.stamp not in (None, self._stamp):  # It holds some other file's history now.
            own = Remains(None, self.path, self._kind)
        recovery = rebuild(target, own, self.path, self._kind, self.snapshot())
        target.execute("UPDATE head SET stamp = ?", (self._stamp,))
        return recovery

    def _check(self, connection: sqlite3.Connection) -> None:
        schema.check_pages(connection, self.path)
        schema.check_contents(connection, self.path, self._kind)

    def _is_whole(self) -> bool:
        self._check(self._connection)
        with suppress(OSError):
            now = self.path.stat()
            return not os.path.samestat(now, self._seen) or now.st_size >= self._size
        return True
