from collections import defaultdict
from fractions import Fraction

import pytest
from msgspec.structs import replace

from rolegend_desktop.dice import odds, split_parts
from rolegend_desktop.dice.effort import TooHeavy
from rolegend_desktop.keystone import resolve
from rolegend_desktop.keystone.chances import attack_chances, chances
from rolegend_desktop.model.abilities import Defence, Save
from rolegend_desktop.model.commands import Damage, MakeAttack, SetCondition
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.options import Options
from rolegend_desktop.model.rolls import Roll
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import Status


def creature(who, max_hp, kind="character", **fields):
    return replace(new_creature(who, max_hp, kind), id=who, **fields)


def table_of(*creatures):
    return Table(creatures={each.id: each for each in creatures})


def test_a_greatsword_attack():
    straight = attack_chances(split_parts("2d6+3"), 5, 15, Options())
    assert (straight.hit, straight.critical) == (Fraction(11, 20), Fraction(1, 20))
    assert straight.average_when(lambda ending: ending.critical) == 17
    assert straight.average == Fraction(10, 2) + Fraction(17, 20)
    assert straight.damage()[0] == Fraction(9, 20)
    with_advantage = attack_chances(split_parts("2d6+3"), 5, 15, Options(), advantage=True)
    assert (with_advantage.hit, with_advantage.critical) == (Fraction("0.7975"), Fraction("0.0975"))


def test_the_campaigns_critical_rule_counts():
    found = attack_chances(split_parts("2d6+3"), 5, 15, Options(critical="max_plus_roll"))
    assert found.average_when(lambda ending: ending.critical) == 22


def test_dropping_and_killing_outright():
    table = table_of(creature("aria", 6, hp=4))
    found = chances(table, Damage(("aria",), split_parts("1d12")))["aria"]
    assert (found.drop, found.kill) == (Fraction(9, 12), Fraction(3, 12))


def test_each_target_has_its_own_defences_and_save():
    table = table_of(
        creature("plain", 6, "monster"),
        creature("twin", 6, "monster"),
        creature("saved", 6, "monster"),
        creature("warded", 6, "monster", resistances=(Defence("fire"),)),
        creature("gone", 6, "monster", hp=0, status=Status.DEAD),
    )
    blast = Damage(
        tuple(table.creatures),
        split_parts("1d12 fire"),
        save=Save("dex", 11),
        saved=("saved",),
        rolling=("warded",),
    )
    assert {who: each.kill for who, each in chances(table, blast).items()} == {
        "plain": Fraction(7, 12),
        "twin": Fraction(7, 12),
        "saved": Fraction(1, 12),
        "warded": Fraction(1, 24),
    }


def test_a_dying_target_cannot_drop_but_can_die():
    table = table_of(creature("aria", 10, hp=0, status=Status.DYING))
    found = chances(table, Damage(("aria",), split_parts("1d12")))["aria"]
    assert (found.drop, found.kill) == (0, Fraction(1, 4))


class NeedsRoll(Exception):
    pass


class Totals:
    def __init__(self, totals):
        self.totals = list(totals)

    def roll(self, notation, critical=None, key=()):
        if not self.totals:
            raise NeedsRoll(notation, critical)
        return Roll(notation, self.totals.pop(0))


def every_ending(table, command, who):
    """With none of the shortcuts: every total of every roll."""
    found, pending = defaultdict(Fraction), [((), Fraction(1))]
    while pending:
        totals, chance = pending.pop()
        try:
            found[resolve(table, command, Totals(totals)).table.creatures[who].dead] += chance
        except NeedsRoll as need:
            shares = odds.distribution(*need.args).items()
            pending += [((*totals, total), chance * share) for total, share in shares]
    return found


@pytest.mark.parametrize(
    "command",
    [
        MakeAttack("cael", "zombie", 2, split_parts("1d4+1"), advantage=True, critical_on=19),
        MakeAttack("cael", "zombie", 2, split_parts("1d4"), mastery="graze", ability_modifier=4),
        Damage(("zombie",), split_parts("2d3 cold + 1d2 fire"), save=Save("con", 12)),
    ],
)
def test_the_shortcuts_change_nothing(command):
    zombie = creature("zombie", 3, "monster", features=("undead_fortitude",))
    table = table_of(zombie, creature("cael", 9))
    table = resolve(table, SetCondition(("cael",), add="Bless"), Totals(())).table
    expected = every_ending(table, command, "zombie")[True]
    assert 0 < chances(table, command)["zombie"].kill == expected < 1


def test_too_many_cases_are_refused_at_once():
    huge = Damage(("aria",), split_parts("20d6 fire + 20d6 cold + 20d6 acid"))
    with pytest.raises(TooHeavy, match="50,000 cases"):
        chances(table_of(creature("aria", 9)), huge, pytest.fail)


def test_a_command_that_would_be_refused_is():
    with pytest.raises(Refused, match="not at the table"):
        chances(Table(), Damage(("nobody",), split_parts("1d6")))
