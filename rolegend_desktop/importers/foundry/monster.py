"""A Foundry NPC as a stat block."""

import re

from rolegend_desktop.content.slots import slots_at
from rolegend_desktop.content.spell_lists import HEADING
from rolegend_desktop.content.terms import ABILITY, DICE
from rolegend_desktop.importers.attack_flags import attack_in
from rolegend_desktop.importers.findings import Found
from rolegend_desktop.importers.foundry.actor import SKILL_KEYS, Actor, system_of
from rolegend_desktop.importers.foundry.enrichers import description
from rolegend_desktop.importers.foundry.features import Feature
from rolegend_desktop.importers.printed import (
    SIZES,
    Printed,
    monster_from,
    speed_text,
    spell_line,
    with_remark,
)
from rolegend_desktop.importers.values import Node, listed
from rolegend_desktop.model.statblock import Section
from rolegend_desktop.model.vocabulary import ABILITIES

_SIZES = dict(zip(("tiny", "sm", "med", "lg", "huge", "grg"), SIZES, strict=True))
_SECTIONS: dict[str, Section] = {
    "action": "action",
    "bonus": "bonus_action",
    "reaction": "reaction",
    "legendary": "legendary",
    "mythic": "legendary",
    "lair": "lair",
}
_DAMAGE = re.compile(rf"(?:{DICE}\)?|\d) (?:\w+ ){{0,3}}damage", re.IGNORECASE)
_NAMES_SPELLS = re.compile(rf"(?i:{HEADING.pattern})\w|\bcasts? (?:the )?[A-Z]")
_PREAMBLES: dict[str, Section] = {"Legendary Actions": "legendary", "Lair Actions": "lair"}
_SAVE_CALL = re.compile(rf"Saving Throw: DC ?\d|\bDC ?\d+ {ABILITY}(?: or \w+)? sav", re.IGNORECASE)
_ATTACK_OPENING = re.compile(r"(?:Melee|Ranged)[\w ]{0,30}Attack[^\n]{0,200}?Hit:", re.IGNORECASE)


def read_monster(actor: Actor) -> Found:
    system = actor.system
    kind, hp = system["details.type"], system["attributes.hp"]
    source = system["source"] or system["details.source"]
    modern = source["rules"].text == "2024"
    defences = actor.defences
    trained = {key: name for key, name in SKILL_KEYS.items() if system[f"skills.{key}.value"]}
    natural = ["natural armor"] if system["attributes.ac.calc"].text == "natural" else []
    printed = Printed(
        actor.name,
        edition="2024" if modern else "2014",
        source=source.text or source["custom"].text or source["book"].text,
        size=_SIZES.get(system["traits.size"].text, ""),
        type=with_remark(
            kind.text or kind["custom"].text or kind["value"].text, kind["subtype"].text
        ),
        alignment=system["details.alignment"].text,
        ac=with_remark(
            str(actor.ac or ""), listed([*natural, *(a["name"].text.lower() for a in actor.armour)])
        ),
        hp=with_remark(str(actor.total("attributes.hp.max") or ""), hp["formula"].text),
        initiative=str(actor.initiative),
        speed=_speed(system["attributes"]),
        scores=actor.scores,
        saves=listed(f"{ability} {actor.save(ability):+}" for ability in ABILITIES),
        skills=listed(f"{name} {actor.skill(key):+}" for key, name in trained.items()),
        vulnerabilities=defences["vulnerabilities"],
        resistances=defences["resistances"],
        immunities=defences["immunities"],
        senses=_senses(system),
        passive=actor.passive_perception,
        languages=_languages(system["traits.languages"]),
        cr=system["details.cr"].text,
        flags=actor.flags,
    )
    explained = any(item["name"].text == "Legendary Actions" for item in actor.items)
    if (uses := system["resources.legact.max"].count) and not explained:
        printed.add("legendary", "", f"Legendary Action Uses: {uses}.")
    gear = []
    for item in sorted(actor.items, key=lambda item: item["sort"].count):
        feature, kind_of_item = Feature(actor, item), item["type"].text
        if kind_of_item in ("spell", "class", "subclass") or item in actor.armour:
            continue
        if kind_of_item in ("weapon", "feat") or feature.activity("attack", "save"):
            _add_entry(printed, feature, modern)
        else:
            gear.append(feature.name)
    printed.gear = listed(gear)
    printed.passed_over = ["descriptions"] * bool(system["details.biography.value"])
    actor.damage_reduction()
    _add_spells(printed, actor)
    return monster_from(printed)


