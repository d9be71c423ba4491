from collections import Counter

import pytest

from rolegend_desktop.dice import ExtremeDice, GivenDice, NotationError, RandomDice
from rolegend_desktop.dice.building import add_bonus, add_die, edge_of, with_edge
from rolegend_desktop.model.errors import Refused


def roll(notation, faces, critical=None):
    dice = GivenDice(faces, RandomDice(0))
    result = dice.roll(notation, critical)
    assert dice.thrown == tuple(faces) == tuple(die.face for die in result.dice)
    return result


@pytest.mark.parametrize(
    ("notation", "faces", "total", "working", "dropped"),
    [
        ("2d6+3", [6, 5], 14, "2d6 (6, 5) + 3", []),
        ("1d4-3", [1], -2, "1d4 (1) − 3", []),
        ("(1d4-3)//2", [2], -1, "(1d4 (2) − 3) ÷ 2", []),
        ("2d20kh1", [4, 17], 17, "2d20kh1 (4 dropped, 17)", [0]),
        ("2d20kl1", [4, 17], 4, "2d20kl1 (4, 17 dropped)", [1]),
        ("2d6ro<3", [2, 3, 1], 4, "2d6ro<3 (2→1, 3)", [0]),
        ("1d8rr<3", [1, 2, 7], 7, "1d8rr<3 (1→2→7)", [0, 1]),
        ("2d6mi3", [1, 5], 8, "2d6mi3 (1 as 3, 5)", []),
        ("2d6!", [6, 2, 6, 1], 15, "2d6! (6!+6!+1, 2)", []),
        ("2d6!kl1", [6, 2, 1], 2, "2d6!kl1 (6!+1 dropped, 2)", [0, 2]),
    ],
)
def test_a_roll_shows_its_working(notation, faces, total, working, dropped):
    result = roll(notation, faces)
    assert (result.total, result.working) == (total, working)
    assert [place for place, die in enumerate(result.dice) if not die.kept] == dropped


def test_a_critical_rolls_each_term_twice_before_the_next():
    result = roll("1d8+1d6+3", [8, 7, 6, 5], "double_dice")
    assert [die.sides for die in result.dice] == [8, 8, 6, 6]
    assert result.total == 29


@pytest.mark.parametrize(
    ("notation", "rule", "faces", "total"),
    [
        ("2d6kh1+1", "double_dice", [6, 5, 1, 2], 9),
        ("2d6kh3", "double_dice", [1, 2, 3, 4], 10),
        ("20-2d6kh1", "double_dice", [6, 5, 1, 2], 12),
        ("2d6+3", "max_plus_roll", [1, 2], 18),
        ("4d6kh3", "max_plus_roll", [1, 2, 3, 4], 27),
        ("1d6*2", "max_plus_roll", [1], 14),
        ("2d6+3", "double_dice_total", [1, 2], 9),
        ("12/1d2", "double_dice_total", [2], 3),
    ],
)
def test_the_critical_rules(notation, rule, faces, total):
    assert roll(notation, faces, rule).total == total


def test_a_critical_that_could_divide_by_zero_is_refused():
    with pytest.raises(NotationError, match="division by zero"):
        RandomDice().roll("6/(1d4-5)", "double_dice")


def test_an_explosion_stops_after_twenty():
    assert roll("1d6!", [6] * 21).total == 126


def test_very_many_dice_have_a_short_working():
    result = RandomDice(3).roll("10000d6")
    assert len(result.dice) == 10_000
    assert result.working.endswith(f"and 9,990 more: {result.total:,})")
    assert len(result.working) < 80


def test_given_faces_come_first_and_the_rest_are_random():
    dice = GivenDice([6], RandomDice(5))
    assert [die.face for die in dice.roll("3d6").dice] == [6, *RandomDice(5).faces(2, 6)]
    dice = GivenDice([1, 2, 3], RandomDice())
    dice.roll("1d4")
    assert (dice.thrown, dice.left_over) == ((1,), (2, 3))


@pytest.mark.parametrize("face", [0, 7, -1])
def test_a_face_that_is_not_on_the_die_is_refused(face):
    with pytest.raises(Refused, match=f"d6 can't show {face}"):
        GivenDice([face], RandomDice()).roll("1d6")


def test_extreme_dice_give_the_bounds_and_throw_nothing():
    high, low = ExtremeDice(True), ExtremeDice(False)
    assert (high.roll("7").total, high.asked) == (7, False)
    assert (high.roll("1d8-1d4", "double_dice").total, high.asked) == (14, True)
    assert (low.roll("1d8-1d4").total, low.roll("1d8").dice) == (-3, ())


# A fair die passes each of these values of chi-squared only once in a thousand seeds.
@pytest.mark.parametrize(
    ("sides", "limit"),
    [(4, 16.27), (6, 20.52), (8, 24.32), (10, 27.88), (12, 31.26), (20, 43.82), (100, 148.23)],
)
def test_each_die_is_fair(sides, limit):
    dice = RandomDice(sides)
    seen = Counter(die.face for _ in range(5) for die in dice.roll(f"10000d{sides}").dice)
    expected = 50_000 / sides
    assert sorted(seen) == list(range(1, sides + 1))
    assert sum((count - expected) ** 2 / expected for count in seen.values()) < limit


@pytest.mark.parametrize(
    ("text", "sides", "after"),
    [
        ("", 6, "1d6"),
        ("1d6", 6, "2d6"),
        ("d6+1d8+2", 6, "2d6+1d8+2"),
        ("1d6+2", 8, "1d6+1d8+2"),
        ("1d100", 10, "1d100+1d10"),
        ("4d6kh3", 6, "4d6kh3+1d6"),
        ("1d20-1d4", 4, "1d20-1d4+1d4"),
        ("2d6*2", 6, "2d6*2+1d6"),
        ("1d8+", 4, "1d8+1d4"),
        ("1d20+-2", 4, "1d20+1d4-2"),
    ],
)
def test_clicking_a_die_adds_one(text, sides, after):
    assert add_die(text, sides) == after


def test_clicking_a_bonus_or_advantage_edits_the_text():
    assert [add_bonus(text, 1) for text in ("", "2d6", "2d6 + 3", "2d6-1")] == [
        "1d20+1", "2d6+1", "2d6+4", "2d6",
    ]  # fmt: skip
    assert [with_edge(text, "kh") for text in ("", "d20+5", "+5", "1d4", "2d20kl1-1")] == [
        "2d20kh1", "2d20kh1+5", "2d20kh1+5", "2d20kh1+1d4", "2d20kh1-1",
    ]  # fmt: skip
    assert with_edge("2d20kh+5", None) == "1d20+5"
    assert [edge_of(text) for text in ("2d20KL1+2", "1d20", "12d20kh1")] == ["kl", None, None]
