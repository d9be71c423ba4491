"""Importing thousands of monsters: how long it takes, how that grows, and the window meanwhile."""

import gc
import tempfile
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer

from benchmarks import stage
from benchmarks.harness import Figure, median_ms
from benchmarks.monster_files import WRITERS, monsters
from rolegend_desktop.campaign import Campaign, Library
from rolegend_desktop.campaign.importing import apply_import
from rolegend_desktop.compendium.importers import read_file
from rolegend_desktop.compendium.importers.plan import Choice, plan_for, steps_for
from rolegend_desktop.compendium.prose import read_entry
from rolegend_desktop.ui.transfer.dialog import ImportDialog

FEW, MANY = 300, 3_000


def run() -> Iterator[Figure]:
    blocks = monsters(MANY)
    with tempfile.TemporaryDirectory() as name:
        path = Path(name) / "monsters"
        for kind, write in WRITERS.items():
            times = {}
            for count in (FEW, MANY):
                path.write_text(write(blocks[:count]), encoding="utf-8")
                times[count] = median_ms(
                    lambda n=count: _import(path, n), 3, read_entry.cache_clear
                )
            yield Figure(f"{MANY:,} monsters, {kind}: read and saved", times[MANY], at_most=3_000)
            yield Figure(f"… against {FEW}", times[MANY] / times[FEW], "times", at_most=13)
        path.write_text(WRITERS["Open5e"](blocks), encoding="utf-8")
        yield from _in_the_window(path)


def _import(path: Path, count: int) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Campaign.create(Path(folder) / "Test.rolegend", "Test") as campaign,
        Library.open(Path(folder) / "library") as library,
    ):
        steps = steps_for(map(Choice, read_file(path).found), campaign.table, ())
        apply_import(plan_for(steps, campaign.table, ()), campaign, lambda: library)
        assert len(library.monsters) == count


def _in_the_window(path: Path) -> Iterator[Figure]:
    with stage.fight(4) as window:
        gc.freeze()  # As the app does once it has started.
        dialog = ImportDialog(window.desk)
        dialog.open()
        stage.rest(0.2)
        ticks = [time.perf_counter()]
        timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
        loop = QEventLoop()
        dialog.preview.changed.connect(loop.quit)
        timer.start()
        dialog.read_paths([path])
        loop.exec()
        timer.stop()
        gaps = sorted((later - earlier) * 1000 for earlier, later in pairwise(ticks))
        usual = gaps[len(gaps) * 99 // 100]
        yield Figure("The window’s wait while it reads, 99th percentile", usual, at_most=16)
        yield Figure("… the longest", gaps[-1], at_most=100)
        yield Figure(f"Import clicked, {MANY:,} monsters", median_ms(dialog.apply, 1))
        yield Figure("Its Undo", median_ms(window.desk.undo, 1))
