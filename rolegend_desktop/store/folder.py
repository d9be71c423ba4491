"""What this process has seen in the data folder, so that it can tell what went missing with it."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Protocol
from weakref import WeakSet

from rolegend_desktop.store import backups
from rolegend_desktop.store.paths import CAMPAIGN_SUFFIX, LIBRARY_NAME, data_folder


class OpenFile(Protocol):
    def save_again(self) -> list[str]: ...


class Folder:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._seen: set[str] = set()
        self._gone: set[str] = set()
        self.open_files: WeakSet[OpenFile] = WeakSet()

    def look(self) -> None:
        names: set[str] = set()
        with suppress(OSError):
            names.update(os.listdir(self._path))  # noqa: PTH208 (Each action waits for this.)
        self._gone |= self._seen - names
        self._seen = names

    def forget(self) -> None:
        """What is gone has been told, or was the DM's own tidying."""
        self._gone = set()

    @property
    def lost_backups(self) -> bool:
        return backups.FOLDER_NAME in self._gone

    @property
    def lost_library(self) -> bool:
        return LIBRARY_NAME in self._gone and self._has_no_backup(LIBRARY_NAME)

    @property
    def lost_campaigns(self) -> list[str]:
        """With the folder. One that went by itself was the DM's own tidying."""
        if self._seen and not self.lost_backups:
            return []
        campaigns = (name for name in self._gone if name.endswith(CAMPAIGN_SUFFIX))
        return sorted(filter(self._has_no_backup, campaigns))

    def _has_no_backup(self, name: str) -> bool:
        return not backups.list_backups(backups.backup_folder(self._path / name))


_folder_at = cache(Folder)


def watched_folder() -> Folder:
    folder = _folder_at(data_folder())
    folder.look()
    return folder
