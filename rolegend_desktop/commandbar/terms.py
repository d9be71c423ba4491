"""A stretch of the line with one sense, and the ways in which a line can fail to be read."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from rolegend_desktop.model.commands import Targets
from rolegend_desktop.model.errors import TextError

MAX_CHOICES = 9
UNKNOWN_VERB = "?"  # The value of a term whose sense comes only from its place.

Role = Literal["actor", "target", "deed", "amount", "detail", "filler"]
# How far a term is from what was typed. Each has the bits of the one before, so that readings
# compare token by token.
WHOLE, PARTIAL, CUT, FREE = 0b000, 0b001, 0b011, 0b111


class Term(NamedTuple):
    sense: str  # Of the vocabulary; or "who", "amount", "ordinal", "thing", "text" or ",".
    start: int
    end: int
    full: str  # Spelt out.
    after: int = 0  # The token that follows it.
    slack: int = 0
    value: str = ""  # Which type, condition, score or skill; an amount's notation; free text.
    number: int | None = None  # An amount that is one number, without its sign.
    sign: str = ""
    who: Targets = ()
    group: bool = False  # Named by a side or a plural.
    owns: bool = False
    marker: str = ""  # The sense of the preposition before a name.
    words: tuple[str, ...] = ()  # Of a thing: an ability, an effect, a counter or an option.

    @property
    def signed(self) -> int | None:
        return -self.number if self.number and self.sign == "-" else self.number


def slack(level: int, tokens: Iterable[int]) -> int:
    return sum(level << 3 * at for at in tokens)


class Mark(NamedTuple):
    """What one stretch of the line was read as."""

    start: int
    end: int
    role: Role
    full: str
    sense: str = ""


def spell_out(marks: Iterable[Mark]) -> str:
    text, joins = "", -1
    for mark in marks:
        tight = not text or mark.start == joins or mark.full in (",", ";", ".", ":", "!", ")")
        text += mark.full if tight else f" {mark.full}"
        joins = mark.end if mark.full in ("+", "-", "(") else -1
    return text


class Unreadable(TextError):
    """`unfinished` if nothing is wrong yet, and more typing would do."""

    def __init__(self, message: str, start: int, end: int, unfinished: bool = False) -> None:
        super().__init__(message, start, end)
        self.unfinished = unfinished
        self.offers: Sequence[str] = ()  # What could come next.
        self.wants_a_name = False


class Either(Unreadable):
    """A stretch that could mean several things. Each wording, put in its place, means one."""

    def __init__(self, question: str, start: int, end: int, wordings: Sequence[str]) -> None:
        super().__init__(question, start, end)
        self.wordings = wordings


class Question(Unreadable):
    """The line asks something, and so changes nothing."""


class TooTangled(Exception):
    """Reading on would take longer than a key may."""
