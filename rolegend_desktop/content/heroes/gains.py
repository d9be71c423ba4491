"""What a new level brings, so that the DM needn't open the class's table."""

from collections.abc import Iterator

from rolegend_desktop.content.heroes.entries import entries
from rolegend_desktop.content.heroes.features import held
from rolegend_desktop.content.heroes.sheet import hero_of
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.vocabulary import Edition

_IMPROVEMENTS = (4, 8, 12, 16, 19)
_MORE_IMPROVEMENTS = {"fighter": (6, 14), "rogue": (10,)}


def features_gained(old: Creature, new: Creature, edition: Edition) -> tuple[str, ...]:
    before, after = held(hero_of(old, edition)), held(hero_of(new, edition))
    names = (e.name for e in after if e not in before and "part_of" not in e.keys)
    risen = ((name.lower(), n) for name, n in new.classes.items() if n > old.classes.get(name, 0))
    choices = (choice for name, level in risen for choice in _choices(name, level, edition))
    return tuple(dict.fromkeys((*names, *choices)))


def _choices(class_name: str, level: int, edition: Edition) -> Iterator[str]:
    subclasses = (e for e in entries(class_name, edition) if e.keys.get("option") == "subclass")
    if any(entry.keys.get("level") == level for entry in subclasses):
        yield "a subclass"
    if (level, edition) == (19, "2024"):
        yield "an Epic Boon"
    elif level in (*_IMPROVEMENTS, *_MORE_IMPROVEMENTS.get(class_name, ())):
        yield "an Ability Score Improvement or a feat"
