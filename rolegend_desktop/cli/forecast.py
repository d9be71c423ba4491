"""`rolegend forecast`."""

import argparse
import json
import secrets
from collections import deque

from rolegend_desktop import scenario
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.forecast import summary
from rolegend_desktop.forecast.running import Workers, forecast_here, usual_jobs
from rolegend_desktop.forecast.setting import ASSUMPTIONS, set_up
from rolegend_desktop.keystone.scene import in_range
from rolegend_desktop.model.table import Table
from rolegend_desktop.scenario.reading import ScenarioError, located

_MOST_JOBS = 61  # Windows allows no more.


def run(arguments: argparse.Namespace) -> None:
    seed = secrets.randbits(32) if arguments.seed is None else arguments.seed
    jobs = min(usual_jobs(), _MOST_JOBS) if arguments.jobs is None else arguments.jobs
    in_range(jobs, "The number of jobs", 1, _MOST_JOBS)
    scenarios = scenario.read(arguments.file)
    with located(str(arguments.file)):
        setting = set_up(_scene_set_by(scenarios, seed))
    asked = setting.table, arguments.fights, seed, arguments.fire
    if jobs == 1:
        (tally,) = deque(forecast_here(*asked), maxlen=1)
    else:
        with Workers(jobs) as workers:
            (tally,) = deque(workers.forecast(*asked), maxlen=1)
    if arguments.json:
        creatures = setting.table.creatures
        figures = {
            "fights": tally.fights,
            "win": tally.mean(tally.wins),
            "anyone_drops": tally.mean(tally.anyone_drops),
            "anyone_dies": tally.mean(tally.anyone_dies),
            "rounds": tally.mean(tally.rounds),
            "unfinished": tally.mean(tally.unfinished),
            "hit_points": tally.mean(tally.hit_points),
            "slots": tally.mean(tally.slots),
            "drops": {creatures[who].name: tally.mean(n) for who, n in sorted(tally.drops.items())},
            "not_played": tally.unplayed,
            "notes": setting.notes,
        }
        print(json.dumps(figures))
        return
    print(f"Of {tally.fights:,} fights:")
    for chance in summary.chances(tally):
        print(f"  {chance.label:<16}{chance.percent:>4}% ± {chance.margin}")
    print(*summary.costs(tally, setting), *summary.caveats(tally, setting), sep="\n")
    print("\nAssumed:", *ASSUMPTIONS, sep="\n  ")


def _scene_set_by(scenarios: list[scenario.Scenario], seed: int) -> Table:
    if len(scenarios) > 1:
        raise ScenarioError(f"A forecast takes one scenario, and this has {len(scenarios)}.")
    table = scenarios[0].table
    for number, played in enumerate(scenario.play(scenarios[0], RandomDice(seed)), 1):
        if played.refusal and not played.as_expected:
            raise ScenarioError(f"step {number} is refused: {played.refusal}")
        table = played.table
    return table
