"""Finding a name from what the DM types: whole, in the plural, cut short, or misspelt."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from enum import IntEnum
from functools import lru_cache
from itertools import chain, count

_PLURALS = (("ves", "f"), ("ies", "y"), ("men", "man"), ("i", "us"), ("es", ""), ("s", ""))
_SHORTEST_LOOSE = 4


class Match(IntEnum):
    EXACT = 0  # Plurals too.
    PREFIX = 1  # Each word typed begins a word of the name.
    LOOSE = 2  # Misspelt, or inside a word.


Rank = tuple[Match, int]  # Lowest is best.


@lru_cache(maxsize=8192)
def words_of(text: str) -> tuple[str, ...]:
    plain = unicodedata.normalize("NFKD", text.casefold())
    return tuple(re.findall(r"\w+", re.sub("[’'\u0300-\u036f]", "", plain)))


def rank_names(text: str, names: Collection[str]) -> dict[str, Rank]:
    """Those that match. Misspellings are tried only when nothing matches as typed."""
    for misspelt in (False, True):
        query = _Query(text, misspelt)
        if ranks := {name: rank for name in names if (rank := query.rank(name))}:
            break
    return ranks


class _Query:
    """Judges many names against one text. Names share words, so each word is judged once."""

    def __init__(self, text: str, misspelt: bool) -> None:
        self._misspelt = misspelt
        self._typed = [forms_of(word) for word in words_of(text)]
        self._joined = {"".join(words_of(text)[:-1]) + f for t in self._typed[-1:] for f in t}
        self._slips: dict[tuple[str, str], int | None] = {}

    def rank(self, name: str) -> Rank | None:
        words = words_of(name)
        if not self._typed:
            return Match.PREFIX, 0
        if "".join(words) in self._joined or (
            len(words) == len(self._typed)
            and all(word in forms for word, forms in zip(words, self._typed, strict=True))
        ):
            return Match.EXACT, 0
        free = list(words)
        slips = 0
        for forms in self._typed:
            costs = [(c, word) for word in free if (c := self._cost(forms, word)) is not None]
            if not costs:
                return None
            cost, word = min(costs, key=lambda pair: pair[0])
            free.remove(word)
            slips += cost
        starts_it = self._cost(self._typed[0], words[0]) is not None
        order = slips * 100 + (0 if starts_it else 50) + min(len(free), 49)
        return (Match.LOOSE if slips else Match.PREFIX), order

    def _cost(self, forms: tuple[str, ...], word: str) -> int | None:
        key = forms[0], word
        if key not in self._slips:
            self._slips[key] = self._judge(forms, word)
        return self._slips[key]

    def _judge(self, forms: tuple[str, ...], word: str) -> int | None:
        typed = forms[0]
        if word.startswith(typed) or word in forms:
            return 0
        if len(typed) < _SHORTEST_LOOSE:
            return None
        if typed in word:
            return 1
        return _slips(typed, word) if self._misspelt else None


def forms_of(word: str) -> tuple[str, ...]:
    """As typed, then each singular that it may be the plural of."""
    return word, *(word.removesuffix(end) + one for end, one in _PLURALS if word.endswith(end))


def _slips(typed: str, word: str) -> int | None:
    from rapidfuzz.distance.OSA import distance

    allowed = 1 if len(typed) < 7 else 2
    singular = typed.removesuffix("s")
    whole = min(distance(typed, word), distance(singular, word))
    if whole <= allowed:
        return whole
    # Still being typed: compare with as much of the word, and rank below any whole word.
    begun = distance(typed, word[: len(typed)])
    return begun + allowed if begun <= allowed and len(typed) > _SHORTEST_LOOSE else None


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name itself, or with the first number that sets it apart."""
    folded = {other.casefold() for other in taken}
    numbered = (f"{name} ({number})" for number in count(2))
    return next(free for free in chain([name], numbered) if free.casefold() not in folded)
