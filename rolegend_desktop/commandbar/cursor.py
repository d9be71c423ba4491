"""Reading a line in every way that it can be read.

A form is plain code that walks a `Cursor`. Where a word could be several things the cursor takes
one, and `explore` runs the form again for each of the others.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Literal, NamedTuple, NoReturn, TypeVar

from rolegend_desktop.commandbar.intent import Click, Context, Intent
from rolegend_desktop.commandbar.lexicon import lexicon_of
from rolegend_desktop.commandbar.roster import Named
from rolegend_desktop.commandbar.tokens import Token, quote, tokenize
from rolegend_desktop.model.commands import Targets
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import TextError, UserError
from rolegend_desktop.model.vocabulary import ABILITIES, ABILITY_NAMES, MAX_NUMBER, CreatureId

if TYPE_CHECKING:
    from rolegend_desktop.content.catalogue import Listing

MAX_CHOICES = 9
_MAX_ATTEMPTS = 120
_NAMES_OFFERED = 24

# The fewest letters that stand for a word. Rare words leave single letters to common ones, and a
# word that takes any text after it must not be mistaken for a name.
_LEAST: dict[str, int] = {
    **dict.fromkeys(ABILITIES, 3),
    **dict.fromkeys(("add", "adamantine", "by", "critical", "dc", "due", "end", "far", "for"), 2),
    **dict.fromkeys(("legendary", "magical", "near", "none", "show", "silvered", "skip"), 2),
    **dict.fromkeys(("and", "copy", "damage", "effect", "nonmagical", "redo", "remove"), 3),
    "secret": 3,
    "concentrate": 4,
}
# Tried only when no word matches as it is.
_OTHER_SPELLINGS: dict[str, str] = {
    **{name.lower(): ability for ability, name in ABILITY_NAMES.items()},
    "concentrating": "concentrate", "concentration": "concentrate", "exhausted": "exhaustion",
    "healing": "heal", "hitdie": "hd", "hrs": "hours", "knockout": "ko",
    "maximum": "max", "mins": "minutes", "mundane": "nonmagical", "saves": "save",
    "stabilise": "stable", "stabilize": "stable", "temporary": "temp", "thp": "temp",
}  # fmt: skip

Role = Literal["name", "word", "amount", "type", "text"]
Option = TypeVar("Option")


class Mark(NamedTuple):
    """What one stretch of the line was read as."""

    start: int
    end: int
    role: Role
    full: str
    least: int = 0  # The letters that it can be cut to; 0 if it can't be.


class Unreadable(TextError):
    """`unfinished` if nothing is wrong yet, and more typing would do."""

    def __init__(self, message: str, start: int, end: int, unfinished: bool) -> None:
        super().__init__(message, start, end)
        self.unfinished = unfinished


class Line:
    """What all the attempts at one line share."""

    def __init__(self, text: str, context: Context) -> None:
        self.text = text
        self.context = context
        self.tokens = tokenize(text)
        self.end = Token("end", "", len(text), len(text))
        self.cut_short = False  # There were more readings than were tried.
        self.monsters: dict[str, list[Listing]] = {}  # What each name finds in the bestiary.
        self._named: dict[int, list[Named]] = {}
        self._spelt: dict[Targets, list[str]] = {}

    def named(self, at: int) -> list[Named]:
        if at not in self._named:
            self._named[at] = self.context.roster.find(self.text, self.tokens, at, MAX_CHOICES + 1)
        return self._named[at]

    def some_names(self, among: Targets | None) -> list[str]:
        creatures = self.context.table.creatures
        some = tuple(islice(among or creatures, _NAMES_OFFERED))
        if some not in self._spelt:
            self._spelt[some] = [self.context.roster.spelt(creatures[who].name) for who in some]
        return self._spelt[some]


class Cursor:
    def __init__(self, line: Line, path: list[list[int]]) -> None:
        self.line, self.context, self.table = line, line.context, line.context.table
        self.at = 0
        self.marks: list[Mark] = []
        self.loose: set[int] = set()  # Tokens read as something longer, or as free text.
        self.offered: list[str] = []  # What could have come at this token.
        self.click: Click | None = None
        self.secret = False
        self.outcome: Intent | UserError | None = None
        self.refused: Intent | None = None  # What was read, if the rules then said no.
        self._in_doubt = False  # A name so far fits several creatures.
        self._path, self._depth = path, 0

    @property
    def token(self) -> Token:
        tokens = self.line.tokens
        return tokens[self.at] if self.at < len(tokens) else self.line.end

    def ahead(self, by: int) -> Token:
        tokens = self.line.tokens
        return tokens[self.at + by] if self.at + by < len(tokens) else self.line.end

    @property
    def done(self) -> bool:
        return self.at >= len(self.line.tokens)

    def choose(self, options: Sequence[Option]) -> Option:
        if len(options) == 1:
            return options[0]
        if self._depth == len(self._path):
            self._path.append([0, len(options)])
        self._depth += 1
        return options[self._path[self._depth - 1][0]]

    def take(self, role: Role, full: str | None = None, count: int = 1, least: int = 0) -> str:
        start, end = self.token.start, self.ahead(count - 1).end
        self.marks.append(Mark(start, end, role, full or self.line.text[start:end], least))
        self.at += count
        self.offered = []
        return self.marks[-1].full

    def imply(self, role: Role, full: str) -> None:
        """Record a choice that the line leaves unsaid, so that spelling it out settles it."""
        end = self.marks[-1].end
        self.marks.append(Mark(end, end, role, full))

    def fail(self, message: str) -> NoReturn:
        raise Unreadable(message, self.token.start, self.token.end, self.done)

    def expected(self, what: str) -> NoReturn:
        if self.done:
            self.fail(f"Now {what}.")
        self.fail(f"{self._shown} doesn’t fit here. {self._guess() or f'Type {what}.'}")

    def finish(self) -> None:
        self.secret |= bool(self.word(["secret"]))
        if not self.done:
            self.fail(f"{self._shown} doesn’t fit here. {self._guess()}".strip())

    @property
    def _shown(self) -> str:
        typed = self.line.text[self.token.start : self.token.end].strip('"“”')
        return f"“{typed if len(typed) < 30 else typed[:29] + '…'}”"

    def _guess(self) -> str:
        if self.token.kind != "word" or len(self.token.text) < 3:
            return ""
        known = {option.casefold(): option for option in self.offered}
        close = get_close_matches(self.token.text, known, 3, 0.7)
        close.sort(key=lambda word: word[0] != self.token.text[0])
        return f"Did you mean {known[close[0]]}?" if close else ""

    def matching(self, words: Collection[str]) -> Sequence[str]:
        token = self.token
        if token.kind != "word":
            return ()
        return _standing_for(token.text, words if isinstance(words, frozenset) else tuple(words))

    def word(self, words: Collection[str], role: Role = "word") -> str | None:
        self.offered += words
        if not (found := self.matching(words)):
            return None
        word = self.choose(found)
        if word not in (self.token.text, _OTHER_SPELLINGS.get(self.token.text)):
            self.loose.add(self.at)
        return self.take(role, word, least=_LEAST.get(word, 1))

    def literal(self, *words: str) -> bool:
        """One of these, where a word cut short would more likely be something else."""
        return self.token.kind == "word" and self.token.text in words and bool(self.take("word"))

    def need(self, words: Collection[str]) -> str:
        *others, last = words
        return self.word(words) or self.expected(f"{', '.join(others)} or {last}")

    def sign(self, *signs: str) -> str | None:
        kind, text = self.token[:2]
        return self.take("amount", text) if kind == "sign" and text in signs else None

    def number(self, *, signed: bool = False) -> int | None:
        length = 1 + (signed and self.token.text in ("+", "-"))
        digits = self.ahead(length - 1)
        if digits.kind != "number":
            return None
        value = int(digits.text) * (-1 if self.token.text == "-" else 1)
        if abs(value) > MAX_NUMBER:
            self.fail(f"That is past the limit of {MAX_NUMBER:,}.")
        self.take("amount", count=length)
        return value

    def need_number(self, what: str, *, signed: bool = False) -> int:
        number = self.number(signed=signed)
        return self.expected(what) if number is None else number

    def phrase(self, phrases: Iterable[str], rivals: Collection[str] = ()) -> str | None:
        """One of a creature's attacks, counters or effects. `rivals` could come here instead."""
        known = tuple(phrases)
        self.offered += known
        if self.done:
            return None
        lengths = lexicon_of(known).find(self.line.text, self.line.tokens, self.at)
        found = [
            (phrase, length)
            for length in lengths
            for phrase in length.phrases
            if not self._outranked(length.loose, length.end, rivals)
        ]
        chosen = self.choose([*found, None] if self.matching(rivals) or not found else found)
        if chosen is None:
            return None
        phrase, length = chosen
        self.loose |= length.loose
        return self.take("word", phrase, length.end - self.at, least=1)

    def _outranked(self, loose: frozenset[int], end: int, rivals: Collection[str]) -> bool:
        """A word typed in full is never the start of another: "rest" is not Restrained."""
        return self.at in loose and end == self.at + 1 and self.token.text in rivals

    def text(self, until: Callable[[], bool]) -> str:
        """Free text, as typed: in quotes, or up to where `until` holds."""
        if self.token.kind == "opened":
            raise Unreadable("Now close the quotes.", self.token.end, self.token.end, True)
        if self.token.kind == "quoted":
            text = self.token.text
            self.take("text", quote(text))
            return text
        first = self.at
        while not self.done and not until():
            self.at += 1
        count, self.at = self.at - first, first
        self.loose.update(range(first, first + count))
        return self.take("text", count=count) if count else ""

    def named(
        self, rivals: Collection[str] = (), among: Targets | None = None, one: bool = False
    ) -> Targets | None:
        """A creature or a group. `rivals` could come here instead."""
        if self.done:
            return None
        found = [each for each in self.line.named(self.at) if not (one and each.group)]
        if self.token.text in rivals:
            found = [each for each in found if not self._outranked(each.loose, each.end, rivals)]
        if among is not None and found:
            found = self._among(found, among, excused=bool(self.matching(rivals)))
        if len(found) > MAX_CHOICES:
            found = self._thinned(found)
        contested = self.matching(rivals) or self.token.text == "d" or self.token.kind != "word"
        chosen = self.choose([*found, None] if contested or not found else found)
        if chosen is None:
            self.offer_names(among)
            return None
        self._in_doubt |= len(found) > 1
        self.loose |= chosen.loose
        full = chosen.name if chosen.group else self.context.roster.spelt(chosen.name)
        self.take("name", full, chosen.end - self.at)
        return chosen.targets

    def _thinned(self, crowd: list[Named]) -> list[Named]:
        """Only the first few can be offered. Of the rest, one of each kind keeps the line open."""
        kept = crowd[: 2 if self._in_doubt else MAX_CHOICES]
        self.line.cut_short = True
        kinds = {(each.end, each.loose, each.group): each for each in reversed(crowd)}
        return kept + [each for each in reversed(kinds.values()) if each not in kept]

    def _among(self, found: list[Named], among: Targets, excused: bool) -> list[Named]:
        allowed = set(among)
        inside = [
            each._replace(targets=kept)
            for each in found
            if (kept := tuple(who for who in each.targets if who in allowed))
        ]
        if not inside and not excused:
            end = self.line.tokens[found[0].end - 1].end
            message = f"{found[0].name} is not one of the targets."
            raise Unreadable(message, self.token.start, end, False)
        return inside

    def offer_names(self, among: Targets | None = None) -> None:
        self.offered += self.line.some_names(among)

    def creature(self, role: str, rivals: Collection[str] = ()) -> CreatureId:
        """One that must be named here, as in "who helps"."""
        if found := self.named(rivals, one=True):
            return found[0]
        if self.done:
            self.offer_names()
            self.click = self.appending(f"Click {role}")
        self.expected(role)

    def appending(self, hint: str) -> Click:
        spelt = self.context.roster.spelt

        def write(line: str, creature: Creature) -> str:
            return f"{line} {spelt(creature.name)}"

        return Click(hint, write)


