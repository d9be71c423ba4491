"""What a campaign and the homebrew library share: a file, undo, and subscribers."""

import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, Self, TypeVar

from rolegend_desktop.model.errors import Refused
from rolegend_desktop.store.journal import Journal

State = TypeVar("State")
News = TypeVar("News")


class History(Generic[State, News]):
    def __init__(self, journal: Journal[State]) -> None:
        self._journal = journal
        self.news = journal.news  # What opening did to the file, if the DM should hear of it.
        self._subscribers: list[Callable[[News], object]] = []
        self._untold: deque[News] = deque()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    @property
    def path(self) -> Path | None:
        """None when held in memory."""
        return self._journal.path

    @property
    def position(self) -> int:
        """The number of actions in effect."""
        return self._journal.position

    @property
    def undo_label(self) -> str | None:
        return self._journal.undo_label

    @property
    def redo_label(self) -> str | None:
        return self._journal.redo_label

    def subscribe(self, callback: Callable[[News], object]) -> Callable[[], None]:
        """Call it after each commit. Returns the function that stops that."""
        self._subscribers.append(callback)
        return lambda: self._subscribers.remove(callback)

    def save_copy(self, path: Path) -> None:
        """Write the state and its history to `path`, replacing any file there."""
        self._journal.copy_to(path)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._journal.close()

    def _tell(self, news: News) -> None:
        """Everyone hears every change in order, even if a subscriber fails or makes another."""
        self._untold.append(news)
        if len(self._untold) > 1:
            return
        while self._untold:
            for callback in tuple(self._subscribers):
                try:
                    callback(self._untold[0])
                except Exception as error:
                    report_bug(error)
            self._untold.popleft()


def report_bug(error: Exception) -> None:
    """Hand it to the top-level handler, and carry on."""
    sys.excepthook(type(error), error, error.__traceback__)


@contextmanager
def whole_characters() -> Iterator[None]:
    """A paste can hold half of an emoji, which UTF-8 can't write."""
    try:
        yield
    except UnicodeEncodeError as error:
        raise Refused("That text holds a broken character. Delete it and try again.") from error
