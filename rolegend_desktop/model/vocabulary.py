"""The rulebook's closed lists of words, and the app's limits on numbers."""

from enum import StrEnum
from typing import Literal, get_args

CreatureId = str

Edition = Literal["2024", "2014"]
Kind = Literal["character", "monster"]
Reach = Literal["melee", "ranged"]
Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Tag = Literal["magical", "silvered", "adamantine"]
Feature = Literal[
    "evasion", "undead_fortitude", "relentless_endurance", "death_ward", "magic_resistance"
]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
D20Kind = Literal["attack", "save", "check"]
Mastery = Literal["cleave", "graze", "nick", "push", "sap", "slow", "topple", "vex"]
DamageType = Literal[
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic",
    "piercing", "poison", "psychic", "radiant", "slashing", "thunder",
]  # fmt: skip
Condition = Literal[
    "blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible",
    "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious",
]  # fmt: skip

ABILITIES: tuple[Ability, ...] = get_args(Ability)
SIZES: tuple[Size, ...] = get_args(Size)
TAGS: tuple[Tag, ...] = get_args(Tag)
FEATURES: tuple[Feature, ...] = get_args(Feature)
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
CONDITIONS: tuple[Condition, ...] = get_args(Condition)

ABILITY_NAMES: dict[Ability, str] = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
SKILLS: dict[str, Ability] = {
    "acrobatics": "dex", "animal handling": "wis", "arcana": "int", "athletics": "str",
    "deception": "cha", "history": "int", "insight": "wis", "intimidation": "cha",
    "investigation": "int", "medicine": "wis", "nature": "int", "perception": "wis",
    "performance": "cha", "persuasion": "cha", "religion": "int", "sleight of hand": "dex",
    "stealth": "dex", "survival": "wis",
}  # fmt: skip
ROUND_SECONDS = 6
COVER = {"half": 2, "three-quarters": 5}  # What each degree adds to AC and Dexterity saves.
COVER_EFFECTS = {f"{degree.title()} Cover": bonus for degree, bonus in COVER.items()}

MAX_NUMBER = 1_000_000  # Hit points, amounts, bonuses, rounds and minutes.
MAX_CREATURES = 2_000
MAX_NAME_LENGTH = 200


class Status(StrEnum):
    UP = "up"
    DYING = "dying"
    STABLE = "stable"
    DEAD = "dead"


def ability_modifier(score: int) -> int:
    return (score - 10) // 2


def feature_id(name: str) -> str:
    return name.lower().replace(" ", "_")


def feature_name(feature: Feature) -> str:
    return feature.replace("_", " ").title()
