import pytest
from PySide6.QtTest import QTest

from rolegend_desktop.model import commands as c
from tests.keystone.playing import hit
from tests.ui.driving import LEFT, PLAIN, creature, dialog, enter, press, write


@pytest.fixture
def feed(window):
    window.desk.remember("rowan/tone", "off")
    return window.side.feed.view


def headlines(feed):
    return [row.line.text for _, row, _ in feed.visible() if row.kind == "headline"]


def use(feed, text):
    tool = next(tool for tool in feed.tools() if tool.text == text)
    QTest.mouseClick(feed.viewport(), LEFT, PLAIN, tool.rect.center())


def temp_hp(window, most):
    for amount in range(1, most + 1):
        window.desk.perform(c.GiveTempHp((creature(window, "Borin").id,), amount))


def test_an_entry_has_its_result_its_working_and_undo(window, feed):
    window.desk.perform(hit(creature(window, "Dara").id, 15, "fire"))
    assert feed.entry().texts() == ["Dara takes 7 fire", "15, resisted 7 · 18 → 11"]
    use(feed, "Working")
    assert feed.entry().texts()[1] == "Dara takes 7 fire (15, resisted 7) · 18 → 11"
    use(feed, "Undo")
    assert (creature(window, "Dara").hp, headlines(feed)) == (18, ["Load the sample party"])
    press("Ctrl+Y")
    assert headlines(feed)[-1] == "Dara takes 7 fire"


def test_a_long_feed_scrolls_to_any_action_and_comes_back_for_a_new_one(window, feed):
    temp_hp(window, 150)
    assert headlines(feed)[-1].startswith("Borin has 150 temporary")
    feed.verticalScrollBar().setValue(50)
    assert headlines(feed)[0].startswith("Borin has 50 temporary")
    feed.setFocus()
    press("Home", "Down")
    assert headlines(feed)[0] == "Load the sample party"
    window.desk.perform(hit(creature(window, "Aria").id, 3))
    assert headlines(feed)[-1] == "Aria takes 3"


def test_why_opens_the_rule_that_decided_it(window, feed):
    window.desk.perform(hit(creature(window, "Aria").id, 30))
    use(feed, "Why?")
    assert feed.entry().rules[0] == "zero.massive"
    assert "coverage" in dialog().windowTitle().lower()


def test_a_search_reaches_far_back_and_escape_ends_it(qtbot, window, feed):
    window.desk.perform(hit(creature(window, "Dara").id, 15, "fire"))
    temp_hp(window, 100)
    press("Ctrl+Shift+L")
    write("RESISTED dara")
    qtbot.waitUntil(lambda: window.side.feed.status.text() == "1 found")
    assert headlines(feed) == ["Dara takes 7 fire"]
    press("Esc")
    assert window.bar.field.hasFocus() and headlines(feed)[-1].startswith("Borin has 100")


def test_an_action_that_a_response_took_back_reads_as_replaced(window, feed):
    desk = window.desk
    enter("add ogre")
    enter("add knight")
    ogre, knight = creature(window, "Ogre").id, creature(window, "Knight").id
    desk.perform(
        c.UseAbility((ogre,), "Greatclub", (knight,), to_hit=(19,))
    )  # AC 18; Parry adds 2.
    desk.perform(c.RollDice("d6"))
    desk.perform(c.AnswerOffer(desk.table.offers[0]))
    assert feed.entry(-3).texts()[1:] == ["Replaced, after Knight’s Parry"]
    assert feed.entry().texts()[0] == "Ogre misses Knight" and not feed.entry(-2).replaced_by
    desk.undo()
    assert not feed.entry(-2).replaced_by
