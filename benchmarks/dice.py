"""Rolling, odds and the tray.

The `d20` package needs an old lark, so pip puts it in a folder of its own for this run.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEventLoop, QTimer

from benchmarks.harness import Figure, median_ms
from benchmarks.stage import application
from rolegend_desktop.campaign import Campaign
from rolegend_desktop.dice import RandomDice, odds, parse, split_parts
from rolegend_desktop.keystone.chances import chances
from rolegend_desktop.model.abilities import Save
from rolegend_desktop.model.commands import Damage, MakeAttack, RollDice
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.table import Table
from rolegend_desktop.ui.features.dice.odds_window import OddsWindow
from rolegend_desktop.ui.features.dice.panel import DicePanel
from rolegend_desktop.ui.kit.dice.pieces import handful
from rolegend_desktop.ui.kit.dice.throw import can_simulate, thrown
from rolegend_desktop.ui.session.desk import Desk

# Both make the dice, the total and the working as text, and both cache what they parse.
_OURS = "from rolegend_desktop.dice import RandomDice; roll = RandomDice().roll"
_THEIRS = "import d20; roll = lambda text: str(d20.roll(text))"
_THEIR_TOTAL = "import d20; roll = lambda text: d20.roll(text).total"
_TIMER = """
import sys, timeit
print(min(timeit.repeat(lambda: roll(sys.argv[1]), number=200, repeat=15)) / 200 * 1e6)
"""


def run() -> Iterator[Figure]:
    yield from _rolling()
    yield from _odds()
    application()
    desk = Desk(Campaign.in_memory())
    yield from _chart(desk)
    if can_simulate():
        yield from _tray(desk)
    desk.close()


def _microseconds(setup: str, notation: str, packages: str = "") -> float:
    command = [sys.executable, "-c", setup + _TIMER, notation]
    environment = os.environ | ({"PYTHONPATH": packages} if packages else {})
    return float(subprocess.check_output(command, env=environment))


def _rolling() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "install", "--quiet"]
        rival = (
            subprocess.run([*pip, "--target", folder, "d20==1.1.2"], check=False).returncode == 0
        )
        for notation in ("8d6", "4d6kh3", "100d6"):
            ours = _microseconds(_OURS, notation)
            yield Figure(f"Roll {notation}, with its working", ours, "µs")
            if rival:
                for what, setup in (("with working", _THEIRS), ("total alone", _THEIR_TOTAL)):
                    times = _microseconds(setup, notation, folder) / ours
                    yield Figure(
                        f"Speed against `d20` ({what}), {notation}", times, "×", at_least=2
                    )
    yield Figure("Roll 10000d6", median_ms(partial(RandomDice().roll, "10000d6")))
    unseen = partial(parse, "2d6+3 slashing + 1d6 fire")
    yield Figure("Read new notation", median_ms(unseen, prepare=parse.cache_clear))


def _odds() -> Iterator[Figure]:
    for notation in ("100d20", "100d100", "8d6!"):
        yield Figure(f"Exact odds of {notation}", median_ms(partial(odds.ways, notation), 5))
    party = {f"c{n}": replace(new_creature(f"Hero {n}", 20 + 5 * n), id=f"c{n}") for n in range(5)}
    commands = {
        "a Greatsword attack": MakeAttack("c1", "c0", 5, split_parts("2d6+3 slashing")),
        "a dragon's bite": MakeAttack("c1", "c0", 14, split_parts("2d10+8 piercing + 2d6 fire")),
        "a Fireball on five": Damage(tuple(party), split_parts("8d6 fire"), save=Save("dex", 15)),
    }
    for name, command in commands.items():
        work = partial(chances, Table(creatures=party), command)
        yield Figure(f"Chances of {name}, off the UI thread", median_ms(work, 5))


def _wait(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def _chart(desk: Desk) -> Iterator[Figure]:
    window = OddsWindow(desk, "1d4")
    window.show()

    def chart(notation: str) -> None:
        window.entries[0].field.setText(notation)
        while window.busy:
            _wait(1)
        window.repaint()

    time_taken = median_ms(partial(chart, "40d6"), 15, partial(chart, "1d4"))
    yield Figure("40d6, from typed to charted", time_taken, at_most=50)
    window.close()


def _tray(desk: Desk) -> Iterator[Figure]:
    panel = DicePanel(desk)
    panel.show()
    for width, height in ((350, 220), (900, 500)):
        panel.resize(width, height)
        for count, limit in ((1, 8), (20, 8), (40, 16)):
            desk.perform(RollDice(f"{count}d20"))
            frames = []
            while panel.rolling:
                _wait(8)
                if panel.poses:
                    frames.append(median_ms(panel.repaint, 1))
            name = f"A frame of {count}d20 in a {width}×{height} tray"
            yield Figure(name, statistics.median(frames), at_most=limit)
    for count in (1, 8, 40):
        pieces, _ = handful([RandomDice(1).roll(f"{count}d6")])
        plan = partial(thrown, pieces, 2.8, random.Random(1))
        yield Figure(f"Simulate {count}d6, off the UI thread", median_ms(plan, 7))
    _wait(300)
    before = time.process_time()
    _wait(2000)
    yield Figure("CPU used in 2 s at rest", (time.process_time() - before) * 1000, at_most=2)
