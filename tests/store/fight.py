"""A fight whose whole state is one number."""

import threading

from msgspec.structs import replace

from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.commands import AddCreatures, Damage
from rolegend_desktop.model.creature import new_creature

SCRATCH = Damage(("aria",), (Part(1),))


def begin(campaign):
    campaign.perform(AddCreatures((replace(new_creature("Aria", 100), id="aria"),)))
    wait_for_backups()
    for _ in range(4):
        campaign.perform(SCRATCH)
    return campaign


def hp(table):
    return table.creatures["aria"].hp


def hp_by_undoing(campaign):
    """Aria's hit points now, and at every step back to her arrival."""
    found = [hp(campaign.table)]
    while campaign.position > 1:
        campaign.undo()
        found.append(hp(campaign.table))
    return found


def wait_for_backups():
    for thread in threading.enumerate():
        if thread.name == "backup":
            thread.join()
