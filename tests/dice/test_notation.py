import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolegend_desktop.dice import NotationError, RandomDice, odds, parse, split_parts
from rolegend_desktop.model.abilities import Part

SHARED = Path(__file__).parents[3] / "shared" / "dice" / "notation.json"

FIGURES = [
    ("d20", 1, 20, "21/2"),
    ("1d20+5", 6, 25, "31/2"),
    ("1d20-1", 0, 19, "19/2"),
    ("1d20+-2", -1, 18, "17/2"),
    ("2d6 + 3", 5, 15, "10"),
    ("8d6", 8, 48, "28"),
    ("1d4-3", -2, 1, "-1/2"),
    ("1d20+1d4+5", 7, 29, "18"),
    ("1d20 + 7 - 1d4", 4, 26, "15"),
    ("-1d4", -4, -1, "-5/2"),
    ("2d6+5 + d8", 8, 25, "33/2"),
    ("7", 7, 7, "7"),
    ("1d3", 1, 3, "2"),
    ("1d100", 1, 100, "101/2"),
    ("d%", 1, 100, "101/2"),
    ("0d6+2", 2, 2, "2"),
    ("10000d6", 10000, 60000, "35000"),
    ("4d6kh3", 3, 18, "15869/1296"),
    ("4d6dl1", 3, 18, "15869/1296"),
    ("4d6pl1", 3, 18, "15869/1296"),
    ("4d6dh1", 3, 18, "11347/1296"),
    ("2d20kh1", 1, 20, "553/40"),
    ("2d20kl1", 1, 20, "287/40"),
    ("2d20kh + 5", 6, 25, "753/40"),
    ("3d20kh1+7", 8, 27, "1799/80"),
    ("2d6kh3", 2, 12, "7"),
    ("2d6ro<3", 2, 12, "25/3"),
    ("2d6ro<2", 2, 12, "47/6"),
    ("2d6ro<=2 + 4", 6, 16, "37/3"),
    ("1d20ro1", 1, 20, "439/40"),
    ("2d20ro1kh1", 1, 20, "226273/16000"),
    ("4d6rr1kh3", 6, 18, "8396/625"),
    ("1d8rr<3", 3, 8, "11/2"),
    ("8d6mi2", 16, 48, "88/3"),
    ("2d6mi3+5", 11, 17, "13"),
    ("1d20min10 + 9", 19, 29, "87/4"),
    ("1d20ma15", 1, 15, "39/4"),
    ("1d8[cold]", 1, 8, "9/2"),
    ("1d8 [slashing] + 2d6 [fire] + 3", 6, 23, "29/2"),
    ("2d6 + 3 slashing + 1d6 fire", 6, 21, "27/2"),
    ("8d6 Fire", 8, 48, "28"),
    ("13 (2d8 + 4)", 6, 20, "13"),
    ("7 (2d6)", 2, 12, "7"),
    ("2 (1d6 \u2212 1)", 0, 5, "5/2"),
    ("17 (2d10 + 6) piercing damage plus 7 (2d6) fire damage", 10, 38, "24"),
    ("1d20\u22122", -1, 18, "17/2"),
    ("1d8 \u2013 1", 0, 7, "7/2"),
    ("2d4 \u00d7 10", 20, 80, "50"),
    ("1d4 x 10", 10, 40, "25"),
    ("2d6\u00a0+\u00a03", 5, 15, "10"),
    ("3D6+2", 5, 20, "25/2"),
    ("  1d12  +  4 ", 5, 16, "21/2"),
    ("(2d6+3)*2", 10, 30, "20"),
    ("2*1d6", 2, 12, "7"),
    ("1d6+2*3", 7, 12, "19/2"),
    ("10-(1d4+1)", 5, 8, "13/2"),
    ("8d6/2", 4, 24, "55/4"),
    ("(2d8+3)/2", 2, 9, "23/4"),
    ("(1d4-3)//2", -1, 0, "-1/2"),
    ("(" * 50 + "1d6" + ")" * 50, 1, 6, "7/2"),
    ("1d6!", 1, 126, Fraction(21, 5) * (1 - Fraction(1, 6**21))),
    ("3d20dl1dh1", 1, 20, "21/2"),
    ("4d6kh0+1", 1, 1, "1"),
    ("3 d6", 3, 18, "21/2"),
    ("1d4x10", 10, 40, "25"),
    ("--1d4", 1, 4, "5/2"),
    ("10-1d4/2", 8, 10, "9"),
    ("8d6[fire]/2", 4, 24, "55/4"),
    ("\ufeff2d6\u200b + 3\n", 5, 15, "10"),
    ("5 (1d6 + 2) Slashing damage, plus 2 (1d4) Acid damage.", 4, 12, "8"),
]

