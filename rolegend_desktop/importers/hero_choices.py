"""Puts a file's classes and names on the sheet, so that their features are played."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from rolegend_desktop.content.challenge import proficiency_at
from rolegend_desktop.content.classes import HIT_DIE_OF
from rolegend_desktop.content.heroes import choices
from rolegend_desktop.content.heroes.entries import key_of
from rolegend_desktop.content.heroes.features import Hero, held
from rolegend_desktop.content.heroes.lines import weapon_named
from rolegend_desktop.content.spellbook import HIGHEST_LEVEL, spell_level
from rolegend_desktop.importers.characters import is_bookkeeping
from rolegend_desktop.importers.findings import Found
from rolegend_desktop.importers.values import MAX_TEXT, one_line, paragraphs, without_html
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.hero import MAX_LEVEL, Derived, Homebrew
from rolegend_desktop.model.vocabulary import MAX_NAME_LENGTH, SKILLS, Edition, ability_modifier

_EDITIONS: tuple[Edition, ...] = ("2024", "2014")
_MOST_NAMES, _MOST_DOSES, _MOST_HOMEBREW = 400, 20, 100
_DOSES = re.compile(r"(.*?)(?: ?[×x](\d{1,4}))?")
_STATED = ("ac", "initiative_bonus", "passive_perception", "saves")
# What a hero has for nothing, or the figures have already taken in.
_IN_THE_FIGURES = frozenset({
    "darkvision", "keensenses", "dwarventoughness", "fightingstyle", "expertise", "unarmedstrike",
})  # fmt: skip


def class_levels(classes: Iterable[tuple[str, int]]) -> dict[str, int]:
    """Nothing, unless each is a known class and they make a possible hero."""
    found: dict[str, int] = {}
    for text, level in classes:
        word = re.split(r"\W", text.lower())[0]
        names = [name for name in HIT_DIE_OF if len(word) > 2 and name.startswith(word)]
        if len(names) != 1 or level < 1:
            return {}
        found[names[0]] = found.get(names[0], 0) + level
    return found if sum(found.values()) <= MAX_LEVEL else {}


@lru_cache(maxsize=4096)
def _place(name: str, classes: tuple[str, ...]) -> str | None:
    """A file doesn't say its edition. "Fighting Style: Archery (2014)" is Archery."""
    plain = re.sub(r" ?[(\[].*", "", name)
    turned = re.sub(r"(.*?) ?\((\w+)\)", r"\2 \1", name)  # "Elf (High)"
    for words in (name, turned, plain, plain.rpartition(":")[2]):
        for edition in _EDITIONS:
            if words.strip() and (found := choices.placed(words.strip(), edition, classes)):
                return found
    return None


def is_srd_spell(name: str) -> bool:
    return any(spell_level(name, edition) is not None for edition in _EDITIONS)


def _species(name: str) -> str | None:
    """A Mountain Dwarf is at least a Dwarf."""
    known = {each for edition in _EDITIONS for each in choices.species(edition)}
    tries = (name, *re.findall(r"[\w-]+", name)[::-1][:5])
    return next((found for each in tries if (found := _place(each, ())) in known), None)


