"""A key in the command bar, from the event to the finished paint of its preview."""

import random
import statistics
import time
from collections.abc import Iterator
from functools import partial

from benchmarks.harness import Figure, median_ms
from benchmarks.stage import fight, paint, press, rest, write
from rolegend_desktop.commandbar.forecast import Forecaster
from rolegend_desktop.commandbar.forms import SECTIONS
from rolegend_desktop.commandbar.intent import Context
from rolegend_desktop.commandbar.reading import MAX_LENGTH, read
from rolegend_desktop.ui.shell.main_window import MainWindow

KEY, FRAME = 8, 16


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


def _reading_times(window: MainWindow, lines: list[str]) -> list[float]:
    """Parse and preview alone, with no paint."""
    context = Context(window.desk.table)
    forecaster = Forecaster(context)
    return [median_ms(partial(read, line, context, forecaster), 1) for line in lines]


def _long_lines(examples: list[str]) -> list[str]:
    words, chance = " ".join(examples).split(), random.Random(1)
    jumbled = (" ".join(chance.choices(words, k=count)) for count in (30, 100, 400) * 10)
    repeated = (unit * MAX_LENGTH for unit in ("a ", "1+", "(", "aria 5, ", "foes attack aria "))
    return [line[:MAX_LENGTH] for line in (*jumbled, *repeated)]


def _enter_times(window: MainWindow, lines: list[str]) -> dict[str, float]:
    """Of the lines that act at once at this table. Each is undone, so all meet the same one."""
    desk, start = window.desk, window.desk.campaign.position
    times: dict[str, list[float]] = {}
    for line in lines * 3:
        window.bar.field.setText(line)
        rest(0.03)
        taken = median_ms(lambda: press("Return"), 1)
        if desk.campaign.position > start:
            times.setdefault(line, []).append(taken)
        while desk.campaign.position != start:
            desk.undo() if desk.campaign.position > start else desk.redo()
        window.bar.field.clear()
        desk.select(())
    return {line: statistics.median(each) for line, each in times.items()}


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
            examples = [line for line in _lines(window)["every line in Help"] if "help" not in line]
            keys = [line[: end + 1] for line in examples for end in range(len(line))]
            slow = statistics.quantiles(_reading_times(window, keys), n=20)[-1]
            what = f"Parse and preview of a key, {size} creatures: 95th percentile"
            yield Figure(what, slow, at_most=4 if size < 100 else FRAME)
            slowest = max(_reading_times(window, _long_lines(examples)))
            yield Figure(
                f"The slowest long or jumbled line, {size} creatures", slowest, at_most=100
            )
            applied = _enter_times(window, examples)
            what = f"Enter on each of {len(applied)} lines in Help, {size} creatures"
            yield Figure(f"{what}: median", statistics.median(applied.values()), at_most=FRAME)
            for line in sorted(applied, key=applied.get, reverse=True)[:5]:
                yield Figure(f"… among the slowest, `{line}`", applied[line], at_most=FRAME)
