"""Writes a file so that a crash leaves either the old one or the whole new one."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to fill, which then takes the place of `path`."""
    made = [folder for folder in path.parents if not folder.exists()]
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_bytes(b"")
        yield draft
        _flush(draft, os.O_RDWR)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    if sys.platform != "win32":
        for entry in (path, *made):  # A name is only as safe as the folder that lists it.
            with suppress(OSError):  # Not every file system can flush a folder.
                _flush(entry.parent, os.O_RDONLY)


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # There, fsync leaves the data in the drive's own cache.
            import fcntl

            with suppress(OSError):  # Not every file system has it; SQLite does the same.
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
