import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.commands import Damage, NextTurn, Spend, StartCombat
from rolegend_desktop.model.effects import RechargeDue
from rolegend_desktop.ui.session.statblock.view import StatBlockView
from tests.ui.driving import LEFT, PLAIN, creature, dialog, enter, focused, press


@pytest.fixture
def show(window, summon):
    def show_monster(name, *targets, edition="2024"):
        who = summon(name, edition)
        window.desk.select([*(creature(window, target).id for target in targets), who])
        QApplication.processEvents()
        return window.findChild(StatBlockView)

    return show_monster


def place_of(view, words):
    QApplication.processEvents()
    found = view.page.document().find(words)
    assert not found.isNull(), words
    found.setPosition(found.selectionStart() + 1)
    return view.page.cursorRect(found).center() + QPoint(1, 0)


def click_on(view, words):
    QTest.mouseClick(view.page.viewport(), LEFT, PLAIN, place_of(view, words))


def left(window, name, counter):
    return creature(window, name).counter(counter).left


def test_a_breath_is_spent_with_its_damage_and_undone_with_it(window, show):
    click_on(show("young red dragon", "Borin"), "DC 17")
    assert dialog().amount.text() == "16d6 fire"
    enter("10 fire")
    assert creature(window, "Borin").hp in (21, 26)
    assert left(window, "Young Red Dragon", "Fire Breath") == 0
    window.desk.undo()
    assert creature(window, "Borin").hp == 31
    assert left(window, "Young Red Dragon", "Fire Breath") == 1


def test_a_recharge_is_a_click(window, show):
    view = show("young red dragon")
    dragon = creature(window, "Young Red Dragon").id
    everyone = {who: 20 - n for n, who in enumerate(window.desk.table.creatures)}
    window.desk.perform(Spend(dragon, "Fire Breath"))
    window.desk.perform(StartCombat(everyone))
    for _ in range(4):
        window.desk.perform(NextTurn())
    assert RechargeDue("Fire Breath") in window.desk.table.acting.due
    click_on(view, "roll recharge")
    assert not window.desk.table.acting.due


def test_a_legendary_action_costs_what_it_says(window, show):
    view = show("adult red dragon", "Borin", edition="2014")
    click_on(view, "DC 22 Dexterity")
    dialog().apply()
    assert left(window, "Adult Red Dragon", "Legendary Actions") == 1
    assert "Actions). 1 left" in view.page.toPlainText()


def test_an_attack_opens_with_its_target(window, show):
    click_on(show("goblin warrior", "Aria"), "1d6 + 2")
    form = dialog().form
    assert (form.bonus.value, form.target.value) == (4, creature(window, "Aria").id)


def test_a_save_without_damage_brings_its_condition(window, show):
    click_on(show("lion", "Aria"), "DC 11")
    assert (dialog().dc.value, dialog().effect.value) == (11, "frightened")


def test_a_spell_comes_with_its_caster_and_daily_use(window, show):
    click_on(show("mage", "Borin"), "Fireball")
    casting = dialog().current.casting
    assert (casting.summary.text(), casting.dc.value) == ("9d6 fire · Dexterity save for half", 14)
    casting.cast()
    dialog().apply()
    assert left(window, "Mage", "Fireball") == 1


def test_the_keyboard_stops_once_at_each_action(window, show):
    view = show("ogre", "Aria")
    view.page.setFocus()
    press("Tab", "Tab")
    assert focused() is view.page
    press("Return")
    assert dialog().form.damage.parts[0].type == "piercing"  # The Javelin, not the Greatclub.


def test_pointing_at_an_attack_shows_its_chances(qtbot, show):
    view = show("ogre", "Aria")
    view.page.highlighted.emit(QUrl(view.page.anchorAt(place_of(view, "+6"))))
    qtbot.waitUntil(lambda: "65% to hit" in view.odds.chances.text())  # 8 or more, against AC 14.
    view.page.highlighted.emit(QUrl())
    assert view.odds.isHidden()


def test_damage_does_not_set_the_block_again(window, show):
    view = show("ogre")
    links = view.page.links
    window.desk.perform(Damage((creature(window, "Ogre").id,), (Part(5),)))
    assert view.page.links is links
