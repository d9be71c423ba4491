"""Fights in numbered batches. A batch's dice follow from the seed and its number alone."""

from functools import lru_cache
from random import Random

import msgspec

from rolegend_desktop.dice import RandomDice
from rolegend_desktop.forecast.plans import Plans
from rolegend_desktop.forecast.tactics import Fight, Fire
from rolegend_desktop.forecast.tally import Tally
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.table import Table

BATCH = 20


def sizes(fights: int) -> list[int]:
    return [min(BATCH, fights - first) for first in range(0, fights, BATCH)]


@lru_cache(maxsize=4)
def _opened(table_json: bytes) -> tuple[Table, Plans]:
    """Like creatures share their definitions again, and so share their plans."""
    table = msgspec.json.decode(table_json, type=Table)
    alike: dict[object, object] = {}
    creatures = {
        who: msgspec.structs.replace(
            creature,
            abilities=alike.setdefault(creature.abilities, creature.abilities),
            attacks=alike.setdefault(creature.attacks, creature.attacks),
        )
        for who, creature in table.creatures.items()
    }
    table = msgspec.structs.replace(table, creatures=creatures)
    return table, Plans(table)


def play_batch(table_json: bytes, fire: Fire, seed: int, number: int, fights: int) -> Tally:
    table, plans = _opened(table_json)
    pick = Random(f"{seed}/{number}")
    dice, tally = RandomDice(pick.getrandbits(64)), Tally()
    heroes = [c for c in table.creatures.values() if c.kind == "character" and not c.dead]
    heroes = heroes or [c for c in table.creatures.values() if c.in_party and not c.dead]
    slots = sum(map(_slots_spent, heroes))
    for _ in range(fights):
        fight = Fight(table, plans, dice, pick, fire)
        fight.play()
        _count(tally, fight, heroes)
        tally.slots -= slots
    tally.unplayed = tuple(sorted(plans.unplayed))
    return tally


def _slots_spent(creature: Creature) -> int:
    return sum(c.used for c in creature.counters if c.used and c.name.endswith(" slots"))


def _count(tally: Tally, fight: Fight, heroes: list[Creature]) -> None:
    dropped = died = False
    for before in heroes:
        who, after = before.id, fight.scene.creatures.get(before.id, before)
        after = after.form.true if after.form and not after.form.own_hit_points else after
        if after.dead:
            died, tally.deaths[who] = True, tally.deaths.get(who, 0) + 1
        if who in fight.dropped or after.falls > before.falls:
            dropped, tally.drops[who] = True, tally.drops.get(who, 0) + 1
        tally.hit_points += max(0, before.hp - after.hp)
        tally.slots += _slots_spent(after)
    tally.fights += 1
    tally.wins += fight.won is True
    tally.unfinished += fight.won is None
    tally.anyone_drops += dropped
    tally.anyone_dies += died
    tally.rounds += fight.rounds
