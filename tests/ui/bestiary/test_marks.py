import pytest
from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QApplication

from rolegend_desktop.content.condition_texts import condition_texts
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.model.statblock import Entry, StatBlock
from rolegend_desktop.model.vocabulary import CONDITIONS
from rolegend_desktop.pages.blocks import Typeset
from tests.ui.driving import press, write

BITE = "Melee Attack Roll: +6, reach 5 ft. Hit: 7 (1d8 + 3) Piercing damage."


def page_of(window, qtbot, name):
    page = window.desk.open("bestiary").current.page
    write(name)
    qtbot.waitUntil(lambda: not page.job.running)
    return page


def test_what_is_not_played_is_marked_and_counted(window, qtbot):
    entries = Entry("action", "Bite", BITE), Entry("action", "Tax", f"{BITE} It owes 2d6 damage.")
    window.desk.library.change("Add", [StatBlock("Zoog", 12, 30, entries=entries)])
    said = " ".join(page_of(window, qtbot, "zoog").toPlainText().split())
    assert "plays 1 of 2 entries" in said
    assert "Tax. partly played" in said and "Bite. Melee" in said


@pytest.mark.parametrize(
    ("monster", "link", "words"),
    [("ghoul", "condition:Paralyzed", "Critical Hit"), ("mage", "spell:Fireball", "8d6")],
)
def test_a_condition_or_a_spell_opens_in_place(window, qtbot, monster, link, words):
    page = page_of(window, qtbot, monster)
    assert f'href="{link}"' in page.toHtml()
    page.anchorClicked.emit(QUrl(link))
    assert words in QApplication.activePopupWidget().toPlainText()
    press("Escape")
    assert QApplication.activePopupWidget() is None and page.isVisible()


@pytest.mark.parametrize("edition", ["2024", "2014"])
def test_every_condition_has_a_text(edition):
    assert sorted(condition_texts(edition)) == sorted((*CONDITIONS, "exhaustion"))


def test_a_creature_at_the_table_has_its_reminders_marked_too():
    block = StatBlock(
        "Zoog", 12, 30, entries=(Entry("action", "Tax", f"{BITE} It owes 2d6 damage."),)
    )
    html = Typeset(block, creature_from(block), ["Tax"]).html
    assert "partly&nbsp;played" in html and "<span class=warn>It owes" in html
