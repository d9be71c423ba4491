"""Memory (PSS, so Linux only) and what the app does when left alone."""

import random
import time
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks.harness import Figure
from benchmarks.stage import fight, press, rest, write
from rolegend_desktop.ui.shell.main_window import MainWindow

_ROLLUP = Path("/proc/self/smaps_rollup")
_IDLE_SECONDS = 5
_LINES = ("{} 1d4 cold other", "{} heal 2d8", "{} temp 3", "{} poisoned", "{} -poisoned", "next")


def _megabytes() -> float:
    lines = _ROLLUP.read_text(encoding="ascii").splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024


class _TimerCount(QObject):
    fired = 0

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.fired += event.type() == QEvent.Type.Timer
        return False


def _play(window: MainWindow, actions: int) -> None:
    campaign = window.desk.campaign
    goal = campaign.position + actions
    while campaign.position < goal:
        name = random.choice([c.name for c in campaign.table.creatures.values() if not c.dead])
        hurt = next((c for c in campaign.table.creatures.values() if c.hp < 5), None)
        line = f'"{hurt.name}" set hp {hurt.max_hp}' if hurt and hurt.max_hp > 4 else None
        window.bar.type_text(line or random.choice(_LINES).format(f'"{name}"'))
        press("Return")
        press("Esc")
        rest(0.001)


def _idle() -> Iterator[Figure]:
    app, count = QApplication.instance(), _TimerCount()
    rest(12)  # For the last animation and backup to end.
    app.installEventFilter(count)
    rest(_IDLE_SECONDS)
    app.removeEventFilter(count)
    yield Figure(f"Timer events in {_IDLE_SECONDS} idle seconds", count.fired, "", at_most=0)
    loop, start = QEventLoop(), time.process_time()
    QTimer.singleShot(_IDLE_SECONDS * 1000, loop.quit)
    loop.exec()
    yield Figure(f"CPU time in {_IDLE_SECONDS} idle seconds", (time.process_time() - start) * 1000)


def run() -> Iterator[Figure]:
    if not _ROLLUP.exists():
        return
    with fight(10) as window:
        yield Figure("After start, in a fight of 10", _megabytes(), "MB", at_most=120)
        write("roll 20d6")
        press("Return")
        for key in ("players", "bestiary", "spells", "odds", "guide", "coverage", "damage"):
            window.menus.actions[key].trigger()
            rest(0.6)
        yield Figure("With every kind of window open", _megabytes(), "MB", at_most=250)
        for other in QApplication.topLevelWidgets():
            if other is not window and other.isVisible():
                other.close()
        window.activateWindow()
        rest(0.5)
        _play(window, 1000)
        early = _megabytes()
        _play(window, 10_000)
        yield Figure("Growth over 10,000 further actions", _megabytes() - early, "MB")
        yield from _idle()
