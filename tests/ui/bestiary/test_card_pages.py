"""The card keeps the stat blocks that it has laid out."""

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QApplication, QTextBrowser

from rolegend_desktop.content.catalogue import search
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.model.commands import AddCreatures, StartCombat
from rolegend_desktop.ui.kit.theme import LIGHT
from tests.ui.driving import creature, dialog, enter, focused


def shown_page(window):
    QApplication.processEvents()
    [page] = [each for each in window.card.findChildren(QTextBrowser) if each.isVisible()]
    return page


def select(window, name):
    window.desk.select([creature(window, name).id])
    return shown_page(window)


def test_each_monster_shows_its_own_block_when_there_are_more_than_are_kept(window):
    blocks = [listing.block for listing in search("") if listing.block.entries][:20]
    window.desk.perform(AddCreatures(tuple(map(creature_from, blocks))))
    for block in (*blocks, *reversed(blocks)):
        page = select(window, block.name)
        assert f"HP {block.max_hp}" in page.toPlainText()
        assert block.entries[-1].name in page.toPlainText()
        assert page.viewport().height() >= page.document().size().height()
    assert len(window.card.findChildren(QTextBrowser)) < len(blocks)


def test_a_kept_block_acts_for_the_creature_now_shown(window):
    enter("add 2 ogre and a wolf")
    for name in ("Ogre 1", "Wolf", "Ogre 2"):
        page = select(window, name)
    page.anchorClicked.emit(QUrl("#0"))
    assert dialog().form.attacker.value == creature(window, "Ogre 2").id


def test_a_kept_block_takes_the_focus_and_the_new_theme(window):
    enter("add an ogre and a wolf")
    select(window, "Ogre")
    select(window, "Wolf").setFocus()
    window.menus.actions["theme_light"].trigger()
    page = select(window, "Ogre")
    assert focused() is page
    assert LIGHT.warn in page.toHtml()


def test_getting_the_next_block_ready_changes_nothing_on_show(window, qtbot):
    enter("add 2 ogre and a wolf and a troll")
    names = "Aria", "Ogre 1", "Ogre 2", "Wolf", "Borin", "Troll", "Cael", "Dara"
    totals = {creature(window, name).id: 30 - place for place, name in enumerate(names)}
    window.desk.perform(StartCombat(totals))
    for name in names * 2:
        QApplication.processEvents()
        before = window.card.grab().toImage()
        qtbot.wait(40)
        assert window.card.grab().toImage() == before
        if block := creature(window, name).block:
            page = shown_page(window)
            assert f"HP\N{NO-BREAK SPACE}{block.max_hp}" in page.document().toRawText()
            assert page.document().textWidth() == page.viewport().width()
        window.advance()
