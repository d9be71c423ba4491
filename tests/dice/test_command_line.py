import json
from argparse import Namespace

import pytest

from rolegend_desktop.cli.dice import run_odds, run_roll
from rolegend_desktop.model.errors import UserError


def arguments(notation, **more):
    usual = {"json": False, "times": 1, "critical": False, "seed": 7}
    return Namespace(notation=notation, **usual | more)


def test_roll_prints_a_line_for_each_roll_and_repeats_for_a_seed(capsys):
    for _ in range(2):
        run_roll(arguments("2d6+3", json=True, times=5, critical=True))
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert lines[:5] == lines[5:]
    assert all(len(x["faces"]) == 4 and x["total"] == sum(x["faces"]) + 3 for x in lines)


def test_roll_shows_people_each_type(capsys):
    run_roll(arguments("2d1+3 slashing + 4 fire"))
    assert capsys.readouterr().out == "2d1 (1, 1) + 3 = 5 slashing; 4 fire; 9 in all\n"


def test_roll_refuses_no_times():
    with pytest.raises(UserError, match="--times"):
        run_roll(arguments("d6", times=0))


def test_odds_as_json(capsys):
    run_odds(arguments("2d2-3", json=True))
    assert json.loads(capsys.readouterr().out) == {
        "min": -1, "max": 1, "mean": "0", "chances": {"-1": "1/4", "0": "1/2", "1": "1/4"},
    }  # fmt: skip


def test_odds_as_a_chart(capsys):
    run_odds(arguments("2d6"))
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "2d6: average 7, from 2 to 12"
    assert lines[8].split() == ["7", "16.67%", "58.33%", "#" * 40]


def test_a_few_scattered_totals_each_get_a_row(capsys):
    run_odds(arguments("1d4*100"))
    rows = capsys.readouterr().out.splitlines()[3:]
    assert [row.split()[0] for row in rows] == ["100", "200", "300", "400"]


def test_a_chart_says_how_deep_dice_explode(capsys):
    run_odds(arguments("1d6!"))
    assert "at most 20 times" in capsys.readouterr().out
