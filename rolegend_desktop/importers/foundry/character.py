"""A Foundry player character."""

from collections.abc import Iterator

from rolegend_desktop.importers.characters import (
    CONDITIONS_LEFT_OUT,
    NOT_FOR_A_FIGHT,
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
    with_the_rest,
)
from rolegend_desktop.importers.findings import Found
from rolegend_desktop.importers.foundry.actor import SKILL_KEYS, Actor, has_property, system_of
from rolegend_desktop.importers.foundry.attacks import attacks_of
from rolegend_desktop.importers.foundry.enrichers import description
from rolegend_desktop.importers.foundry.features import Feature
from rolegend_desktop.importers.hero_choices import (
    feature_text,
    is_srd_spell,
    spell_text,
    with_choices,
)
from rolegend_desktop.importers.printed import known_scores
from rolegend_desktop.importers.values import Node
from rolegend_desktop.model.abilities import Counter
from rolegend_desktop.model.hero import Homebrew
from rolegend_desktop.model.vocabulary import ABILITIES

_CASTER_SHARES = {"full": 1, "half": 2, "artificer": 2, "third": 3}


def read_character(actor: Actor) -> Found:
    system = actor.system
    classes = [_class_levels(actor, item) for item in actor.classes]
    species = next((item["name"] for item in actor.of_type("race")), system["details.race"])
    feats = [Feature(actor, item) for item in actor.of_type("feat")]
    if system["attributes.exhaustion"].count:
        actor.flags.append(CONDITIONS_LEFT_OUT)
    found = character_from(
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
        damage_reduction=actor.damage_reduction() or None,
        attacks=attacks_of(actor, classes),
        counters=counters_of(
            *hit_dice(classes),
            *_slots(system["spells"], classes),
            *_uses(feats),
            *_resources(actor),
        ),
        **defence_fields(actor.defences, actor.flags),
    )
    spells = [item["name"].text for item in actor.of_type("spell")]
    items = (item["name"].text for item in actor.items if _has_more_to_it(Feature(actor, item)))
    names = [feat.name for feat in feats]
    potions = [
        f"{item['name'].text} ×{system_of(item)['quantity'].count}"
        for item in actor.of_type("consumable")
    ]
    found, chosen = with_choices(
        found,
        ((each.name, each.levels) for each in classes),
        species.text,
        [*(item["name"].text for item in actor.of_type("subclass")), *names],
        spells,
        potions,
        {skill: actor.skill(key) for key, skill in SKILL_KEYS.items()},
        _texts(actor),
    )
    chosen |= {name.rpartition(" ×")[0] for name in chosen.intersection(potions)}
    found = with_the_rest(found, names, spells, items, chosen)
    return found._replace(passed_over=NOT_FOR_A_FIGHT)


def _texts(actor: Actor) -> Iterator[Homebrew]:
    for item in actor.of_type("spell", "feat"):
        name, system = item["name"].text, system_of(item)
        if item["type"].text == "feat":
            yield feature_text(name, description(Feature(actor, item), True))
        elif not is_srd_spell(name):
            lasts = f"{system['duration.value'].text} {system['duration.units'].text}"
            held = has_property(item, "concentration") or bool(system["components.concentration"])
            text = description(Feature(actor, item), True)
            yield spell_text(
                name, system["level"].count, system["activation.type"].text, lasts, held, text
            )


def _has_more_to_it(gear: Feature) -> bool:
    """Magic, or a weapon's power other than its damage."""
    kind = gear.item["type"].text
    if kind == "weapon":
        return any(each["type"].text not in ("attack", "damage") for each in gear.activities)
    if gear.item in gear.actor.armour and not gear.system["activities"]:
        return False  # It is all in their AC.
    rare = gear.system["rarity"].text.lower() not in ("", "common")
    return kind not in ("feat", "spell") and (rare or has_property(gear.item, "mgc"))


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


def _resources(actor: Actor) -> Iterator[Counter]:
    """The three that a player can label at the top of the sheet."""
    for key, resource in actor.system["resources"].pairs:
        maximum = resource["max"].count
        name = resource["label"].text or f"{key.title()} resource"
        yield counter(name, maximum, maximum - resource["value"].count, bool(resource["sr"]))
