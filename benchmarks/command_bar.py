"""A key in the command bar, from the event to the finished paint of its preview."""

import random
import statistics
import time
from collections.abc import Iterator

from benchmarks.harness import Figure
from benchmarks.stage import fight, paint, press, rest, write
from rolegend_desktop.commandbar.forms import SECTIONS
from rolegend_desktop.ui.main_window import MainWindow

KEY = 8


def _key_times(window: MainWindow, lines: list[str]) -> list[float]:
    times = []
    for line in lines:
        for character in line:
            start = time.perf_counter()
            write(character)
            times.append((time.perf_counter() - start) * 1000)
            rest(0.004)
        window.bar.field.clear()
        paint()
    return times


def _lines(window: MainWindow) -> dict[str, list[str]]:
    foes = [each for each in window.desk.table.creatures.values() if not each.in_party]
    names = [each.name.lower() for each in random.sample(foes, 6)]
    examples = [example for forms in SECTIONS.values() for f in forms for example in f.examples]
    return {
        "one target": [f"{name} 2d6+3 slashing magical" for name in names],
        "every foe": ["foes 8d6 fire dex dc 15", "foes 27 cold half all", "foes prone 3 rounds"],
        "every line in Help": examples,
    }


def run() -> Iterator[Figure]:
    for size in (12, 500):
        with fight(size - 6) as window:
            # Those whom the lines in Help name, so that they preview and don't merely fail.
            write("add 4 goblin minions, an ogre and an adult white dragon")
            press("Return")
            write("cael 22 other")
            press("Return")
            rest(1.5)
            for name, lines in _lines(window).items():
                times = _key_times(window, lines)
                what = f"A key, {name}, {size} creatures"
                yield Figure(f"{what}: median", statistics.median(times), at_most=KEY)
                slow = statistics.quantiles(times, n=20)[-1]
                yield Figure(f"{what}: 95th percentile", slow, at_most=KEY)
