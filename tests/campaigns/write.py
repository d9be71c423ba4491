"""Writes the sample files of the present format: python -m tests.campaigns.write

Run it once for each format, before its release. The files are never written again after that.
"""

import json
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import get_args

import msgspec
from msgspec.structs import asdict, replace

from rolegend_desktop.campaign import Campaign, Library
from rolegend_desktop.campaign.preview import rehearse
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model.abilities import Defence
from rolegend_desktop.model.commands import AnyCommand, RollDice
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import AnyEvent
from rolegend_desktop.store.schema import FORMAT
from tests.campaign.random_play import BLOCK, RandomPlay

FOLDER = Path(__file__).parent
TRIES = 200_000
CHANCE_OF_FILLER = 0.03  # Of keeping a command that shows nothing new, to move the fight on.


def in_full(value):
    """With the defaults that files leave out, so that a changed default shows."""
    if isinstance(value, msgspec.Struct):
        value = asdict(value)
    if isinstance(value, dict):
        return {key: in_full(item) for key, item in value.items()}
    return [in_full(item) for item in value] if isinstance(value, tuple) else value


def play_everything(campaign):
    missing = {*get_args(AnyCommand), *get_args(AnyEvent)}
    player, dice = RandomPlay(1), RandomDice(1)
    campaign.narrator = lambda action: f"So it went: {action.label}."
    for _ in range(TRIES):
        table = campaign.table
        if not missing and table.combat and table.encounters and table.saved_rolls:
            return
        command = player.command(table)
        with suppress(Refused):
            outcome, faces = rehearse(table, command, dice)
            shown = {type(command), *map(type, outcome.events)}
            if shown & missing or player.maybe(True, CHANCE_OF_FILLER):
                campaign.perform(command, faces, secret=player.flag())
                missing -= shown
    raise SystemExit(f"Teach RandomPlay to reach: {sorted(kind.__name__ for kind in missing)}")


def main():
    name = FOLDER / f"format-{FORMAT}"
    with Campaign.create(Path(os.environ["ROLEGEND_HOME"], "a"), "Zoë’s campaign") as campaign:
        play_everything(campaign)
        campaign.amend(replace(campaign.perform(RollDice("1d20"), [20]), colour="A fine omen."))
        campaign.undo()
        campaign.save_copy(name.with_suffix(".rolegend"))
    with Library.open() as library:
        wisp = replace(
            BLOCK, name="Feu follet à crête", resistances=(Defence("all", ("magical",)),)
        )
        library.change("Import", [BLOCK, wisp], token="first")
        library.change("Edit", [replace(wisp, max_hp=30)])
        library.change("Delete", remove=[BLOCK.name])
        library.undo()
        library.save_copy(name.with_suffix(".rolegend-library"))
    expected = {
        "position": campaign.position,
        "table": campaign.table,
        "monsters": library.monsters,
    }
    text = json.dumps(in_full(expected), ensure_ascii=False)
    name.with_suffix(".json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROLEGEND_HOME"] = home
        main()
