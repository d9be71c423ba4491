"""`rolegend show`."""

import argparse
import json

from rolegend_desktop import keystone
from rolegend_desktop.campaign import Campaign
from rolegend_desktop.campaign.opening import last_path, pointing_to_backups
from rolegend_desktop.keystone import armour_class
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import effect_title
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.options import PRESET_NAMES
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import Status
from rolegend_desktop.scenario.figures import table_figures


@pointing_to_backups()
def run(arguments: argparse.Namespace) -> None:
    path = arguments.campaign or last_path()
    if path is None:
        raise UserError("There is no campaign yet. Run rolegend to start one, or name a file.")
    table = Campaign.read(path)
    print(json.dumps(table_figures(table)) if arguments.json else _as_text(table))


def _as_text(table: Table) -> str:
    heading = f"{table.name} ({PRESET_NAMES[table.options.preset]} rules)"
    if table.combat and table.acting:
        heading += f": round {table.combat.round}, {table.acting.name}'s turn"
    if not table.creatures:
        return f"{heading}\nNobody is at the table."
    rows = [("Init" if table.combat else "", "Name", "AC", "HP", "State")]
    rows += [_row(table, table.creatures[who]) for who in table.order]
    init, name, ac, hp = (max(len(row[column]) for row in rows) for column in range(4))
    lines = (f"{r[0]:>{init}}  {r[1]:{name}}  {r[2]:>{ac}}  {r[3]:{hp}}  {r[4]}" for r in rows)
    return "\n".join([heading, "", *(line.rstrip() for line in lines)])


def _row(table: Table, creature: Creature) -> tuple[str, str, str, str, str]:
    marker = "> " if creature is table.acting else ""
    initiative = f"{marker}{creature.initiative}" if table.combat else ""
    hp = f"{creature.hp}/{keystone.maximum(creature, table.options)}"
    if creature.temp_hp:
        hp += f" +{creature.temp_hp} temp"
    state = "; ".join(_state(table, creature))
    return initiative, creature.name, str(armour_class(creature)), hp, state


def _state(table: Table, creature: Creature) -> list[str]:
    words = [] if creature.status is Status.UP else [creature.status.capitalize()]
    if creature.status is Status.STABLE and creature.wakes_in is None:
        words = ["Down"]  # It may yet regenerate.
    elif creature.status is Status.DYING:
        words.append(f"successes {creature.successes}, failures {creature.failures}")
    elif creature.wakes_in is not None:
        words.append(f"wakes in {creature.wakes_in_minutes} min")
    elif keystone.bloodied(creature, table.options):
        words.append("Bloodied")
    names = creature.conditions | {effect.name for effect in creature.effects}
    if names:
        words.append(", ".join(sorted(map(effect_title, names))))
    if creature.exhaustion:
        words.append(f"Exhaustion {creature.exhaustion}")
    if creature.concentrating:
        words.append(f"concentrating on {creature.concentrating}")
    return words + [f"due: {due.title}" for due in creature.due]
