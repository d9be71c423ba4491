"""Importing thousands of monsters: how long it takes, how that grows, and the window meanwhile."""

import os
import tempfile
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from benchmarks.harness import Figure, median_ms
from benchmarks.monster_files import WRITERS, monsters
from rolegend_desktop.campaign import Campaign, Library
from rolegend_desktop.campaign.importing import apply_import
from rolegend_desktop.compendium.importers import read_file
from rolegend_desktop.compendium.importers.plan import Choice, plan_for, steps_for
from rolegend_desktop.compendium.prose import read_entry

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
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import QEventLoop, Qt, QTimer
    from PySide6.QtWidgets import QApplication

    from rolegend_desktop.ui.main_window import MainWindow
    from rolegend_desktop.ui.transfer.dialog import ImportDialog

    app = QApplication.instance() or QApplication([])
    window = MainWindow(Campaign.create(path.with_name("Window.rolegend"), "Window"))
    window.show()
    dialog = ImportDialog(window.desk)
    dialog.open()
    app.processEvents()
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
    yield Figure(
        "The window’s wait while it reads, 99th percentile", gaps[len(gaps) * 99 // 100], at_most=16
    )
    yield Figure("… the longest", gaps[-1], at_most=100)
    for name, act in (("Import, clicked", dialog.apply), ("Its Undo", window.desk.undo)):
        yield Figure(f"{name}, {MANY:,} monsters", median_ms(act, 1), at_most=250)
    window.close()
