"""A D&D Beyond character's attacks: weapons in hand, strikes of their own, and cantrips."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rolegend_desktop.content.terms import types_in
from rolegend_desktop.content.weapons import MASTERY_REMINDERS, Weapon, weapon_attack
from rolegend_desktop.importers.beyond_sheet import BeyondSheet, is_active, value_of
from rolegend_desktop.importers.characters import ClassLevels
from rolegend_desktop.importers.hero_attacks import (
    LARGER_DIE,
    SNEAK_ATTACK,
    damage_part,
    distinct,
    part_plus,
    sneak_attack_dice,
    with_choice_of_type,
    with_extras,
    with_sneak_attack,
)
from rolegend_desktop.importers.printed import short_name
from rolegend_desktop.importers.values import Node, one_line, slug
from rolegend_desktop.model.abilities import Attack, Extra, Part
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.vocabulary import DamageType, Mastery, Reach, Tag

# What the player set under Customize, by `typeId` in `characterValues`.
_DAMAGE_BONUS, _DAMAGE_OVERRIDE, _HIT_BONUS, _HIT_OVERRIDE, _OFF_HAND = 10, 11, 12, 13, 18
_METALS: dict[Tag, int] = {"silvered": 20, "adamantine": 21}
_PROFICIENT, _PACT_WEAPON, _HEX_WEAPON = 17, 28, 29
_NOT_FOLLOWED = {
    _DAMAGE_OVERRIDE: "damage", 30: "dice", 31: "dice", 33: "weapon proficiency",
    48: "Dedicated Weapon",
}  # fmt: skip
_TYPES: tuple[DamageType, ...] = (
    "bludgeoning", "piercing", "slashing", "necrotic", "acid", "cold", "fire", "lightning",
    "thunder", "poison", "psychic", "radiant", "force",
)  # fmt: skip
_CRITICALS = {"Improved Critical": 19, "Superior Critical": 18}
_RANGED, _UNARMED, _MARTIAL = 2, 3, 2
_DUELING = "one-handed-melee-attacks"
_DICE = re.compile(r"[1-9]\d?d[1-9]\d{0,2}(?:[-+]\d{1,3})?")


def attacks_of(sheet: BeyondSheet, classes: list[ClassLevels]) -> tuple[Attack, ...]:
    features = sheet.class_features
    sneak = ""
    if feature := features.get(SNEAK_ATTACK):
        sneak = _dice(feature["levelScale.dice"]) or sneak_attack_dice(classes)
    critical = min((n for name, n in _CRITICALS.items() if name in features), default=20)
    weapons = (_weapon(sheet, item, sneak) for item in sheet.worn if is_weapon(item))
    physical = (replace(each, critical_on=critical) for each in (*weapons, *_strikes(sheet)))
    for modifier in sheet.of_kind("damage"):
        if modifier["subType"].text != _DUELING and not sheet.comes_with_weapon(modifier):
            what = modifier["friendlySubtypeName"].text or modifier["subType"].text
            amount = _dice(modifier["dice"]) or f"{value_of(modifier):+}"
            sheet.flags.append(
                f"Extra damage is not added to attacks: {amount} ({one_line(what)})."
            )
    _flag_customised(sheet)
    return distinct([*physical, *_cantrips(sheet)])


def _flag_customised(sheet: BeyondSheet) -> None:
    items = {item["id"].text for item in sheet.character["inventory"]}
    for value in sheet.character["characterValues"]:
        kind, what = value["typeId"].count, _NOT_FOLLOWED.get(value["typeId"].count)
        if (
            kind in (_DAMAGE_BONUS, _HIT_BONUS, _HIT_OVERRIDE)
            and value["valueId"].text not in items
        ):
            what = "a spell or an action"
        if what and value["value"]:
            sheet.flags.append(f"What the player set under Customize for {what} is not used.")


def is_weapon(item: Node) -> bool:
    definition = item["definition"]
    return bool(
        definition["damage.diceString"]
        or definition["fixedDamage"]
        or definition["filterType"].text == "Weapon"
    )


def _dice(dice: Node) -> str:
    written = dice["diceString"].text.replace(" ", "")
    return written if _DICE.fullmatch(written) else ""


def _reach(kind: Node) -> Reach:
    return "ranged" if kind.count == _RANGED else "melee"


def _martial_die(sheet: BeyondSheet, dice: str) -> str:
    """The Martial Arts die, where it beats the weapon's."""
    sides = sheet.class_features.get("Martial Arts", Node())["levelScale.dice.diceValue"].count
    own = re.fullmatch(r"(?:1d(\d+)|\d*)", dice)
    return f"1d{sides}" if own and int(own[1] or 0) < sides <= 100 else dice


