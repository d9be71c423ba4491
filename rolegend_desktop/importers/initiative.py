"""Improved Initiative: stat blocks, and whole exports with characters and encounters."""

import re

from msgspec.structs import replace

from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.reader.titles import name_of
from rolegend_desktop.importers.characters import (
    CLASS_LEVEL,
    CONDITIONS_LEFT_OUT,
    character_from,
    classes_in,
    counters_of,
    fault_of,
    hit_dice,
    sheet_fields,
    with_the_rest,
)
from rolegend_desktop.importers.findings import Found
from rolegend_desktop.importers.printed import (
    Printed,
    known_scores,
    monster_from,
    short_name,
    with_remark,
)
from rolegend_desktop.importers.values import (
    Node,
    leading_number,
    listed,
    one_line,
    quoted,
    without_emphasis,
    without_html,
)
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.statblock import Section, StatBlock
from rolegend_desktop.model.table import Encounter, Squad
from rolegend_desktop.model.vocabulary import ABILITIES, MAX_CREATURES, ability_modifier

_RECORD_KEY = re.compile(
    r"(?:ImprovedInitiative\.)?(?:Creatures|(?:Persistent|Player)Characters|SavedEncounters)\."
)
_SECTIONS: dict[str, Section] = {
    "Traits": "trait",
    "Actions": "action",
    "BonusActions": "bonus_action",
    "Reactions": "reaction",
    "LegendaryActions": "legendary",
    "MythicActions": "legendary",
}


def exported(document: Node) -> list[tuple[str, Node]]:
    """The records of an export, which may each be JSON in a string, among its settings."""
    keys = filter(_RECORD_KEY.match, document.value) if document.is_object else ()
    return [(key, Node(document.value[key])) for key in keys]


def recognises(record: Node) -> bool:
    stat_block = "Name" in record and "HP" in record
    return stat_block or "StatBlock" in record or "Combatants" in record


def read(record: Node) -> Found:
    if "Combatants" in record:
        return _encounter(record)
    if "StatBlock" in record or record["Player"]:
        return _character(record, record["StatBlock"] or record)
    lore = ("descriptions",) if record["Description"] else ()
    return monster_from(_printed(record))._replace(passed_over=lore)


def _printed(block: Node) -> Printed:
    def noted(key: str) -> str:
        notes = block[f"{key}.Notes"].text.replace("(1d1+0)", "")  # The app's placeholder.
        bracketed = notes if not notes or notes.startswith("(") else f"({notes})"
        return f"{block[f'{key}.Value'].text or block[key].text} {bracketed}"

    def bonuses(key: str) -> str:
        return listed(f"{each['Name'].text} {each['Modifier'].count:+}" for each in block[key])

    scores = {ability: block[f"Abilities.{ability.title()}"].number for ability in ABILITIES}
    dexterity = ability_modifier(known_scores(scores, []).get("dex") or 10)
    printed = Printed(
        block["Name"].text,
        source=block["Source"].text,
        ac=noted("AC"),
        hp=noted("HP"),
        initiative=str(dexterity + block["InitiativeModifier"].count),
        speed=listed(block["Speed"].texts),
        scores=scores,
        saves=bonuses("Saves"),
        skills=bonuses("Skills"),
        # A phrase may be split at its commas, so the items are read as one line.
        vulnerabilities=listed(block["DamageVulnerabilities"].texts),
        resistances=listed(block["DamageResistances"].texts),
        immunities=listed(block["DamageImmunities"].texts),
        conditions=listed(block["ConditionImmunities"].texts),
        senses=listed(block["Senses"].texts),
        languages=listed(block["Languages"].texts),
        cr=block["Challenge"].text,
    )
    if block["InitiativeAdvantage"]:
        printed.flags.append("Advantage on initiative is not brought in.")
    printed.read_kind(one_line(block["Type"].text))
    for key, section in _SECTIONS.items():
        for entry in block[key]:
            name = with_remark(entry["Name"].text, entry["Usage"].text.strip("()"))
            printed.add(section, name, without_emphasis(without_html(entry["Content"].text)))
    return printed


def _block(printed: Printed) -> tuple[StatBlock, tuple[str, ...]]:
    found = monster_from(printed)
    assert isinstance(found.item, StatBlock)
    return found.item, found.flags


def _character(record: Node, sheet: Node) -> Found:
    printed = _printed(sheet)
    printed.name = record["Name"].text or printed.name
    written, printed.cr = one_line(printed.cr), ""
    kind = one_line(sheet["Type"].text)
    # The app's level is free text: "5", "Level 5", "Rogue 3 / Fighter 2".
    number, rest = leading_number(written)
    level, classes = classes_in(written if number is None else rest, number)
    level, classes = (level, classes) if classes else classes_in(kind, level)
    if written and (level is None or (number and re.search(r"\d", rest))):
        used = f"read as {level}" if level else "not a number"
        printed.flags.append(f"Level {quoted(written)} is {used}.")
    if record["Tags"]:
        printed.flags.append(CONDITIONS_LEFT_OUT)
    names = [each.name for each in classes if each.name.casefold() not in kind.casefold()]
    block, flags = _block(printed)
    creature = creature_from(block)
    creature = replace(creature, counters=counters_of(*creature.counters, *hit_dice(classes)))
    found = character_from(
        block.name,
        list(flags),
        **sheet_fields(creature),
        hp=record["CurrentHP"].number,
        level=level or None,
        character_class=listed([CLASS_LEVEL.sub(r"\1", block.type), listed(names, " / ")], " ")
        or None,
        notes=listed([record["Notes"].text, sheet["Description"].text], "\n") or None,
    )
    others = {"speeds": "Speed", "skills": "Skills", "senses": "Senses", "languages": "Languages"}
    return with_the_rest(found, map(name_of, block.entries))._replace(
        passed_over=tuple(f"characters’ {what}" for what, key in others.items() if sheet[key])
    )


def _encounter(record: Node) -> Found:
    flags: list[str] = []
    squads: list[Squad] = []
    combatants = list(record["Combatants"])
    if len(combatants) > MAX_CREATURES:
        flags.append(f"Only its first {MAX_CREATURES:,} creatures are kept.")
    for combatant in combatants[:MAX_CREATURES]:
        sheet = combatant["StatBlock"]
        if sheet["Player"] or combatant["PersistentCharacterId"]:
            continue  # The party is at the table already.
        block, flagged = _block(_printed(sheet))
        creature = _combatant(block, combatant)
        if fault := "no hit points." if creature.max_hp < 1 else fault_of(creature):
            flags.append(f"{block.name} is left out: {fault}")
            continue
        flags += [f"{block.name}: {flag}" for flag in flagged]
        if combatant["Tags"] or combatant["CurrentHP"].number not in (None, creature.max_hp):
            flags.append(f"{creature.name} arrives unhurt, and without its tags.")
        same = next((i for i, squad in enumerate(squads) if squad.creature == creature), None)
        if same is None:
            squads.append(Squad(creature))
        else:
            squads[same] = Squad(creature, squads[same].count + 1)
    name = short_name(record["Name"].text, flags)
    fault = "" if squads else "It has no monsters."
    return Found(Encounter(name, tuple(squads)), tuple(dict.fromkeys(flags)), fault=fault)


def _combatant(block: StatBlock, combatant: Node) -> Creature:
    max_hp = combatant["MaxHP"].count or block.max_hp
    return replace(
        creature_from(block),
        name=short_name(combatant["Alias"].text or block.name, []),
        max_hp=max_hp,
        hp=max_hp,
        hidden=bool(combatant["Hidden"]),
    )
