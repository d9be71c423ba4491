"""Setting an encounter out, and the parts of it that arrive on a later round."""

from msgspec.structs import replace

from rolegend_desktop.keystone.counters import in_lair
from rolegend_desktop.keystone.roster import add_creatures
from rolegend_desktop.keystone.scene import Scene, in_range
from rolegend_desktop.keystone.sheets import check_sheet
from rolegend_desktop.model.commands import AddCreatures, CallWave, PlaceEncounter
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import Noted
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import Squad
from rolegend_desktop.model.vocabulary import MAX_CREATURES


def place_encounter(scene: Scene, command: PlaceEncounter) -> None:
    """Placed in mid-fight, a wave's round counts from this one."""
    encounter, combat = command.encounter, scene.table.combat
    squads = [replace(s, creature=in_lair(s.creature, encounter.lair)) for s in encounter.squads]
    waiting = sum(squad.count for squad in (*scene.table.waves, *squads))
    if not squads:
        raise Refused("There is nobody to add.")
    if len(scene.creatures) + waiting > MAX_CREATURES:
        raise Refused(f"A table holds at most {MAX_CREATURES:,} creatures.")
    later = []
    for squad in squads:
        in_range(squad.count, "The number of creatures", 1, MAX_CREATURES)
        if in_range(squad.arrives, "A wave's round", 1, 1000) > 1:
            check_sheet(squad.creature)
            arrives = squad.arrives + (combat.round - 1 if combat else 0)
            later.append(replace(squad, arrives=arrives, roll_hp=command.roll_hp))
    _bring(scene, [squad for squad in squads if squad.arrives == 1], command.roll_hp)
    scene.update_table(waves=(*scene.table.waves, *later))
    if encounter.name in {kept.name for kept in scene.table.encounters} - {*scene.table.played}:
        scene.update_table(played=(*scene.table.played, encounter.name))
    for squad in later:
        text = f"{squad.creature.name} × {squad.count} will arrive in round {squad.arrives}"
        scene.report(Noted(Rule.WAVE, None, text))


def _bring(scene: Scene, squads: list[Squad], roll_hp: bool = False) -> None:
    if creatures := tuple(squad.creature for squad in squads for _ in range(squad.count)):
        add_creatures(scene, AddCreatures(creatures, roll_hp or any(s.roll_hp for s in squads)))


def bring_waves(scene: Scene, round_number: int) -> None:
    waves = scene.table.waves
    scene.update_table(waves=tuple(squad for squad in waves if squad.arrives > round_number))
    _bring(scene, [squad for squad in waves if squad.arrives <= round_number])


def call_wave(scene: Scene, command: CallWave) -> None:
    if not scene.table.waves:
        raise Refused("No wave is on its way.", Rule.WAVE)
    first = min(squad.arrives for squad in scene.table.waves)
    if command.cancel:
        scene.update_table(waves=tuple(s for s in scene.table.waves if s.arrives != first))
        scene.report(Noted(Rule.WAVE, None, f"The wave of round {first} is called off"))
    else:
        bring_waves(scene, first)


def keep_latecomers(scene: Scene) -> None:
    """A wave that a fight ends without is left at the table, hidden, to use or remove."""
    waves = [replace(s, creature=replace(s.creature, hidden=True)) for s in scene.table.waves]
    scene.update_table(waves=())
    _bring(scene, waves)
