"""`rolegend bestiary`: list and search the SRD's monsters."""

import argparse
import json
from collections.abc import Sequence

from rolegend_desktop.content.catalogue import Filters, search
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.figures import figures
from rolegend_desktop.content.srd.files import SOURCES
from rolegend_desktop.model.abilities import parts_text
from rolegend_desktop.model.creature import Creature


def run(arguments: argparse.Namespace) -> None:
    source = SOURCES[arguments.edition]
    found = search(arguments.search or "", arguments.edition, Filters(source=source))
    if not found and not arguments.json:
        print(f"No monster of {source} has a name like that.")
    else:
        print_creatures([creature_from(listing.block) for listing in found], arguments.json)


def print_creatures(creatures: Sequence[Creature], as_json: bool) -> None:
    if as_json:
        print(json.dumps([figures(creature) for creature in creatures]))
        return
    rows = [("Name", "CR", "AC", "HP", "Attacks"), *map(_row, creatures)]
    width = max(len(row[0]) for row in rows)
    for name, cr, ac, hp, attacks in rows:
        print(f"{name:<{width}}  {cr:>3}  {ac:>3}  {hp:>4}  {attacks}".rstrip())


def _row(creature: Creature) -> tuple[str, str, str, str, str]:
    attacks = (
        f"{attack.name} {attack.bonus:+} ({parts_text(attack.parts) or 'no damage'})"
        for attack in creature.attacks
    )
    cr = creature.block.cr if creature.block else ""
    return creature.name, cr, str(creature.ac), str(creature.max_hp), ", ".join(attacks)
