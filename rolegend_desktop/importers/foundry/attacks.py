"""A Foundry character's attacks: weapons, features with an attack roll, and cantrips."""

from collections.abc import Iterator

from rolegend_desktop.content.terms import types_in
from rolegend_desktop.content.weapons import MASTERY_REMINDERS
from rolegend_desktop.importers.characters import ClassLevels
from rolegend_desktop.importers.foundry.actor import TAG_KEYS, Actor, has_property, system_of
from rolegend_desktop.importers.foundry.features import Damage, Feature
from rolegend_desktop.importers.hero_attacks import (
    SNEAK_ATTACK,
    TWO_HANDS,
    damage_part,
    distinct,
    sneak_attack_dice,
    with_choice_of_type,
    with_extras,
    with_sneak_attack,
)
from rolegend_desktop.importers.printed import short_name, with_remark
from rolegend_desktop.importers.values import Node, slug
from rolegend_desktop.model.abilities import Attack, Extra, Part


def attacks_of(actor: Actor, classes: list[ClassLevels]) -> tuple[Attack, ...]:
    sneak = _sneak_attack(actor, classes)
    cantrips = [item for item in actor.of_type("spell") if not system_of(item)["level"].count]
    items = [*actor.of_type("weapon", "feat"), *cantrips]
    if dice := actor.feat("meleeCriticalDamageDice").count:
        actor.flags.append(f"Their melee critical hits’ extra dice ({dice}) are not added.")
    return distinct(attack for item in items for attack in _attacks(Feature(actor, item), sneak))


def _sneak_attack(actor: Actor, classes: list[ClassLevels]) -> str:
    for item in actor.of_type("feat"):
        feat = Feature(actor, item)
        if slug(SNEAK_ATTACK) in (feat.system["identifier"].text, slug(feat.name)):
            own = (each.dice for activity in feat.activities for each in feat.damage(activity))
            return next(own, "") or sneak_attack_dice(classes)
    return ""


def _attacks(feature: Feature, sneak: str) -> Iterator[Attack]:
    is_weapon = feature.item["type"].text == "weapon"
    activities = [each for each in feature.activities if each["type"].text == "attack"]
    if is_weapon and not activities:
        feature.actor.flags.append(f"{feature.name} has no attack in the file, so it is left out.")
    for activity in activities:
        if is_weapon or activity["damage.parts"]:
            remark = activity["name"].text * (activity is not activities[0])
            attack = _attack(feature, activity, with_remark(feature.name, remark))
            suits = has_property(feature.item, "fin") or feature.is_ranged_weapon(activity)
            yield with_sneak_attack(attack, sneak * (is_weapon and suits))


def _attack(feature: Feature, activity: Node, name: str) -> Attack:
    actor, item = feature.actor, feature.item
    magical = feature.magic_bonus or feature.is_spell(activity)
    tags = tuple(
        tag
        for key, tag in TAG_KEYS.items()
        if has_property(item, key) or (tag == "magical" and magical)
    )

    def parts(damage: list[Damage]) -> tuple[Part, ...]:
        return tuple(
            damage_part(each.dice, 0, next(iter(types_in(" ".join(each.types))), None), tags)
            for each in damage
        )

    damage = feature.damage(activity)
    mastered = actor.system["traits.weaponProf.mastery.value"].texts
    mastery = feature.system["mastery"].text * (feature.system["type.baseItem"].text in mastered)
    ranged = feature.is_ranged(activity)
    attack = Attack(
        short_name(name, []),
        feature.to_hit(activity),
        parts(damage),
        "ranged" if ranged else "melee",
        either_reach=has_property(item, "thr") and not ranged,
        critical_on=feature.critical_on(activity),
        mastery=next((each for each in MASTERY_REMINDERS if each == mastery), None),
        ability_modifier=feature.modifier(activity),
    )
    if (both := feature.damage(activity, two_handed=True)[:1]) != damage[:1]:
        attack = with_extras(attack, Extra(TWO_HANDS, parts(both), True))
    for other in feature.activities if item["type"].text == "weapon" else ():
        if other["type"].text == "damage" and (more := parts(feature.damage(other))):
            when = short_name(other["name"].text or "extra damage", [])
            attack = with_extras(attack, Extra(when, more))
    if activity["damage.critical.bonus"] or feature.system["critical.damage"]:
        actor.flags.append(f"{name}: its extra damage on a critical hit is not added.")
    for later in damage[1:]:
        if len(later.types) > 1:
            actor.flags.append(f"{name}: of the types for {later.dice}, {later.types[0]} is used.")
    kinds = types_in(" ".join(damage[0].types)) if damage else ()
    return with_choice_of_type(attack, kinds, actor.flags)
