"""Starting and ending the program's window."""

import gc
import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from rolegend_desktop import __version__
from rolegend_desktop.assets import resource
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.ui.features import phones, players
from rolegend_desktop.ui.features.campaigns import actions as campaigns
from rolegend_desktop.ui.features.campaigns import crashes
from rolegend_desktop.ui.features.campaigns.news import keep_told
from rolegend_desktop.ui.kit.theme import follow_theme
from rolegend_desktop.ui.session.desk import open_settings
from rolegend_desktop.ui.shell.main_window import MainWindow
from rolegend_desktop.ui.shell.warming import warm_up
from rolegend_desktop.ui.shell.zoom import ZOOM, zoomed


class _Application(QApplication):
    file_opened = Signal(Path)
    report_to: Callable[[str], None] | None = None

    def report(self, message: str) -> None:
        if self.report_to:
            self.report_to(message)

    def event(self, event: QEvent) -> bool:
        # macOS sends a double-clicked file as an event, not as an argument.
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
        return super().event(event)


def qt_arguments() -> list[str]:
    # Cocoa hands back the words of the command line, Python's own too, as files to open.
    # Qt ignores those that it was given.
    echoed = sys.orig_argv[1:] + sys.argv[1:] if sys.platform == "darwin" else []
    return [sys.argv[0], "-style", "fusion", *echoed]


def start_application() -> _Application:
    # Every call into Qt lets a background thread in, by default for 5 ms at a time.
    sys.setswitchinterval(0.0005)
    app = zoomed(lambda: _Application(qt_arguments()), str(open_settings().value(ZOOM)))
    app.setCursorFlashTime(0)  # A blinking caret would be a timer that never stops.
    app.setKeyboardInputInterval(1000)  # At Qt's 400 ms, an unhurried "wi" picks Warlock.
    app.setApplicationName("Rolegend Desktop")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("rolegend")
    # Drawing it at every size would hold up the first frame.
    QTimer.singleShot(
        200, app, lambda: app.setWindowIcon(QIcon(str(resource("icons", "rolegend.svg"))))
    )
    follow_theme(open_settings())
    return app


def run(path: Path | None, phones_at: tuple[str, int | None] | None = None) -> int:
    app = start_application()
    crashes.install(app.report)
    campaign = campaigns.open_at_start(path, app.file_opened)
    if campaign is None:
        return 1
    window = MainWindow(campaign)
    app.report_to = window.desk.complain
    app.file_opened.connect(lambda file: campaigns.open_path(window.desk, file))
    if phones_at:
        try:
            print("Players join at", window.desk.open("turn_on_phones", *phones_at), flush=True)
        except UserError:
            window.desk.close()
            raise
    window.show()
    keep_told(window.desk)
    players.resume(window.desk)
    if not phones_at:
        phones.resume(window.desk)
    warm_up(window)
    # What start-up made lives for good, and a full collection over it would cost a frame or two.
    gc.freeze()
    gc.enable()
    return app.exec()
