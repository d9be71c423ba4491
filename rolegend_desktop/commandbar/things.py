"""Whatever has a name but isn't a creature: abilities, spells, effects, counters and options."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from rolegend_desktop.commandbar.terms import CUT, PARTIAL, WHOLE
from rolegend_desktop.commandbar.tokens import pieces
from rolegend_desktop.commandbar.vocabulary import NATURAL_ATTACKS, NICKNAMES, WEAPON_KINDS
from rolegend_desktop.content import spellbook
from rolegend_desktop.content.common_actions import bare_names, common_actions
from rolegend_desktop.content.named_effects import KNOWN_EFFECTS
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.folding import ability_key
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import Edition

Words = tuple[str, ...]

EFFECTS = (*KNOWN_EFFECTS, "Burning")
ANY_CASTER = d.Casting(dc=13, attack=5, modifier=3)
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|(?<!s)s|e)$")
_DOUBLED = re.compile(r"([^\Wlsf])\1$")
_SMALL = frozenset({"of", "the", "on", "a", "and", "with", "from", "to", "in"})


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """The same for rage, rages, raged and raging."""
    word = re.sub(r"ie[sd]$", "y", word).replace("our", "or")
    return _DOUBLED.sub(r"\1", _ENDING.sub("", word))


@lru_cache(maxsize=4096)
def _wordings(name: str) -> tuple[Words, ...]:
    others = NICKNAMES.get(name.replace("’", "'"), name).split(", ")
    remark = re.findall(r"\((\w+)\)$", name)  # Greataxe (Cleave).
    texts = dict.fromkeys((ability_key(name), name, *others, *remark))
    return tuple(tuple(w for w in pieces(text) if w.isalnum()) or (text,) for text in texts)


@lru_cache(maxsize=16384)
def _fit(typed: Words, name: str) -> int | None:
    stems = [stem(word) for word in typed]
    for words in _wordings(name):
        if stems == [stem(w) for w in words] or stem("".join(typed)) == stem("".join(words)):
            return WHOLE
    words = _wordings(name)[0]
    if typed[0] in _SMALL or typed[-1] in _SMALL:
        return None
    if len(set(stems)) == len(stems) and set(stems) <= {stem(word) for word in words}:
        return PARTIAL
    if len(typed) == 1 and stems[0] in map(stem, _weapon_kinds(words)):
        return PARTIAL
    if len(typed) == 1 and len(words) > 1 and typed[0] == "".join(word[0] for word in words):
        return CUT
    rest = iter(words)
    if len(typed[0]) > 1 and all(any(w.startswith(each) for w in rest) for each in typed):
        return CUT if words[0].startswith(typed[0]) or len(typed[0]) > 3 else None
    return None


def _weapon_kinds(words: Words) -> list[str]:
    return [kind for kind in WEAPON_KINDS if words[-1].endswith(kind)]


def ranked(typed: Words, names: Iterable[str]) -> dict[str, int]:
    """Those that fit, and how closely."""
    return {name: fit for name in names if (fit := _fit(typed, name)) is not None}


def best(typed: Words, names: Iterable[str]) -> tuple[int, list[str]]:
    """Those that fit most closely, and how closely."""
    fits = ranked(typed, names)
    closest = min(fits.values(), default=WHOLE)
    found = [name for name, fit in fits.items() if fit == closest]
    exact = [name for name in found if typed in _wordings(name)[:2]]
    return closest, exact or found


class Things:
    def __init__(self, names: Iterable[str], shifting: Words = ()) -> None:
        self.names = tuple(names)
        self.shifting = shifting  # Those that take a monster's name, such as Wild Shape.
        self._by_start: dict[str, dict[str, None]] = {}
        for name in self.names:
            for word in {word for own in _wordings(name) for word in (*own, *_weapon_kinds(own))}:
                self._by_start.setdefault(word[:2], {})[name] = None
            self._by_start.setdefault("".join(w[0] for w in _wordings(name)[0][:2]), {})[name] = (
                None
            )
        self.find = lru_cache(maxsize=2048)(self._find)

    def near(self, typed: Words) -> Iterable[str]:
        return self._by_start.get(typed[0][:2], ())

    def _find(self, typed: Words) -> tuple[int, list[str]]:
        return best(typed, self.near(typed))


@lru_cache(maxsize=16)
def _things_of(names: tuple[str, ...], shifting: Words) -> Things:
    return Things(names, shifting)


def things_at(table: Table) -> Things:
    """Without the spells, which are the same at every table."""
    names = dict.fromkeys((*EFFECTS, *NATURAL_ATTACKS, *bare_names(table.options.edition)))
    kinds = {
        (c.group, len(c.abilities), len(c.attacks), id(c.effects), len(c.counters)): c
        for c in table.creatures.values()
    }
    for creature in kinds.values():
        names.update(dict.fromkeys(own_names(creature, table.options.edition)))
        names.update((extra.when, None) for line in creature.attacks for extra in line.extras)
        names.update((each.name, None) for each in creature.counters)
        names.update((each.origin, None) for each in creature.effects if each.origin)
        names.update((e.name, None) for e in creature.effects if e.name not in e.conditions)
        names.update(dict.fromkeys([creature.concentrating] if creature.concentrating else ()))
    names.update((each.name, None) for each in table.saved_rolls)
    shifting = {a.name for c in kinds.values() for a in c.abilities if names_a_being(a.steps)}
    return _things_of(tuple(sorted(names)), tuple(sorted(shifting)))


def own_names(creature: Creature, edition: Edition) -> list[str]:
    """Of all that it can use but spells cast by a slot. Its own come first."""
    own = profile(creature)
    abilities = (*own.abilities.values(), *own.granted)
    options = (name for ability in abilities for name in options_of(ability.steps))
    common = (ability.name for ability in common_actions(creature, edition))
    return list(dict.fromkeys((*(ability.name for ability in abilities), *options, *common)))


def options_of(steps: d.Steps) -> Iterator[str]:
    for step in d.walk(steps):
        if isinstance(step, d.Choose):
            yield from (name for name, _ in step.options)


@cache
def spells() -> Things:
    return Things(spellbook.all_names())


def names_a_being(steps: Iterable[d.Step]) -> bool:
    return any(isinstance(step, d.Transform | d.Summon) for step in d.walk(tuple(steps)))


@cache
def beings(edition: Edition) -> Things:
    from rolegend_desktop.content import catalogue

    return Things(listing.name for listing in catalogue.listings(edition))


@lru_cache(maxsize=256)
def spell_options(name: str, edition: Edition) -> Things | None:
    spell = spellbook.spell(name, edition, ANY_CASTER)
    if spell and names_a_being(spell.steps):
        return beings(edition)
    options = list(options_of(spell.steps)) if spell else []
    return Things(options) if options else None
