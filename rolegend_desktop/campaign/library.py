"""Homebrew for monsters and heroes, shared by every campaign, with its own undo history."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from msgspec.structs import replace

from rolegend_desktop.campaign.history import History, whole_characters
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.hero import Homebrew
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.store import backups, journal
from rolegend_desktop.store.errors import Damaged, Lost
from rolegend_desktop.store.folder import watched_folder
from rolegend_desktop.store.journal import Journal
from rolegend_desktop.store.layouts import FOR_HEROES, LIBRARY, Monsters, Shelved
from rolegend_desktop.store.paths import library_path

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor


class LibraryChange(NamedTuple):
    kind: Literal["perform", "undo", "redo"]
    label: str


def _monsters(state: Shelved) -> Monsters:
    return {name: each for name, each in state.items() if isinstance(each, StatBlock)}


class Library(History[Shelved, LibraryChange]):
    def __init__(self, journal: Journal[Shelved]) -> None:
        super().__init__(journal)
        self.was_missing = False  # Then `news` says what came back.
        self._sorted: tuple[Shelved, Monsters] = {}, {}
        self._writing = threading.RLock()
        self._worker: ThreadPoolExecutor | None = None

    @classmethod
    def open(cls, path: Path | None = None) -> Self:
        """The file is made on first use. One that has gone missing comes back from its backup."""
        path = path or library_path()
        if not path.exists():
            return cls._in_place_of_missing(path)
        try:
            return cls(Journal.open(LIBRARY, path))
        except Damaged as error:
            advice = (
                "Choose Restore a backup to get it back."
                if backups.list_backups(backups.backup_folder(path))
                else "It has no backup. To start a new one, move it out of the data folder."
            )
            raise Lost(path, f"{error} {advice}") from error

    @classmethod
    def _in_place_of_missing(cls, path: Path) -> Self:
        if backup := backups.latest_good(path, LIBRARY.kind):
            backups.restore(backup.path, path, LIBRARY.kind)
            library = cls(Journal.open(LIBRARY, path))
            count = len(library.monsters)
            library.news = (
                f"The homebrew library was missing, and is back from the backup made {backup.when}"
                f", with {count:,} monster{'s' * (count != 1)}. Any change after that is lost."
            )
        else:
            unreadable = backups.list_backups(backups.backup_folder(path))
            had_one = unreadable or watched_folder().lost_library
            library = cls(Journal.create(LIBRARY, path, {}))
            if not had_one:
                return library
            library.news = (
                "The homebrew library is missing, and has no backup that this version can read. "
                "An empty one takes its place."
            )
        library.was_missing = True
        return library

    @classmethod
    def in_memory(cls) -> Self:
        return cls(Journal.in_memory(LIBRARY, {}))

    @staticmethod
    def read() -> Monsters:
        """The saved monsters, even while a window has the library open."""
        if (path := library_path()).exists():
            return _monsters(journal.read(LIBRARY, path))
        backup = backups.latest_good(path, LIBRARY.kind)  # As opening would find it.
        return _monsters(journal.read(LIBRARY, backup.path)) if backup else {}

    def restore(self, backup_path: Path) -> None:
        """As one step of undo."""
        with self._writing:
            self._journal.record("Restore a backup", "", journal.read(LIBRARY, backup_path))
            self._tell(LibraryChange("perform", "Restore a backup"))

    @property
    def monsters(self) -> Monsters:
        """By name. Each change makes a new dictionary."""
        state, known = self._journal.state, self._sorted
        if known[0] is not state:
            known = self._sorted = state, _monsters(state)
        return known[1]

    @property
    def for_heroes(self) -> dict[str, Homebrew]:
        """Spells, features, feats and items, by name."""
        return {
            each.name: each for each in self._journal.state.values() if isinstance(each, Homebrew)
        }

    def change_for_heroes(
        self, label: str, keep: Sequence[Homebrew] = (), remove: Sequence[str] = ()
    ) -> None:
        """One step of undo. What is kept replaces any of its name, in whatever case."""
        with self._writing:
            gone = {FOR_HEROES + name.casefold() for name in remove}
            state = {key: each for key, each in self._journal.state.items() if key not in gone}
            # Another hero's figures don't have its bonuses yet.
            state |= {FOR_HEROES + b.name.casefold(): replace(b, in_figures=False) for b in keep}
            if state != self._journal.state:
                with whole_characters():
                    self._journal.record(label, "", state)
                self._tell(LibraryChange("perform", label))

    def change(
        self,
        label: str,
        keep: Sequence[StatBlock] = (),
        remove: Sequence[str] = (),
        token: str = "",
    ) -> None:
        """One step of undo. A kept monster replaces any of its name, in whatever case."""
        with self._writing:
            monsters = dict(self.monsters)
            for name in dict.fromkeys(remove):
                if monsters.pop(name, None) is None:
                    raise Refused(f"The library has no monster named {name}.")
            kept = {block.name.casefold(): block for block in keep}
            monsters = {name: b for name, b in monsters.items() if name.casefold() not in kept}
            monsters.update((block.name, block) for block in kept.values())
            others = {k: x for k, x in self._journal.state.items() if isinstance(x, Homebrew)}
            with whole_characters():
                self._journal.record(label, token, {**monsters, **others})
            self._tell(LibraryChange("perform", label))

    def follow(self, token: str, applied: bool) -> None:
        """Take back or put back the change made with `token`, whatever has come after it.

        This is how a campaign's Undo of an import reaches the library. Monsters edited since are
        left alone.
        """
        with self._writing:
            if not token or not (found := self._journal.find(token)):
                return
            label, before, after = found
            old, new = map(_monsters, (before, after) if applied else (after, before))
            remove = [name for name, block in old.items() if self.monsters.get(name) == block]
            staying = {name.casefold() for name in self.monsters.keys() - remove}
            keep = [
                block
                for name, block in new.items()
                if name.casefold() not in staying and (name in self.monsters or name not in old)
            ]
            if keep or remove:
                self.change(label if applied else f"Take back “{label}”", keep, remove)

    def later(self, change: Callable[[], object]) -> "Future[object]":
        """Make a large change on another thread. They go in order, and closing waits for them."""
        from concurrent.futures import ThreadPoolExecutor

        self._worker = self._worker or ThreadPoolExecutor(1, "library")
        return self._worker.submit(change)

    def close(self) -> None:
        if self._worker:
            self._worker.shutdown()
        super().close()

    def undo(self) -> str:
        """Returns the label of what was undone."""
        return self._step("undo", self.undo_label or "", self._journal.undo)

    def redo(self) -> str:
        return self._step("redo", self.redo_label or "", self._journal.redo)

    def _step(self, kind: Literal["undo", "redo"], label: str, move: Callable[[], None]) -> str:
        with self._writing:
            move()
            self._tell(LibraryChange(kind, label))
        return label
