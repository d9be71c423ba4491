"""Shorthand for stating facts of play."""

from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.commands import Damage
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.options import PRESETS
from rolegend_desktop.model.table import Table


def hero(name, max_hp=20, **fields):
    return replace(new_creature(name, max_hp), id=name, **fields)


def foe(name, max_hp=20, **fields):
    return replace(new_creature(name, max_hp, "monster"), id=name, **fields)


def seated(*creatures, preset="rolegend"):
    """A campaign in memory, with names for ids."""
    table = Table(options=PRESETS[preset], creatures={c.id: c for c in creatures})
    return Campaign.in_memory(table)


def hit(target, amount, kind=None, **fields):
    return Damage((target,), (Part(amount, type=kind),), **fields)
