"""Tables to type at. Ids are names in lower case, and the goblins are g1 to g4."""

from functools import cache

from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.commandbar.intent import Context
from rolegend_desktop.commandbar.reading import read
from rolegend_desktop.content import catalogue
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.heroes.sheet import worked_out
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


def hero(name, edition, kind, level, hp, *has, pronouns="they"):
    scores = {"str": 16, "dex": 16, "con": 14, "int": 16, "wis": 16, "cha": 16}
    sheet = {"classes": {kind: level}, "level": level, "has": has, "scores": scores}
    return worked_out(creature(name, hp, pronouns=pronouns, **sheet), edition)


def monsters(edition, name, *ids):
    made = creature_from(catalogue.candidates(name, edition, ())[0].block)
    names = [f"{name} {n}" for n in range(1, len(ids) + 1)] if ids[1:] else [name]
    return [replace(made, name=own, id=who) for own, who in zip(names, ids, strict=True)]


def scratched(edition, *creatures):
    """Everyone is a little hurt, so that healing has something to do."""
    table = table_of(*(replace(each, hp=each.max_hp * 4 // 5) for each in creatures))
    return replace(table, options=replace(table.options, edition=edition))


@cache
def lair():
    """Full sheets, by the 2024 rules."""
    return scratched(
        "2024",
        hero(
            "Aria", "2024", "wizard", 5, 40, "Dagger", "Fireball", "Shield", "Magic Missile",
            "Fire Bolt", "Counterspell", "Hypnotic Pattern", "Web", "Misty Step", "Haste",
        ),
        hero("Borin", "2024", "barbarian", 5, 60, "Greataxe", "Javelin"),
        hero("Cael", "2024", "rogue", 5, 40, "Shortsword", "Shortbow"),
        hero(
            "Dara", "2024", "cleric", 5, 45, "Mace", "Bless", "Cure Wounds", "Healing Word",
            "Spirit Guardians", "Guiding Bolt", "Sacred Flame", "Hold Person",
        ),
        *monsters("2024", "Goblin Warrior", *GOBLINS),
        *monsters("2024", "Wolf", "w1", "w2"),
        *monsters("2024", "Ogre", "ogre"),
        *monsters("2024", "Young Red Dragon", "dragon"),
    )  # fmt: skip


@cache
def crypt():
    """By the 2014 rules, with names that are also words."""
    return scratched(
        "2014",
        replace(hero("Sir Will", "2014", "paladin", 8, 70, "Longsword"), id="will"),
        hero("Hope", "2014", "warlock", 8, 55, "Eldritch Blast", "Hellish Rebuke", "Hold Person"),
        hero("Ash", "2014", "druid", 8, 55, "Entangle", "Moonbeam", "Healing Word", "Faerie Fire"),
        replace(hero("Mei-Lin", "2014", "monk", 8, 55), id="mei"),
        replace(hero("D'Arcy", "2014", "fighter", 8, 70, "Longbow", "Rapier"), id="darcy"),
        hero("Tom", "2014", "bard", 8, 50, "Vicious Mockery", "Thunderwave", "Sleep"),
        *monsters("2014", "Skeleton", "s1", "s2", "s3"),
        *monsters("2014", "Ghoul", "g1", "g2"),
        *monsters("2014", "Giant Spider", "spider"),
        *monsters("2014", "Troll", "troll"),
        *monsters("2014", "Mage", "mage"),
        *monsters("2014", "Vampire Spawn", "spawn"),
    )


@cache
def road():
    """At level 3, with a name that begins others: Bandit and Bandit Captain."""
    cleric = hero(
        "Brother Aldous", "2024", "cleric", 3, 25, "Warhammer", "Bless", "Bane", "Command",
        "Healing Word", "Spiritual Weapon", "Inflict Wounds",
    )  # fmt: skip
    return scratched(
        "2024",
        hero(
            "Isolde", "2024", "sorcerer", 3, 20, "Chromatic Orb", "Burning Hands", "Shield",
            "Ray of Frost", "Scorching Ray",
        ),
        hero("Grog", "2024", "fighter", 3, 35, "Greatsword", "Handaxe"),
        hero(
            "Pip", "2024", "ranger", 3, 30, "Longbow", "Shortsword", "Hunter's Mark", "Cure Wounds"
        ),
        replace(cleric, id="aldous"),
        *monsters("2024", "Bandit", "b1", "b2", "b3", "b4"),
        *monsters("2024", "Bandit Captain", "captain"),
        *monsters("2024", "Dire Wolf", "wolf"),
        *monsters("2024", "Zombie", "z1", "z2"),
        *monsters("2024", "Owlbear", "owlbear"),
    )  # fmt: skip
