from collections import defaultdict
from fractions import Fraction
from pathlib import Path

import icepool
import pytest

from rolegend_desktop.dice import GivenDice, RandomDice, odds, parse
from rolegend_desktop.dice.effort import TooHeavy
from rolegend_desktop.dice.guide import load_guide, markdown
from rolegend_desktop.dice.summary import Band, Summary, bands, decimal, percent


class NeedsDie(Exception):
    pass


class NoDice(RandomDice):
    def faces(self, count, sides):
        if count:
            raise NeedsDie(sides)
        return []


def brute_force(notation, critical):
    """Rolls it with every sequence of faces that there is."""
    chances, pending, rest = defaultdict(Fraction), [((), Fraction(1))], NoDice()
    while pending:
        faces, chance = pending.pop()
        try:
            chances[GivenDice(faces, rest).roll(notation, critical).total] += chance
        except NeedsDie as need:
            (sides,) = need.args
            pending += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return chances


@pytest.mark.parametrize("critical", [None, "double_dice", "max_plus_roll", "double_dice_total"])
@pytest.mark.parametrize(
    "notation",
    [
        "2d4+1",
        "3d3kh2",
        "3d3dl1dh1",
        "2d3ro1kl1",
        "2d4mi2ma3",
        "1d2!",
        "1d2!1ma5",
        "(1d4-3)*1d3",
        "7-1d6/1d2",
        "-1d4/2",
    ],
)
def test_the_odds_are_those_of_the_rolls(notation, critical):
    expected = brute_force(notation, critical)
    expression = parse(notation, critical)
    assert odds.distribution(notation, critical) == expected
    assert odds.mean(notation, critical) == sum(k * chance for k, chance in expected.items())
    assert (expression.minimum, expression.maximum) == (min(expected), max(expected))


def test_long_sums_agree_with_adding_die_after_die():
    assert odds.ways("40d6") == dict((40 @ icepool.d6).items())
    lumpy = 3 @ icepool.d4.explode(depth=20)
    assert odds.distribution("3d4!") == {total: lumpy.probability(total) for total in lumpy}


@pytest.mark.parametrize(
    "notation", ["10000d6", "1d1000000", "3000d6", "200d20kh100", "2d1000kh1", "1d5000+1d5000"]
)
def test_a_sum_past_the_limit_is_refused_before_it_begins(notation):
    with pytest.raises(TooHeavy, match="limit for exact odds"):
        odds.ways(notation, checkpoint=pytest.fail)


def test_the_widest_die_that_may_be_kept_is_within_reach():
    assert odds.distribution("2d250kh1")[250] == Fraction(499, 250**2)


def test_a_checkpoint_cancels_a_sum():
    def cancel():
        raise InterruptedError

    with pytest.raises(InterruptedError):
        odds.ways("100d100", checkpoint=cancel)


def test_a_summary_gives_chances_of_at_least():
    summary = Summary(odds.ways("2d6"))
    assert [summary.at_least(total) for total in (0, 7, 12, 13)] == [
        1, Fraction(21, 36), Fraction(1, 36), 0,
    ]  # fmt: skip
    assert summary.within(Band(6, 8)) == Fraction(16, 36)


def test_a_long_chart_is_banded_and_loses_only_its_rarest_totals():
    summary = Summary(odds.ways("100d20"))
    shown = bands([summary], 50)
    assert len(shown) <= 50
    assert 1 > sum(map(summary.within, shown)) > Fraction(9998, 10_000)


def test_only_certainty_reads_as_certain():
    chances = 0, Fraction(1, 10**9), Fraction(39, 400), 1 - Fraction(1, 10**9), 1
    assert list(map(percent, chances)) == ["0%", "<0.01%", "9.75%", ">99.99%", "100%"]
    assert (percent(Fraction(1, 10), 0), percent(Fraction(1, 300), 0)) == ("10%", "<1%")
    assert [decimal(Fraction(n, 40)) for n in (553, -20, 40_000)] == ["13.83", "-0.5", "1,000"]


@pytest.mark.parametrize(
    "notation", [each.notation for section in load_guide().sections for each in section.examples]
)
def test_every_example_of_the_guide_rolls_and_charts(notation):
    assert RandomDice(1).roll(notation).total in odds.ways(notation)


def test_the_guide_in_docs_is_up_to_date():
    page = Path(__file__).parents[2] / "docs" / "dice-notation.md"
    assert page.read_text(encoding="utf-8") == markdown(load_guide())
