"""What a hero has, sorted by kind, and what more of each kind it may choose."""

from collections.abc import Iterator
from typing import NamedTuple

from rolegend_desktop.content import spellbook
from rolegend_desktop.content.heroes import choices
from rolegend_desktop.content.heroes.lines import weapon_named
from rolegend_desktop.content.heroes.magic import main_casting
from rolegend_desktop.content.heroes.sheet import hero_of
from rolegend_desktop.content.spells import level_name
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.vocabulary import Edition

WEAPONS, SKILLS, SPELLS, POTIONS, OTHER = "Weapons", "Skills", "Spells", "Potions", "Not in use"
_EXPERTISE = " Expertise"


class Shelf(NamedTuple):
    title: str
    names: tuple[str, ...] = ()
    single: bool = False


def _shelves(creature: Creature, edition: Edition) -> Iterator[Shelf]:
    yield Shelf("Species", tuple(choices.species(edition)), single=True)
    for owner, level in creature.classes.items():
        for kind, names in choices.options(owner, edition, level).items():
            if kind != "subclass":
                yield Shelf(kind, tuple(names))
            else:
                title = (
                    f"{owner.capitalize()} subclass" if len(creature.classes) > 1 else "Subclass"
                )
                yield Shelf(title, tuple(names), single=True)
    yield Shelf("Feats", (*choices.feats(edition), *choices.fighting_styles(edition)))
    yield Shelf(SKILLS, tuple(choices.skills()))
    yield Shelf(WEAPONS, tuple(choices.weapon_names(edition)))
    yield Shelf(POTIONS, tuple(choices.potions(edition)))


def shelved(creature: Creature, edition: Edition) -> dict[Shelf, list[str]]:
    shelves: dict[Shelf, list[str]] = {shelf: [] for shelf in _shelves(creature, edition)}
    if main_casting(hero_of(creature, edition)):
        shelves[Shelf(SPELLS)] = []
    for name in creature.has:
        usual = choices.placed(name, edition, creature.classes) or name
        usual = weapon[0].name if (weapon := weapon_named(name, edition)) else usual
        shelf = next((shelf for shelf in shelves if usual in shelf.names), None)
        spell = spellbook.spell_level(name, edition) is not None
        shelves.setdefault(shelf or Shelf(SPELLS if spell else OTHER), []).append(name)
    return shelves


def on_offer(shelf: Shelf, creature: Creature, edition: Edition) -> dict[str, list[str]]:
    """Under headings, the first of which may be empty."""
    if shelf.title == SPELLS:
        lists = (choices.spells(owner, edition).items() for owner in creature.classes)
        found: dict[str, list[str]] = {}
        for level, name in sorted({(level, name) for each in lists for name, level in each}):
            found.setdefault(level_name(level), []).append(name)
        return found
    if shelf.title == SKILLS:
        plain = [name for name in shelf.names if not name.endswith(_EXPERTISE)]
        return {"": plain, "Expertise": [name + _EXPERTISE for name in plain]}
    if shelf.title == WEAPONS:
        magic = {f"+{n}": [f"{name} +{n}" for name in shelf.names] for n in (1, 2, 3)}
        return {"": list(shelf.names)} | magic
    return {"": list(shelf.names)}


def with_one_more(creature: Creature, name: str, edition: Edition) -> tuple[str, ...]:
    """A species or a subclass takes the place of another. Only a potion can be had twice."""
    for shelf, held in shelved(creature, edition).items():
        if name in shelf.names and shelf.single:
            return (*(other for other in creature.has if other not in held), name)
        if name in held and shelf.title != POTIONS:
            return creature.has
    return (*creature.has, name)


def masterable(creature: Creature, edition: Edition) -> dict[str, str]:
    """Its weapons that have a mastery, each with that mastery."""
    found = filter(None, (weapon_named(name, edition) for name in creature.has))
    return {weapon.name: weapon.mastery for weapon, _ in found if weapon.mastery}
