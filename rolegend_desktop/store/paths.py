"""Where the user's files are."""

import itertools
import os
import re
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_data_path

CAMPAIGN_SUFFIX = ".rolegend"
LIBRARY_NAME = "homebrew.rolegend-library"

_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]+')
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=$|\.)", re.IGNORECASE)
_LONGEST_STEM = 48  # At four bytes a character, there is still room for any suffix.


def data_folder() -> Path:
    """Local, never roaming: a database isn't safe on a network share."""
    chosen = os.environ.get("ROLEGEND_HOME")
    return Path(chosen).resolve() if chosen else user_data_path("rolegend", appauthor=False)


def library_path() -> Path:
    return data_folder() / LIBRARY_NAME


def file_stem(name: str) -> str:
    """The name, made fit for a file on every system."""
    stem = " ".join(_NOT_IN_FILE_NAMES.sub(" ", name).split())[:_LONGEST_STEM].strip(". ")
    return f"_{stem}" if _WINDOWS_DEVICES.match(stem) else stem or "Campaign"


def unused(path: Path, taken: Callable[[Path], object] = os.path.lexists) -> Path:
    """The path, or the first of "Name 2", "Name 3"... that is free."""
    numbered = (path.with_stem(f"{path.stem} {number}") for number in itertools.count(2))
    return next(free for free in itertools.chain([path], numbered) if not taken(free))