def _speed(attributes: Node) -> str:
    movement = attributes["movement"]
    modes = ("walk", "burrow", "climb", "fly", "swim")
    feet = {mode: movement[mode].count for mode in modes if movement[mode].count}
    return speed_text(feet, bool(movement["hover"])) or attributes["speed.value"].text


def _senses(system: Node) -> str:
    senses = system["attributes.senses"]
    ranges = [
        f"{name} {feet.count} ft."
        for name, feet in (senses["ranges"] or senses).pairs
        if feet.count
    ]
    return listed([*ranges, senses["special"].text]) or system["traits.senses"].text


def _languages(languages: Node) -> str:
    telepathy = languages["communication.telepathy.value"].count
    known = (name.title() for name in languages["value"].texts)
    return listed(
        [*known, languages["custom"].text, f"telepathy {telepathy} ft." * bool(telepathy)]
    )


def _add_entry(printed: Printed, feature: Feature, modern: bool) -> None:
    name, text = feature.name, description(feature, modern)
    if name in _PREAMBLES:
        printed.add(_PREAMBLES[name], "", text)
        return
    activation = next((each["activation"] for each in feature.activities), Node())
    section = _SECTIONS.get(activation["type"].text, "trait")
    if "trait" in feature.system["properties"].texts:
        section = "trait"
    remark = feature.uses.remark
    if name == "Legendary Resistance" and (
        uses := feature.actor.system["resources.legres.max"].count
    ):
        remark = f"{uses}/Day"
    elif section == "legendary" and activation["value"].count > 1:
        remark = f"Costs {activation['value'].count} Actions"
    if section != "trait":
        text = _rollable_text(feature, text, modern)
    if (attack := feature.activity("attack")) and (lowest := feature.critical_on(attack)) < 20:
        printed.flags.append(f"{name}: its critical hit on a {lowest} is not brought in.")
    printed.add(section, name if "(" in name else with_remark(name, remark), text)


def _rollable_text(feature: Feature, text: str, modern: bool) -> str:
    """The description, led by the item's attack or save where it doesn't spell that out."""
    if not feature.activity("attack", "save"):
        return text
    spelled_out = attack_in(text)
    if (attack := feature.activity("attack")) and not spelled_out:
        opening = feature.attack_text(attack, modern).rstrip(".")
        if garbled := _ATTACK_OPENING.search(text):
            return f"{text[: garbled.start()]}{opening}. Hit:{text[garbled.end() :]}"
        damage = feature.damage_text(attack)
        return f"{opening}.{f' Hit: {damage}.' * bool(damage)}\n{text}"
    if (save := feature.activity("save")) and not spelled_out and not _SAVE_CALL.search(text):
        call, damage = feature.save_text(save), feature.damage_text(save)
        if call.startswith("DC") and damage and not _DAMAGE.search(text):
            half = ", or half as much on a successful one" * (save["damage.onSave"].text == "half")
            return f"{text}\n{call} saving throw, taking {damage} on a failed save{half}."
    return text


def _add_spells(printed: Printed, actor: Actor) -> None:
    """Spells are items of their own, which the Spellcasting text may not list."""
    spells = actor.of_type("spell")
    if not spells or any(_NAMES_SPELLS.search(entry.text) for entry in printed.entries):
        if others := listed(printed.unmentioned(spell["name"].text for spell in spells)):
            printed.add("trait", "Other Spells", others)
        return
    system = actor.system
    slots = slots_at(system["attributes.spell.level"].count or system["details.spellLevel"].count)
    lines = []
    for level in range(10):
        count = system[f"spells.spell{level}.override"].count or slots.get(level, 0)
        if names := listed(s["name"].text for s in spells if system_of(s)["level"].count == level):
            lines.append(spell_line(level, count, names))
    printed.add("trait", "Spells", "\n".join(lines))
