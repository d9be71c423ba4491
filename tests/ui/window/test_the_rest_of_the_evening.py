from msgspec.structs import replace
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.table import Encounter, Squad
from tests.campaign.turns import monster, party
from tests.ui.driving import click, creature, dialog, enter, focused, press, write
from tests.ui.stage.fights import fight
from tests.ui.window.test_every_screen import unnamed


def camp(open_window):
    campaign = Campaign.in_memory()
    campaign.perform(c.AddCreatures(tuple(party())))
    window = open_window(campaign)
    window.stage.refresh()
    return window


def test_from_the_last_blow_to_a_new_level(open_window):
    window = fight(open_window, "Aria", foes=("Young Green Dragon",))
    window.desk.perform(c.EditCreature(replace(creature(window, "Aria"), xp=13_500)))
    assert window.stage.lull.isHidden()
    enter("dragon 200")
    assert window.desk.next_step.holder is window.stage.lull.end
    click(window.stage.lull.end)
    summary = window.stage.page.summary
    assert summary.title.span.text == "The dragon is dead"
    assert window.desk.next_step.current.label == "Award 975 XP each"  # 3,900 among four.
    click(summary.award)
    assert summary.award.isHidden() and creature(window, "Borin").xp == 6_500 + 975
    assert window.desk.next_step.current.label == "Level up Aria"
    click(summary.rise)
    assert creature(window, "Aria").level == 6 and summary.rise.isHidden()
    press("Ctrl+Z", "Ctrl+Z")
    assert summary.award.isVisible() and creature(window, "Aria").level == 5
    press("Ctrl+Z")
    assert window.stage.lull.isVisible()


def test_a_milestone_levels_the_party_and_counts_no_xp(open_window):
    window = fight(open_window, "Aria", foes=("Ogre",))
    window.desk.perform(c.SetOptions(replace(window.desk.table.options, milestones=True)))
    enter("ogre 200")
    enter("end")
    summary = window.stage.page.summary
    assert summary.award.isHidden()
    aria = replace(creature(window, "Aria"), classes={"wizard": 4, "rogue": 1})
    window.desk.perform(c.EditCreature(aria))
    click(summary.rise)
    menu = QApplication.activePopupWidget()
    menu.actions()[1].trigger()
    menu.close()
    assert [hero.level for hero in window.desk.table.heroes] == [6] * 4
    assert creature(window, "Aria").classes == {"wizard": 4, "rogue": 2} and summary.rise.isHidden()


def test_a_wave_is_listed_and_can_be_called_early(open_window):
    window = fight(open_window, "Aria", foes=("Ogre",))
    window.desk.perform(c.PlaceEncounter(Encounter("", (Squad(monster("Ghoul"), 2, 3),))))
    assert window.order.tail.coming.text() == "Ghoul × 2 in round 3"
    enter("ogre 200")
    assert window.stage.lull.wave.isVisible() and window.header.turn.text() == "Next turn"
    click(window.order.tail.call)
    assert len(list(window.desk.table.foes_left)) == 2
    assert window.stage.lull.isHidden() and not window.order.tail.isVisible()


def test_loot_is_added_and_split_in_its_window(open_window):
    window = camp(open_window)
    enter("loot 10 gp")
    click(window.order.tail.purse)
    loot = dialog()
    enter("31 gp and <b>a</b> key")
    enter("2d6 gp")
    assert loot.field.text() == "2d6 gp" and "whole number" in loot.error.text()
    loot.field.clear()
    click(loot.split)
    assert window.order.tail.purse.words == "1 gp · <b>a</b> key" and unnamed(loot) == []


def test_a_note_is_written_changed_and_found_with_the_log(open_window):
    window = camp(open_window)
    enter("note aria: owes the <i>duke</i>")
    enter("loot the duke’s seal")
    press("Ctrl+Shift+M")
    notes = window.side.page
    write("Half a thought")
    notes.list.anchorClicked.emit(QUrl("edit:0"))
    enter(" dearly")
    kept = [(note.about, note.text, note.secret) for note in window.desk.table.notes.values()]
    assert kept == [("Aria", "owes the <i>duke</i> dearly", True), ("", "Half a thought", True)]
    assert unnamed(window) == [] and focused() is window.bar.field
    press("Ctrl+Shift+L")
    write("seal")
    assert window.side.feed.notes.isHidden()
    window.side.feed.field.setText("duke")
    assert "owes the <i>duke</i> dearly" in window.side.feed.notes.toPlainText()
    assert window.desk.campaign.position - 2 in window.side.feed.search.found


def test_looking_up_from_the_bar_leaves_the_keyboard_there(open_window):
    window = camp(open_window)
    enter("what is prone")
    page = window.side.page.page
    assert "SRD 5.2.1" in page.toPlainText() and focused() is window.bar.field
    press("Ctrl+J", "Down")
    assert "the other edition" in page.toPlainText() and unnamed(window) == []
    write("ogre")
    assert "Greatclub" in page.toPlainText()
    press("Esc")
    assert focused() is window.bar.field


def test_the_recap_opens_on_the_night_before(open_window):
    window = camp(open_window)
    now = window.desk.campaign.now()
    enter("loot 10 gp")
    window.desk.campaign.now = lambda: now + 7 * 24 * 3600
    enter("loot 3 sp")
    enter("recap")
    recap = dialog()
    assert "10 gp" in recap.page.toPlainText()
    click(recap.later)
    QApplication.processEvents()
    assert "3 sp" in recap.page.toPlainText() and recap.when.text() == "Tonight so far"


def test_the_other_button_reads_a_spell_on_the_stage(open_window):
    window = fight(open_window, "Mage", foes=("Mage",))
    page = window.stage.page.reference.page
    assert page.find("Fireball")
    point = page.cursorRect().center() - QPoint(8, 0)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, page.mapToGlobal(point))
    QApplication.sendEvent(page.viewport(), event)
    gloss = QApplication.activePopupWidget()
    assert "8d6" in gloss.toPlainText()
    gloss.close()
