"""Styled text, free of any toolkit: a tone says what a word means, and a theme gives its colour."""

import html
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple

from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId

Tone = Literal["plain", "name", "strong", "muted", "good", "bad", "warn", "now"]
BOLD_TONES: tuple[Tone, ...] = ("name", "strong")


class Span(NamedTuple):
    text: str
    tone: Tone = "plain"


class Line(NamedTuple):
    spans: tuple[Span, ...]
    creature: CreatureId | None = None  # None for a roll that several share, or the whole table.
    rules: tuple[Rule, ...] = ()  # The most decisive first.

    @property
    def text(self) -> str:
        return plain(self.spans)


DOT = Span(" · ", "muted")


def joined(clauses: Iterable[Iterable[Span]], between: Span = DOT) -> list[Span]:
    spans: list[Span] = []
    for clause in map(list, clauses):
        spans += [between, *clause] if spans and clause else clause
    return spans


def plain(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)


def to_html(spans: Iterable[Span], colours: Mapping[Tone, str]) -> str:
    """Escapes all text."""
    pieces = []
    for text, tone in spans:
        piece = html.escape(text)
        if tone in BOLD_TONES:
            piece = f"<b>{piece}</b>"
        if tone in colours:
            piece = f'<span style="color:{colours[tone]}">{piece}</span>'
        pieces.append(piece)
    return "".join(pieces)


def wrapped(
    spans: Iterable[Span], room: float, measure: Callable[[str], float], most: int
) -> list[list[Span]]:
    """Broken between words. The last line takes all that is left."""
    lines: list[list[Span]] = []
    used = room
    for text, tone in spans:
        for word in re.findall(r"\S+\s*|\s+", text):
            if not lines or (used + measure(word.rstrip()) > room and len(lines) < most):
                lines.append([])
                used = 0
            line = lines[-1]
            same = line.pop().text if line and line[-1].tone == tone else ""
            line.append(Span(same + word, tone))
            used += measure(word)
    return lines
