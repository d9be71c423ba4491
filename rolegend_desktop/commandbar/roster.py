"""Who can be named: each creature, the party, the foes, everyone, and plurals such as goblins."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rolegend_desktop.commandbar.lexicon import Lexicon, lexicon_of
from rolegend_desktop.commandbar.tokens import Token, cut, pieces, quote, tokenize
from rolegend_desktop.content.names import forms_of
from rolegend_desktop.model.commands import Targets
from rolegend_desktop.model.creature import Creature, new_creature
from rolegend_desktop.model.table import Table

# Each with the fewest letters that stand for it: "a" is better spent on Aria.
_SIDES: dict[str, tuple[int, Callable[[Creature], bool]]] = {
    "party": (1, lambda creature: creature.in_party),
    "foes": (1, lambda creature: not creature.in_party),
    "all": (3, lambda _: True),
    "everyone": (2, lambda _: True),
}
_NEEDS_QUOTES = frozenset('"“”„,')
_LONGEST_PLURAL = 4  # Words.


class Named(NamedTuple):
    targets: Targets
    name: str
    end: int  # The token after it.
    loose: frozenset[int]
    group: bool = False


class _Index(NamedTuple):
    names: Lexicon
    groups: dict[str, list[str]]
    numbered: frozenset[tuple[str, ...]]  # Names that a number after them would make another's.


@lru_cache(maxsize=4)
def _index(names: tuple[str, ...]) -> _Index:
    groups: dict[str, list[str]] = {}
    for name in names:
        groups.setdefault(_group_of(name), []).append(name)
    numbered = frozenset(pieces(group) for group, members in groups.items() if members != [group])
    return _Index(Lexicon(names), groups, numbered)


@lru_cache(maxsize=4096)
def _group_of(name: str) -> str:
    return new_creature(name, 1).group


class Roster:
    def __init__(self, table: Table) -> None:
        self._by_name = {creature.name: creature for creature in table.creatures.values()}
        self._index = _index(tuple(self._by_name))
        self._members: dict[str, Targets] = {}
        self._shortest: dict[str, str] = {}

    def spelt(self, name: str) -> str:
        """In quotes if it could be read as anything else."""
        words = pieces(name)
        plain = name[:1].isalpha() and _NEEDS_QUOTES.isdisjoint(name)
        clashes = words in self._index.numbered or (len(words) == 1 and words[0] in _SIDES)
        return name if plain and not clashes else quote(name)

    def shortest(self, spelt: str) -> str:
        """The fewest letters that name only this creature or side."""
        if spelt not in self._shortest:
            cuts = (cut(spelt, letters) for letters in range(1, 5) if spelt[0].isalpha())
            self._shortest[spelt] = next((c for c in cuts if self._only(c) == spelt), spelt)
        return self._shortest[spelt]

    def _only(self, text: str) -> str | None:
        found = self.find(text, tokenize(text), 0, at_most=2)
        return found[0].name if len(found) == 1 else None

    def find(self, line: str, tokens: Sequence[Token], at: int, at_most: int) -> list[Named]:
        """The living come first, so that they are the ones left when there are too many."""
        found, lengths = [], self._index.names.find(line, tokens, at)
        for phrases, end, loose in lengths:
            creatures = sorted(map(self._by_name.__getitem__, phrases), key=lambda c: not c.hp)
            found += [Named((c.id,), c.name, end, loose) for c in creatures[:at_most]]
        if tokens[at].kind != "word":
            return found
        plural = self._plural(line, tokens, at)
        if plural and (not lengths or plural.end > lengths[0].end):
            return [plural]
        if plural and plural.end == lengths[0].end and lengths[0].loose:
            found.insert(0, plural)
        if not lengths or lengths[-1].end == at + 1:
            found += self._sides(tokens[at].text, at)
        return found

    def _sides(self, text: str, at: int) -> list[Named]:
        found = []
        for word, (least, belongs) in _SIDES.items():
            if len(text) >= least and word.startswith(text):
                if word not in self._members:
                    self._members[word] = tuple(c.id for c in self._by_name.values() if belongs(c))
                members = self._members[word]
                loose = frozenset(() if word == text else (at,))
                found += [Named(members, word, at + 1, loose, group=True)] if members else []
        return found

    def _plural(self, line: str, tokens: Sequence[Token], at: int) -> Named | None:
        for end in range(min(len(tokens), at + _LONGEST_PLURAL), at, -1):
            last = tokens[end - 1]
            for singular in forms_of(last.text)[1:] if last.kind == "word" else ():
                typed = [*tokens[at : end - 1], last._replace(text=singular)]
                groups = self._index.groups
                for kinds, length, loose in lexicon_of(tuple(groups)).find(line, typed, 0)[:1]:
                    if length == len(typed) and length - 1 not in loose:
                        names = (name for kind in kinds for name in groups[kind])
                        members = tuple(self._by_name[name].id for name in names)
                        text = line[tokens[at].start : last.end]
                        return Named(members, text, end, frozenset(at + n for n in loose), True)
        return None
