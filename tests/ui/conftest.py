from pathlib import Path

import pytest
from PySide6.QtCore import QEvent

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.ui.features.stage.sample import add_sample


@pytest.fixture(autouse=True)
def windows_deleted(qapp):
    """With no event loop, closed windows would pile up, and a change of theme restyle them all."""
    yield
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture(autouse=True)
def unhurried_typing(qapp):
    """Letters typed into a list are one word, however slow the machine is."""
    qapp.setKeyboardInputInterval(60_000)


@pytest.fixture
def open_window(qtbot):
    """Opens the real window on a campaign, at 1280x720, with animation off."""
    from rolegend_desktop.ui.shell.main_window import MainWindow

    def open_on(campaign):
        window = MainWindow(campaign)
        window.desk.remember("animate", False)
        qtbot.addWidget(window)
        window.resize(1280, 720)
        window.reset_layout()
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    return open_on


@pytest.fixture
def empty_window(open_window, home):
    return open_window(Campaign.create(home / "Test.rolegend", "Test"))


@pytest.fixture
def window(empty_window):
    """With the reference fight's party: Aria 15, Borin 31, Cael 22 and Dara 18 hit points."""
    add_sample(empty_window.desk, Path(__file__).parents[1] / "reference-party.json")
    return empty_window
