"""Reads resources/heroes/: classes, and the features, species, feats and potions by name."""

from functools import cache
from typing import Any, NamedTuple

from rolegend_desktop.assets import resource
from rolegend_desktop.content import templates
from rolegend_desktop.content.names import words_of
from rolegend_desktop.content.spells import Spell, spell_listings
from rolegend_desktop.model.vocabulary import Edition

CLASSES = (
    "barbarian", "bard", "cleric", "druid", "fighter", "monk", "paladin", "ranger", "rogue",
    "sorcerer", "warlock", "wizard",
)  # fmt: skip
FOR_ANY_CLASS = ("species", "feats", "potions")


class Entry(NamedTuple):
    owner: str  # Its file: a class, or one of FOR_ANY_CLASS.
    name: str
    edition: Edition

    @property
    def keys(self) -> templates.Template:
        return _file(self.owner, self.edition)[self.name]

    @property
    def names(self) -> list[str]:
        return [self.name, *self.listed("aliases")]

    def listed(self, key: str) -> list[Any]:
        value = self.keys.get(key) or []
        return value if isinstance(value, list) else [value]


def key_of(name: str) -> str:
    return "".join(words_of(name))


@cache
def _file(owner: str, edition: Edition) -> dict[str, templates.Template]:
    sections = templates.sections(resource("heroes", f"{owner}.toml"))
    found = {name: templates.for_edition(text, edition) for name, text in sections.items()}
    return {
        name: {key: value for key, value in keys.items() if value is not False}
        for name, keys in found.items()
        if keys.get("only", edition) == edition
    }


@cache
def entries(owner: str, edition: Edition) -> tuple[Entry, ...]:
    """In the file's order. A class that the SRD lacks has none."""
    if owner not in (*CLASSES, *FOR_ANY_CLASS, "common"):
        return ()
    return tuple(Entry(owner, name, edition) for name in _file(owner, edition))


def class_table(name: str, edition: Edition) -> templates.Template:
    return _file("classes", edition).get(name, {"figures": {}})


@cache
def class_list(name: str, edition: Edition) -> list[Spell]:
    spells = (listing.read() for listing in spell_listings(edition).values())
    return [spell for spell in spells if name.lower() in map(str.lower, spell.classes)]


def shared_figures(edition: Edition) -> templates.Template:
    return dict(_file("shared", edition)["shared"]["figures"])
