from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from rolegend_desktop.model.commands import GiveTempHp
from tests.keystone.playing import hit
from tests.ui.driving import LEFT, PLAIN, creature, dialog, press


def top(window):
    return window.log.visible()[0][1].line.text


def test_the_newest_working_is_on_top_and_follows_undo(window):
    window.desk.perform(hit(creature(window, "Dara").id, 15, "fire"))
    assert top(window) == "Dara takes 7 fire (15, resisted 7) · 18 → 11"
    press("Ctrl+Z")
    assert top(window) == "Aria joins with 15 hit points"
    press("Ctrl+Y")
    assert top(window).startswith("Dara takes 7")


def test_a_long_log_scrolls_to_any_action(window):
    for amount in range(1, 151):
        window.desk.perform(GiveTempHp((creature(window, "Borin").id,), amount))
    window.log.verticalScrollBar().setValue(100)
    assert top(window).startswith("Borin has 50 temporary")
    window.log.setFocus()
    press("End", "Down")
    assert top(window) == "Borin joins with 31 hit points"


def test_why_opens_the_rule_that_decided_it(window):
    window.desk.perform(hit(creature(window, "Aria").id, 30))
    _, row, rect = window.log.visible()[0]
    last = row.layout.lineAt(row.layout.lineCount() - 1)
    point = rect.topLeft() + QPoint(int(last.naturalTextWidth()) - 10, int(last.y()) + 8)
    QTest.mouseClick(window.log.viewport(), LEFT, PLAIN, point)
    assert row.rules[0] == "zero.massive"
    assert "coverage" in dialog().windowTitle().lower()
