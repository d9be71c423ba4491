"""Whose roll a bare "save" or "roll" means."""

from collections.abc import Callable

from rolegend_desktop.model.commands import Targets
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import DeathSaveDue, Due
from rolegend_desktop.model.table import Table, longest_waiting
from rolegend_desktop.model.vocabulary import Status

Wanted = Callable[[Due], bool]


def any_roll(_: Due) -> bool:
    return True


def owes(creature: Creature, wanted: Wanted) -> bool:
    """One who is dying can always make a death save, though it isn't any roll that is due."""
    dying = creature.status is Status.DYING and wanted is not any_roll and wanted(DeathSaveDue())
    return dying or any(map(wanted, creature.due))


def next_to_roll(table: Table, selection: Targets, wanted: Wanted) -> Targets:
    """Those selected, if they have anything to roll; else who acts; else the table's oldest."""
    if selected := tuple(who for who in selection if owes(table.creatures[who], wanted)):
        return selected
    if table.acting and any(map(wanted, table.acting.due)):
        return (table.acting.id,)
    if oldest := longest_waiting(table.waiting, table.creatures, wanted):
        return (oldest,)
    return (table.acting.id,) if table.acting and owes(table.acting, wanted) else ()
