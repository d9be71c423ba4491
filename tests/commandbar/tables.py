"""Tables to type at. Ids are names in lower case, and the goblins are g1 to g4."""

from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.commandbar.intent import Context
from rolegend_desktop.commandbar.reading import read
from rolegend_desktop.dice import GivenDice, RandomDice
from rolegend_desktop.keystone import resolve
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import (
    LEGENDARY_ACTIONS,
    LEGENDARY_RESISTANCE,
    REACTION,
    Attack,
    Counter,
    Defence,
    Extra,
    Part,
)
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.table import Table

PARTY = ("aria", "borin", "cael", "dara")
GOBLINS = ("g1", "g2", "g3", "g4")
RAPIER = Attack(
    "Rapier",
    5,
    (Part(roll="1d8+3", type="piercing"),),
    extras=(Extra("Sneak Attack", (Part(roll="1d6"),)),),
)
GREATCLUB = Attack("Greatclub", 6, (Part(roll="2d8+4", type="bludgeoning"),))
JAVELIN = Attack("Javelin", 6, (Part(roll="2d6+4", type="piercing"),), either_reach=True)


def creature(name, hp=20, kind="character", **fields):
    return replace(new_creature(name, hp, kind), **{"id": name.lower(), **fields})


def table_of(*creatures):
    return Table(creatures={each.id: each for each in creatures})


def after(table, *commands, faces=()):
    dice = GivenDice(faces, RandomDice(1))
    for command in commands:
        table = resolve(table, command, dice).table
    return table


def hurt(who, amount):
    return c.Damage((who,), (Part(amount),))


CAMP = table_of(
    creature("Aria", 15, ac=14, attacks=(RAPIER,)),
    creature(
        "Borin",
        31,
        resistances=(Defence("poison"),),
        healers_kit_uses=10,
        counters=(REACTION, Counter("Hit Dice (d10)", 3, hit_die=10)),
    ),
    creature("Cael", 22),
    creature("Dara", 18, resistances=(Defence("fire"),)),
    *(creature(f"Goblin {n}", 7, "monster", id=f"g{n}") for n in range(1, 5)),
    creature("Ogre", 68, "monster", ac=11, attacks=(GREATCLUB, JAVELIN)),
)
DRAGON = creature(
    "Dragon",
    200,
    "monster",
    counters=(Counter(LEGENDARY_ACTIONS, 3, "turn"), Counter(LEGENDARY_RESISTANCE, 3)),
)


def in_a_fight(table):
    """In the table's own order."""
    return after(table, c.StartCombat({who: -n for n, who in enumerate(table.creatures)}))


FIGHT = in_a_fight(CAMP)


def reading(line, table=FIGHT, selection=()):
    return read(line, Context(table, selection))


def action(line, table=FIGHT, selection=()):
    found = reading(line, table, selection)
    assert found.ready, found.problem or [choice.text for choice in found.choices]
    return found.intent.action


def played(table, *lines, faces=()):
    """The table after each line is typed; the last one gets the faces."""
    with Campaign.in_memory(table, RandomDice(1)) as campaign:
        for line in lines:
            campaign.perform(action(line, campaign.table), faces if line is lines[-1] else ())
        return campaign.table
