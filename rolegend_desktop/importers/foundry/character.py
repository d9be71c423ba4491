"""A Foundry player character."""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from rolegend_desktop.content.prose import read_entry
from rolegend_desktop.importers.characters import (
    CONDITIONS_LEFT_OUT,
    ClassLevels,
    character_from,
    class_text,
    counter,
    counters_of,
    defence_fields,
    features_named,
    hit_dice,
    pact_slots,
    pronouns_of,
    slot_counters,
    spell_slots,
)
from rolegend_desktop.importers.findings import Found
from rolegend_desktop.importers.foundry.actor import Actor, has_property, system_of
from rolegend_desktop.importers.foundry.features import Feature
from rolegend_desktop.importers.foundry.monster import rollable_text
from rolegend_desktop.importers.printed import known_scores, short_name
from rolegend_desktop.importers.values import Node
from rolegend_desktop.model.abilities import Attack, Counter
from rolegend_desktop.model.statblock import Entry
from rolegend_desktop.model.vocabulary import ABILITIES, Mastery

_CASTER_SHARES = {"full": 1, "half": 2, "artificer": 2, "third": 3}


def read_character(actor: Actor) -> Found:
    system = actor.system
    classes = [_class_levels(actor, item) for item in actor.classes]
    species = next((item["name"] for item in actor.of_type("race")), system["details.race"])
    feats = [Feature(actor, item) for item in actor.of_type("feat")]
    if system["attributes.exhaustion"].count:
        actor.flags.append(CONDITIONS_LEFT_OUT)
    return character_from(
        actor.name,
        actor.flags,
        max_hp=_max_hp(actor, classes),
        hp=system["attributes.hp.value"].number,
        temp_hp=system["attributes.hp.temp"].count,
        ac=actor.ac,
        level=actor.level or None,
        character_class=class_text(species.text, classes),
        pronouns=pronouns_of(system["details.gender"].text),
        scores=known_scores(actor.scores, actor.flags),
        saves={ability: actor.save(ability) for ability in ABILITIES},
        initiative_bonus=actor.initiative,
        medicine_bonus=actor.skill("med"),
        passive_perception=actor.passive_perception,
        features=features_named(feat.name for feat in feats),
        attacks=tuple({attack.name: attack for attack in _attacks(actor)}.values()),
        counters=counters_of(*hit_dice(classes), *_slots(system["spells"], classes), *_uses(feats)),
        **defence_fields(actor.defences, actor.flags),
    )


def _class_levels(actor: Actor, item: Node) -> ClassLevels:
    system = system_of(item)
    subclasses = [
        system_of(subclass)
        for subclass in actor.of_type("subclass")
        if system_of(subclass)["classIdentifier"].text == system["identifier"].text
    ]
    stated = (
        s["spellcasting.progression"].text or s["spellcasting"].text for s in (*subclasses, system)
    )
    casting = next((kind for kind in stated if kind not in ("", "none")), "")
    return ClassLevels(
        item["name"].text,
        system["levels"].count,
        Node((system["hd.denomination"].text or system["hitDice"].text).lstrip("d")).count,
        system["hd.spent"].count or system["hitDiceUsed"].count,
        caster_share=_CASTER_SHARES.get(casting, 0),
        rounds_up=casting == "artificer"
        or (casting == "half" and system["source.rules"].text == "2024"),
        pact_magic=casting == "pact",
    )


def _max_hp(actor: Actor, classes: list[ClassLevels]) -> int | None:
    # Where none is stored, an effect that adds to the maximum leaves "0 + 5" there.
    if actor.system["attributes.hp.max"].text.partition(" + ")[0] not in ("", "0"):
        return actor.total("attributes.hp.max")
    total = 0
    for item, taken in zip(actor.classes, classes, strict=True):
        steps = system_of(item)["advancement"].members
        rolls = next((step["value"] for step in steps if step["type"].text == "HitPoints"), Node())
        for level in range(1, min(taken.levels, 30) + 1):
            roll = rolls[str(level)]
            gained = {"max": taken.hit_die, "avg": taken.hit_die // 2 + 1}.get(
                roll.text, roll.count
            )
            if not gained or not taken.hit_die:
                actor.flags.append(f"The file has no hit points for {taken.name} level {level}.")
                return None
            total += max(1, gained + actor.modifier("con"))
    per_level = actor.total("attributes.hp.bonuses.level") * actor.level
    return total + per_level + actor.total("attributes.hp.bonuses.overall", "attributes.hp.max")


def _slots(spells: Node, classes: list[ClassLevels]) -> list[Counter]:
    derived = spell_slots(classes)
    slots = {n: spells[f"spell{n}.override"].count or derived.get(n, 0) for n in range(1, 10)}
    used = {n: count - spells[f"spell{n}.value"].count for n, count in slots.items()}
    pact = spells["pact.override"].count or pact_slots(classes)
    pact_used = pact - spells["pact.value"].count
    return slot_counters(slots, used, pact, pact_used)


def _uses(feats: list[Feature]) -> Iterator[Counter]:
    for feat in feats:
        uses = feat.uses
        yield counter(feat.name, uses.maximum, uses.spent, uses.short_rest)


def _attacks(actor: Actor) -> Iterator[Attack]:
    mastered = actor.system["traits.weaponProf.mastery.value"].texts
    for item in actor.of_type("weapon"):
        weapon = Feature(actor, item)
        text = rollable_text(weapon, "", modern=True)
        attack = read_entry(Entry("action", "", text)).attack
        if not attack or not attack.parts:
            continue
        masteries = (m for m in get_args(Mastery) if m == weapon.system["mastery"].text)
        magical = weapon.magic_bonus or has_property(item, "mgc")
        yield replace(
            attack,
            name=short_name(weapon.name, []),
            parts=tuple(replace(p, tags=("magical",)) if magical else p for p in attack.parts),
            mastery=next(masteries, None)
            if weapon.system["type.baseItem"].text in mastered
            else None,
            ability_modifier=weapon.modifier(weapon.activity("attack")),
        )