def with_choices(
    found: Found,
    classes: Iterable[tuple[str, int]],
    species: str = "",
    features: Sequence[str] = (),
    spells: Sequence[str] = (),
    items: Sequence[str] = (),
    skills: Mapping[str, int] | None = None,
    texts: Iterable[Homebrew] = (),
    named: Sequence[str] = (),
) -> tuple[Found, frozenset[str]]:
    """Also gives the names that found a place. `texts` are kept for those that found none.

    `named` may be anything that a sheet has, and each potion among them is a dose.
    """
    creature = found.item
    assert isinstance(creature, Creature)
    classes = list(classes)
    levels = class_levels(classes)
    if found.fault or sum(levels.values()) != creature.level:
        levels = {}
    if classes and not (found.fault or (levels and levels.keys() <= set(choices.classes()))):
        flag = "Their class or level isn’t one of the SRD’s, so its features aren’t played."
        found = found._replace(flags=(*found.flags, flag))
    own = tuple(levels)
    places = {name: _place(name, own) for name in features[:_MOST_NAMES]}
    # A feature may share its name with a spell or a weapon, as Shield and Darkvision do.
    places = {
        n: p for n, p in places.items() if p and not (is_srd_spell(p) or weapon_named(p, "2024"))
    }
    places |= {name: name for name in spells[:_MOST_NAMES] if is_srd_spell(name)}
    weapons = [
        line for line in creature.attacks if any(weapon_named(line.name, e) for e in _EDITIONS)
    ]
    has = [_species(species), *places.values(), *(line.name for line in weapons if levels)]
    has = list(dict.fromkeys(has))
    for item in items[:_MOST_NAMES]:
        said = _DOSES.fullmatch(item)
        name = said and "potion" in item.lower() and _place(said[1], ())
        if said and name and int(said[2] or 1) <= _MOST_DOSES:
            has += [name] * int(said[2] or 1)
            places[item] = name
    for name in named[:_MOST_NAMES]:
        if place := _place(name, own):
            places[name] = place
            has += [place] * (place not in has or "potion" in place.lower())
    bonuses = {skill.lower(): bonus for skill, bonus in (skills or {}).items()}
    has += [name for name in _trained(creature, bonuses) if name not in has]
    chosen = tuple(filter(None, has))[: 2 * _MOST_NAMES]
    heroes = (Hero(e, tuple(levels.items()), chosen, level=creature.level) for e in _EDITIONS)
    keys = _IN_THE_FIGURES | {
        key_of(n) for hero in heroes for entry in held(hero) for n in entry.names
    }
    given = (
        n
        for n in features
        if levels and key_of(re.sub(r" ?[(\[].*", "", n).rpartition(":")[2]) in keys
    )
    placed = frozenset((*places, *given))
    taken = {*placed, *(line.name for line in creature.attacks)}
    unplaced = {
        brew.name: brew
        for brew in texts
        if brew.text and brew.name and brew.name not in taken and not is_bookkeeping(brew.name)
    }
    fields = {
        "classes": levels,
        "has": chosen,
        "masteries": tuple(dict.fromkeys(line.name for line in weapons if line.mastery and levels)),
        "skills": bonuses,
        "homebrew": tuple(replace(brew, in_figures=True) for brew in unplaced.values())[
            :_MOST_HOMEBREW
        ],
    }
    fields = {name: value for name, value in fields.items() if value}
    if not fields:
        return found, placed
    derived = Derived(stated=tuple(name for name in _STATED if name in found.stated))
    creature = replace(creature, derived=derived, **fields)
    return found._replace(item=creature, stated=found.stated.union(fields)), placed


def feature_text(name: str, html: str) -> Homebrew:
    return Homebrew(one_line(name)[:MAX_NAME_LENGTH], paragraphs(without_html(html[:MAX_TEXT])))


def spell_text(
    name: str, level: int, time: str, lasts: str, concentration: bool, html: str
) -> Homebrew:
    """With the heading that a book would give it."""
    brew = feature_text(name, html)
    lasts = "Concentration, up to " * concentration + (lasts.strip() if lasts.strip("0 ") else "")
    heading = [
        f"{key}: {one_line(said)}"
        for key, said in (("Casting Time", time), ("Duration", lasts))
        if said
    ]
    text = "\n".join((*heading, brew.text)) if brew.text else ""
    return replace(brew, text=text, kind="spell", level=max(0, min(level, HIGHEST_LEVEL)))


def _trained(creature: Creature, bonuses: dict[str, int]) -> Iterator[str]:
    """Names the skills that proficiency explains, and leaves in `bonuses` only the others."""
    proficiency = proficiency_at(creature.level)
    for skill, bonus in list(bonuses.items()):
        above = bonus - ability_modifier(creature.scores.get(SKILLS[skill], 10))
        if above in (proficiency, 2 * proficiency):
            yield skill.title().replace(" Of ", " of ") + " Expertise" * (above > proficiency)
        if above in (0, proficiency, 2 * proficiency):
            del bonuses[skill]
