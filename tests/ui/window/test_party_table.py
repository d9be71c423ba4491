from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.model.commands import DeathSave, GiveTempHp
from rolegend_desktop.model.vocabulary import Status
from rolegend_desktop.ui.features.order.model import Column
from tests.keystone.playing import hit
from tests.ui.driving import (
    LEFT,
    PLAIN,
    cell,
    click,
    click_row,
    creature,
    double_click_cell,
    enter,
    focused,
    press,
)


def column(window, which):
    model = window.party.party
    return [model.index(row, which).data() for row in range(model.rowCount())]


def selected(window):
    return [c.name for c in window.desk.selected]


def test_the_first_start_offers_the_sample_party_and_shows_the_rules(empty_window):
    assert focused() is empty_window.bar.field
    assert "1d4 hours" in empty_window.welcome.differences.text()
    click(empty_window.welcome.sample)
    assert column(empty_window, Column.NAME) == ["Aria", "Borin", "Cael", "Dara"]
    assert empty_window.party.isVisible()


def test_the_model_keeps_qts_contract_through_changes(window, qtmodeltester):
    qtmodeltester.check(window.party.party)
    click_row(window, "Aria")
    press("Ctrl+Shift+D", "Ctrl+Return", "Ctrl+Z")
    qtmodeltester.check(window.party.party)
    assert column(window, Column.NAME)[-1] == "Aria 2"


def test_a_row_says_everything_in_words(window):
    window.desk.perform(GiveTempHp((creature(window, "Borin").id,), 5))
    window.desk.perform(hit(creature(window, "Aria").id, 15))
    window.desk.perform(DeathSave(creature(window, "Aria").id, natural=12))
    window.desk.perform(hit(creature(window, "Cael").id, 11))
    assert column(window, Column.HP)[:2] == ["0 / 15", "31 / 31 +5"]
    assert column(window, Column.STATE)[:3] == ["Dying, 1 success, 0 failures", "Up", "Bloodied"]
    assert column(window, Column.CONDITIONS)[:2] == ["Unconscious; Prone", "Resists poison"]


def test_selecting_many_by_mouse_and_by_keys(window):
    click_row(window, "Aria")
    click_row(window, "Cael", Qt.KeyboardModifier.ShiftModifier)
    click_row(window, "Borin", Qt.KeyboardModifier.ControlModifier)
    assert selected(window) == ["Aria", "Cael"]
    press("Esc", "Down", "Down", "Shift+Down")
    assert selected(window) == ["Borin", "Cael"]
    press("F6", "Down")
    assert selected(window) == ["Dara"]


def test_typing_in_the_table_goes_to_the_bar(window):
    click_row(window, "Borin")
    press("F6")
    assert focused() is window.party
    enter("12")
    assert creature(window, "Borin").hp == 19


def test_a_typed_hit_point_value_wakes_the_dying(window):
    window.desk.perform(hit(creature(window, "Aria").id, 15))
    window.desk.perform(DeathSave(creature(window, "Aria").id, natural=1))
    double_click_cell(window, "Aria", Column.HP)
    enter("9")
    aria = creature(window, "Aria")
    assert (aria.status, aria.hp, aria.failures) == (Status.UP, 9, 0)


def test_damage_typed_in_a_cell_comes_off_temporary_hit_points_first(window):
    window.desk.perform(GiveTempHp((creature(window, "Aria").id,), 5))
    double_click_cell(window, "Aria", Column.HP)
    enter("-7")
    assert column(window, Column.HP)[0] == "13 / 15"
    double_click_cell(window, "Aria", Column.HP)
    enter("+1")
    assert column(window, Column.HP)[0] == "14 / 15"


def test_initiative_is_typed_down_the_column(window):
    double_click_cell(window, "Aria", Column.INITIATIVE)
    for total in ("5", "18", "11", "20"):
        enter(total)
    assert focused() is window.bar.field
    press("Ctrl+Return")
    assert column(window, Column.NAME) == ["Dara", "Borin", "Cael", "Aria"]


def test_rows_move_by_dragging_and_by_keys(window):
    viewport, target = window.party.viewport(), cell(window, "Aria") - QPoint(0, 15)
    QTest.mousePress(viewport, LEFT, PLAIN, cell(window, "Cael"))
    QTest.mouseMove(viewport, target)
    QTest.mouseRelease(viewport, LEFT, PLAIN, target)
    assert column(window, Column.NAME) == ["Cael", "Aria", "Borin", "Dara"]
    press("Alt+Down", "Alt+Down")
    assert column(window, Column.NAME) == ["Aria", "Borin", "Cael", "Dara"]


def test_removing_asks_nothing_and_undo_is_named_after_a_restart(window, open_window):
    click_row(window, "Borin")
    press("F6", "Delete")
    path = window.desk.campaign.path
    window.close()
    reopened = open_window(Campaign.open(path))
    assert reopened.header.buttons["undo"].text() == "Undo Remove Borin"
    press("Ctrl+Z")
    assert column(reopened, Column.NAME) == ["Aria", "Borin", "Cael", "Dara"]
