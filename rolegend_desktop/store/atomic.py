"""Writes a file so that a crash leaves either the old one or the whole new one."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to fill, which then takes the place of `path`."""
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
        with suppress(OSError):  # Not every file system can flush a folder.
            _flush(path.parent, os.O_RDONLY)


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
