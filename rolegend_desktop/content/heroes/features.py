"""Which entries a hero holds, and each one as counters and abilities with that hero's figures."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from rolegend_desktop.content import spellbook, templates
from rolegend_desktop.content.challenge import proficiency_at
from rolegend_desktop.content.heroes.entries import (
    FOR_ANY_CLASS,
    Entry,
    class_table,
    entries,
    key_of,
    shared_figures,
)
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Counter
from rolegend_desktop.model.vocabulary import ABILITIES, Ability, Edition, ability_modifier


class Hero(NamedTuple):
    """All that a sheet's figures follow from."""

    edition: Edition
    classes: tuple[tuple[str, int], ...] = ()
    has: tuple[str, ...] = ()
    scores: tuple[int, ...] = (10,) * len(ABILITIES)
    level: int = 0

    @property
    def proficiency(self) -> int:
        return proficiency_at(self.level)

    def modifier(self, ability: Ability) -> int:
        return ability_modifier(self.scores[ABILITIES.index(ability)])

    def casting(self, ability: Ability) -> d.Casting:
        attack = self.modifier(ability) + self.proficiency
        return d.Casting(8 + attack, attack, self.modifier(ability), max(1, self.level))

    def count(self, entry: Entry) -> int:
        names = set(map(key_of, entry.names))
        return sum(key_of(name) in names for name in self.has)


class Feature(NamedTuple):
    entry: Entry
    counters: tuple[Counter, ...]
    abilities: tuple[d.Ability, ...]
    spells: tuple[str, ...]  # Always prepared.
    sheet: Mapping[str, Any]  # What it changes among the sheet's own figures.


def held(hero: Hero) -> list[Entry]:
    levels = dict(hero.classes) | dict.fromkeys(FOR_ANY_CLASS * bool(hero.has), max(1, hero.level))
    reached = [
        entry
        for owner, level in levels.items()
        for entry in entries(owner, hero.edition)
        if entry.keys.get("level", 1) <= level
    ]
    picked = [entry for entry in reached if "option" in entry.keys and hero.count(entry)]
    names = {name for entry in picked for name in (entry.name, *entry.listed("implies"))}

    def holds(entry: Entry) -> bool:
        if "option" in entry.keys:
            return entry.name in names
        return "with" not in entry.keys or not names.isdisjoint(entry.listed("with"))

    return list(filter(holds, reached))


def features_of(hero: Hero, found: list[Entry] | None = None) -> list[Feature]:
    found = held(hero) if found is None else found
    given = {name: value for entry in found for name, value in entry.keys.get("gives", {}).items()}
    figures = {owner: figures_for(hero, owner) | given for owner in {e.owner for e in found}}
    return [_feature(hero, entry, figures[entry.owner]) for entry in found]


def casting_ability(hero: Hero, owner: str) -> Ability:
    """A species or a feat lets its holder choose, so it takes the best."""
    mental: tuple[Ability, ...] = ("int", "wis", "cha")
    own: Ability | None = class_table(owner, hero.edition).get("ability")
    return own or max(mental, key=hero.modifier)


def figures_for(hero: Hero, owner: str) -> templates.Template:
    level = dict(hero.classes).get(owner, max(1, hero.level))
    casting = hero.casting(casting_ability(hero, owner))
    figures = shared_figures(hero.edition) | {
        "level": level,
        "half_level": level // 2,
        "proficiency": hero.proficiency,
        "dc": casting.dc,
        "attack": casting.attack,
        "modifier": casting.modifier,
    }
    for ability in ABILITIES:
        figures[ability] = hero.modifier(ability)
        figures[f"{ability}_1"] = max(1, hero.modifier(ability))
        figures[f"{ability}_dc"] = hero.casting(ability).dc
        figures[f"{ability}_attack"] = hero.casting(ability).attack
    return figures | dict(class_table(owner, hero.edition)["figures"])


def _feature(hero: Hero, entry: Entry, shared: templates.Template) -> Feature:
    keys = entry.keys
    figures = shared | {"name": entry.name, "held": hero.count(entry)} | keys["figures"]

    def filled(key: str, usual: Any = None) -> Any:
        return templates.fill(keys.get(key), figures) or usual

    name, uses = filled("counter", entry.name), filled("uses")
    refill = filled("refill", "long_rest")
    counters = [Counter(name, int(uses), refill, regains=filled("regains", 0))] if uses else []
    own = {key: keys[key] for key in d.Ability.__struct_fields__ if key in keys}
    abilities = []
    if "steps" in own or "always" in own:
        usual: templates.Template = {"name": entry.name}
        if "steps" not in own:
            usual["timing"] = "trait"
        elif "uses" in keys:
            usual["costs"] = name
        abilities.append(templates.build(d.Ability, usual | own, figures))
    abilities += templates.build(tuple[d.Ability, ...], keys.get("abilities", []), figures)
    casting = hero.casting(keys.get("ability") or casting_ability(hero, entry.owner))
    for counter, ability in _free_castings(filled("free", []), casting, hero.edition):
        counters += [counter] if counter else []
        abilities.append(ability)
    spells = tuple(filled("spells", ()))
    return Feature(entry, tuple(counters), tuple(abilities), spells, filled("sheet", {}))


def _free_castings(
    rows: list[templates.Template], casting: d.Casting, edition: Edition
) -> Iterator[tuple[Counter | None, d.Ability]]:
    for row in rows:
        spell = spellbook.known(row["spell"], edition, casting, row.get("level"))
        if uses := row.get("uses"):
            counter = Counter(spell.name, uses, row.get("refill", "long_rest"))
            yield counter, replace(spell, costs=(d.Cost(spell.name),))
        else:
            yield None, spell
