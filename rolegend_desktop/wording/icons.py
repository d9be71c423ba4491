"""Material Design Icons, by their own names, and the one that stands for each thing in the game."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

import msgspec

from rolegend_desktop.assets import ICON_NAMES, data_path

EFFECTS = {
    "blinded": "eye-off", "charmed": "heart-multiple", "deafened": "ear-hearing-off",
    "frightened": "emoticon-frown", "grappled": "hand-back-right", "incapacitated": "cancel",
    "invisible": "ghost-outline", "paralyzed": "flash-off", "petrified": "diamond-stone",
    "poisoned": "bottle-tonic-skull", "prone": "arrow-collapse-down", "restrained": "link-variant",
    "stunned": "creation", "unconscious": "sleep", "exhaustion": "battery-low",
    "concentrating": "meditation", "hidden": "incognito", "burning": "fire", "dead": "skull",
    "rage": "emoticon-angry", "dodge": "run-fast", "shield": "shield",
}  # fmt: skip
DAMAGE = {
    "acid": "flask", "bludgeoning": "hammer", "cold": "snowflake", "fire": "fire",
    "force": "orbit", "lightning": "lightning-bolt", "necrotic": "skull",
    "piercing": "arrow-projectile", "poison": "bottle-tonic-skull", "psychic": "brain",
    "radiant": "white-balance-sunny", "slashing": "sword", "thunder": "waveform",
}  # fmt: skip
CREATURE_TYPES = {
    "aberration": "jellyfish", "beast": "paw", "celestial": "star-shooting", "construct": "robot",
    "dragon": "snake", "elemental": "fire-circle", "fey": "butterfly", "fiend": "emoticon-devil",
    "giant": "weight-lifter", "humanoid": "knife-military", "monstrosity": "spider",
    "ooze": "liquid-spot", "plant": "sprout", "undead": "skull", "swarm": "bee",
}  # fmt: skip
CLASSES = {
    "barbarian": "axe-battle", "bard": "guitar-acoustic", "cleric": "cross-celtic",
    "druid": "leaf", "fighter": "axe", "monk": "karate", "paladin": "shield-sun",
    "ranger": "bow-arrow", "rogue": "knife", "sorcerer": "fire", "warlock": "crystal-ball",
    "wizard": "wizard-hat", "artificer": "cog",
}  # fmt: skip
CARDS = {
    "routine": "sword-cross", "melee": "sword", "ranged": "bow-arrow", "heal": "hand-heart",
    "spell": "auto-fix", "other": "star-four-points", "save": "target",
}  # fmt: skip


def _first_named(icons: Mapping[str, str], text: str, otherwise: str) -> str:
    words = re.findall(r"[a-z]+", text.lower())
    return next((icons[word] for word in words if word in icons), otherwise)


def effect_icon(name: str) -> str:
    return _first_named(EFFECTS, name, "star-four-points")


def damage_icon(damage_type: str | None) -> str:
    return DAMAGE.get(damage_type or "", "sword")


@lru_cache(maxsize=256)
def creature_icon(creature_type: str, character_class: str = "", character: bool = False) -> str:
    """Both texts are as people write them: "fiend (demon)", "Dwarf fighter"."""
    kind = "humanoid" if "goblinoid" in creature_type.lower() else creature_type  # No butterfly.
    plain = "account" if character else _first_named(CREATURE_TYPES, kind, "sword-cross")
    return _first_named(CLASSES, character_class, plain)


@cache
def _code_points() -> dict[str, str]:
    return msgspec.json.decode(data_path(*ICON_NAMES).read_bytes(), type=dict[str, str])


def glyph(name: str) -> str:
    return chr(int(_code_points()[name], 16))
