"""Finding a name from what the DM types: whole, in the plural, cut short, or misspelt."""

import re
from collections.abc import Collection, Iterable
from enum import IntEnum
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple

from rolegend_desktop.model.folding import fold

_PLURALS = (("ves", "f"), ("ies", "y"), ("men", "man"), ("i", "us"), ("es", ""), ("s", ""))
_SHORTEST_LOOSE = 4
_MOST_WORDS = 12


class Match(IntEnum):
    EXACT = 0  # Plurals too.
    PREFIX = 1  # Each word typed begins a word of the name.
    LOOSE = 2  # Misspelt, or inside a word.


Rank = tuple[Match, int]  # Lowest is best.


@lru_cache(maxsize=8192)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", fold(text)))


def rank_names(text: str, names: Collection[str]) -> dict[str, Rank]:
    """Those that match, in their order. Typos are tried only when nothing matches as typed."""
    typed = [forms_of(word) for word in words_of(text)][:_MOST_WORDS]
    if not typed:
        return dict.fromkeys(names, (Match.PREFIX, 0))
    index = _index(tuple(names))
    stem = "".join(forms[0] for forms in typed[:-1])
    exact = {place for last in typed[-1] for place in index.joined.get(stem + last, ())}
    for misspelt in (False, True):
        # Names share words, so each word is judged once, and only names that have one are read.
        costs = [_costs(forms, index.places, misspelt) for forms in typed]
        having = ({place for word in cost for place in index.places[word]} for cost in costs)
        ranks = {}
        for place in sorted(exact | set.intersection(*having)):
            name = index.names[place]
            if rank := (Match.EXACT, 0) if place in exact else _rank(words_of(name), typed, costs):
                ranks[name] = rank
        if ranks:
            break
    return ranks


class _Index(NamedTuple):
    names: tuple[str, ...]
    places: dict[str, list[int]]  # By word.
    joined: dict[str, list[int]]  # By all its words, without spaces: "owl bear" is an owlbear.


@lru_cache(maxsize=8)
def _index(names: tuple[str, ...]) -> _Index:
    index = _Index(names, {}, {})
    for place, name in enumerate(names):
        words = words_of(name)
        index.joined.setdefault("".join(words), []).append(place)
        for word in words:
            index.places.setdefault(word, []).append(place)
    return index


def _costs(forms: tuple[str, ...], words: Collection[str], misspelt: bool) -> dict[str, int]:
    """The words that one typed word could be, and how many slips each would take."""
    typed = forms[0]
    costs = {}
    if len(typed) >= _SHORTEST_LOOSE:
        costs = _misspellings(typed, words) if misspelt else {}
        costs |= {word: 1 for word in words if typed in word}
    return costs | {word: 0 for word in words if word.startswith(typed) or word in forms}


def _rank(
    words: tuple[str, ...], typed: list[tuple[str, ...]], costs: list[dict[str, int]]
) -> Rank | None:
    if len(words) == len(typed) and all(map(tuple.__contains__, typed, words)):
        return Match.EXACT, 0
    free = list(words)
    slips = 0
    for cost in costs:
        word = min((word for word in free if word in cost), key=cost.__getitem__, default=None)
        if word is None:
            return None
        free.remove(word)
        slips += cost[word]
    order = slips * 100 + (0 if words[0] in costs[0] else 50) + min(len(free), 49)
    return (Match.LOOSE if slips else Match.PREFIX), order


def forms_of(word: str) -> tuple[str, ...]:
    """As typed, then each singular that it may be the plural of."""
    return word, *(word.removesuffix(end) + one for end, one in _PLURALS if word.endswith(end))


def _misspellings(typed: str, words: Collection[str]) -> dict[str, int]:
    from rapidfuzz.distance.OSA import distance

    allowed = 1 if len(typed) < 7 else 2
    singular = typed.removesuffix("s")
    costs = {}
    for word in words:
        if len(word) < len(singular) - allowed:
            continue
        if (whole := min(distance(typed, word), distance(singular, word))) <= allowed:
            costs[word] = whole
        elif len(typed) > _SHORTEST_LOOSE:
            # Still being typed: compare with as much of the word, and rank below any whole word.
            begun = distance(typed, word[: len(typed)])
            costs |= {word: begun + allowed} if begun <= allowed else {}
    return costs


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name itself, or with the first number that sets it apart."""
    folded = {other.casefold() for other in taken}
    numbered = (f"{name} ({number})" for number in count(2))
    return next(free for free in chain([name], numbered) if free.casefold() not in folded)
