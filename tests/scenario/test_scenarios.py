"""Plays every file of tests/scenarios/ against its `expect`."""

from pathlib import Path

import pytest

from rolegend_desktop import scenario
from rolegend_desktop.dice import RandomDice

FILES = sorted((Path(__file__).parents[1] / "scenarios").glob("*.json"))


@pytest.mark.parametrize(
    "written",
    [pytest.param(s, id=f"{path.stem}: {s.name}") for path in FILES for s in scenario.read(path)],
)
def test_scenario(written):
    assert any(step.expect for step in written.steps)
    for number, played in enumerate(scenario.play(written, RandomDice(1)), 1):
        assert not played.mismatches, f"step {number}"
