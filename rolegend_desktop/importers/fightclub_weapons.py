"""The attacks of a Fight Club 5 character, from the weapons that they carry."""

import re
from collections.abc import Iterator

from rolegend_desktop.content.phrases import notation
from rolegend_desktop.content.weapons import Weapon, weapons
from rolegend_desktop.importers.fightclub_sheet import (
    FightClubSheet,
    class_level,
    dice_of,
    is_equipped,
    item_type,
)
from rolegend_desktop.importers.hero_attacks import (
    TWO_HANDS,
    damage_part,
    with_extras,
    with_sneak_attack,
)
from rolegend_desktop.importers.printed import short_name
from rolegend_desktop.importers.values import Node, quoted
from rolegend_desktop.model.abilities import Attack, Extra
from rolegend_desktop.model.vocabulary import DamageType, Reach, Tag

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
    name, dice, letters = item["name"].text, dice_of(item), _properties(item)
    reach: Reach = "ranged" if item_type(item) == "R" else "melee"
    usual = _in_the_rules(name)
    category = f"{item['detail'].text} {usual.category if usual else ''}".lower()
    martial = "M" in letters or "martial" in category
    modifier = sheet.modifier("dex" if reach == "ranged" else "str")
    simple = not martial and not letters & {"H", "2H"}
    monkish = martial_arts and reach == "melee" and (simple or "shortsword" in name.lower())
    if monkish or "F" in letters:
        modifier = max(sheet.modifier("str"), sheet.modifier("dex"))
    if monkish and dice.startswith("1d"):
        dice = f"1d{max(martial_arts, int(dice[2:]))}"
    to_hit, added = (
        modifier + sheet.bonus(what, item) + sheet.bonus(f"{reach} {what}", item)
        for what in ("attack", "damage")
    )
    to_hit += _ARCHERY * (reach == "ranged" and "archery" in sheet.styles)
    if not trained:
        sheet.flags.append("Their weapon proficiencies can’t be read, so all are taken as held.")
    listed_as = "martial" if martial else "simple"
    if not trained or listed_as in trained or _names(trained, usual.name if usual else name):
        to_hit += sheet.proficiency
    else:
        sheet.flags.append(f"{name}: no proficiency with it is listed, so none is added.")
    if (kind := damage_type(item)) is None:
        sheet.flags.append(f"{name}: its damage type could not be read.")
    magic = item["magic"].text.lower() in ("1", "yes") or any(m["value"].count for m in item["mod"])
    tags: tuple[Tag, ...] = ("magical",) if magic else ()
    attack = Attack(
        short_name(name, sheet.flags),
        to_hit,
        (damage_part(dice, added, kind, tags),),
        reach,
        either_reach=reach == "melee" and "T" in letters,
        ability_modifier=modifier,
    )
    both_hands = notation(item["damage2h"].text or item["dmg2"].text)
    if both_hands == dice_of(item) or not _DICE.fullmatch(both_hands):
        return attack
    return with_extras(
        attack, Extra(TWO_HANDS, (damage_part(both_hands, added, kind, tags),), True)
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
