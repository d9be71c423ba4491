"""The names that players know creatures by, which must hint at nobody whom they can't see."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from rolegend_desktop.model.creature import Creature, new_creature
from rolegend_desktop.model.table import Table

Renumbering = Mapping[str, str]  # From the DM's name, or the disguise, to the players' name.


def renumbering(table: Table) -> Renumbering:
    """Only the names that differ."""
    return _renumbering_at(_Same(table))


class _Same(NamedTuple):
    """A table as the key of a cache, since every row that is painted asks."""

    table: Table

    def __hash__(self) -> int:
        return id(self.table)


@lru_cache(maxsize=2)
def _renumbering_at(key: _Same) -> Renumbering:
    return _renumbering(_shown(key.table), _withheld(key.table))


def known_name(creature: Creature, renumbered: Renumbering) -> str:
    name = creature.alias or creature.name
    return name if creature.hidden else renumbered.get(name, name)


def _shown(table: Table) -> tuple[str, ...]:
    return tuple(c.alias or c.name for c in table.creatures.values() if not c.hidden)


def _withheld(table: Table) -> tuple[str, ...]:
    secretive = [c for c in table.creatures.values() if c.hidden or c.alias]
    return (*(c.name for c in secretive), *(c.alias for c in secretive if c.hidden and c.alias))


@lru_cache(maxsize=4)
def _renumbering(shown: tuple[str, ...], withheld: tuple[str, ...]) -> Renumbering:
    """The highest numbers fill the gaps, and the rest stay.

    Closing up instead would make the players' Goblin 3 the DM's Goblin 4, and send blows astray.
    This way a number means the same to both, unless the DM's is one that players can't aim at.
    """
    renumbered, secrets = {}, _groups(withheld)
    for key, members in _groups(shown).items():
        gaps = sorted(secrets.get(key, {}).keys() - members.keys())
        highest = sorted(members, reverse=True)
        moves = {old: new for old, new in zip(highest, gaps, strict=False) if new < old}
        lone = len(members) == len(members[highest[0]]) == 1
        for old, names in members.items():
            for name in names:
                group, new = _parts(name)[0], moves.get(old, old)
                if lone and new == 1 and name != group:
                    renumbered[name] = group
                elif new != old:
                    renumbered[name] = f"{group} {new}"
    return renumbered


def _groups(names: Iterable[str]) -> dict[str, dict[int, list[str]]]:
    groups: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for name in names:
        group, number = _parts(name)
        groups[group.casefold()][number].append(name)
    return groups


@lru_cache(maxsize=4096)
def _parts(name: str) -> tuple[str, int]:
    """A plain Goblin is the first, as Keystone numbers them."""
    group = new_creature(name, 1).group
    return group, int(name[len(group) :] or 1)


def reworded(text: str, table: Table, renumbered: Renumbering) -> str:
    """The DM's text, with the players' numbers."""
    folded = text.casefold()
    new = {old.casefold(): name for old, name in renumbered.items() if old.casefold() in folded}
    if not new:
        return text
    names = _whole([*renumbered, *(name for name in _shown(table) if name.casefold() in folded)])
    return names.sub(lambda found: new.get(found[0].casefold(), found[0]), text)


def gives_away(text: str, table: Table) -> bool:
    """Whether the DM's text names a hidden creature, or a disguised one by its true name."""
    return _mentions(text, _withheld(table), _shown(table))


def outdated(told: str, before: Table, after: Table) -> bool:
    """Whether what players were told at one table has a name that they mustn't see at the next."""
    old, new = renumbering(before), renumbering(after)
    lapsed = {
        known_name(was, old)
        for was in before.creatures.values()
        if not was.hidden
        and (now := after.creatures.get(was.id))
        and (now.hidden or known_name(now, new) != known_name(was, old))
    }
    known = {new.get(name, name) for name in _shown(after)} - lapsed
    return _mentions(told, [*lapsed, *_withheld(after)], known)


def _mentions(text: str, secrets: Iterable[str], harmless: Collection[str]) -> bool:
    text = text.casefold()
    suspects = {name for name in map(str.casefold, secrets) if name in text}
    if not suspects:
        return False
    # A hidden Goblin is not given away by Goblin 2.
    if innocent := [name for name in map(str.casefold, harmless) if name in text]:
        text = _whole([*suspects, *innocent]).sub(lambda m: m[0] * (m[0] not in innocent), text)
    return bool(_whole(suspects).search(text))


def _whole(names: Iterable[str]) -> re.Pattern[str]:
    """Any of them as whole words, the longest first."""
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE)
