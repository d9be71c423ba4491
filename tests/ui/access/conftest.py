from types import SimpleNamespace

import pytest
from PySide6.QtGui import QAccessibleAnnouncementEvent

from rolegend_desktop.ui.kit import widgets
from tests.ui.driving import enter


@pytest.fixture
def fight(window):
    """The sample party against an Adult Red Dragon, on Aria's turn."""
    for line in ("add adult red dragon", "aria init 40", "start"):
        enter(line)
    return window


@pytest.fixture
def heard(monkeypatch):
    """What a screen reader has been told since the last call. Off screen, Qt has none."""
    told = []
    reader = SimpleNamespace(
        isActive=lambda: True, updateAccessibility=lambda event: told.append(event.message())
    )
    gui = SimpleNamespace(
        QAccessible=reader, QAccessibleAnnouncementEvent=QAccessibleAnnouncementEvent
    )
    monkeypatch.setattr(widgets, "QtGui", gui)

    def since():
        said, told[:] = list(told), []
        return said

    return since
