"""What to call the thing that did the damage, and the manner in which it strikes."""

import re
from collections.abc import Collection
from typing import NamedTuple

from rolegend_desktop.model.vocabulary import DamageType, Reach


class Weapon(NamedTuple):
    noun: str  # Always singular, so that a verb can follow it.
    tags: frozenset[str]


_ARMS = {
    "cut": "greatsword longsword broadsword sword scimitar sabre saber cutlass katana greataxe "
    "battleaxe handaxe axe glaive halberd sickle scythe cleaver blade",
    "stab": "shortsword dagger knife rapier spear javelin pike lance trident pick harpoon fork "
    "horn tusk beak sting stinger dart spike",
    "crush": "greatclub club warhammer hammer maul mace morningstar flail quarterstaff staff "
    "fist tail tentacle pseudopod hoof rock boulder",
    "bite": "bite",
    "claw": "claw talon",
}
_MANNERS = {noun: manner for manner, nouns in _ARMS.items() for noun in nouns.split()}
_MISSILES = {
    "longbow": "arrow", "shortbow": "arrow", "bow": "arrow", "crossbow": "bolt",
    "sling": "stone", "blowgun": "needle", "musket": "shot", "pistol": "shot",
}  # fmt: skip
_SYNONYMS = {"hooves": "hoof", "fang": "bite", "jaw": "bite", "punch": "fist"}
_BY_TYPE: dict[DamageType | None, tuple[str, str]] = {
    "slashing": ("slash", "cut"),
    "piercing": ("strike", "stab"),
    "bludgeoning": ("blow", "crush"),
    None: ("blow", "plain-blow"),
}
_ENERGIES = {"necrotic": "withering", "radiant": "radiance", "psychic": "psychic assault"}


def _physical(noun: str, manner: str, reach: Reach | None) -> Weapon:
    if reach == "ranged":
        return Weapon(noun, frozenset({"physical", "shot"}))
    return Weapon(noun, frozenset({"physical", "close", manner}))


def weapon_of(name: str, types: Collection[DamageType | None], reach: Reach | None) -> Weapon:
    """`types` has the main type first. An Ice Knife is no knife unless it also pierces."""
    main = next(iter(types), None)
    if not types or not _BY_TYPE.keys().isdisjoint(types):
        for word in reversed(re.findall(r"[a-z]+", name.casefold())):
            singular = word if word in _MANNERS else word.removesuffix("s")
            noun = _SYNONYMS.get(word) or _SYNONYMS.get(singular, singular)
            if noun in _MISSILES:
                return _physical(_MISSILES[noun], "", "ranged")
            if noun in _MANNERS:
                return _physical(noun, _MANNERS[noun], reach)
    if main is None or main in _BY_TYPE:
        noun, manner = _BY_TYPE[main]
        return _physical("shot" if reach == "ranged" else noun, manner, reach)
    # "Burning Hands" can't take a singular verb.
    noun = name if name and not name.endswith("s") else _ENERGIES.get(main, main)
    return Weapon(noun, frozenset({"energy", main}))
