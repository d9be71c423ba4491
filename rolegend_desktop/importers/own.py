"""Rolegend's own JSON, as `importers.exporters` writes it."""

import msgspec

from rolegend_desktop.importers.characters import fault_of
from rolegend_desktop.importers.exporters import FORMAT, VERSION, Export, pictures_in, portable
from rolegend_desktop.importers.findings import Findings, Found, Unreadable, Watch
from rolegend_desktop.importers.values import Node, quoted
from rolegend_desktop.keystone.sheets import clean_name
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.table import Encounter
from rolegend_desktop.model.vocabulary import MAX_CREATURES
from rolegend_desktop.store.upgrade import nesting

_PLAY = {
    "name", "id", "hp", "temp_hp", "status", "successes", "failures", "wakes_in", "effects",
    "exhaustion", "concentrating", "due", "spent", "initiative", "falls", "drained",
    "used_this_round", "in_lair", "died_of",
}  # fmt: skip
_SHEET = frozenset(Creature.__struct_fields__) - _PLAY


def recognises(document: Node) -> bool:
    return document["format"].text == FORMAT


def read(document: Node, watch: Watch) -> Findings:
    if (version := document["version"].count) > VERSION:
        raise Unreadable("It was exported by a newer Rolegend Desktop. Update this one to read it.")
    try:
        value = document.value if version == VERSION else nesting.export(document.value)
        export = msgspec.json.decode(msgspec.json.encode(value), type=Export, strict=False)
    except (msgspec.MsgspecError, UnicodeError) as error:
        what, _, where = str(error).partition(" - at ")
        place = f" at {quoted(where.strip('`$.'))}" if where else ""
        raise Unreadable(f"It is not as Rolegend exports it{place}: {quoted(what)}.") from None
    items: list[Creature | StatBlock | Encounter]
    items = [*map(portable, export.party), *export.homebrew, *export.encounters]
    found = (_found(item, pictures_in(item, export.pictures)) for item in watch.each(items))
    return Findings("Rolegend JSON", tuple(found))


def _found(item: Creature | StatBlock | Encounter, pictures: dict[str, bytes]) -> Found:
    stated = _SHEET if pictures else _SHEET - {"picture"}  # An update keeps the one that it has.
    return Found(item, stated=stated, fault=_fault(item), pictures=pictures)


def _fault(item: Creature | StatBlock | Encounter) -> str:
    """The file may have been edited by hand."""
    try:
        clean_name(item.name, "It")
    except UserError as error:
        return str(error)
    if isinstance(item, Creature):
        return fault_of(item)
    if isinstance(item, StatBlock):
        return fault_of(Creature(item.name, item.max_hp, item.max_hp, ac=item.ac))
    if not all(0 < squad.count <= MAX_CREATURES for squad in item.squads):
        return f"A count must be from 1 to {MAX_CREATURES:,}."
    return next(filter(None, (fault_of(squad.creature) for squad in item.squads)), "")
