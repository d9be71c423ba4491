"""The attacks of a Fight Club 5 character, from the weapons that they carry."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rolegend_desktop.content.terms import notation
from rolegend_desktop.content.weapons import Weapon, weapon_attack, weapons
from rolegend_desktop.importers.fightclub_sheet import (
    FightClubSheet,
    class_level,
    dice_of,
    is_equipped,
    item_type,
)
from rolegend_desktop.importers.hero_attacks import (
    damage_part,
    part_plus,
    with_sneak_attack,
)
from rolegend_desktop.importers.printed import short_name
from rolegend_desktop.importers.values import Node, quoted
from rolegend_desktop.model.abilities import Attack, Part
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.vocabulary import DamageType, Reach

_DAMAGE: dict[str, DamageType] = {
    "1": "bludgeoning", "2": "piercing", "3": "slashing",
    "B": "bludgeoning", "P": "piercing", "S": "slashing",
}  # fmt: skip
# Ammunition, Finesse, Heavy, Light, Loading, Reach, Special, Thrown, Two-Handed, Versatile, Martial
_PROPERTY_BITS = ("A", "F", "H", "L", "LD", "R", "S", "T", "2H", "V", "M")
_DICE = re.compile(r"[1-9]\d?(?:d[1-9]\d?)?")
_NAMES_WEAPONS = re.compile(r"simple|martial|dagger|quarterstaff|sword|crossbow|none")
_ARCHERY = 2


def damage_type(holder: Node) -> DamageType | None:
    return _DAMAGE.get((holder["damagetype"].text or holder["dmgtype"].text).upper())


def weapon_attacks(sheet: FightClubSheet, sneak_attack: str) -> Iterator[Attack]:
    """Those in hand come first."""
    martial_arts, trained = _martial_arts(sheet), _training(sheet)
    for item in sorted(sheet.items, key=lambda item: not is_equipped(item)):
        if _DICE.fullmatch(dice := dice_of(item)):
            attack = _attack(sheet, item, martial_arts, trained)
            sneaks = attack.reach == "ranged" or "F" in _properties(item)
            yield with_sneak_attack(attack, sneak_attack * sneaks)
        elif dice:
            name = item["name"].text
            sheet.flags.append(f"{name} is left out: its damage is given as {quoted(dice)}.")
    if martial_arts or sheet.character["unarmed"].count:
        modifier = sheet.modifier("str")
        if martial_arts:
            modifier = max(modifier, sheet.modifier("dex"))
        fist = damage_part(
            f"1d{martial_arts}" if martial_arts else "1", modifier, "bludgeoning", ()
        )
        bonus = modifier + sheet.proficiency
        yield Attack("Unarmed Strike", bonus, (fist,), ability_modifier=modifier)


def _attack(sheet: FightClubSheet, item: Node, martial_arts: int, trained: str) -> Attack:
    weapon = _as_wielded(item, martial_arts)
    name, reach = weapon.name, weapon.reach
    usual = _in_the_rules(name)
    proficient = (
        not trained or weapon.category in trained or _names(trained, (usual or weapon).name)
    )
    if not trained:
        sheet.flags.append("Their weapon proficiencies can’t be read, so all are taken as held.")
    if not proficient:
        sheet.flags.append(f"{name}: no proficiency with it is listed, so none is added.")
    if weapon.type is None:
        sheet.flags.append(f"{name}: its damage type could not be read.")
    wielder = Creature("", 1, 1, scores=sheet.scores, level=sheet.level)
    attack = weapon_attack(weapon, wielder, proficient=proficient)
    to_hit, added = (
        sheet.bonus(what, item) + sheet.bonus(f"{reach} {what}", item)
        for what in ("attack", "damage")
    )
    to_hit += _ARCHERY * (reach == "ranged" and "archery" in sheet.styles)
    magic = item["magic"].text.lower() in ("1", "yes") or any(m["value"].count for m in item["mod"])

    def adjusted(parts: tuple[Part, ...]) -> tuple[Part, ...]:
        return tuple(part_plus(part, added, ["magical"] if magic else []) for part in parts)

    return replace(
        attack,
        name=short_name(name, sheet.flags),
        bonus=attack.bonus + to_hit,
        parts=adjusted(attack.parts),
        extras=tuple(replace(extra, parts=adjusted(extra.parts)) for extra in attack.extras),
    )


def _as_wielded(item: Node, martial_arts: int) -> Weapon:
    name, dice, letters = item["name"].text, dice_of(item), _properties(item)
    reach: Reach = "ranged" if item_type(item) == "R" else "melee"
    usual = _in_the_rules(name)
    said = f"{item['detail'].text} {usual.category if usual else ''}".lower()
    category = "martial" if "M" in letters or "martial" in said else "simple"
    properties = [word for letter, word in (("F", "Finesse"), ("T", "Thrown")) if letter in letters]
    both_hands = notation(item["damage2h"].text or item["dmg2"].text)
    if both_hands != dice and _DICE.fullmatch(both_hands):
        properties.append(f"Versatile ({both_hands})")
    handy = category == "simple" and not letters & {"H", "2H"}
    if martial_arts and reach == "melee" and (handy or "shortsword" in name.lower()):
        properties.append("Finesse")
        dice = f"1d{max(martial_arts, int(dice[2:]))}" if dice.startswith("1d") else dice
    kind = damage_type(item)
    return Weapon(
        name, category, reach, dice, kind, tuple(properties), None, "", "", edition="2014"
    )


def _in_the_rules(name: str) -> Weapon | None:
    named = (weapon for weapon in weapons("2014") if _names(name.lower(), weapon.name))
    return max(named, key=lambda weapon: len(weapon.name), default=None)


def _names(text: str, weapon: str) -> bool:
    """ "light crossbows" names the "Crossbow, light"."""
    return all(word in text for word in re.findall(r"\w+", weapon.lower()))


def _training(sheet: FightClubSheet) -> str:
    """Weapon proficiencies are only prose. Empty if it is not in English."""
    lists = " ".join(each["weapons"].text for each in sheet.classes).lower()
    features = " ".join(each["text"].text for each in sheet.features).lower()
    granted = re.findall(r"proficiency with [^.]{0,200}", features)
    return " ".join([lists, *granted]) if _NAMES_WEAPONS.search(lists) else ""


def _martial_arts(sheet: FightClubSheet) -> int:
    """The sides of its die, or 0. The 2024 feature starts at a d6."""
    for each in sheet.classes:
        for feature in each["feat"]:
            if feature["name"].text.lower().startswith("martial arts"):
                first = re.search(r"d([46])\b", feature["text"].text)
                return (int(first[1]) if first else 4) + 2 * ((class_level(each) + 1) // 6)
    return 0


def _properties(item: Node) -> set[str]:
    bits = item["weaponproperty"].count
    letters = {letter for place, letter in enumerate(_PROPERTY_BITS) if bits >> place & 1}
    return letters | set(re.findall(r"\w+", item["property"].text.upper()))
