import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QWidget

from rolegend_desktop.campaign import Campaign, Library, opening
from rolegend_desktop.model.commands import AddCreatures
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.options import PRESETS, Options
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.store.paths import library_path
from rolegend_desktop.ui.features.campaigns import actions as campaigns
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog
from rolegend_desktop.wording.table_rules import CHOICES, HABITS, preset_differences
from tests.store.fight import wait_for_backups

ENTER, LEFT = Qt.Key.Key_Return, Qt.MouseButton.LeftButton


@pytest.fixture
def desk(qtbot):
    window = QWidget()
    qtbot.addWidget(window)
    desk = Desk(with_aria("Ashfall"), window)
    yield desk
    desk.close()


def with_aria(name):
    campaign = opening.start_campaign(name)
    campaign.perform(AddCreatures((new_creature("Aria", 15),)))
    wait_for_backups()
    return campaign


def closed(name):
    with with_aria(name) as campaign:
        return campaign.path


def shown(desk, kind=Dialog):
    return next((each for each in desk.window.findChildren(kind) if each.isVisible()), None)


def names(campaign):
    return [creature.name for creature in campaign.table.creatures.values()]


def test_a_new_campaign_has_its_name_and_preset(desk, qtbot):
    desk.open("new_campaign")
    dialog = shown(desk)
    qtbot.keyClicks(dialog.name, "D&D: <b>II</b>")
    qtbot.mouseClick(dialog.preset.buttons["srd-5.1"], LEFT)
    qtbot.keyClick(dialog.name, ENTER)
    assert (desk.table.name, desk.table.options) == ("D&D: <b>II</b>", PRESETS["srd-5.1"])
    assert shown(desk) is None


def test_a_rename_is_refused_beside_the_field_or_can_be_undone(desk, qtbot):
    desk.open("rename_campaign")
    dialog = shown(desk)
    qtbot.keyClicks(dialog.name, " \r")
    assert dialog.error.text() == "A campaign needs a name."
    qtbot.keyClicks(dialog.name, "Embers\r")
    assert desk.table.name == "Embers"
    desk.undo()
    assert desk.table.name == "Ashfall"


def test_the_recent_menu_opens_the_others(desk):
    closed("D&D")
    menu = QMenu(desk.window)
    campaigns.fill_recent_menu(desk, menu)
    (entry,) = menu.actions()
    assert entry.text() == "&1  D&&D"
    entry.trigger()
    assert desk.table.name == "D&D"


def test_a_copy_is_saved_and_opened_through_the_file_dialog(desk, tmp_path):
    for act, file in (("save_copy", "Copy"), ("open_campaign", "Copy.rolegend")):
        desk.open(act)
        picker = shown(desk, QFileDialog)
        picker.focusWidget().setText(str(tmp_path / file))
        picker.accept()
    assert (desk.campaign.path, names(desk.campaign)) == (tmp_path / "Copy.rolegend", ["Aria"])


def test_a_backup_is_restored_beside_the_campaign(desk, qtbot):
    original = desk.campaign.path
    desk.perform(AddCreatures((new_creature("Borin", 31),)))
    desk.open("backups")
    qtbot.keyClick(shown(desk).list, ENTER)
    assert names(desk.campaign) == ["Aria"]
    assert len(Campaign.read(original).creatures) == 2


@pytest.mark.parametrize("damaged", [False, True])
def test_the_homebrew_library_is_restored(desk, qtbot, damaged):
    with Library.open() as library:
        library.change("Add", [StatBlock("Imp", 13, 10)])
        wait_for_backups()
        library.change("Swap", [StatBlock("Wisp", 19, 22)], ["Imp"])
    if damaged:
        library_path().write_bytes(b"spoilt")
    desk.open("backups")
    dialog = shown(desk)
    qtbot.mouseClick(dialog.subject.buttons["library"], LEFT)
    qtbot.keyClick(dialog.list, Qt.Key.Key_Down)
    qtbot.keyClick(dialog.list, ENTER)
    assert list(desk.library.monsters) == ["Imp"]


def test_a_campaign_in_use_opens_on_trying_again_once_it_is_free(desk, qtbot):
    with with_aria("Other") as other:
        campaigns.open_path(desk, other.path)
        dialog = shown(desk)
        qtbot.keyClick(dialog, ENTER)
        assert "already open" in dialog.message.text()
        assert desk.table.name == "Ashfall"
    qtbot.keyClick(dialog, ENTER)
    assert desk.table.name == "Other"


def start_pressing(qtbot, key, path=None):
    def press():
        dialog = QApplication.activeModalWidget()
        qtbot.keyClick(dialog, key)
        stuck = dialog.isVisible() and (dialog.message.text(), dialog.error.text())
        dialog.close()
        assert not stuck

    QTimer.singleShot(0, press)
    return campaigns.open_at_start(path)


def test_a_damaged_campaign_at_start_offers_the_latest_good_backup(qtbot, home):
    with with_aria("Ashfall") as campaign:
        campaign.perform(AddCreatures((new_creature("Borin", 31),)))
    path = campaign.path
    for spoilt in (path, max(home.glob("backups/*/*"))):
        spoilt.write_bytes(b"spoilt")
    assert start_pressing(qtbot, Qt.Key.Key_Escape) is None
    with start_pressing(qtbot, ENTER) as campaign:
        assert names(campaign) == ["Aria"]
    assert path.read_bytes() == b"spoilt"
    assert opening.last_path() == campaign.path


def test_a_lost_file_comes_back_in_its_place_and_an_unknown_one_is_made(qtbot, tmp_path):
    (path := closed("Ashfall")).unlink()
    with start_pressing(qtbot, ENTER, path) as campaign:
        assert (campaign.path, names(campaign)) == (path, ["Aria"])
    with campaigns.open_at_start(tmp_path / "Embers.rolegend") as campaign:
        assert (campaign.table.name, names(campaign)) == ("Embers", [])


def test_the_rules_dialog_has_every_option():
    assert {"preset", *HABITS, *(c.field for c in CHOICES)} == set(Options.__struct_fields__)


def test_a_preset_with_a_house_rule_is_one_step(desk, qtbot):
    desk.open("table_rules")
    dialog = shown(desk)
    qtbot.keyClick(dialog.habits["secret_death_saves"], Qt.Key.Key_Space)
    qtbot.mouseClick(dialog.preset.buttons["srd-5.1"], LEFT)
    qtbot.keyClick(dialog.dropdowns["critical"], Qt.Key.Key_Down)
    assert dialog.summary.text() == "with 1 house rule"
    qtbot.keyClick(dialog, ENTER)
    assert desk.table.options == Options(
        "srd-5.1", "2014", True, "1d4 hours", "stable", "max_plus_roll", secret_death_saves=True
    )
    desk.undo()
    assert desk.table.options == Options()


def test_the_default_preset_s_differences():
    assert preset_differences(Options()) == [
        "Edition: 2024 rules (SRD 5.1: 2014 rules)",
        "Death saves: a plain d20 (SRD 5.2.1 and SRD 5.1: with modifiers)",
        "Waking when stable: 1d4 × 10 minutes (SRD 5.2.1 and SRD 5.1: 1d4 hours)",
        "Knocking out: stable at 0 HP (SRD 5.2.1: unconscious at 1 HP)",
    ]
