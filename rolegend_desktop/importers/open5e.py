"""Open5e's monsters: the flat version 1 and the nested version 2."""

import re

from rolegend_desktop.importers.findings import Found
from rolegend_desktop.importers.printed import (
    SKILLS,
    Printed,
    monster_from,
    recharge_text,
    speed_text,
    with_remark,
)
from rolegend_desktop.importers.values import Node, listed, without_emphasis
from rolegend_desktop.model.statblock import Section
from rolegend_desktop.model.vocabulary import ABILITY_NAMES

_LISTS: dict[str, Section] = {
    "special_abilities": "trait",
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus_action",
    "reactions": "reaction",
    "legendary_actions": "legendary",
    "mythic_actions": "legendary",
    "lair_actions": "lair",
}
_ACTION_TYPES: dict[str, Section] = {
    "BONUS_ACTION": "bonus_action",
    "REACTION": "reaction",
    "LEGENDARY_ACTION": "legendary",
    "LAIR_ACTION": "lair",
}
_SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")
# What is read, what follows from that, and the site's own bookkeeping.
_KNOWN = re.compile(
    "|".join(
        [
            *_LISTS,
            *(f"{name.lower()}(?:_save)?" for name in ABILITY_NAMES.values()),
            *(name.lower().replace(" ", "_") for name in SKILLS),
            r"name|size|(?:sub)?type|alignment|armor_\w+|hit_points|hit_dice|speed\w*|senses",
            r"ability_scores|saving_throws\w*|skill\w+|\w+_range|languages|challenge_rating\w*|cr",
            r"(?:damage|condition|resistances_and)_\w+|initiative_bonus|passive_perception",
            r"legendary_desc|modifiers|experience_points|proficiency_bonus|spell_list",
            r"document\w*|slug|key|url|page_no|group|\w*category|creaturesets|crossreferences",
        ]
    )
)
_PLAINLY = {"desc": "descriptions", "img_main": "pictures", "illustration": "pictures"}


def recognises(record: Node) -> bool:
    return "name" in record and ("hit_points" in record or "armor_class" in record)


def read(record: Node) -> Found:
    def defences(key: str) -> str:
        nested = record["resistances_and_immunities"]
        items = nested[key] or record[key]
        return nested[f"{key}_display"].text or listed(map(_name, items))

    abilities = {ability: name.lower() for ability, name in ABILITY_NAMES.items()}
    scores = record["ability_scores"] or record
    saves = record["saving_throws"].pairs + [(n, record[f"{n}_save"]) for n in abilities.values()]
    skills = [(key, record[key]) for key in (name.lower().replace(" ", "_") for name in SKILLS)]
    skills += record["skills"].pairs + record["skill_bonuses"].pairs
    ranges = ((sense, record[f"{sense}_range"].count) for sense in _SENSES)
    armour = record["armor_desc"].text or record["armor_detail"].text
    rating = (record[key].text for key in ("challenge_rating", "challenge_rating_text", "cr"))
    printed = Printed(
        record["name"].text,
        source=record["document.name"].text or record["document__title"].text,
        size=_name(record["size"]),
        type=with_remark(_name(record["type"]), record["subtype"].text),
        alignment=record["alignment"].text,
        ac=with_remark(record["armor_class"].text, without_emphasis(armour).strip("()")),
        hp=with_remark(record["hit_points"].text, record["hit_dice"].text),
        initiative=record["initiative_bonus"].text,
        speed=record["speed"].text or _speed(record["speed"]),
        scores={ability: scores[name].number for ability, name in abilities.items()},
        saves=_bonuses(saves),
        skills=_bonuses(skills),
        vulnerabilities=defences("damage_vulnerabilities"),
        resistances=defences("damage_resistances"),
        immunities=defences("damage_immunities"),
        conditions=defences("condition_immunities"),
        senses=record["senses"].text or listed(f"{s} {feet} ft." for s, feet in ranges if feet),
        passive=record["passive_perception"].number,
        languages=record["languages"].text or record["languages.as_string"].text,
        cr=next(filter(None, rating), ""),
    )
    _add_entries(printed, record)
    printed.passed_over = [_PLAINLY.get(key, key) for key in record.other_keys(_KNOWN)]
    return monster_from(printed)


def _name(node: Node) -> str:
    return node["name"].text or node.text


def _bonuses(pairs: list[tuple[str, Node]]) -> str:
    return listed(f"{name} {bonus.text}" for name, bonus in pairs if bonus.value is not None)


def _speed(speed: Node) -> str:
    feet = {mode: distance.count for mode, distance in speed.pairs if distance.count}
    return speed_text(feet, bool(speed["hover"]))


def _add_entries(printed: Printed, record: Node) -> None:
    """The structured damage of both versions is unreliable, so only the text is read."""
    for key, usual in _LISTS.items():
        if key == "legendary_actions":
            printed.add(usual, "", record["legendary_desc"].text)
        for entry in sorted(record[key], key=lambda entry: entry["order_in_statblock"].count):
            name = entry["name"].text
            section = _ACTION_TYPES.get(entry["action_type"].text, usual)
            remark = "" if "(" in name else _remark(entry, section)
            printed.add(section, with_remark(name, remark), without_emphasis(entry["desc"].text))


def _remark(entry: Node, section: Section) -> str:
    number, cost = entry["usage_limits.param"].count, entry["legendary_action_cost"].count
    match entry["usage_limits.type"].text:
        case "RECHARGE_ON_ROLL" | "RECHARGE":
            return recharge_text(number)
        case "PER_DAY":
            return f"{number}/Day"
        case "RECHARGE_AFTER_REST":
            return "Recharges after a Short or Long Rest"
    if section == "legendary" and cost > 1:
        return f"Costs {cost} Actions"
    return entry["limited_to_form"].text
