"""SRD 5.2.1 monsters. The package was cut from the PDF, and keeps some of the page with it."""

import re
from collections.abc import Iterator

from rolegend_desktop.content.creatures import full_saves
from rolegend_desktop.content.defences import with_defences
from rolegend_desktop.content.manuscript import skill_name
from rolegend_desktop.content.spell_lists import on_their_own_lines
from rolegend_desktop.content.srd.corrections import (
    FOUR_RESISTANCES_2024,
    REMARKS_2024,
    SEE_IN_MAGICAL_DARKNESS_2024,
    SPEEDS_2024,
)
from rolegend_desktop.content.srd.files import SOURCES, Raw
from rolegend_desktop.model.abilities import LEGENDARY_RESISTANCE
from rolegend_desktop.model.statblock import Entry, Section, StatBlock

_SECTIONS: dict[str, Section] = {
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus_action",
    "reactions": "reaction",
    "legendary_actions": "legendary",
}
_SIZE_BY_HIT_DIE = {"4": "Tiny", "6": "Small", "8": "Medium", "10": "Large"}
# The heading of the next group of monsters, after a full stop or at the end of a list of spells.
_NEXT_HEADING = re.compile(r"(?<=\.)(?: [A-Z][a-z]+){1,2}$| (?:\w+ Dragons|Guards)$")
_EARLY_HIT = re.compile(r"Roll: Hit: (.*? ft\.) ")
_RUN_ON_ACTION = re.compile(r"(?<=\.) ((?:[A-Z]\w+ ){1,3}\([^()]+\))\. (?=[A-Z])")


def name_of(raw: Raw) -> str:
    """As a keyboard types it."""
    return str(raw["name"]).replace("’", "'")


def size_of(raw: Raw) -> str:
    """The package keeps only the last size of "Medium or Small" and "Large Swarm of Tiny …"."""
    by_hit_die = _SIZE_BY_HIT_DIE.get(re.split(r"\D+", raw["hp_formula"])[1], "")
    if raw.get("swarm"):
        return by_hit_die
    return "Medium or Small" if (by_hit_die, raw["size"]) == ("Medium", "Small") else raw["size"]


def type_of(raw: Raw) -> str:
    kind = str(raw["creature_type"]).title()
    if raw.get("swarm"):
        return f"Swarm of {raw['size']} {kind}{'' if kind == 'Undead' else 's'}"
    return f"{kind} ({raw['creature_subtype']})" if "creature_subtype" in raw else kind


def read_block(raw: Raw) -> StatBlock:
    block = StatBlock(
        name_of(raw),
        raw["ac"],
        raw["hp"],
        source=SOURCES["2024"],
        size=size_of(raw),
        type=type_of(raw),
        alignment=raw["alignment"],
        hit_dice=raw["hp_formula"].replace(" ", "").replace("−", "-"),
        speed=SPEEDS_2024.get(raw["name"]) or _speed(raw["speed"]),
        scores=dict(raw["abilities"]),
        saves=full_saves(raw["abilities"], raw.get("saving_throws", {})),
        initiative_bonus=raw["initiative"],
        skills={skill_name(skill): bonus for skill, bonus in raw.get("skills", {}).items()},
        gear=", ".join(raw.get("gear", ())),
        passive_perception=raw["senses"]["passive_perception"],
        senses=_senses(raw),
        languages=", ".join(raw["languages"]).replace(", telepathy", "; telepathy"),
        cr=raw["cr"],
        entries=tuple(_entries(raw)),
    )
    immunities = (*raw.get("damage_immunities", ()), *raw.get("condition_immunities", ()))
    return with_defences(
        block,
        {
            "resistances": "; ".join(raw.get("damage_resistances", ())),
            "vulnerabilities": "; ".join(raw.get("damage_vulnerabilities", ())),
            "immunities": "; ".join(immunities),
        },
    )


def _senses(raw: Raw) -> str:
    senses = sorted(raw["senses"].items())
    text = ", ".join(f"{name.title()} {feet} ft." for name, feet in senses if "_" not in name)
    devilish = raw["name"] in SEE_IN_MAGICAL_DARKNESS_2024
    return f"{text} (unimpeded by magical Darkness)" if devilish else text


def _speed(speeds: Raw) -> str:
    def one(mode: str) -> str:
        hover = " (hover)" if mode == "fly" and speeds.get("hover") else ""
        return f"{mode.title()} {speeds[mode]} ft.{hover}".removeprefix("Walk ")

    return ", ".join(one(mode) for mode in speeds if mode != "hover")


def _entries(raw: Raw) -> Iterator[Entry]:
    for key, section in _SECTIONS.items():
        if preamble := raw.get(f"{key}_intro"):
            yield Entry(section, "", preamble)
        for action in raw.get(key, ()):
            text = action["text"].replace("\N{SOFT HYPHEN}", "")
            text = _EARLY_HIT.sub(r"Roll: \1 Hit: ", _NEXT_HEADING.sub("", text))
            pieces = [_name(raw["name"], action), *_RUN_ON_ACTION.split(on_their_own_lines(text))]
            for name, piece in zip(pieces[::2], pieces[1::2], strict=True):
                yield Entry(section, name, piece)


def _name(monster: str, action: Raw) -> str:
    name: str = action["name"]
    remark = REMARKS_2024.get((monster, name)) or action.get("uses")
    if "recharge" in action:
        remark = f"Recharge {action['recharge'].replace('-', '–')}"
    elif name == LEGENDARY_RESISTANCE and not remark:
        uses = 4 if monster.startswith(FOUR_RESISTANCES_2024) else 3
        remark = f"{uses}/Day, or {uses + 1}/Day in Lair"
    return f"{name} ({remark})" if remark else name
