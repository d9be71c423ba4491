"""Trouble with the disk or the file, as the window tells it."""

import os
import shutil
import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from rolegend_desktop.campaign import Campaign, Library
from rolegend_desktop.ui.features.campaigns import actions as campaigns
from rolegend_desktop.ui.features.story.exporting import write_log
from tests.store.disks import full, own_home, read_only
from tests.store.fight import wait_for_backups
from tests.store.writer import files_to_import, imported
from tests.ui.driving import creature, dialog, enter, press

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows doesn't allow it")
UNWRITABLE = pytest.mark.parametrize(
    ("mishap", "words"), [(full, "is full"), (read_only, "read-only")]
)


@pytest.fixture
def home(monkeypatch):
    with own_home(monkeypatch) as folder:
        yield folder


@pytest.fixture
def fight(window):
    """With Aria at 12 of 15."""
    enter("aria 3")
    wait_for_backups()
    yield window
    window.close()


def under_the_bar(window):
    return window.bar.display.text


def arias_hit_points(window):
    """Which the window and the file agree on."""
    assert Campaign.read(window.desk.campaign.path) == window.desk.table
    return creature(window, "Aria").hp


def trouble_at_start():
    """What the dialog says to a DM who then quits."""
    said = []

    def read_and_quit():
        shown = QApplication.activeModalWidget()
        said.append(shown.message.text())
        shown.reject()

    QTimer.singleShot(0, read_and_quit)
    assert campaigns.open_at_start(None) is None
    return said[0]


@UNWRITABLE
def test_a_line_that_can_not_be_saved_stays_in_the_bar(fight, home, mishap, words):
    with mishap(home):
        enter("aria 4")
        assert words in under_the_bar(fight)
        assert arias_hit_points(fight) == 12
    press("Return")
    assert arias_hit_points(fight) == 8


@UNWRITABLE
def test_an_import_that_can_not_be_saved_stays_in_its_dialog(fight, home, qtbot, mishap, words):
    fight.desk.open("import", files_to_import(home, 44, "Open5e"))
    shown = dialog()
    qtbot.waitUntil(shown.preview.isVisible)
    fight.desk.library.later(list).result()  # Loads what another user may not be able to.
    with mishap(home):
        press("Return")
        qtbot.waitUntil(lambda: words in shown.error.text())
    assert imported(fight.desk.table, Library.read(), 44) == (False, False)
    press("Return")
    qtbot.waitUntil(lambda: imported(fight.desk.table, Library.read(), 44) == (True, True))


@UNWRITABLE
def test_a_failed_export_spares_the_last_one(fight, home, qtbot, mishap, words):
    (page := home / "log.html").write_text("Last week", encoding="utf-8")
    with mishap(home):
        write_log(fight.desk, "both", "html", page)
        qtbot.waitUntil(lambda: words in under_the_bar(fight))
    assert page.read_text(encoding="utf-8") == "Last week"


@pytest.mark.parametrize(
    ("mishap", "words"),
    [
        pytest.param(os.unlink, "moved or deleted", marks=posix),
        pytest.param(lambda path: shutil.rmtree(path.parent), "moved or deleted", marks=posix),
        (lambda path: os.truncate(path, path.stat().st_size - 9), "cut short"),
        (lambda path: os.truncate(path, 0), "damaged"),
    ],
)
def test_a_file_lost_while_open_is_saved_again(fight, mishap, words):
    mishap(fight.desk.campaign.path)
    enter("aria 4")
    assert words in under_the_bar(fight) and "nothing lost" in under_the_bar(fight)
    press("Return")
    assert arias_hit_points(fight) == 8
    press("Ctrl+Z", "Ctrl+Z")
    assert arias_hit_points(fight) == 15


def test_a_second_instance_says_where_the_campaign_is_open(fight):
    assert "already open in another" in trouble_at_start()
    enter("aria 4")
    assert arias_hit_points(fight) == 8


def test_a_first_start_on_a_full_disk_says_so(home):
    with full(home):
        assert "is full" in trouble_at_start()
