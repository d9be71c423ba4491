"""On a very large screen everything is drawn larger. Qt fixes the scale as it starts."""

import os
import sys
from collections.abc import Callable
from math import floor
from typing import TypeVar

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

App = TypeVar("App", bound=QApplication)

ZOOM = "zoom"  # The setting: a percentage, or empty to suit the screen.
CHOICES = (100, 125, 150, 200)
CAN_ZOOM = sys.platform != "darwin"  # A Mac's own Displays setting gives every screen a size.
SMALLEST_WINDOW = QSize(1120, 600)
_USUAL_SCREEN = QSize(1920, 1080)
_VARIABLE = "QT_SCALE_FACTOR"


def zoom_for(screen: QSize, choice: str) -> float:
    """In quarters, and never more than leaves room for the window."""

    def times(size: QSize) -> float:
        ratio = min(screen.width() / size.width(), screen.height() / size.height())
        return max(1, floor(4 * ratio) / 4)

    chosen = next((percent / 100 for percent in CHOICES if str(percent) == choice), None)
    return min(chosen, times(SMALLEST_WINDOW)) if chosen else times(_USUAL_SCREEN)


def zoomed(start: Callable[[], App], choice: str) -> App:
    """Only an application can measure the screens, so a large one has it started twice."""
    app = start()
    zoom = min((zoom_for(screen.size(), choice) for screen in app.screens()), default=1)
    if zoom == 1 or not CAN_ZOOM or _VARIABLE in os.environ:
        return app
    app.shutdown()
    os.environ[_VARIABLE] = str(zoom)
    try:
        return start()
    finally:
        del os.environ[_VARIABLE]  # Or the file manager that the app opens would inherit it.
