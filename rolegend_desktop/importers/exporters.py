"""The party as CSV, and the party, homebrew and encounters as JSON. Both import back."""

import csv
import io
from collections.abc import Iterable, Mapping

import msgspec
from msgspec.structs import replace

from rolegend_desktop.content.defences import DEFENCE_LISTS, describe_defences
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.table import Encounter, Table
from rolegend_desktop.model.vocabulary import ABILITIES, feature_name

FORMAT = "rolegend"
VERSION = 2


class Export(Record, frozen=True):
    format: str
    version: int
    party: tuple[Creature, ...] = ()
    homebrew: tuple[StatBlock, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    pictures: dict[str, bytes] = {}


def pictures_in(
    item: Creature | StatBlock | Encounter, pictures: Mapping[str, bytes]
) -> dict[str, bytes]:
    if isinstance(item, StatBlock):
        return {}
    wearers = [item] if isinstance(item, Creature) else [squad.creature for squad in item.squads]
    return {each.picture: pictures[each.picture] for each in wearers if each.picture in pictures}


def portable(creature: Creature) -> Creature:
    """Without what means something only at its own table, in its own fight."""
    effects = (e for e in creature.effects if not (e.caster or e.until))
    return replace(
        creature,
        id="",
        effects=tuple(replace(effect, counted_on=None) for effect in effects),
        due=(),
        initiative=None,
        falls=0,
    )


def export_json(table: Table, homebrew: Iterable[StatBlock]) -> bytes:
    party = tuple(map(portable, table.party))
    pictures: dict[str, bytes] = {}
    for each in party:
        pictures |= pictures_in(each, table.pictures)
    for encounter in table.encounters:
        pictures |= pictures_in(encounter, table.pictures)
    export = Export(FORMAT, VERSION, party, tuple(homebrew), table.encounters, pictures)
    return msgspec.json.format(msgspec.json.encode(export), indent=1) + b"\n"


def party_csv(party: Iterable[Creature]) -> bytes:
    rows = [_cells(creature) for creature in party]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_cells(Creature("", 1, 1)))
    writer.writerows(map(_as_text, row.values()) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel assumes a legacy encoding.


def _cells(creature: Creature) -> dict[str, str | int]:
    return {
        "Name": creature.name,
        "Player": creature.player,
        "Class": creature.character_class,
        "Level": creature.level or "",
        "HP": creature.hp,
        "Max HP": creature.max_hp,
        "Temp HP": creature.temp_hp,
        "AC": creature.ac,
        "Initiative": creature.initiative_bonus,
        "Passive Perception": creature.passive_perception,
        "Medicine": creature.medicine_bonus,
        **{a.upper(): creature.scores.get(a, "") for a in ABILITIES},
        **{f"{a.title()} save": creature.saves.get(a, "") for a in ABILITIES},
        **{kind.title(): describe_defences(getattr(creature, kind)) for kind in DEFENCE_LISTS},
        "Condition immunities": ", ".join(creature.condition_immunities),
        "Features": ", ".join(map(feature_name, creature.features)),
        "Pronouns": creature.pronouns,
        "Notes": creature.notes,
        "Class levels": " / ".join(f"{name.title()} {n}" for name, n in creature.classes.items()),
        "Has": "; ".join(creature.has),
        "Masteries": "; ".join(creature.masteries),
        "Skills": "; ".join(f"{name.title()} {bonus:+}" for name, bonus in creature.skills.items()),
        "Rolls own dice": "yes" if creature.rolls_own else "no",
    }


def _as_text(cell: str | int) -> str | int:
    """An apostrophe keeps a spreadsheet from running it as a formula. Import takes it off."""
    if isinstance(cell, str) and cell.strip().lstrip("'").startswith(("=", "+", "-", "@")):
        return f"'{cell.strip()}"
    return cell
