"""Stat blocks written out as other programs write them, to give the importers large inputs."""

import json
import textwrap
from collections.abc import Callable, Sequence
from itertools import groupby
from xml.sax.saxutils import escape

from msgspec.structs import replace

from rolegend_desktop.content import catalogue
from rolegend_desktop.content.defences import describe_defences
from rolegend_desktop.model.statblock import SECTION_TITLES, StatBlock
from rolegend_desktop.model.vocabulary import ABILITY_NAMES, ability_modifier


def monsters(count: int) -> list[StatBlock]:
    """Those of both SRDs, over and over, each copy with its own text so that no cache helps."""
    srd = [each.block for edition in ("2024", "2014") for each in catalogue.listings(edition)]
    blocks = []
    for number in range(count):
        block = srd[number * 7 % len(srd)]
        entries = tuple(replace(e, text=f"{e.text} See page {number}.") for e in block.entries)
        blocks.append(replace(block, name=f"{block.name} No{number}", entries=entries))
    return blocks


def _bonuses(bonuses: dict) -> str:
    return ", ".join(f"{name.title()} {bonus:+}" for name, bonus in bonuses.items())


def _section(block: StatBlock, section: str) -> list:
    return [entry for entry in block.entries if entry.section == section]


def _lines(block: StatBlock) -> dict[str, str]:
    return {
        "Saving Throws": _bonuses(block.saves),
        "Skills": _bonuses(block.skills),
        "Damage Vulnerabilities": describe_defences(block.vulnerabilities),
        "Damage Resistances": describe_defences(block.resistances),
        "Damage Immunities": describe_defences(block.immunities),
        "Condition Immunities": ", ".join(block.condition_immunities),
        "Senses": f"{block.senses}, passive Perception {block.passive_perception}".strip(", "),
        "Languages": block.languages,
        "Challenge": block.cr,
    }


def _page(block: StatBlock, bold: str) -> list[str]:
    """The 2014 layout, as Markdown if there is a mark for bold."""
    figures = {
        "Armor Class": block.ac,
        "Hit Points": f"{block.max_hp} ({block.hit_dice})",
        "Speed": block.speed,
    }
    scores = (f"{score} ({ability_modifier(score):+})" for score in block.scores.values())
    heading = "## " if bold else ""
    lines = [
        heading + block.name,
        f"{block.size} {block.type}, {block.alignment}",
        *(f"{bold}{label}{bold} {value}" for label, value in figures.items()),
        " ".join(block.scores).upper(),
        " ".join(scores),
        *(f"{bold}{label}{bold} {value}" for label, value in _lines(block).items() if value),
    ]
    for section, entries in groupby(block.entries, lambda entry: entry.section):
        lines.append(heading + SECTION_TITLES[section])
        for entry in entries:
            name = f"{bold}{entry.name}.{bold} " if entry.name else ""
            lines += (name + entry.text).splitlines()
    return lines


def pdf_text(blocks: Sequence[StatBlock]) -> str:
    lines = (line for block in blocks for line in _page(block, ""))
    return "\n".join(textwrap.fill(line, 56) for line in lines)


def homebrewery(blocks: Sequence[StatBlock]) -> str:
    return "\n".join("\n".join(["{{monster,frame", *_page(block, "**"), "}}"]) for block in blocks)


def open5e(blocks: Sequence[StatBlock]) -> str:
    lists = {"trait": "special_abilities", "legendary": "legendary_actions"}

    def record(block: StatBlock) -> dict:
        return {
            "name": block.name,
            "size": block.size,
            "type": block.type,
            "armor_class": block.ac,
            "hit_points": block.max_hp,
            "hit_dice": block.hit_dice,
            "speed": block.speed,
            "challenge_rating": block.cr,
            **{key.lower().replace(" ", "_"): text for key, text in _lines(block).items()},
            **{ABILITY_NAMES[a].lower(): score for a, score in block.scores.items()},
            **{f"{ABILITY_NAMES[a].lower()}_save": save for a, save in block.saves.items()},
            **{
                lists.get(section, f"{section}s"): [
                    {"name": entry.name, "desc": entry.text} for entry in _section(block, section)
                ]
                for section in SECTION_TITLES
            },
        }

    return json.dumps({"results": [record(block) for block in blocks]})