# The text, what the message says, and the part of the text that it points at.
FAULTS = [
    ("", "empty", ""),
    ("  ", "empty", "  "),
    ("2d", "number of sides is missing", "d"),
    ("1d0", "at least one side", "0"),
    ("1d20+", "missing after the final +", "+"),
    ("(2d6+3", "never closed", "("),
    ("2d6)", "never opened", ")"),
    ("1d8[cold", "square bracket [ is never closed", "["),
    ("2d6 1d4", "missing before 1d4", "1d4"),
    ("1d20+5 d4", "missing before d4", "d4"),
    ("1.5d6", "number of dice must be whole", "1.5"),
    ("1d6.5", "number of sides must be whole", "6.5"),
    ("1d6*0.5", "must be whole", "0.5"),
    ("4d6zz3", "Unknown modifier zz", "zz3"),
    ("4d6k3", "kh3", "k3"),
    ("4d6d1", "dl1", "d1"),
    ("2d6r<3", "ro<3", "r<3"),
    ("2d6ro", "needs a number", "ro"),
    ("4d6kh>3", "plain number", "kh>3"),
    ("4d6kh3ro1", "Put ro1 before kh3", "ro1"),
    ("4d6ro1ro2", "can't follow", "ro2"),
    ("1d6mi5ma2", "above the maximum", "ma2"),
    ("10001d6", "10,000 dice", "10001d6"),
    ("6000d6+6000d8", "10,000 dice", "6000d8"),
    ("1d1000001", "1,000,000 sides", "1000001"),
    ("1+" * 500 + "7", "1,000 characters", "7"),
    ("(" * 51 + "1d6" + ")" * 51, "50 nesting levels", "("),
    ("999999*999999*2", "could pass the limit", "2"),
    ("1d6/0", "Division by zero", "0"),
    ("1d6/(1d4-1)", "division by zero", "(1d4-1)"),
    ("1d6rr<7", "rr<7 matches every face", "rr<7"),
    ("1d6!>0", "!>0 matches every face", "!>0"),
    ("1d1!", "matches every face", "!"),
    ("1d6rr<6!", "matches every face", "!"),
    ("9d100000rr>1", "100,000 rerolls", "9d100000rr>1"),
    ("8d6 fier", "Did you mean fire", "fier"),
    ("1d4[bless]", "not a damage type", "[bless]"),
    ("(1d6 fire + 1d6 cold)*2", "both fire and cold", "(1d6 fire + 1d6 cold)"),
    ("2(1d6+3)", "not the average", "2"),
    ("2d6+3 please", "neither dice nor", "please"),
    ("2d6 # note", "no meaning", "#"),
    ("2d6*/3", "missing before /", "/"),
]


@pytest.mark.parametrize(("text", "low", "high", "mean"), FIGURES, ids=lambda v: str(v)[:20])
def test_figures_are_exact(text, low, high, mean):
    expression = parse(text)
    assert (expression.minimum, expression.maximum) == (low, high)
    assert odds.mean(text) == odds.mean(expression.notation) == Fraction(mean)
    assert low <= RandomDice(1).roll(text).total <= high
    if text != "10000d6":
        chances = odds.distribution(text)
        assert (min(chances), max(chances), sum(chances.values())) == (low, high, 1)
        assert sum(total * chance for total, chance in chances.items()) == Fraction(mean)


@pytest.mark.parametrize(("text", "says", "culprit"), FAULTS, ids=lambda v: str(v)[:20])
def test_a_fault_is_named_and_pointed_at(text, says, culprit):
    with pytest.raises(NotationError) as caught:
        parse(text)
    assert says in str(caught.value)
    assert text[caught.value.start : caught.value.end] == culprit


@pytest.mark.skipif(not SHARED.exists(), reason="the reference figures are not beside the checkout")
def test_the_reference_examples_agree():
    for case in json.loads(SHARED.read_text(encoding="utf-8")):
        if "error" in case:
            with pytest.raises(NotationError):
                parse(case["notation"])
        else:
            assert (case["notation"], case["min"], case["max"], case["mean"]) in FIGURES


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("14", [Part(14)]),
        ("2*7 fire", [Part(14, type="fire")]),
        ("0d6+2", [Part(2)]),
        ("2D6 + 3", [Part(roll="2d6+3")]),
        ("2d6+3 slashing + 4 fire", [Part(None, "2d6+3", "slashing"), Part(4, None, "fire")]),
        (
            "1d8[slashing]+2d6[fire]+3",
            [Part(None, "1d8+3", "slashing"), Part(None, "2d6", "fire")],
        ),
        (
            "1d8 fire + 1d4 cold + 1d6 Fire",
            [Part(None, "1d8+1d6", "fire"), Part(None, "1d4", "cold")],
        ),
        (
            "17 (2d10 + 6) piercing damage plus 7 (2d6) fire damage",
            [Part(None, "2d10+6", "piercing"), Part(None, "2d6", "fire")],
        ),
        ("9 fire - 1d6/2 cold", [Part(9, None, "fire"), Part(None, "-(1d6/2)", "cold")]),
    ],
)
def test_types_split_into_parts(text, parts):
    assert list(split_parts(text)) == parts


def test_the_longest_notation_still_fits_as_a_part():
    (part,) = split_parts("d6+" * 332 + "d6")
    assert parse(part.roll).maximum == 333 * 6


SCRAPS = [*"0123d()+-*/x!<>=%[]. −,", "d6", "20", "kh", "dl", "ro", "rr", "mi", "fire", "plus", "ı"]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(SCRAPS), max_size=9).map("".join) | st.text(max_size=8))
def test_any_text_is_rolled_or_refused_in_one_line(text):
    try:
        expression = parse(text)
    except NotationError as error:
        assert 0 <= error.start <= error.end <= len(text)
        assert len(str(error).splitlines()) == 1
    else:
        assert expression.minimum <= RandomDice(0).roll(text).total <= expression.maximum
        assert parse(expression.notation).parts == expression.parts