@lru_cache(maxsize=256)
def _standing_for(text: str, words: Collection[str]) -> Sequence[str]:
    """Every attempt at a line asks the same."""
    found = [word for word in words if word.startswith(text)]
    if not found and len(text) > 2:
        meant = {word for other, word in _OTHER_SPELLINGS.items() if other.startswith(text)}
        return [word for word in words if word in meant]
    return [text] if text in found else [w for w in found if len(text) >= _LEAST.get(w, 1)]


def explore(
    line: Line, form: Callable[[Cursor], Intent], at_most: int = _MAX_ATTEMPTS
) -> Iterator[Cursor]:
    """Every attempt, as it stood when it ended."""
    path: list[list[int]] = []  # At each fork so far: the way taken, and how many there are.
    for _ in range(at_most):
        cursor = Cursor(line, path)
        try:
            cursor.outcome = form(cursor)
        except UserError as error:
            cursor.outcome = error.with_traceback(None)
        yield cursor
        while path and path[-1][0] + 1 == path[-1][1]:
            path.pop()
        if not path:
            return
        path[-1][0] += 1
    line.cut_short = True


def spell_out(marks: Iterable[Mark]) -> str:
    text, sign_ends = "", -1
    for mark in marks:
        text += mark.full if mark.start == sign_ends or not text else f" {mark.full}"
        sign_ends = mark.end if mark.full in ("+", "-") else -1
    return text
