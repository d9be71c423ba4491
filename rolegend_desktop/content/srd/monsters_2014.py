"""SRD 5.1 monsters."""

from collections.abc import Iterator

from rolegend_desktop.content.challenge import rating_of
from rolegend_desktop.content.creatures import full_saves
from rolegend_desktop.content.defences import with_defences
from rolegend_desktop.content.srd.corrections import (
    FIELDS_2014,
    IMMUNITIES_2014,
    REMARKS_2014,
    SKILLS_2014,
)
from rolegend_desktop.content.srd.files import SOURCES, Raw
from rolegend_desktop.content.srd.text_2014 import tidied
from rolegend_desktop.content.terms import ability_named
from rolegend_desktop.model.statblock import Entry, Section, StatBlock
from rolegend_desktop.model.vocabulary import ABILITY_NAMES, ability_modifier

_SECTIONS: dict[str, Section] = {
    "special_abilities": "trait",
    "actions": "action",
    "reactions": "reaction",
    "legendary_actions": "legendary",
}


def type_of(kind: str, subtype: str = "") -> str:
    return kind[0].upper() + kind[1:] + (f" ({subtype})" if subtype else "")


def read_block(raw: Raw) -> StatBlock:
    raw = raw | FIELDS_2014.get(raw["name"], {})
    scores = {ability: raw[name.lower()] for ability, name in ABILITY_NAMES.items()}
    bonuses = [(*p["proficiency"]["name"].split(": "), p["value"]) for p in raw["proficiencies"]]
    senses = dict(raw["senses"])
    ac, ac_note = _armour(raw["armor_class"])
    block = StatBlock(
        raw["name"],
        ac,
        raw["hit_points"],
        edition="2014",
        source=SOURCES["2014"],
        size=raw["size"],
        type=type_of(raw["type"], raw.get("subtype", "")),
        alignment=raw["alignment"],
        ac_note=ac_note,
        hit_dice=raw["hit_points_roll"],
        speed=", ".join(
            f"{mode} {feet}".removeprefix("walk ") for mode, feet in raw["speed"].items()
        ).replace(", hover True", " (hover)"),
        scores=scores,
        saves=full_saves(
            scores, {ability_named(name): bonus for kind, name, bonus in bonuses if kind != "Skill"}
        ),
        initiative_bonus=ability_modifier(scores["dex"]),
        skills={name: bonus for kind, name, bonus in bonuses if kind == "Skill"}
        | SKILLS_2014.get(raw["name"], {}),
        passive_perception=senses.pop("passive_perception"),
        senses=", ".join(f"{sense} {feet}" for sense, feet in senses.items()),
        languages=raw["languages"],
        cr=rating_of(raw["challenge_rating"]),
        entries=tuple(_entries(raw)),
    )
    conditions = [condition["index"] for condition in raw["condition_immunities"]]
    if lost := [name for name, monsters in IMMUNITIES_2014.items() if raw["name"] in monsters]:
        conditions = sorted({*conditions, *lost})
    return with_defences(
        block,
        {
            "resistances": "; ".join(raw["damage_resistances"]),
            "vulnerabilities": "; ".join(raw["damage_vulnerabilities"]),
            "immunities": "; ".join(raw["damage_immunities"] + conditions),
        },
    )


def _armour(options: list[Raw]) -> tuple[int, str]:
    ac, notes = 0, []
    for option in options:
        if ac and "spell" in option:
            notes.append(f"{option['value']} with {option['spell']['name'].lower()}")
        elif "condition" in option:
            notes.append(f"{option['value']} while {option['condition']['index']}")
        else:
            ac = option["value"]
            notes += ["natural armor"] if option["type"] == "natural" else []
            notes += [piece["name"].lower() for piece in option.get("armor", ())]
            notes += [option["desc"]] if "desc" in option else []
    return ac, ", ".join(notes)


def _entries(raw: Raw) -> Iterator[Entry]:
    for key, section in _SECTIONS.items():
        for action in raw.get(key, ()):
            name = action["name"]
            remark = REMARKS_2014.get((raw["name"], name)) or _remark(action.get("usage"))
            text = tidied(raw["name"], action["desc"])
            yield Entry(section, f"{name} ({remark})" if remark else name, text)


def _remark(usage: Raw | None) -> str:
    if not usage:
        return ""
    if "times" in usage:
        return f"{usage['times']}/Day"
    if "min_value" in usage:
        return f"Recharge {usage['min_value']}–6".replace("6–6", "6")
    return "Recharges after a Short or Long Rest"
