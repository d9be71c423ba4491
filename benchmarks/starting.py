"""From launching the program to its first painted window, beside an empty PySide6 window."""

import statistics
import subprocess
import sys
import time
from collections.abc import Iterator

from benchmarks.harness import Figure
from benchmarks.stage import fight

_RUNS = 11
# Stands in for the event loop, and ends the process once the window is on the screen.
_UNTIL_PAINTED = """
import os
from PySide6.QtWidgets import QApplication, QMainWindow

def until_painted(*_):
    shown = next(w for w in QApplication.topLevelWidgets() if w.isVisible())
    while not shown.windowHandle().isExposed():  # Qt paints a window as it is exposed.
        QApplication.processEvents()
    print(flush=True)
    for _ in range(3):  # The Stage fills just after the first paint.
        QApplication.processEvents()
    print(flush=True)
    os._exit(0)

QApplication.exec = until_painted
"""
_EMPTY = f"""{_UNTIL_PAINTED}
app = QApplication([]); w = QMainWindow(); w.resize(1280, 720); w.show(); app.exec()
"""
# As in a real start, it is the app that first imports Qt.
_APP = f"""
from rolegend_desktop.cli import main
import rolegend_desktop.ui
{_UNTIL_PAINTED}
main()
"""


def _launch(program: str, *arguments: str) -> list[float]:
    """Milliseconds to the first paint, and to the finished window."""
    start = time.perf_counter()
    command = [sys.executable, "-c", program, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        times = [(time.perf_counter() - start) * 1000 for _ in process.stdout]
    assert len(times) == 2, "No window appeared."
    return times


def run() -> Iterator[Figure]:
    campaigns = {}
    for name, size in (("a party", 4), ("a fight of 500", 500)):
        with fight(size) as window:
            campaigns[name] = str(window.desk.campaign.path)
    empty, ours = [], {name: [] for name in campaigns}
    for _ in range(_RUNS):
        empty.append(_launch(_EMPTY))
        for name, path in campaigns.items():
            ours[name].append(_launch(_APP, path))
    baseline = statistics.median(painted for painted, _ in empty)
    yield Figure("An empty PySide6 window", baseline)
    for name, times in ours.items():
        taken, finished = map(statistics.median, zip(*times, strict=True))
        yield Figure(f"Start with {name}", taken)
        limit = 2 if name == "a party" else None
        yield Figure(f"Start with {name}, over the empty window", taken / baseline, "times", limit)
        yield Figure("… until the Stage shows the turn", finished)
