"""The written lines under resources/narration/, whose README gives the format."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from rolegend_desktop.assets import resource

_SLOT = re.compile(r"\{([^}]*)\}")
_ARTICLES = ("the ", "a ", "an ")
_COMMON_NOUNS = frozenset({"they", "their", "thing"})
_SIMILE = re.compile(r" like (?!it\b|that)| as (if|though) ")
MANY, FIGURATIVE = "many", "figurative"


class Line(NamedTuple):
    pieces: tuple[str, ...]  # Text and slots by turns, text first.
    tags: frozenset[str]  # It suits a moment that has them all.
    slots: frozenset[str]

    @property
    def mark(self) -> str:
        """Words by which it can be recognised once the slots are filled."""
        return max(self.pieces[::2], key=len)

    def fill(self, values: Mapping[str, str], plural: bool) -> str:
        """`plural` is for the verbs that follow {they}."""
        text = self.pieces[0]
        for slot, after in zip(self.pieces[1::2], self.pieces[2::2], strict=True):
            value = slot.split("/")[plural] if "/" in slot else values[slot]
            opens_sentence = not text or text.endswith(". ")
            # A name keeps the case that its owner gave it.
            if opens_sentence and (slot in _COMMON_NOUNS or value.startswith(_ARTICLES)):
                value = value[0].upper() + value[1:]
            text += value + (after.removeprefix(".") if value.endswith((".", "!", "?")) else after)
        return text


def _line(text: str, tags: frozenset[str]) -> Line:
    pieces = tuple(_SLOT.split(text.replace("{s}", "{s/}")))
    if _SIMILE.search(text):
        tags |= {FIGURATIVE}
    return Line(pieces, tags, frozenset(slot for slot in pieces[1::2] if "/" not in slot))


@cache
def book() -> dict[str, list[Line]]:
    """The lines of each topic."""
    topics: dict[str, list[Line]] = {}
    for path in sorted(resource("narration").glob("*.txt")):
        lines: list[Line] = []
        tags: frozenset[str] = frozenset()
        for text in path.read_text(encoding="utf-8").splitlines():
            if text.startswith("["):
                topic, *words = text.strip("[]").split()
                lines, tags = topics.setdefault(topic, []), frozenset(words)
            elif text:
                lines.append(_line(text, tags))
    return topics