def _weapon(sheet: BeyondSheet, item: Node, sneak: str) -> Attack:
    definition = item["definition"]
    weapon = _as_wielded(sheet, definition)
    granted = list(definition["grantedModifiers"]) if is_active(item) else []
    magic = sum(each["value"].count for each in granted if each["subType"].text == "magic")
    scores = dict(sheet.scores)
    if sheet.custom(_HEX_WEAPON, item["id"].text):
        scores |= {a: max(scores.get(a, 10), scores.get("cha", 10)) for a in ("str", "dex")}
    kinds = f"{weapon.category}-weapons", slug(definition["type"].text)
    wielder = Creature("", 1, 1, scores=scores, level=sheet.level)
    ticked = any(sheet.custom(kind, item["id"].text) for kind in (_PROFICIENT, _PACT_WEAPON))
    trained = ticked or bool(sheet.modifiers("proficiency", *kinds))
    attack = weapon_attack(weapon, wielder, magic, trained)
    attack = _customised(sheet, item, weapon, attack)
    if not attack.parts and definition["damage.diceString"]:
        sheet.flags.append(f"{attack.name}: its damage could not be read.")
    for each in granted:
        if each["type"].text == "damage" and attack.parts:
            attack = _with_added_damage(attack, each)
    suits = weapon.reach == "ranged" or "Finesse" in map(_name, definition["properties"])
    return with_sneak_attack(attack, sneak * suits)


def _name(node: Node) -> str:
    return node["name"].text


def _as_wielded(sheet: BeyondSheet, definition: Node) -> Weapon:
    properties = {_name(each): each["notes"].text for each in definition["properties"]}
    dice = _dice(definition["damage"]) or str(max(definition["fixedDamage"].count, 0) or "")
    larger = f"1d{LARGER_DIE.get(definition['damage.diceValue'].count)}"
    versatile = properties.pop("Versatile") or larger if "Versatile" in properties else ""
    monks = "Martial Arts" in sheet.class_features and definition["isMonkWeapon"]
    if monks:
        properties["Finesse"], dice = "", _martial_die(sheet, dice)
    if _DICE.fullmatch(versatile):
        properties[f"Versatile ({_martial_die(sheet, versatile) if monks else versatile})"] = ""
    return Weapon(
        "",
        "martial" if definition["categoryId"].count == _MARTIAL else "simple",
        _reach(definition["attackType"]),
        dice,
        next(iter(types_in(definition["damageType"].text)), None),
        tuple(properties),
        _mastery(sheet, definition["type"].text or _name(definition), properties),
        cost="",
        weight="",
        edition="2024" if any(name.lower() in MASTERY_REMINDERS for name in properties) else "2014",
    )


def _customised(sheet: BeyondSheet, item: Node, weapon: Weapon, attack: Attack) -> Attack:
    """With fighting styles, and what the player set for this weapon."""

    def custom(kind: int) -> Node:
        return sheet.custom(kind, item["id"].text)

    def adjusted(parts: tuple[Part, ...], more: int) -> tuple[Part, ...]:
        return tuple(part_plus(part, more, tags) for part in parts)

    name, reach = short_name(sheet.name_of(item), []), weapon.reach
    tags: list[Tag] = ["magical"] if item["definition.magic"] else []
    tags += (metal for metal, kind in _METALS.items() if custom(kind))
    added, dueling = custom(_DAMAGE_BONUS).count, 0
    if custom(_OFF_HAND):
        added -= max(attack.ability_modifier, 0) * (not sheet.fights_with_two)
    elif reach == "melee" and not weapon.has("Two-Handed"):
        dueling = sum(map(value_of, sheet.modifiers("damage", _DUELING)))
    style = sheet.bonus("weapon-attacks", f"{reach}-weapon-attacks", f"{reach}-attacks")
    return replace(
        attack,
        name=name,
        bonus=custom(_HIT_OVERRIDE).count or attack.bonus + style + custom(_HIT_BONUS).count,
        parts=adjusted(attack.parts, added + dueling),
        extras=tuple(replace(each, parts=adjusted(each.parts, added)) for each in attack.extras),
    )


