"""Which entries a hero holds, and each one as counters and abilities with that hero's figures."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from rolegend_desktop.content import spellbook, templates
from rolegend_desktop.content.challenge import proficiency_at
from rolegend_desktop.content.heroes.entries import (
    CLASSES,
    FOR_ANY_CLASS,
    Entry,
    class_list,
    class_table,
    entries,
    key_of,
    shared_figures,
)
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Counter
from rolegend_desktop.model.folding import ability_key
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
        if "subclass" in entry.keys:
            return any((e.owner, e.keys["option"]) == (entry.owner, "subclass") for e in picked)
        return "with" not in entry.keys or not names.isdisjoint(entry.listed("with"))

    return list(filter(holds, reached))


def features_of(hero: Hero, found: list[Entry] | None = None) -> list[Feature]:
    found = held(hero) if found is None else found
    figures = {owner: figures_for(hero, owner) for owner in {entry.owner for entry in found}}
    given: dict[str, templates.Template] = {owner: {"prepared": []} for owner in figures}
    for entry in found:
        given[entry.owner] |= entry.keys.get("gives", {})
        given[entry.owner]["prepared"] += _prepared(entry, figures[entry.owner]["level"])
    return [
        feature(hero, entry, figures[entry.owner] | entry.keys["figures"] | given[entry.owner])
        for entry in found
    ]


def _prepared(entry: Entry, level: int) -> list[str]:
    rows = entry.keys.get("spells", {})
    return [name for row, names in rows.items() if int(row) <= level for name in names]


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
        "half_level_up": (level + 1) // 2,
        "proficiency": hero.proficiency,
        "half_proficiency": hero.proficiency // 2,
        "half_proficiency_up": (hero.proficiency + 1) // 2,
        "cha_and_1": max(1, 1 + hero.modifier("cha")),
        "casting": asdict(casting),
        "dc": casting.dc,
        "attack": casting.attack,
        "modifier": casting.modifier,
    }
    figures |= {f"{name}_level": dict(hero.classes).get(name, 0) for name in CLASSES}
    for ability in ABILITIES:
        figures[ability] = hero.modifier(ability)
        figures[f"{ability}_score"] = hero.scores[ABILITIES.index(ability)]
        figures[f"{ability}_1"] = max(1, hero.modifier(ability))
        figures[f"{ability}_dc"] = hero.casting(ability).dc
        figures[f"{ability}_attack"] = hero.casting(ability).attack
    for entry in (*entries(owner, "2024"), *entries(owner, "2014")):  # Until one is held.
        figures |= dict.fromkeys(entry.keys.get("gives", ()), False)
    return figures | dict(class_table(owner, hero.edition)["figures"])


def _listed(hero: Hero, entry: Entry, prepared: list[str]) -> list[str]:
    """The spells that an entry's `list` describes."""
    wanted, edition = entry.keys["list"], hero.edition
    low, high = wanted.get("levels", (0, 9))
    if "prepared" in wanted or "chosen" in wanted:
        # Those named after it on the sheet are the likeliest to have come with it.
        place = next((i for i, n in enumerate(hero.has) if key_of(n) == key_of(entry.name)), 0)
        names = prepared if "prepared" in wanted else [*hero.has[place:], *hero.has[:place]]
        return [n for n in names if low <= (spellbook.spell_level(n, edition) or 0) <= high]
    return [
        spell.name
        for spell in class_list(entry.owner, edition)
        if low <= spell.level <= high
        and wanted.get("school", spell.school).lower() == spell.school.lower()
        and (wanted.get("reactions", True) or "reaction" not in spell.casting_time.lower())
    ]


def feature(hero: Hero, entry: Entry, figures: templates.Template) -> Feature:
    keys = entry.keys
    figures = figures | {
        "name": entry.name,
        "tag": ability_key(entry.name),
        "held": hero.count(entry),
    }
    if "effect_of" in keys:
        spell, *called = entry.listed("effect_of")
        rules = spellbook.effect(spell, hero.edition, *called).rules
        figures |= {"effect": rules, "effect_modifiers": list(rules.modifiers if rules else ())}
    if "list" in keys:
        listed = _listed(hero, entry, figures.get("prepared", []))
        figures |= {"listed": listed, "listed_tags": [ability_key(name) for name in listed]}
        figures["first_listed"] = next(iter(listed), False)

    def filled(key: str, usual: Any = None) -> Any:
        return templates.fill("$own_key", figures | {"own_key": keys.get(key)}) or usual

    name, uses = filled("counter", entry.name), filled("uses")
    refill = filled("refill", "long_rest")
    counters = [Counter(name, int(uses), refill, regains=filled("regains", 0))] if uses else []
    own = {key: keys[key] for key in d.Ability.__struct_fields__ if key in keys}
    if "own" in keys:
        own |= {
            "steps": {"on": "self", "steps": keys["own"]},
            "tags": ["self", *entry.listed("tags")],
        }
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
        abilities.append(replace(ability, tags=(figures["tag"],)))
    spells = tuple(_prepared(entry, figures["level"]))
    return Feature(entry, tuple(counters), tuple(abilities), spells, filled("sheet", {}))


def _free_castings(
    rows: list[templates.Template], casting: d.Casting, edition: Edition
) -> Iterator[tuple[Counter | None, d.Ability]]:
    for row in (row for row in rows if "spell" in row):
        spell = spellbook.known(row["spell"], edition, casting, row.get("level"), "slot" in row)
        if uses := row.get("uses"):
            counter = Counter(spell.name, uses, row.get("refill", "long_rest"))
            yield counter, replace(spell, costs=(d.Cost(spell.name),))
        else:
            yield None, spell
