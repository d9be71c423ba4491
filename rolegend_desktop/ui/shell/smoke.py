"""The real window, worked by the smoke test as a DM would work it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFontDatabase, QKeyEvent, QPixmap
from PySide6.QtWidgets import QApplication, QWidget

from rolegend_desktop.assets import TYPEFACES, resource
from rolegend_desktop.campaign.opening import open_last
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.ui.kit.typefaces import family
from rolegend_desktop.ui.shell.app import start_application
from rolegend_desktop.ui.shell.main_window import MainWindow

_PATIENCE_SECONDS = 30


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise UserError(complaint)


class Sitting:
    def __init__(self, window: MainWindow) -> None:
        self.window, self.desk = window, window.desk

    def enter(self, line: str) -> None:
        before, field = self.desk.campaign.position, self.window.bar.field
        keys = [(Qt.Key.Key_unknown, letter) for letter in line] + [(Qt.Key.Key_Return, "\r")]
        for key, text in keys:
            press = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text)
            QApplication.sendEvent(field, press)
        done = self.desk.campaign.position != before
        require(done, f'"{line}" did nothing: {self.window.bar.display.text}')
        self.window.repaint()

    def wait(self, ready: Callable[[], object], complaint: str) -> None:
        _wait(ready, complaint)

    def await_dice(self) -> None:
        tray = self.window.side.dice
        require(tray.pieces, "No dice were thrown.")
        _wait(lambda: not tray.rolling, "The dice never landed.")

    def visit(self, action: str) -> None:
        """Open a window from the menus, paint it, and close it."""
        self.window.menus.actions[action].trigger()

        def opened() -> list[QWidget]:
            everything = QApplication.topLevelWidgets()
            return [each for each in everything if each.isVisible() and each is not self.window]

        _wait(opened, f'The menus\' "{action}" opened nothing.')
        for each in opened():
            each.repaint()
            each.close()


@contextmanager
def sitting() -> Iterator[Sitting]:
    """The window, from opening on the last campaign to closing."""
    if QApplication.instance() is None:
        start_application()
    require(not QPixmap(resource("icons", "rolegend.svg")).isNull(), "Qt can't draw the icon.")
    for typeface, (_, file) in TYPEFACES.items():
        require(QFontDatabase.hasFamily(family(typeface)), f"Qt can't load {file}.")
    window = MainWindow(open_last())
    try:
        window.show()
        _wait(window.windowHandle().isExposed, "The window never appeared.")
        _wait(lambda: window.side.tabs, "The Feed never appeared.")
        yield Sitting(window)
    finally:
        window.close()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _wait(ready: Callable[[], object], complaint: str) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    QApplication.processEvents()
    while not ready():
        require(time.monotonic() < deadline, complaint)
        time.sleep(0.005)
        QApplication.processEvents()
