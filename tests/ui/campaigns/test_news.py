"""What the window says about the files, and the ways on that it offers."""

import shutil
import sys

import pytest
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QLabel

from rolegend_desktop.campaign import Campaign, opening
from rolegend_desktop.store.paths import library_path
from rolegend_desktop.ui.features.campaigns import actions as campaigns
from rolegend_desktop.ui.features.campaigns.losses import LossDialog
from rolegend_desktop.ui.features.campaigns.news import keep_told
from tests.campaigns import pins
from tests.store.fight import wait_for_backups
from tests.store.test_recovery import stock_library
from tests.ui.campaigns.test_campaign_menu import ENTER, closed, names, shown
from tests.ui.driving import enter


class Finder(QObject):
    file_opened = Signal(object)


def words(dialog):
    return " ".join(each.text() for each in dialog.findChildren(QLabel))


def told_at_start(window, qtbot):
    keep_told(window.desk)
    qtbot.waitUntil(lambda: shown(window.desk, LossDialog) is not None)
    return shown(window.desk, LossDialog)


def test_a_missing_library_is_back_at_start_and_the_dm_is_told(empty_window, qtbot):
    stock_library()
    library_path().unlink()
    assert "back from the backup made today" in words(told_at_start(empty_window, qtbot))
    assert list(empty_window.desk.library.monsters) == ["Imp", "Wisp"]


def test_a_damaged_library_is_recovered_at_a_word(empty_window, qtbot):
    stock_library()
    library_path().write_bytes(b"spoilt")
    dialog = told_at_start(empty_window, qtbot)
    assert library_path().read_bytes() == b"spoilt"
    qtbot.keyClick(dialog, ENTER)
    assert list(empty_window.desk.library.monsters) == ["Imp", "Wisp"]
    assert library_path().with_stem("homebrew (set aside)").read_bytes() == b"spoilt"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows doesn't allow it")
def test_what_went_with_the_data_folder_is_shown_in_full(window, home):
    closed("Embers")
    keep_told(window.desk)
    wait_for_backups()
    shutil.rmtree(home)
    enter("aria 3")
    assert "Embers.rolegend" in words(shown(window.desk, LossDialog))


def test_an_upgrade_is_told_and_its_backup_can_be_found(open_window, home):
    window = open_window(Campaign.open(pins.unpack(pins.CAMPAIGN, home)))
    keep_told(window.desk)
    assert "Restore a backup" in window.bar.display.text
    window.desk.open("backups")
    assert shown(window.desk).list.currentItem().text(0).endswith("before the upgrade")


def test_a_double_clicked_campaign_opens_though_the_last_is_damaged(qtbot):
    wanted, finder = closed("Embers"), Finder()
    closed("Ashfall").write_bytes(b"spoilt")

    def double_click():
        dialog = QApplication.activeModalWidget()
        finder.file_opened.emit(wanted)
        dialog.close()

    QTimer.singleShot(0, double_click)
    with campaigns.open_at_start(None, finder.file_opened) as campaign:
        assert (campaign.path, names(campaign)) == (wanted, ["Aria"])
    assert opening.last_path() == wanted
