"""Brings a sentence to one spelling, and walks through it.

The grammar sees lower-case words with one space after each. Punctuation and apostrophes are gone,
since pasted text often loses them: where a comma stood is only a hint. "7 (2d6 + 3)" is "2d6+3",
the creature itself is SELF, and its possessive SELFS.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Literal, NamedTuple, TypeVar

from rolegend_desktop.content.reader.context import Context
from rolegend_desktop.model.vocabulary import ABILITY_NAMES, CONDITIONS, DAMAGE_TYPES, SIZES, SKILLS

T = TypeVar("T")
Party = Literal["self", "target"]

_COUNTS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NUMBER = r"\d{1,5}"
COUNT = rf"(?:\d{{1,2}}|an?|{'|'.join(_COUNTS[1:])})"
AMOUNT = r"(?:[1-9]\d{0,2}d[1-9]\d{0,2}(?:[+-][1-9]\d?d[1-9]\d?)?(?:[+-]\d{1,4})?|\d{1,5})"
CONDITION = f"(?:{'|'.join(CONDITIONS)})"
DAMAGE_TYPE = f"(?:{'|'.join(DAMAGE_TYPES)})"
SIZE = f"(?:{'|'.join(SIZES)})"
SCORES = {word: key for key, name in ABILITY_NAMES.items() for word in (name.lower(), key)}
SCORE = f"(?:{'|'.join(SCORES)})"
TARGET = "(?:(?:the|that) (?:target|creature)|it)"
SOMEONE = "(?:target|creature|ally|enemy|foe|opponent|humanoid|beast)"
TARGETS = "(?:(?:the|that|a) (?:target|creature)s|its)"

SKILL = "|".join(SKILLS)
CONDITIONS_LISTED = rf"{CONDITION}(?: (?:and |or )?{CONDITION}){{0,13}}"
BE = r"(?:(?:is|are|be|becomes?|becoming|being|falls?|falling|turns?|lands?|remains?) )?"
HAS = r"(?:has|have|having|gains?|gaining|suffers?|takes?|gets?|receives?)"

_DICE = r"\d{1,9}d\d{1,9}(?:\s{0,3}[+-]\s{0,3}\d{1,9}(?:d\d{1,9})?){0,3}"
_TOKEN = re.compile(
    r"(?P<markup></?[a-z]{1,9}\s?/?>|&[a-z]{2,6};)"
    rf"|(?:\d{{1,9}}\s{{0,3}})?\(\s{{0,3}}(?P<dice>{_DICE})\s{{0,3}}\)|(?P<bare>{_DICE})"
    r"|(?P<plus>(?<=damage )\+(?= ))|(?P<signed>(?:(?<!\w)-|(?<!\d)\+\s?)\d+)"
    r"|(?P<word>\d+|d\d+|[^\W\d_]+(?:['\xad][^\W\d_]+)*|[%×])|(?P<pause>[,;:.()—]|  )"
)
_LETTERS = str.maketrans("’‘`´ʼ−–‑‐İ", "'''''----i")
_SPELLINGS = {
    "saving throw": "save", "saving throws": "saves", "hit points": "hp", "hit point": "hp",
    "can not": "cant", "cannot": "cant", "does not": "doesnt", "do not": "doesnt",
    "dont": "doesnt", "is not": "isnt", "are not": "isnt", "arent": "isnt", "ft": "feet",
    "foot": "feet", "towards": "toward", "beginning": "start", "armor class": "ac",
    "he": "it", "she": "it", "they": "it", "him": "it", "them": "it", "his": "its", "her": "its",
    "their": "its", "himself": "itself", "herself": "itself", "themselves": "itself",
    "you": "SELF", "your": "SELFS", "yourself": "itself", "may": "can", "victim": "target",
    "victims": "targets", "paralysed": "paralyzed", "+": "plus", "less": "fewer", "max": "maximum",
    "magically": "", "also": "", "then": "", "immediately": "", "currently": "", "instantly": "",
    "partially": "", "temporarily": "", "blind": "blinded", "sun light": "sunlight",
    "suddenly": "", "briefly": "", "promptly": "", "manner": "way", "saving": "save",
    "themself": "itself",
    "ingests": "swallows", "ingested": "swallowed", "much make": "must make",
    # As abridged books write them.
    "vs": "against", "min": "minutes", "hr": "hour", "hrs": "hours", "med": "medium",
    "canst": "cant", "isnst": "isnt", "doesnst": "doesnt", "re save": "resave",
}  # fmt: skip
# Words of a name that mean something else when they stand alone: "douse the fire".
_NOT_ALONE = {
    *DAMAGE_TYPES, "target", "creature", "attacker", "of", "the", "ice", "water", "air", "chain",
    "web", "stone", "save", "attack", "effect", "damage", "spell", "curse", "next", "end", "start",
}  # fmt: skip
# With no article, a name means its creature only beside such words: "and Bonfire can't bite".
_BEFORE_A_NAME = {"and", "but", "if", "until", "while", "when", "or", "of", "by", "from", "toward"}
_AFTER_A_NAME = {
    "next", "can", "cant", "doesnt", "isnt", "dies", "regains", "gains", "makes", "takes", "has",
    "is", "must", "uses", "turns",
}  # fmt: skip
_ITS_KIND = re.compile(r"(?!creature|target)(.+?) (?:makes|can|cant|has|regains|uses) ")
_LEADS_A_CLAUSE = {"and", "but", "if", "ends", "while", "when", "whenever", "until", "hit"}
_WANTS_AN_ARTICLE = re.compile(
    r"(?:target|creature) (?!of |or |within |in |that )|targets (?:hp|speed) "
)
_CALLED = re.compile(
    r"^\W*the ([a-z]{3,20}) (?:magically|can(?! be| also be)|makes|uses"
    r"|exhales|breathes|targets|moves)\b"
    r"|\bthe ([a-z]{3,20}?)(?:'?s (?:next turn|turns)| can see within"
    r"| has (?:half|advantage against)"
    r"| can't \w+ (?:another|a different)| attaches)|\b(?:grappled|swallowed) by the ([a-z]{3,20})"
)


class _Word(NamedTuple):
    text: str
    start: int
    end: int
    after_pause: bool


def count(word: str) -> int:
    return int(word) if word.isdigit() else 1 if word in ("a", "an") else _COUNTS.index(word)


def _words(text: str) -> list[_Word]:
    found: list[_Word] = []
    pause = False
    for token in _TOKEN.finditer(text.translate(_LETTERS).lower()):
        if token.lastgroup == "pause":
            pause = pause or not (token[0] == "." and found and found[-1].text == "ft")
        elif token.lastgroup and token.lastgroup != "markup":
            word = token[token.lastgroup]
            if not word.isalnum() or not word.isascii():
                word = re.sub(r"[\s'\xad]", "", unicodedata.normalize("NFKC", word))
            found.append(_Word(word, token.start(), token.end(), pause))
            pause = False
    words, index = [], 0
    while index < len(found):
        first, last = found[index], found[min(index + 1, len(found) - 1)]
        if (spelling := _SPELLINGS.get(f"{first.text} {last.text}")) is None:
            last, spelling = first, _SPELLINGS.get(first.text, first.text)
        index += 1 if last is first else 2
        pause = pause or first.after_pause
        if spelling:
            words.append(_Word(spelling, first.start, last.end, pause))
            pause = False
    return words


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    return " ".join(word.text for word in _words(name))


def own_names(text: str, context: Context) -> frozenset[str]:
    """The words by which a text may mean its creature, even one that has been renamed."""
    names = set(plain(context.creature).split())
    for called in _CALLED.finditer(text.translate(_LETTERS).lower()):
        names.add(called[called.lastindex or 1])
    # A warhorse is "the horse".
    names |= {name[cut:] for name in names for cut in (3, 4) if len(name) - cut >= 4}
    return frozenset(names - {"target", "creature", "attacker", "victim", context.other})


def _stands_bare(words: list[_Word], index: int, names: frozenset[str]) -> bool:
    before, end = words[index - 1].text, index
    while end < min(len(words), index + 6) and words[end].text.removesuffix("s") in names:
        end += 1
    if end == index or before == "swarm":
        return False
    after = words[end].text if end < len(words) else ""
    if after == "next":
        return True
    joined = words[index].after_pause or before in _BEFORE_A_NAME
    return joined and (after in _AFTER_A_NAME or (before in ("by", "from") and not after))


def _with_articles(words: list[_Word]) -> list[_Word]:
    """ "and target is grappled this way" has "the target", and "in this way"."""
    whole = []
    for index, word in enumerate(words):
        leads = not index or word.after_pause or words[index - 1].text in _LEADS_A_CLAUSE
        pair = " ".join(each.text for each in words[index : index + 2]) if leads else ""
        if _WANTS_AN_ARTICLE.match(f"{pair} ") and " " in pair:
            whole.append(word._replace(text="the", end=word.start))
            word = word._replace(after_pause=False)
        if word.text == "way" and index > 1 and whole[-1].text == "this" and whole[-2].text != "in":
            whole.insert(-1, whole[-1]._replace(text="in", end=whole[-1].start))
        whole.append(word)
    return whole


def _is_its_kind(words: list[_Word], creature: str) -> bool:
    """ "A wolf makes two attacks", in the wolf's own block."""
    if words[0].text not in ("a", "an"):
        return False
    said = _ITS_KIND.match(" ".join(word.text for word in words[1:8]))
    return bool(said and f" {plain(creature)}".endswith(f" {said[1]}"))


