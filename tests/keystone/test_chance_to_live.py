from fractions import Fraction
from itertools import product

import pytest

from rolegend_desktop.dice import GivenDice, RandomDice
from rolegend_desktop.keystone import chance_to_live, resolve
from rolegend_desktop.model.commands import Correct, DeathSave, SetCondition
from rolegend_desktop.model.vocabulary import Status
from tests.keystone.playing import hero, hit, seated


def dying(preset="rolegend", successes=0, failures=0, blessed=False, **fields):
    campaign = seated(hero("Aria", **fields), preset=preset)
    if blessed:
        campaign.perform(SetCondition(("Aria",), add="bless"))
    campaign.perform(hit("Aria", 20))
    campaign.perform(Correct("Aria", successes=successes, failures=failures))
    return campaign.table


def chance(table):
    return chance_to_live(table.creatures["Aria"], table.options)


@pytest.mark.parametrize(
    ("successes", "failures", "expected"),
    [(0, 0, "0.595125"), (1, 1, "0.565"), (0, 2, "0.2125"), (2, 2, "0.55")],
)
def test_a_bare_d20(successes, failures, expected):
    assert chance(dying(successes=successes, failures=failures)) == Fraction(expected)


def test_bless_and_exhaustion_count_only_under_the_srd():
    assert chance(dying(blessed=True, exhaustion=3)) == Fraction("0.595125")
    # One roll decides, and a penalty of 6 leaves 16 to 20.
    assert chance(dying("srd-5.2.1", 2, 2, exhaustion=3)) == Fraction(5, 20)
    # With Disadvantage both dice must show 10 or more.
    assert chance(dying("srd-5.1", 2, 2, exhaustion=3)) == Fraction(11, 20) ** 2


def test_it_agrees_with_playing_out_every_roll():
    known = {}

    def played(table):
        aria = table.creatures["Aria"]
        if aria.status is not Status.DYING:
            return Fraction(not aria.dead)
        if (marks := (aria.successes, aria.failures)) not in known:
            throws = [GivenDice(f, RandomDice(0)) for f in product(range(1, 21), range(1, 5))]
            after = (resolve(table, DeathSave("Aria"), dice).table for dice in throws)
            known[marks] = sum(map(played, after)) / len(throws)
        return known[marks]

    table = dying("srd-5.2.1", blessed=True, exhaustion=1)
    assert chance(table) == played(table)
