"""The sample party, and a first fight for it."""

from pathlib import Path

import msgspec

from rolegend_desktop.assets import resource
from rolegend_desktop.content import catalogue
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.model.commands import AddCreatures, AnyCommand, Batch, KeepEncounter
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.table import Encounter, Squad
from rolegend_desktop.model.vocabulary import Edition
from rolegend_desktop.ui.session.desk import Desk

_FOES: dict[Edition, dict[str, int]] = {
    "2024": {"Troll": 1, "Goblin Warrior": 4},
    "2014": {"Troll": 1, "Goblin": 4},
}
_NOTES = "A troll sits on the only bridge for miles. The goblins do his counting."


def add_sample(desk: Desk, path: Path | None = None, with_a_fight: bool = False) -> None:
    stored = (path or resource("sample-party.json")).read_bytes()
    commands: list[AnyCommand] = [
        AddCreatures(msgspec.json.decode(stored, type=tuple[Creature, ...]))
    ]
    if with_a_fight:
        fight = _first_fight(desk.table.options.edition)
        commands.append(KeepEncounter(fight.name, fight))
    desk.perform(Batch("Load the sample party", tuple(commands)))


def _first_fight(edition: Edition) -> Encounter:
    listed = {each.name: each for each in catalogue.listings(edition) if each.edition == edition}
    squads = (Squad(creature_from(listed[name].block), n) for name, n in _FOES[edition].items())
    return Encounter("The toll bridge", tuple(squads), _NOTES)
