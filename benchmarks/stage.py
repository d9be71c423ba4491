"""The real window on a real file, for benchmarks that time an input to its finished paint."""

import gc
import itertools
import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from benchmarks.harness import median_ms
from rolegend_desktop.campaign import Campaign
from rolegend_desktop.content import catalogue
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.model.commands import AddCreatures, StartCombat
from rolegend_desktop.store.paths import data_folder
from rolegend_desktop.ui.shell.app import start_application
from rolegend_desktop.ui.shell.main_window import MainWindow
from rolegend_desktop.ui.shell.warming import warm_up

_numbers = itertools.count()
application = cache(start_application)


def paint() -> None:
    """Layout requests post the repaint, so it takes a second pass."""
    QApplication.processEvents()
    QApplication.processEvents()


def rest(seconds: float) -> None:
    """Unlike QTest.qWait, this lets other Python threads run."""
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        time.sleep(0.002)


def focused() -> QWidget:
    """The window manager takes a moment to move the focus when a dialog opens or closes."""
    for _ in range(500):
        if widget := QApplication.focusWidget():
            return widget
        rest(0.01)
    raise TimeoutError("No window has the focus. Is a window manager running?")


def exposed(window: QWidget) -> None:
    """Unlike QTest.qWaitForWindowExposed, this doesn't sleep 10 ms at a time."""
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
        time.sleep(0.0002)
    paint()


def press(chord: str) -> None:
    combination = QKeySequence(chord)[0]
    QTest.keyClick(focused(), combination.key(), combination.keyboardModifiers())
    paint()


def write(text: str) -> None:
    QTest.keyClicks(focused(), text)
    paint()


def timed(chord: str, prepare: Callable[[], object] = lambda: None, runs: int = 31) -> float:
    def get_ready() -> None:
        prepare()
        rest(0.03)
        focused()

    return median_ms(lambda: press(chord), runs, get_ready)


@contextmanager
def fight(creatures: int) -> Iterator[MainWindow]:
    """The sample party and SRD monsters, drawn afresh for each run, with the default settings."""
    application()
    window = MainWindow(Campaign.create(data_folder() / f"{next(_numbers)}.rolegend", "Bench"))
    window.resize(1280, 720)
    window.reset_layout()
    window.show()
    warm_up(window)
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    window.menus.actions["sample"].trigger()
    kinds = random.sample(catalogue.search(""), min(creatures - 4, 40))
    sheets = itertools.cycle([creature_from(listing.block) for listing in kinds])
    if kinds:
        window.desk.perform(AddCreatures(tuple(itertools.islice(sheets, creatures - 4))))
    window.desk.perform(StartCombat(grouped=True))
    rest(2.5)  # For the warming up, and the dice of initiative.
    gc.freeze()  # As the app does once it has started.
    try:
        yield window
    finally:
        window.close()
        window.deleteLater()
        rest(0.05)