def fivetools(blocks: Sequence[StatBlock]) -> str:
    def record(block: StatBlock) -> dict:
        lines = _lines(block)
        return {
            "name": block.name,
            "size": [block.size[0]],
            "type": block.type,
            "ac": [{"ac": block.ac, "from": [block.ac_note]}],
            "hp": {"average": block.max_hp, "formula": block.hit_dice},
            **block.scores,
            "save": block.saves,
            "skill": block.skills,
            "vulnerable": [lines["Damage Vulnerabilities"]],
            "resist": [lines["Damage Resistances"]],
            "immune": [lines["Damage Immunities"]],
            "conditionImmune": block.condition_immunities,
            "cr": block.cr,
            **{
                section.removesuffix("_action"): [
                    {"name": entry.name, "entries": entry.text.replace("Hit: ", "{@h}").split("\n")}
                    for entry in _section(block, section)
                ]
                for section in SECTION_TITLES
            },
        }

    return json.dumps({"monster": [record(block) for block in blocks]})


def fight_club(blocks: Sequence[StatBlock]) -> str:
    def tags(fields: dict) -> str:
        return "".join(f"<{tag}>{escape(str(text))}</{tag}>" for tag, text in fields.items())

    def monster(block: StatBlock) -> str:
        names = ("save", "skill", "vulnerable", "resist", "immune", "conditionImmune", "senses")
        fields = {
            "name": block.name,
            "size": block.size[0],
            "type": block.type,
            "ac": block.ac,
            "hp": f"{block.max_hp} ({block.hit_dice})",
            **block.scores,
            **dict(zip((*names, "languages", "cr"), _lines(block).values(), strict=True)),
        }
        entries = (
            f"<{tag}>{tags({'name': entry.name, 'text': entry.text})}</{tag}>"
            for entry in block.entries
            for tag in [entry.section.removesuffix("_action")]
        )
        return f"<monster>{tags(fields)}{''.join(entries)}</monster>\n"

    return f'<compendium version="5">{"".join(map(monster, blocks))}</compendium>'


def improved_initiative(blocks: Sequence[StatBlock]) -> str:
    def record(block: StatBlock) -> dict:
        lines = _lines(block)
        return {
            "Name": block.name,
            "Type": f"{block.size} {block.type}, {block.alignment}",
            "HP": {"Value": block.max_hp, "Notes": f"({block.hit_dice})"},
            "AC": {"Value": block.ac, "Notes": ""},
            "Abilities": {a.title(): score for a, score in block.scores.items()},
            "Saves": [{"Name": a.title(), "Modifier": save} for a, save in block.saves.items()],
            **{k.replace(" ", ""): text.split(", ") for k, text in lines.items() if "ties" in k},
            "DamageResistances": lines["Damage Resistances"].split(", "),
            "Challenge": block.cr,
            **{
                title.replace(" ", ""): [
                    {"Name": entry.name, "Content": entry.text}
                    for entry in _section(block, section)
                ]
                for section, title in SECTION_TITLES.items()
            },
        }

    records = (json.dumps(record(block)) for block in blocks)
    return json.dumps({f"ImprovedInitiative.Creatures.{n}": r for n, r in enumerate(records)})


def foundry(blocks: Sequence[StatBlock]) -> str:
    def record(block: StatBlock) -> dict:
        lines = _lines(block)
        traits = {"dv": "Vulnerabilities", "dr": "Resistances", "di": "Immunities"}
        system = {
            "abilities": {
                a: {"value": score, "bonuses": {"save": block.saves[a] - ability_modifier(score)}}
                for a, score in block.scores.items()
            },
            "attributes": {
                "ac": {"calc": "natural", "flat": block.ac},
                "hp": {"max": block.max_hp, "formula": block.hit_dice},
            },
            "details": {"type": {"value": block.type}},
            "traits": {
                "ci": {"value": block.condition_immunities},
                **{key: {"custom": lines[f"Damage {name}"]} for key, name in traits.items()},
            },
        }
        items = [
            {
                "name": entry.name,
                "type": "feat",
                "system": {
                    "description": {"value": f"<p>{escape(entry.text)}</p>"},
                    "activation": {"type": entry.section.removesuffix("_action")},
                },
            }
            for entry in block.entries
        ]
        return {"name": block.name, "type": "npc", "system": system, "items": items}

    return "\n".join(json.dumps(record(block)) for block in blocks)


WRITERS: dict[str, Callable[[Sequence[StatBlock]], str]] = {
    "Open5e": open5e,
    "5etools": fivetools,
    "Improved Initiative": improved_initiative,
    "Foundry": foundry,
    "Fight Club": fight_club,
    "Homebrewery": homebrewery,
    "PDF text": pdf_text,
}
