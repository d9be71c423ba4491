"""Reads files or a paste, off the window's thread."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rolegend_desktop.importers import Findings, Unreadable, Watch, read_file, read_text
from rolegend_desktop.importers.party import NoHeadings

Source = Path | str  # A file, or pasted text.


class Read(NamedTuple):
    name: str
    findings: Findings | None
    refusal: str = ""


def name_of(source: Source) -> str:
    return source.name if isinstance(source, Path) else "Pasted text"


class Reader:
    """`share` is written by the worker, and only read by the window."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = sources
        self.share = 0.0

    def __call__(self, checkpoint: Callable[[], object]) -> list[Read]:
        def report(done: int, share: float) -> None:
            self.share = (done + share) / len(self._sources)
            checkpoint()

        numbered = enumerate(self._sources)
        return [_read(source, Watch(partial(report, done))) for done, source in numbered]


def _read(source: Source, watch: Watch) -> Read:
    name = name_of(source)
    try:
        findings = (
            read_file(source, watch) if isinstance(source, Path) else read_text(source, watch)
        )
    except NoHeadings as cells:
        return Read(name, cells.findings)
    except Unreadable as error:
        return Read(name, None, f"{name}: {error}")
    return Read(name, findings)
