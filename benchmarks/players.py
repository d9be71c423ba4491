"""The players' view of a crowd, which must take time in proportion to it."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from benchmarks.harness import Figure, median_ms
from rolegend_desktop.campaign import Campaign
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.players.actions import witnessed
from rolegend_desktop.players.table import table_view


def blessed_crowd(size: int) -> Campaign:
    """In a fight, all under one cleric's Bless. One in ten is hidden."""
    guard = new_creature("Guard", 11, "monster")
    guards = (replace(guard, hidden=n % 10 == 9) for n in range(size - 1))
    campaign = Campaign.in_memory()
    campaign.perform(c.AddCreatures((new_creature("Cleric", 30), *guards)))
    everyone = campaign.table.order
    campaign.perform(c.StartCombat({everyone[0]: 30}, grouped=True))
    campaign.perform(c.SetCondition(everyone, "Bless", caster=everyone[0]))
    return campaign


def run() -> Iterator[Figure]:
    for size in (200, 2000):
        with blessed_crowd(size) as campaign:
            before = campaign.table
            view = median_ms(partial(table_view, before))
            yield Figure(f"The players' view of {size:,} with Bless", view, at_most=16)
            cleric, guard = before.order[:2]
            action = campaign.perform(c.MakeAttack(cleric, guard, 20, (Part(3),), name="Mace"))
            record = median_ms(partial(witnessed, action, before, campaign.table))
            yield Figure(f"Their record of an attack among {size:,}", record, at_most=16)