def _with_added_damage(attack: Attack, modifier: Node) -> Attack:
    """A flaming blade's fire: always, or under the condition that the item states."""
    first = attack.parts[0]
    kind = next(iter(types_in(modifier["subType"].text)), first.type)
    part = damage_part(_dice(modifier["dice"]) or str(value_of(modifier)), 0, kind, first.tags)
    if when := one_line(modifier["restriction"].text):
        return with_extras(attack, Extra(short_name(when, []), (part,)))
    return replace(attack, parts=(*attack.parts, part))


def _mastery(sheet: BeyondSheet, weapon: str, properties: dict[str, str]) -> Mastery | None:
    """A weapon lists its mastery among its properties. A modifier, "sap-longsword", grants it."""
    words = sorted(slug(weapon).split("-"))  # "Crossbow, Light" is "light-crossbow" too.
    for modifier in sheet.of_kind("weapon-mastery"):
        granted = slug(modifier["subType"].text or modifier["friendlySubtypeName"].text).split("-")
        if sorted(word for word in granted if word not in MASTERY_REMINDERS) == words:
            named = (*granted, *map(str.lower, properties))
            return next((mastery for mastery in MASTERY_REMINDERS if mastery in named), None)
    return None


def _strikes(sheet: BeyondSheet) -> Iterator[Attack]:
    """Unarmed Strike, claws, a psychic blade: actions with an attack roll."""
    for action in sheet.actions:
        if not action["attackTypeRange"] or action["displayAsAttack"].value is False:
            continue
        martial, unarmed = action["isMartialArts"], action["attackSubtype"].count == _UNARMED
        if not (action["dice"] or action["value"] or martial or unarmed):
            continue
        modifier = sheet.stat_modifier(action["abilityModifierStatId"].count or 1)
        dice = _dice(action["dice"]) or str(action["value"].count or 1)
        if unarmed:
            better = (_dice(m["dice"]) for m in sheet.modifiers("set", "unarmed-damage-die"))
            dice = next(filter(None, better), dice)
        if martial:
            modifier, dice = max(modifier, sheet.modifier("dex")), _martial_die(sheet, dice)
        kind = dict(enumerate(_TYPES, 1)).get(action["damageTypeId"].count)
        empowered = unarmed and "Ki-Empowered Strikes" in sheet.class_features
        bonus = modifier + sheet.proficiency * bool(action["isProficient"])
        yield Attack(
            short_name(action["name"].text, []),
            action["fixedToHit"].count or bonus + sheet.bonus("unarmed-attacks") * unarmed,
            (damage_part(dice, modifier, kind, ("magical",) if empowered else ()),),
            _reach(action["attackTypeRange"]),
            ability_modifier=modifier,
        )


def _cantrips(sheet: BeyondSheet) -> Iterator[Attack]:
    for spell, owner in sheet.spells:
        definition = spell["definition"]
        damages = [each for each in definition["modifiers"] if each["type"].text == "damage"]
        rolled = definition["requiresAttackRoll"] and not definition["asPartOfWeaponAttack"]
        stat = spell["spellCastingAbilityId"].count or sheet.casting_stat(owner)
        dice = _cantrip_dice(damages[0], sheet.level) if damages else ""
        if definition["level"].count or not (rolled and stat and dice):
            continue
        name, modifier = short_name(definition["name"].text, []), sheet.stat_modifier(stat)
        added = modifier * bool(damages[0]["usePrimaryStat"])
        for invocation in sheet.modifiers(slug(name), "bonus-damage"):  # Agonizing Blast.
            added += sheet.amount(invocation)
        kinds = types_in(" ".join(each["subType"].text for each in damages))
        reach = _reach(definition["attackType"])
        of_class = f"{slug(owner['definition.name'].text)}-spell-attacks"
        bonus = sheet.bonus("spell-attacks", f"{reach}-spell-attacks", of_class)
        part = damage_part(dice, added, next(iter(kinds), None), ("magical",))
        attack = Attack(name, modifier + sheet.proficiency + bonus, (part,), reach)
        yield with_choice_of_type(attack, kinds, sheet.flags)


def _cantrip_dice(damage: Node, level: int) -> str:
    steps = damage["atHigherLevels.higherLevelDefinitions"]
    reached = (step for step in steps if step["level"].count <= level and _dice(step["dice"]))
    highest = max(reached, key=lambda step: step["level"].count, default=Node())
    return _dice(highest["dice"]) or _dice(damage["die"] or damage["dice"])
