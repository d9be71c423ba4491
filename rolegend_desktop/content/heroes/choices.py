"""The names that a sheet's `classes`, `has` and `masteries` can hold, as lists to choose from."""

from collections.abc import Iterable
from functools import cache

from rolegend_desktop.content import spellbook
from rolegend_desktop.content.heroes.entries import CLASSES, FOR_ANY_CLASS, entries, key_of
from rolegend_desktop.content.heroes.lines import weapon_named
from rolegend_desktop.content.heroes.magic import class_spells
from rolegend_desktop.content.weapons import weapons
from rolegend_desktop.model.vocabulary import SKILLS, Edition


def classes() -> list[str]:
    """In lower case, as `Creature.classes` has them."""
    return list(CLASSES)


def options(owner: str, edition: Edition, level: int = 20) -> dict[str, list[str]]:
    """What a class lets a hero of that level choose, by kind: "subclass", "Metamagic"..."""
    found: dict[str, list[str]] = {}
    for entry in entries(owner.lower(), edition):
        if "option" in entry.keys and entry.keys.get("level", 1) <= level:
            found.setdefault(entry.keys["option"], []).append(entry.name)
    return found


def subclasses(name: str, edition: Edition) -> list[str]:
    return options(name, edition).get("subclass", [])


def species(edition: Edition) -> list[str]:
    return sorted(options("species", edition).get("species", []))


def feats(edition: Edition) -> list[str]:
    return options("feats", edition).get("feat", [])


def fighting_styles(edition: Edition) -> list[str]:
    return options("feats", edition).get("Fighting Style", [])


def potions(edition: Edition) -> list[str]:
    """Each time that one stands in `has` is a dose."""
    return options("potions", edition).get("potion", [])


def weapon_names(edition: Edition) -> list[str]:
    """Any of them may be followed by +1, +2 or +3."""
    return sorted(weapon.name for weapon in weapons(edition))


def skills() -> list[str]:
    """ "Stealth" is proficiency, and "Stealth Expertise" doubles it."""
    return [
        skill.title().replace(" Of ", " of ") + end
        for skill in SKILLS
        for end in ("", " Expertise")
    ]


def spells(name: str, edition: Edition) -> dict[str, int]:
    """A class's list, with the level of each."""
    return dict(sorted(class_spells(name, edition).items(), key=lambda each: each[::-1]))


@cache
def _names(owner: str, edition: Edition) -> dict[str, str]:
    found = (entry for entry in entries(owner, edition) if "option" in entry.keys)
    return {key_of(name): entry.name for entry in found for name in entry.names}


def placed(name: str, edition: Edition, own_classes: Iterable[str] = CLASSES) -> str | None:
    """The name as `has` keeps it, or None if the SRD has no such thing for those classes."""
    key = key_of(name)
    for owner in (*FOR_ANY_CLASS, *own_classes):
        if found := _names(owner.lower(), edition).get(key):
            return found
    if weapon := weapon_named(name, edition):
        return weapon[0].name + (f" +{weapon[1]}" if weapon[1] else "")
    if spellbook.spell_level(name, edition) is not None:
        return next((each for each in spellbook.spell_names(edition) if key_of(each) == key), name)
    return next((skill for skill in skills() if key_of(skill) == key), None)


def everything(edition: Edition) -> list[str]:
    named = (
        name for owner in (*FOR_ANY_CLASS, *CLASSES) for name in _names(owner, edition).values()
    )
    return [*named, *weapon_names(edition), *spellbook.spell_names(edition), *skills()]
