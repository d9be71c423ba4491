"""Entries made of several: breath weapons, a sequence of roars, a lair's bullets."""

import re
from typing import NamedTuple

from rolegend_desktop.content.terms import RUN_IN_HEADING
from rolegend_desktop.model.statblock import Entry

_OFFERS = re.compile(
    r"\b(?:one|any) of the following|as detailed below|following (?:options|effects)", re.I
)
_HEADING = re.compile(rf"^[•·*-]? ?(?:\d{{1,2}}[.:] ?)?({RUN_IN_HEADING.pattern})", re.MULTILINE)
_BULLET = re.compile(r"(?:^[ \t]*[-*–]|[•·])[ \t]+", re.MULTILINE)
_PARAGRAPH = re.compile(r"\n+")
_LAIR_PREAMBLE = re.compile(r"initiative count \d+|lair actions?\b", re.IGNORECASE)
_FACES = re.compile(r"\d{1,2}(?: ?[-–] ?\d{1,2})?")
ORDINALS = ("first", "second", "third", "fourth", "fifth")


class Option(NamedTuple):
    name: str
    start: int  # Of its text, after any heading.
    end: int
    heading: int  # Where the heading or the bullet starts.


def offers_options(text: str) -> bool:
    return bool(_OFFERS.search(text))


def options_in(text: str) -> list[Option]:
    """Paragraphs with headings of their own."""
    found = list(_HEADING.finditer(text))
    ends = [*(each.start() for each in found[1:]), len(text)]
    return [
        Option(each[1].rstrip("."), each.end(), end, each.start())
        for each, end in zip(found, ends, strict=False)
    ]


def lair_options(text: str) -> list[Option]:
    """Its headed paragraphs, or else its bullets, or else every paragraph after the preamble."""
    marks = [found.span() for found in _BULLET.finditer(text)]
    if not marks and (headed := options_in(text)):
        return headed
    if not marks:
        marks = [found.span() for found in _PARAGRAPH.finditer(text)]
        if not _LAIR_PREAMBLE.search(text, 0, marks[0][0] if marks else len(text)):
            marks.insert(0, (0, 0))
    options = []
    for (heading, start), (end, _) in zip(marks, [*marks[1:], (len(text), 0)], strict=False):
        named = RUN_IN_HEADING.match(text, start, end)
        if text[start:end].strip():
            name = named[0].rstrip(".") if named else ""
            options.append(Option(name, named.end() if named else start, end, heading))
    return options


def belongs_to(entry: Entry, parent: Entry) -> bool:
    """Whether a book's list under `parent` was cut into entries, of which this is one."""
    if entry.section != parent.section or not parent.name:
        return False
    if entry.name.startswith("If a swallowed") and not entry.text:  # Cut off as if it were a name.
        return "swallowed" in parent.text
    if _FACES.fullmatch(entry.name):
        return parent.text.rstrip().endswith(":")
    words = entry.name.lower().split()
    if "(" in entry.name or len(words) < 2 or not offers_options(parent.text):
        return False
    # "First Roar" under "Roar", and "Fire Breath" under "Breath Weapons".
    return words[-1] in re.findall(r"\w+", parent.name.lower())
