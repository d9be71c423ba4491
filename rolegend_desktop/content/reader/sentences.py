"""Cuts a paragraph into sentences, and says what became of each."""

import re
from typing import Literal, NamedTuple

# "table" is movement, light or flavour: always the DM's, and no mark against the entry.
Verdict = Literal["played", "table", "reminder"]

_BREAK = re.compile(
    r"[.!?][)\"”’*_]{0,3}(?=\s|$|[A-Z][a-z]|<)|:(?= ?\n\d)|\n[ \t]{0,9}(?=\n|[-*•] )"
    r"|\bof the following[^.:]{0,40}:"
)
_ABBREVIATION = re.compile(r"(?:\b|\d)(?:ft|lbs?|in|vs|e\.g|i\.e|etc)$", re.IGNORECASE)
# These only finish the sentence before them.
_SEQUEL = re.compile(
    r"(?<=Attack\.) \+\d| ending the "
    r"| A successful DC \d+ \w+ sav(?:e|ing throw) (?:halves|negates|reduces (?:the )?damage)"
)
_CAPITAL = re.compile(r"[\s*_]{0,9}(?!Cone|Line|Cube|Sphere|Emanation|Radius)[A-Z][a-z ]")


class Sentence(NamedTuple):
    start: int  # Offsets into the text as it was given.
    end: int
    verdict: Verdict


def split(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends, without the space around it."""
    cuts = [0]
    for stop in _BREAK.finditer(text):
        shortened = _ABBREVIATION.search(text, max(0, stop.start() - 5), stop.start())
        ends = not shortened or _CAPITAL.match(text, stop.end())
        if ends and not _SEQUEL.match(text, stop.end()):
            cuts.append(stop.end())
    spans = []
    for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True):
        piece = text[start:end]
        if any(letter.isalnum() for letter in piece):
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return spans
