"""Writes that are too large for the window's thread. Once begun, each is seen through."""

import threading
from collections.abc import Callable
from pathlib import Path

from rolegend_desktop.store.atomic import replacing
from rolegend_desktop.store.errors import explained
from rolegend_desktop.ui.kit.job import Job
from rolegend_desktop.ui.session.desk import Desk

_SAVING = threading.Lock()  # Two exports under one name would share a draft.


def in_background(desk: Desk, work: Callable[[], object]) -> Job:
    """A refusal goes under the command bar."""
    job = Job(desk)
    job.refused.connect(lambda error: desk.complain(str(error)))
    job.refused.connect(job.deleteLater)
    job.done.connect(job.deleteLater)
    job.start(lambda _: work())
    return job


def save_file(desk: Desk, path: Path, fill: Callable[[Path], object], saved: str) -> None:
    """`fill` is given a draft, which takes the place of `path` only once it is whole."""

    def save() -> None:
        with _SAVING, explained(path), replacing(path) as draft:
            fill(draft)

    desk.say(f"Saving {path.name}…")
    in_background(desk, save).done.connect(lambda: desk.say(saved))
