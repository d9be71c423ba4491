"""Finding names in a line: whole, or with words cut short or left out."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rolegend_desktop.commandbar.tokens import Token, pieces
from rolegend_desktop.model.folding import fold

_SHORTEST_LATER_WORD = 3  # "hob" finds Old Hobb, but "h" doesn't.


class Found(NamedTuple):
    phrases: Sequence[str]
    end: int  # The token after it.
    loose: frozenset[int] = frozenset()  # The tokens that were cut short.


class _Place(NamedTuple):
    phrase: str
    words: tuple[str, ...]
    first: int  # The word that the first token met.
    next: int
    loose: tuple[int, ...] = ()


class Lexicon:
    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = tuple(phrases)
        self._by_letter: dict[str, list[_Place]] = {}
        self._by_initials: dict[str, list[_Place]] = {}
        for phrase in self._phrases:
            words = pieces(phrase)
            for n, word in enumerate(words):
                if not (n and word.isdecimal()):
                    self._by_letter.setdefault(word[:1], []).append(_Place(phrase, words, n, n + 1))
            lettered = [n for n, word in enumerate(words) if word.isalpha()]
            if len(lettered) > 1:
                # `first` ranks initials after a phrase that really begins with those letters.
                place = _Place(phrase, words, 1, lettered[-1] + 1)
                initials = "".join(words[n][0] for n in lettered)
                self._by_initials.setdefault(initials, []).append(place)

    def find(self, line: str, tokens: Sequence[Token], at: int) -> list[Found]:
        """The longest match; shorter ones too, while the word that they drop was cut short."""
        if tokens[at].kind in ("quoted", "opened"):
            return self._quoted(tokens[at], at)
        levels = []
        places, end = self._begin(tokens[at], at), at + 1
        while places:
            levels.append((end, places))
            if end == len(tokens):
                break
            places = [moved for place in places if (moved := _advance(place, tokens[end], end))]
            end += 1
        found = []
        for end, places in reversed(levels):
            typed = line[tokens[at].start : tokens[end - 1].end]
            if best := _best(places, tokens[at:end], typed):
                loose = frozenset(best[0].loose)
                found.append(Found(list(dict.fromkeys(p.phrase for p in best)), end, loose))
                if end - 1 not in loose:
                    break
        return found

    def _begin(self, token: Token, at: int) -> list[_Place]:
        text, cut, places = token.text, (at,), []
        for place in self._by_letter.get(text[:1], ()):
            word = place.words[place.first]
            if word == text:
                places.append(place)
            elif (
                token.kind == "word"
                and word.startswith(text)
                and (not place.first or len(text) >= _SHORTEST_LATER_WORD)
            ):
                places.append(_Place(*place[:4], cut))
        return places + [_Place(*place[:4], cut) for place in self._by_initials.get(text, ())]

    def _quoted(self, token: Token, at: int) -> list[Found]:
        typed = " ".join(token.text.split()).casefold()
        phrases = [p for p in self._phrases if p.casefold() == typed]
        phrases = phrases or [p for p in self._phrases if fold(p) == fold(typed)]
        if token.kind == "opened" and not phrases:
            phrases = [p for p in self._phrases if fold(p).startswith(fold(typed))]
        return [Found(phrases, at + 1)] if phrases else []


@lru_cache(maxsize=64)
def lexicon_of(phrases: tuple[str, ...]) -> Lexicon:
    return Lexicon(phrases)


def _advance(place: _Place, token: Token, at: int) -> _Place | None:
    words, text = place.words, token.text
    for n in range(place.next, len(words)):
        if words[n] == text:
            return _Place(place.phrase, words, place.first, n + 1, place.loose)
        if token.kind == "word" and words[n].startswith(text):
            return _Place(place.phrase, words, place.first, n + 1, (*place.loose, at))
    return None


def _best(places: list[_Place], tokens: Sequence[Token], typed: str) -> list[_Place]:
    whole = [p for p in places if len(p.words) == len(tokens) and not p.loose]
    first, last = tokens[0], tokens[-1]
    if first.kind in ("number", "dice") or first.text in "+-(":
        # What could be an amount is a name only if it is typed in full and has a word in it.
        return whole if any(token.kind == "word" for token in tokens) else []
    if whole:
        return [p for p in whole if p.phrase.casefold() == typed.casefold()] or whole
    if last.text in "+-(" and len(tokens) > 1:
        return []
    return [place for place in places if not place.first] or places
