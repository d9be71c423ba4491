"""The campaigns last opened. A convenience, so trouble with the list never stops anything."""

import os
from contextlib import suppress
from pathlib import Path

import msgspec

from rolegend_desktop.model.record import Record
from rolegend_desktop.store.atomic import replacing
from rolegend_desktop.store.paths import CAMPAIGN_SUFFIX, data_folder

MOST = 10


class Recent(Record, frozen=True):
    file: str  # Relative when in the data folder, which can then be moved whole.
    name: str

    @property
    def path(self) -> Path:
        return data_folder() / self.file


def recent_campaigns() -> list[Recent]:
    """Latest first. Without a list, the campaigns of the data folder."""
    with suppress(OSError, ValueError):
        return msgspec.json.decode(_list_path().read_bytes(), type=list[Recent])
    with suppress(OSError):
        found = sorted(data_folder().glob(f"*{CAMPAIGN_SUFFIX}"), key=os.path.getmtime)
        return [Recent(path.name, path.stem) for path in reversed(found[-MOST:])]
    return []


def remember(path: Path, name: str) -> None:
    path, home = path.resolve(), data_folder().resolve()
    entry = Recent(str(path.relative_to(home) if path.is_relative_to(home) else path), name)
    known = recent_campaigns()
    if known[:1] != [entry] or not _list_path().exists():
        _save([entry, *(other for other in known if other.file != entry.file)])


def forget(path: Path) -> None:
    _save([entry for entry in recent_campaigns() if entry.path.resolve() != path.resolve()])


def _list_path() -> Path:
    return data_folder() / "recent.json"


def _save(entries: list[Recent]) -> None:
    with suppress(OSError, UnicodeError), replacing(_list_path()) as draft:
        draft.write_bytes(msgspec.json.encode(entries[:MOST]))
