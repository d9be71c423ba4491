"""The tokens of a line, and what the vocabulary alone makes of them."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property, lru_cache

from rolegend_desktop.commandbar import things
from rolegend_desktop.commandbar import vocabulary as v
from rolegend_desktop.commandbar.intent import Context
from rolegend_desktop.commandbar.roster import SIDE_OF
from rolegend_desktop.commandbar.terms import (
    CUT,
    PARTIAL,
    Term,
    Unreadable,
    slack,
)
from rolegend_desktop.commandbar.tokens import pieces, tokenize

Tagging = tuple[Term, ...]
LONGEST_PHRASE = 6  # Tokens.
PARTICLES = frozenset({"up", "off", "down", "out", "over", "back", "through"})
_COUNTED = frozenset({"minute", "hour", "day", "round", "level"})


def _phrases() -> dict[tuple[str, ...], list[tuple[str, str]]]:
    listed = [(sense, "", text) for sense, text in v.SENSES.items()]
    listed += [(sense, m, text) for sense, own in v.KINDS.items() for m, text in own.items()]
    found: dict[tuple[str, ...], list[tuple[str, str]]] = {(",",): [(",", "")]}
    for sense, member, text in listed:
        for phrase in text.split(", "):
            senses = found.setdefault(pieces(phrase), [])
            senses += [(sense, member)] * ((sense, member) not in senses)
    for condition in v.KINDS["condition"]:
        for word in v.KINDS["condition"][condition].split(", "):
            found[(f"un{word}",)] = [("cured_of", condition)]
    return found


PHRASES = _phrases()
WORDS = frozenset(words[0] for words in PHRASES if len(words) == 1)
_RESERVED = WORDS | v.ASKING | v.QUANTIFIERS | set(SIDE_OF) | {"in", "as", "out", "me"}


def _by_stem() -> dict[tuple[str, ...], list[str]]:
    found: dict[tuple[str, ...], list[str]] = {}
    for sense in v.INFLECTED:
        for verb, *rest in map(pieces, v.SENSES[sense].split(", ")):
            if verb.isalpha() and len(verb) > 3 - bool(rest):
                senses = found.setdefault((things.stem(verb), *rest), [])
                senses += [sense] * (sense not in senses)
    return found


_BY_STEM = _by_stem()
_CUTTABLE = sorted(v.LEAST)


@lru_cache(maxsize=1024)
def _begun(text: str) -> list[str]:
    words = _CUTTABLE[bisect_left(_CUTTABLE, text) : bisect_left(_CUTTABLE, text + "\uffff")]
    return [word for word in words if len(text) >= v.LEAST[word] and word != text]


class Words:
    def __init__(self, text: str, context: Context) -> None:
        self.text, self.context = text, context
        self.tokens = tokenize(text)
        if self.is_a_request:
            self.tokens = [token for token in self.tokens if token[:2] != ("sign", "?")]
        self.faults: dict[int, Unreadable] = {}

    def term(self, sense: str, at: int, end: int, value: str = "", loose: int = 0) -> Term:
        start, stop = self.tokens[at].start, self.tokens[end - 1].end
        return Term(sense, start, stop, self.text[start:stop], end, loose, value)

    def reserved(self, at: int) -> bool:
        token = self.tokens[at]
        if len(token.text) == 1:  # A letter is for cutting short, whatever else it is.
            return False
        return token.kind == "word" and token.text in _RESERVED

    def ahead(self, at: int) -> str:
        return self.tokens[at].text if at < len(self.tokens) else ""

    def phrases(self, at: int) -> Iterator[Term]:
        words: tuple[str, ...] = ()
        for end, token in enumerate(self.tokens[at : at + LONGEST_PHRASE], at + 1):
            if token.kind in ("quoted", "opened"):
                return
            words += (token.text,)
            letter = slack(CUT, [at]) if len(words) == len(token.text) == 1 else 0
            unfinished = words in (("+",), ("-",)) and end == len(self.tokens)
            for sense, member in () if unfinished else PHRASES.get(words, ()):
                yield self.term(sense, at, end, member, letter * token.text.isalpha())
            if words[1:] and words not in PHRASES:
                for sense in _BY_STEM.get((things.stem(words[0]), *words[1:]), ()):
                    yield self.term(sense, at, end, loose=slack(PARTIAL, [at]))
            # The two words of "patches up" may stand either side of a name.
            parted = (words[0], token.text) if end > at + 2 and token.text in PARTICLES else ()
            for sense, member in PHRASES.get(parted, ()):
                yield self.term(sense, at, at + 1, member)._replace(words=parted[1:])
        if words[:1] in (("percentile",), ("percentiles",)):
            yield self.term("amount", at, at + 1, "d100")
        elif self.ahead(at) in ("a", "an") and self._is_counted(at + 1):
            yield self.term("amount", at, at + 1, "1")._replace(number=1)
        elif self.ahead(at) == "a" and at + 1 < len(self.tokens):
            yield self.term("filler", at, at + 1, "a")

    def _is_counted(self, at: int) -> bool:
        """A level is one, but a level 2 slot is no number."""
        numbered = self.ahead(at) == "level" and self.ahead(at + 1).isdecimal()
        return self.ahead(at) in _COUNTED and not numbered

    def senses_at(self, at: int) -> set[str]:
        return {term.sense for term in self.phrases(at)}

    def cut_words(self, at: int) -> Iterator[Term]:
        text = self.tokens[at].text
        for sense in _BY_STEM.get((things.stem(text),), ()) if len(text) > 3 else ():
            yield self.term(sense, at, at + 1, loose=slack(CUT, [at]))
        for word in _begun(self.tokens[at].text):
            for sense, member in PHRASES[pieces(word)][:1]:
                yield self.term(sense, at, at + 1, member, slack(CUT, [at]))._replace(full=word)

    @cached_property
    def opening(self) -> int:
        """The first token after any "ok so"."""
        at = 0
        while at < min(len(self.tokens) - 1, LONGEST_PHRASE):
            idle = [
                t.after
                for t in self.phrases(at)
                if t.sense in ("filler", ",", "wait", "and") and not t.value
            ]
            if not idle or self.ahead(at) in ("that", "this"):
                break
            at = max(idle)
        return at

    @cached_property
    def is_a_request(self) -> bool:
        """As in "could everyone make a save", which is no question."""
        first, second = self.ahead(self.opening), self.ahead(self.opening + 1)
        if first == "have":
            return any(token.text in v.ORDERED for token in self.tokens)
        if first not in ("can", "could", "would", "shall"):
            return False
        if second in ("everyone", "everybody"):
            return any(token.text in ("make", "roll", "give") for token in self.tokens)
        # "Can you" do what only a creature does is asked of a player.
        verb = self.opening + 2 + (self.ahead(self.opening + 2) in ("please", "just"))
        return second in ("you", "we") and self.ahead(verb) in v.ASKED_OF_THE_BAR
