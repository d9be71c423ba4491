"""ROWAN over a long evening: how fast it is, and how often it repeats itself."""

import random
import re
import statistics
import time
from collections.abc import Iterator
from itertools import cycle

from msgspec.structs import replace

from benchmarks.harness import Figure
from rolegend_desktop.campaign import Campaign
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Part, Save
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.creature import Creature, new_creature
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.table import Table
from rolegend_desktop.rowan import TONES, Narrator

# Four hours with no talking: an action every 24 seconds.
EVENING = 600
GAMES = 30

_PARTY = (("Aria", "she", 33), ("Borin", "he", 49), ("Cael", "they", 38), ("Dara", "she", 27))
_FOES = (
    ("Goblin", "Fey (Goblinoid)", 10, 4),
    ("Skeleton", "Undead", 13, 3),
    ("Wolf", "Beast", 11, 3),
    ("Zombie", "Undead", 15, 2),
    ("Ogre", "Giant", 68, 1),
    ("Wraith", "Undead", 67, 1),
    ("Animated Armor", "Construct", 33, 1),
    ("Gray Ooze", "Ooze", 22, 1),
)
_ATTACKS = {
    "Aria": ("Shortbow", "1d6+4", "piercing", "ranged"),
    "Borin": ("Greatsword", "2d6+3", "slashing", "melee"),
    "Cael": ("Mace", "1d6+2", "bludgeoning", "melee"),
    "Dara": ("Fire Bolt", "2d10", "fire", "ranged"),
    "Goblin": ("Scimitar", "1d6+2", "slashing", "melee"),
    "Skeleton": ("Shortsword", "1d6+3", "piercing", "melee"),
    "Wolf": ("Bite", "1d6+2", "piercing", "melee"),
    "Ogre": ("Greatclub", "2d8+4", "bludgeoning", "melee"),
    "Wraith": ("Life Drain", "4d8+3", "necrotic", "melee"),
}
_SLAM = ("Slam", "1d8+1", "bludgeoning", "melee")


def _foes(choose: random.Random) -> c.AddCreatures:
    foes = []
    for name, kind, hp, number in choose.sample(_FOES, 3):
        block = StatBlock(name, 13, hp, type=kind)
        foes += [replace(new_creature(name, hp, "monster", 13), block=block)] * number
    return c.AddCreatures(tuple(foes))


def _move(actor: Creature, table: Table, choose: random.Random) -> c.AnyCommand:
    standing = [each for each in table.creatures.values() if each.hp]
    enemies = [each.id for each in standing if each.in_party != actor.in_party]
    hurt = [each.id for each in table.party if not each.dead and each.hp * 3 < each.max_hp]
    chance = choose.random()
    if "prone" in actor.conditions:
        return c.SetCondition((actor.id,), remove="prone")
    if actor.name == "Cael" and hurt and chance < 0.6:
        return c.Heal((choose.choice(hurt),), roll="2d8+3")
    if actor.name == "Dara" and len(enemies) > 3 and chance < 0.3:
        fire = (Part(roll="6d6", type="fire"),)
        return c.Damage(
            tuple(enemies[:6]), fire, save=Save("dex", 13), attacker=actor.id, name="Fireball"
        )
    if chance > 0.92:
        effect = c.SetCondition(add=choose.choice(("poisoned", "frightened")), rounds=2)
        return c.SavingThrow((choose.choice(enemies),), "con", 13, on_failure=effect)
    name, roll, kind, reach = _ATTACKS.get(actor.group, _SLAM)
    parts = (Part(roll=roll, type=kind),)
    return c.MakeAttack(actor.id, choose.choice(enemies), 5, parts, reach, name=name)


def _commands(campaign: Campaign, choose: random.Random) -> Iterator[c.AnyCommand]:
    def both_sides_up() -> bool:
        return len({each.in_party for each in campaign.table.creatures.values() if each.hp}) == 2

    heroes = (replace(new_creature(n, hp, ac=15), pronouns=p) for n, p, hp in _PARTY)
    yield c.AddCreatures(tuple(heroes))
    while True:
        yield _foes(choose)
        yield c.StartCombat()
        while both_sides_up():
            if campaign.table.acting.due:
                yield c.AnswerDue(campaign.table.acting.id)
            if campaign.table.acting.hp:
                yield _move(campaign.table.acting, campaign.table, choose)
            yield c.NextTurn()
        yield c.EndCombat(clear_foes=True)
        for hero in campaign.table.party:
            if not hero.hp:
                yield c.Revive(hero.id) if hero.dead else c.Heal((hero.id,), 5)
        yield c.Rest("long")


def evening(seed: int, length: int = EVENING) -> list[Action]:
    """One fight after another, played plausibly."""
    with Campaign.in_memory(dice=RandomDice(seed)) as campaign:
        commands = _commands(campaign, random.Random(seed))
        return [campaign.perform(next(commands)) for _ in range(length)]


def repeats(texts: list[str]) -> int:
    said = [text for text in texts if text]
    return len(said) - len(set(said))


def run() -> Iterator[Figure]:
    actions = evening(seed=11)
    for tone in TONES:
        narrator, lines, times = Narrator(tone, seed=11), [], []
        for action in actions:
            start = time.perf_counter()
            lines.append(narrator(action))
            times.append((time.perf_counter() - start) * 1000)
        sentences = [each for line in lines for each in re.split(r"(?<=[.?]) ", line)]
        yield Figure(f"Narrate an action, {tone}", statistics.median(times), at_most=1)
        share = 100 * repeats(sentences) / len(sentences)
        yield Figure(f"Sentences heard before, {tone}", share, "%")
    seeds = random.sample(range(1_000_000), GAMES)
    games = zip(seeds, cycle(TONES))
    again = sum(repeats(list(map(Narrator(tone, seed), evening(seed)))) for seed, tone in games)
    yield Figure(f"Lines repeated in {GAMES} games of {EVENING} actions", again, "", at_most=0)
