"""Whole fights of four level 3 heroes against six goblins, and how soon the first figures come."""

import json
import os
import time
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.harness import Figure
from benchmarks.resolving import plain_attack
from rolegend_desktop import scenario
from rolegend_desktop.forecast.running import Workers, forecast_here
from rolegend_desktop.forecast.setting import set_up
from rolegend_desktop.model.table import Table

HEROES = (
    ("fighter", 28, 18, "Longsword", "str"),
    ("rogue", 21, 15, "Rapier", "dex"),
    ("cleric", 24, 16, "Mace", "wis"),
    ("wizard", 17, 12, "Dagger", "int"),
)


def fight_file() -> bytes:
    sheets = [
        {
            "name": kind,
            "max_hp": hp,
            "ac": ac,
            "classes": {kind: 3},
            "has": [arm],
            "scores": {best: 16},
        }
        for kind, hp, ac, arm, best in HEROES
    ]
    sheets += [{"name": f"Goblin {n}", "from": "Goblin Warrior"} for n in range(1, 7)]
    return json.dumps({"creatures": sheets}).encode()


def in_attacks(name: str, timed: Callable[[], float], at_most: int, turns: int) -> Iterator[Figure]:
    """Timed by turns with the yardstick, so that both meet the machine's fast spells."""
    released, fights, attacks = os.environ.get("RELEASED"), [], []
    for _ in range(turns):
        fights.append(timed())
        if released:
            attacks.append(plain_attack(Path(released)))
    yield Figure(name, min(fights), "µs")
    if attacks:
        yield Figure(f"{name}, in the release's attacks", min(fights) / min(attacks), "×", at_most)


def _whole_fight(table: Table) -> float:
    times = []
    for _ in range(5):  # The best counts, as it does for the yardstick.
        start = time.process_time()
        deque(forecast_here(table, 100), maxlen=0)
        times.append((time.process_time() - start) / 100 * 1e6)
    return min(times)


def run() -> Iterator[Figure]:
    table = set_up(scenario.decode(fight_file())[0].table).table
    yield from in_attacks("A whole fight", lambda: _whole_fight(table), at_most=30, turns=8)
    with Workers() as workers:
        workers.warm_up().result()
        start = time.perf_counter()
        tallies = workers.forecast(table)
        next(tallies)
        yield Figure("First figures", (time.perf_counter() - start) * 1000, at_most=300)
        deque(tallies, maxlen=0)
        yield Figure("1,000 fights", (time.perf_counter() - start) * 1000)
