"""The first opening of each window, once the app has warmed up: from the menu to its paint."""

from collections.abc import Iterator

from PySide6.QtWidgets import QApplication

from benchmarks.harness import Figure, median_ms
from benchmarks.stage import exposed, fight, paint, press, rest
from rolegend_desktop.ui.shell.main_window import MainWindow

_ENTRIES = (
    "bestiary", "spells", "character", "edit", "damage", "effects", "check", "look_up", "notes",
    "loot", "recap", "forecast", "import", "odds", "guide", "commands", "coverage", "phones",
    "players",
)  # fmt: skip


def _others(window: MainWindow) -> list:
    return [w for w in QApplication.topLevelWidgets() if w.isVisible() and w is not window]


def run() -> Iterator[Figure]:
    with fight(10) as window:
        rest(3)

        def show(entry: str) -> None:
            window.menus.actions[entry].trigger()
            for other in _others(window):
                exposed(other)
            paint()

        for entry in _ENTRIES:
            window.desk.select([window.desk.table.party[0].id])
            rest(0.3)
            yield Figure(entry, median_ms(lambda entry=entry: show(entry), 1), at_most=50)
            rest(0.3)
            for other in _others(window):
                other.close()
            window.activateWindow()
            rest(0.2)
            press("Escape")
