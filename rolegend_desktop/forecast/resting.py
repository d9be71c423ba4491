"""The party as it would be after a rest, for a forecast to start from."""

from typing import Literal

from rolegend_desktop import keystone
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model.commands import Rest, SpendHitDie
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId

ASSUMED = "In a short rest, each spends Hit Dice while hurt by more than half of one."


def rested(table: Table, length: Literal["short", "long"]) -> Table:
    dice = RandomDice(0)
    table = keystone.resolve(table, Rest(length), dice).table
    for hero in table.party if length == "short" else ():
        while _wants_a_hit_die(table, hero.id):
            table = keystone.resolve(table, SpendHitDie(hero.id), dice).table
    return table


def _wants_a_hit_die(table: Table, who: CreatureId) -> bool:
    hero = table.creatures[who]
    sides = max((each.hit_die or 0 for each in hero.counters if each.left), default=0)
    return bool(hero.hp and sides) and keystone.maximum(hero, table.options) - hero.hp > sides / 2