def _with_self(words: list[_Word], names: frozenset[str], context: Context) -> list[_Word]:
    named, index = [], 0
    creature, other = context.creature, context.other
    while index < len(words):
        word = words[index]
        article = word.text in ("the", "this") or (not index and _is_its_kind(words, creature))
        first = end = index + article
        bare = index == 0 or _stands_bare(words, index, names)
        while (article or bare) and end < min(len(words), first + 6):
            text = words[end].text
            if end > first and words[end].after_pause:
                break
            if text not in names and not (text[-1] == "s" and text[:-1] in names):
                break
            end += 1
            if text not in names:
                break
        while end > first and words[end - 1].text in _NOT_ALONE:
            end -= 1
        if end > first:
            last = words[end - 1]
            word = word._replace(text="SELF" if last.text in names else "SELFS", end=last.end)
        elif word.text in ("attacker", other) and word.text != "creature" and index:
            word = word._replace(text="target")
        named.append(word)
        index = end if end > first else index + 1
    return named


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?:{pattern}) ")


def _precedence(name: str) -> tuple[bool, int]:
    # "Makes a tail attack" means Tail, even beside a legendary action called Tail Attack.
    return name.lower().endswith("attack"), -len(name)


class Cursor:
    """A place in a sentence. Patterns match whole words, from that place."""

    def __init__(self, raw: str, context: Context, names: frozenset[str], coined: str = "") -> None:
        self.raw, self.context = raw, context
        self.coined = coined  # The word for a state that the text has made up.
        self._words = [
            word._replace(text="COINED") if word.text == coined else word
            for word in _with_articles(_with_self(_words(raw), names, context))
        ]
        self.text = "".join(f"{word.text} " for word in self._words)
        self._starts = [0]
        for word in self._words:
            self._starts.append(self._starts[-1] + len(word.text) + 1)
        self.at = 0
        self.subject: Party = "target"  # Whom "it" means.
        self.whole = raw  # The text that this sentence is part of.
        self.after_a_save = False  # An earlier sentence has called for one.

    @property
    def done(self) -> bool:
        return self.at == len(self.text)

    @property
    def rest(self) -> str:
        return self.text[self.at :]

    @property
    def at_pause(self) -> bool:
        return self.done or self._words[self._index(self.at)].after_pause

    def sees(self, pattern: str) -> re.Match[str] | None:
        return _compiled(pattern).match(self.text, self.at)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := _compiled(pattern).match(self.text, self.at):
            self.at = found.end()
        return found

    def skip(self) -> None:
        self.at = self.text.index(" ", self.at) + 1

    def quote(self, start: int) -> str:
        """From there to here as it was typed, as a sentence of its own."""
        if start >= self.at:
            return ""
        first, last = self._words[self._index(start)], self._words[self._index(self.at - 1)]
        words = " ".join(self.raw[first.start : last.end].split())
        return words + ")" * (words.count("(") > words.count(")"))

    def attempt(self, read: "Callable[[Cursor], T | None]") -> T | None:
        """Moves on only if `read` finds something."""
        at, subject = self.at, self.subject
        if (found := read(self)) is None:
            self.at, self.subject = at, subject
        return found

    def first(self, rules: "Iterable[tuple[str, Rule[T]]]") -> T | None:
        """What the first rule that fits here makes of the words."""
        at, subject = self.at, self.subject
        for pattern, build in rules:
            if words := _compiled(pattern).match(self.text, at):
                self.at = words.end()
                if (found := build(self, words)) is not None:
                    return found
                self.at, self.subject = at, subject
        return None

    def ability(self) -> str | None:
        """One of the creature's own abilities, by the longest name that stands here."""
        for name in sorted(self.context.abilities, key=_precedence):
            stem = plain(name).removesuffix("s")
            for spelling in (f"{stem} ", f"{stem}s "):
                if stem and self.text.startswith(spelling, self.at):
                    self.at += len(spelling)
                    return name
        return None

    def _index(self, at: int) -> int:
        return bisect_right(self._starts, at) - 1


def spelt(sentence: str, context: Context) -> str:
    return Cursor(sentence, context, own_names(sentence, context)).text


Rule = Callable[[Cursor, re.Match[str]], T | None]


class Rules(list[tuple[str, Rule[T]]]):
    """A table of wordings, tried in order. Called with a pattern, it decorates that one's rule."""

    def __call__(self, pattern: str) -> Callable[[Rule[T]], Rule[T]]:
        def add(rule: Rule[T]) -> Rule[T]:
            self.append((pattern, rule))
            return rule

        return add

    def means(self, pattern: str, meaning: T) -> None:
        self.append((pattern, lambda cursor, words: meaning))
