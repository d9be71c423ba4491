"""Tables and random play for the tests of narration and of the players' view."""

from contextlib import suppress

from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.commands import Damage
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.table import Table
from tests.campaign.random_play import RandomPlay


def hero(name, hp=20, **sheet):
    return replace(new_creature(name, hp), id=name, **sheet)


def monster(name, hp=20, type="", **sheet):
    block = StatBlock(name, 10, hp, type=type) if type else None
    return replace(new_creature(name, hp, "monster"), id=name, block=block, **sheet)


def table_of(*creatures, **fields):
    return Table(creatures={creature.id: creature for creature in creatures}, **fields)


def hit(targets, amount, type="slashing", **details):
    targets = (targets,) if isinstance(targets, str) else targets
    return Damage(targets, (Part(amount, type=type),), **details)


def last_action(table, *commands):
    with Campaign.in_memory(table, RandomDice(0)) as campaign:
        return [campaign.perform(command) for command in commands][-1]


def random_changes(seed, steps, narrator=None, play=RandomPlay):
    changes, player = [], play(seed)
    with Campaign.in_memory(dice=RandomDice(seed)) as campaign:
        campaign.narrator = narrator
        campaign.subscribe(changes.append)
        for _ in range(steps):
            with suppress(Refused):
                campaign.perform(player.command(campaign.table))
    return changes
