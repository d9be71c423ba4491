"""The fight's dialogs and the editor: opening each, a key in it, and applying it."""

import itertools
import statistics
from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from benchmarks.harness import Figure, median_ms
from benchmarks.stage import exposed, fight, press, rest, timed, write
from rolegend_desktop.ui.shell.main_window import MainWindow

FRAME = 16


class _Use(NamedTuple):
    action: str  # In the menus.
    text: str  # What makes it ready to apply. Its last letter changes the preview.
    chord: str = "Return"  # Pressed until it has applied: some roll first.


_DIALOGS = {
    "Damage": _Use("damage", "12"),
    "Editor": _Use("edit", "Quill"),
    "Time": _Use("wait", "9"),
}


def _close() -> None:
    if dialog := QApplication.activeModalWidget():
        dialog.close()
    rest(0.15)


def _opening(open_it: Callable[[], object], runs: int) -> float:
    def show() -> None:
        open_it()
        exposed(QApplication.activeModalWidget())

    return median_ms(show, runs, _close)


def _empty(window: MainWindow) -> Figure:
    """What the window system takes, whatever a dialog holds."""

    def open_it() -> None:
        dialog = QDialog(window)
        dialog.finished.connect(dialog.deleteLater)
        dialog.resize(1120, 640)
        dialog.open()

    taken = _opening(open_it, 9)
    _close()
    return Figure("An empty dialog: opening", taken)


def _dialog(window: MainWindow, title: str, of: str) -> Iterator[Figure]:
    (action, text, chord), desk = _DIALOGS[title], window.desk
    selection, start = desk.selection, desk.campaign.position
    openings, keys, applyings = [], [], []
    for _ in range(7):
        openings.append(_opening(window.menus.actions[action].trigger, 1))
        dialog = QApplication.activeModalWidget()
        QTest.qWaitForWindowActive(dialog)
        write(text)
        keys.append(timed(text[-1], lambda: press("Backspace"), 3))
        for _ in range(4):
            taken = timed(chord, runs=1)
            if desk.campaign.position > start:
                break
        assert desk.campaign.position > start, f"{title} was not applied."
        applyings.append(taken)
        desk.undo()
        desk.select(selection)
    for name, times in (("opening", openings), ("a key", keys), ("applying", applyings)):
        yield Figure(f"{title}: {name}, {of}", statistics.median(times), at_most=FRAME)


def _forms(window: MainWindow, of: str) -> Iterator[Figure]:
    """The forms that take the Stage in place of a dialog."""
    for title, chord in (("Check", "Ctrl+Shift+K"), ("Save", "Ctrl+S"), ("Initiative", "Ctrl+I")):
        opening = timed(chord, lambda: press("Escape"), 7)
        yield Figure(f"{title} on the Stage: opening, {of}", opening, at_most=50)
        yield Figure(f"… a key, {of}", timed("1", lambda: press("Backspace"), 7), at_most=FRAME)
        press("Escape")


def run() -> Iterator[Figure]:
    for size, targets in ((10, 5), (200, 100)):
        with fight(size) as window:
            table = window.desk.table
            others = (c.id for c in table.creatures.values() if c.attacks and c is not table.acting)
            window.desk.select(itertools.islice(others, targets))
            if size == 10:
                yield _empty(window)
            selection = window.desk.selection
            yield from _forms(window, f"{targets} selected of {size}")
            window.desk.select(selection)
            for title in _DIALOGS:
                if title == "Time":  # It doesn't pass in a fight.
                    window.menus.actions["truce"].trigger()
                yield from _dialog(window, title, f"{targets} selected of {size}")
