"""The fight's dialogs and the editor: from the key to the finished paint."""

import itertools
from collections.abc import Iterator

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.harness import Figure, median_ms
from benchmarks.stage import fight, paint, press, rest, timed
from rolegend_desktop.ui.main_window import MainWindow

FRAME = 16
# The menu's action, and two keys that each change the dialog's preview.
_DIALOGS = {
    "Attack": ("attack", "9", "Backspace"),
    "Saving throws": ("saves", "9", "Backspace"),
    "Conditions": ("effects", "Q", "Backspace"),
    "Initiative": ("initiative", "9", "Backspace"),
    "Time": ("wait", "9", "Backspace"),
    "Editor": ("edit", "Q", "Backspace"),
}


def _dialog(window: MainWindow, title: str, of: str) -> Iterator[Figure]:
    action, key, undo_key = _DIALOGS[title]

    def close() -> None:
        if dialog := QApplication.activeModalWidget():
            dialog.close()
        rest(0.05)

    def show() -> None:
        window.menus.actions[action].trigger()
        QTest.qWaitForWindowExposed(QApplication.activeModalWidget())
        paint()

    yield Figure(f"{title}: first opening, {of}", median_ms(show, 1, close))
    yield Figure(f"{title}: opening, {of}", median_ms(show, 5, close), at_most=16)
    QApplication.activeModalWidget().activateWindow()
    rest(0.3)
    press(key)
    yield Figure(f"{title}: a key, {of}", timed(key, lambda: press(undo_key), 15), at_most=FRAME)
    close()


def run() -> Iterator[Figure]:
    for size, targets in ((10, 5), (200, 100)):
        with fight(size) as window:
            table = window.desk.table
            others = (c.id for c in table.creatures.values() if c.attacks and c is not table.acting)
            window.desk.select(itertools.islice(others, targets))
            for title in _DIALOGS:
                for figure in _dialog(window, title, f"{targets} selected of {size}"):
                    if size == 10 or "first" not in figure.name:
                        yield figure
