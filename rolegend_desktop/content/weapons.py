"""The weapon tables, and the attack that a weapon gives its wielder."""

import re
from collections.abc import Iterable
from functools import cache

from rolegend_desktop.content.challenge import proficiency_of
from rolegend_desktop.content.srd.corrections import WEAPON_TYPES_2014
from rolegend_desktop.content.srd.files import Raw, records_2014, records_2024
from rolegend_desktop.model.abilities import Attack, Extra, Part
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.vocabulary import (
    Ability,
    DamageType,
    Edition,
    Mastery,
    Reach,
    ability_modifier,
)

MASTERY_REMINDERS: dict[Mastery, str] = {
    "cleave": "After a melee hit, once a turn: attack a second creature within 5 ft. of the first "
    "and within reach. Its damage has no ability modifier, unless that is negative.",
    "graze": "A miss still deals damage equal to the ability modifier.",
    "nick": "Once a turn, the Light weapon’s extra attack is part of the Attack action, "
    "and leaves the Bonus Action free.",
    "push": "A hit can push a Large or smaller creature up to 10 ft. straight away.",
    "sap": "After a hit, the target has Disadvantage on its next attack roll before the start of "
    "the attacker’s next turn.",
    "slow": "Damage can take 10 ft. off the target’s Speed until the start of the attacker’s next "
    "turn. It doesn’t add up.",
    "topple": "A hit can force a Constitution save (DC 8 + ability modifier + Proficiency Bonus). "
    "On a failure the target is Prone.",
    "vex": "After damage, the attacker has Advantage on its next attack roll against that target "
    "before the end of its next turn.",
}


class Weapon(Record, frozen=True):
    name: str
    category: str  # "Simple" or "Martial"
    reach: Reach
    dice: str  # "1d8"; "1" for a blowgun; empty for a net.
    type: DamageType | None
    properties: tuple[str, ...]  # "Finesse", "Versatile (1d10)"
    mastery: Mastery | None
    cost: str
    weight: str
    special: str = ""
    edition: Edition = "2024"

    def has(self, name: str) -> bool:
        return any(held.startswith(name) for held in self.properties)


@cache
def weapons(edition: Edition) -> tuple[Weapon, ...]:
    if edition == "2024":
        return tuple(map(_weapon_2024, records_2024("weapons")))
    return tuple(_weapon_2014(raw) for raw in records_2014("Equipment") if "weapon_category" in raw)


def weapon_attack(
    weapon: Weapon,
    creature: Creature,
    magic_bonus: int = 0,
    proficient: bool = True,
    mastered: bool = True,
    or_scores: Iterable[Ability] = (),
) -> Attack:
    """`or_scores` are those that a feature lets it use instead. It takes its best."""
    usual: tuple[Ability, ...] = ("str",) if weapon.reach == "melee" else ("dex",)
    usual = ("str", "dex") if weapon.has("Finesse") else usual
    score = max((*usual, *or_scores), key=lambda each: creature.scores.get(each, 10))
    modifier = ability_modifier(creature.scores.get(score, 10))

    def damage(dice: str) -> tuple[Part, ...]:
        added = modifier + magic_bonus
        amount, roll = None, None
        if dice.isdigit():
            # SRD 5.2.1, Damage Rolls: a fixed amount takes no ability modifier. 5.1 adds it.
            amount = max(int(dice) + (added if weapon.edition == "2014" else magic_bonus), 0)
        else:
            roll = f"{dice}{added:+}" if added else dice
        return (Part(amount, roll, weapon.type, ("magical",) if magic_bonus else ()),)

    versatile = re.search(r"Versatile \((\w+)\)", " ".join(weapon.properties))
    return Attack(
        f"{weapon.name} {magic_bonus:+}" if magic_bonus else weapon.name,
        modifier + magic_bonus + (proficiency_of(creature) if proficient else 0),
        damage(weapon.dice) if weapon.dice else (),
        weapon.reach,
        either_reach=weapon.reach == "melee" and weapon.has("Thrown"),
        extras=(Extra("in two hands", damage(versatile[1]), True),) if versatile else (),
        mastery=weapon.mastery if mastered else None,
        ability_modifier=modifier,
        tags=(score, *weapon_tags(weapon)),
    )


def weapon_tags(weapon: Weapon) -> tuple[str, ...]:
    properties = [held.partition(" (")[0].lower() for held in weapon.properties]
    simple = weapon.category == "Simple"
    if weapon.edition == "2024":
        monk = simple or weapon.has("Light")
    else:
        monk = weapon.name == "Shortsword" or (simple and not weapon.has("Two-Handed"))
    return (f"{weapon.reach} weapon", *properties, *["monk"] * (monk and weapon.reach == "melee"))


def _weapon_2024(raw: Raw) -> Weapon:
    return Weapon(
        raw["name"],
        raw["category"],
        raw["kind"].lower(),
        raw["damage_dice"],
        raw["damage_type"].lower(),
        tuple(raw["properties"]),
        raw["mastery"].lower(),
        raw["cost"],
        raw["weight"],
    )


def _weapon_2014(raw: Raw) -> Weapon:
    def distance(key: str) -> str:
        return f" (Range {raw[key]['normal']}/{raw[key]['long']})"

    def printed(name: str) -> str:
        if name == "Versatile":
            return f"{name} ({raw['two_handed_damage']['damage_dice']})"
        key = {"Thrown": "throw_range", "Ammunition": "range"}.get(name)
        return name + distance(key) if key else name

    damage = raw.get("damage")
    kind, _, adjective = raw["name"].partition(", ")  # "Crossbow, light"
    return Weapon(
        f"{adjective} {kind}".strip().title(),
        raw["weapon_category"],
        raw["weapon_range"].lower(),
        damage["damage_dice"] if damage else "",
        WEAPON_TYPES_2014.get(kind, damage["damage_type"]["index"]) if damage else None,
        # "Monk" is the package's own label, not a property in the SRD.
        tuple(printed(held["name"]) for held in raw["properties"] if held["name"] != "Monk"),
        None,
        f"{raw['cost']['quantity']} {raw['cost']['unit'].upper()}",
        f"{raw['weight']:g} lb." if raw["weight"] else "—",
        " ".join(raw.get("special", ())),
        "2014",
    )
