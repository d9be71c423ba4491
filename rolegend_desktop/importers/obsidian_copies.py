"""Fantasy Statblocks' `monster:` and `extends:`: a monster written as changes to another."""

from rolegend_desktop.content import catalogue
from rolegend_desktop.content.defences import describe_list
from rolegend_desktop.importers.obsidian_block import SECTIONS, Fields, entries_of
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.vocabulary import ABILITIES, ability_modifier


def changed(base: Fields, changes: Fields) -> Fields:
    """Entries replace those of their name; `actions+` adds and `actions-` takes away."""
    fields = dict(base)
    for key, value in changes.items():
        if key.rstrip("+-") not in SECTIONS:
            fields[key] = value
    for key in SECTIONS:
        own = entries_of(changes.get(key))
        gone = {
            name.casefold() or text.casefold() for name, text in entries_of(changes.get(f"{key}-"))
        }
        gone |= {name.casefold() for name, _ in own}
        kept = [each for each in entries_of(base.get(key)) if each[0].casefold() not in gone]
        entries = kept + own + entries_of(changes.get(f"{key}+"))
        fields[key] = [{"name": name, "desc": text} for name, text in entries]
    return fields


def from_srd(name: str) -> Fields | None:
    """The plugin's own bestiary is the 2014 one."""
    for edition in ("2014", "2024"):
        for listing in catalogue.listings(edition):
            if listing.name.casefold() == name.casefold():
                return _as_fields(listing.block)
    return None


def _as_fields(block: StatBlock) -> Fields:
    # What only follows from a score is left out, so that it follows from a changed one too.
    plain = {ability: ability_modifier(block.scores.get(ability, 10)) for ability in ABILITIES}
    fields: Fields = {
        "size": block.size,
        "type": block.type,
        "alignment": block.alignment,
        "ac": block.ac,
        "ac_class": block.ac_note,
        "hp": block.max_hp,
        "hit_dice": block.hit_dice,
        "modifier": None if block.initiative_bonus == plain["dex"] else block.initiative_bonus,
        "speed": block.speed,
        "stats": [block.scores.get(ability) for ability in ABILITIES],
        "saves": {ability: save for ability, save in block.saves.items() if save != plain[ability]},
        "skillsaves": block.skills,
        "damage_vulnerabilities": describe_list(block, "vulnerabilities"),
        "damage_resistances": describe_list(block, "resistances"),
        "damage_immunities": describe_list(block, "immunities"),
        "condition_immunities": list(block.condition_immunities),
        "gear": block.gear,
        "senses": f"{block.senses}, passive Perception {block.passive_perception}",
        "languages": block.languages,
        "cr": block.cr,
    }
    for entry in block.entries:
        key = next(key for key, section in SECTIONS.items() if section == entry.section)
        fields.setdefault(key, []).append({"name": entry.name, "desc": entry.text})
    return fields
