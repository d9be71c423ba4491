"""Writes the sample files of the present format: python -m tests.campaigns.write

Run it once for each format, before its release. The files are never written again after that.
It refuses unless every command and event is used. The schema beside them pins each field's name,
type and default.
"""

import json
import lzma
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import get_args

import msgspec
from msgspec import inspect
from msgspec.structs import asdict, replace

from rolegend_desktop.campaign import Campaign, Library
from rolegend_desktop.campaign.preview import rehearse
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.importers.exporters import Export, export_json
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.commands import AnyCommand, EndCombat, NextTurn, Remove, RollDice
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import AnyEvent
from rolegend_desktop.model.table import Table
from rolegend_desktop.store.schema import FORMAT
from tests.campaign.random_play import BLOCK
from tests.campaign.real_play import RealPlay
from tests.campaigns import evening
from tests.campaigns.cast import WISP, monsters
from tests.campaigns.pins import CAMPAIGN, EXPORT, LIBRARY, PINS, SCHEMA, in_full, packed, schema

TRIES = 4_000
CHANCE_OF_FILLER = 0.01  # Of keeping a command that shows nothing new, to move the fight on.


def declared(kind, found):
    """Adds each struct that `kind` can hold, and each of its fields."""
    if isinstance(kind, inspect.StructType) and (name := kind.cls.__name__) not in found:
        found |= {name, *(f"{name}.{field.name}" for field in kind.fields)}
        for field in kind.fields:
            declared(field.type, found)
    for inner in getattr(kind, "types", ()):
        declared(inner, found)
    for place in ("item_type", "value_type"):
        if hasattr(kind, place):
            declared(getattr(kind, place), found)
    return found


def written(value):
    """Each struct in `value`, and each field that isn't at its default."""
    if isinstance(value, msgspec.Struct):
        name, kind = type(value).__name__, type(value)
        defaults = dict(
            zip(kind.__struct_fields__[::-1], kind.__struct_defaults__[::-1], strict=False)
        )
        yield name
        for field, item in asdict(value).items():
            if item != {} and item != defaults.get(field, msgspec.NODEFAULT):
                yield f"{name}.{field}"
                yield from written(item)
    elif isinstance(value, dict | tuple | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from written(item)


def play(campaign):
    missing = declared(inspect.type_info(Action | None), declared(inspect.type_info(Table), set()))
    campaign.dice = RandomDice(1)
    campaign.narrator = lambda action: f"So it went: {action.label}."
    campaign.subscribe(lambda change: missing.difference_update(written(tuple(change))))
    evening.gather(campaign)
    campaign.amend(replace(campaign.perform(RollDice("1d20"), [20]), colour="A fine omen."))
    evening.aftermath(campaign, *evening.fight(campaign, "srd-5.1"))
    campaign.perform(Remove(tuple(campaign.table.creatures)[:3]))
    player, dice = RealPlay(1), RandomDice(1)
    for _ in range(TRIES):
        command = player.command(campaign.table)
        with suppress(Refused):
            outcome, faces = rehearse(campaign.table, command, dice)
            if missing & {*written((command, outcome))} or player.maybe(True, CHANCE_OF_FILLER):
                campaign.perform(command, faces, secret=player.flag())
    if unused := missing & {kind.__name__ for kind in get_args(AnyCommand | AnyEvent)}:
        raise SystemExit(f"Teach the evening to reach: {sorted(unused)}")
    if campaign.table.combat:
        campaign.perform(EndCombat())
    campaign.perform(Remove(tuple(campaign.table.creatures)))
    cast = evening.fight(campaign, "srd-5.2.1")
    position = campaign.position
    campaign.perform(NextTurn())
    evening.aftermath(campaign, *cast)
    return position


def every_state(history, state, position):
    """From position 0 to the end. Leaves the history at `position`, with the rest to redo."""
    states = [state()]
    while history.undo_label:
        history.undo()
        states.append(state())
    while history.position < position:
        history.redo()
    return in_full(states[::-1])


def main(home):
    with Campaign.create(home / "a", "Zoë’s campaign") as campaign, Library.open() as library:
        position = play(campaign)
        actions = campaign.actions(1, campaign.position)
        tables = every_state(campaign, lambda: campaign.table, position)
        library.change("Import", [BLOCK, WISP], token="first")
        library.change("Copy", [replace(b, name=f"Elder {b.name}") for b in monsters("2024")])
        library.change("Edit", [replace(WISP, max_hp=30)])
        library.change("Delete", remove=[BLOCK.name])
        shelves = every_state(library, lambda: dict(sorted(library.monsters.items())), 3)
        campaign.save_copy(home / CAMPAIGN)
        library.save_copy(home / "copy")
    (home / "copy").replace(home / LIBRARY)
    export = export_json(campaign.table, library.monsters.values())
    (home / EXPORT).write_bytes(export)
    creatures = {}
    for table in tables:  # Most creatures are as the action before left them.
        table["creatures"] = {
            who: creatures.setdefault(json.dumps(creature), len(creatures))
            for who, creature in table["creatures"].items()
        }
    pins = {
        "position": position,
        "tables": tables,
        "creatures": [json.loads(creature) for creature in creatures],
        "actions": in_full(actions),
        "shelves": shelves,
        "export": in_full(msgspec.json.decode(export, type=Export)),
    }
    (home / PINS).write_text(json.dumps(pins))
    (home / SCHEMA).write_text(json.dumps(schema()))
    for name in (CAMPAIGN, LIBRARY, EXPORT, PINS, SCHEMA):
        packed(name, FORMAT).parent.mkdir(exist_ok=True)
        packed(name, FORMAT).write_bytes(lzma.compress((home / name).read_bytes()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ROLEGEND_HOME"] = folder
        main(Path(folder))
