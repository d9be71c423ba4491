from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from rolegend_desktop.campaign.turn.cards import Hand
from rolegend_desktop.content.catalogue import search
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.model.commands import AddCreatures, Spend
from tests.ui.editor.editing import editing, named, turn_to
from tests.ui.fight.table import click, pick

BITE = "Bite. Melee Attack Roll: +6, reach 5 ft. Hit: 7 (1d8 + 3) Piercing damage."


def test_new_words_change_an_ability_and_leave_what_is_spent(desk):
    desk.perform(AddCreatures((creature_from(search("young red dragon", "2024")[0].block),)))
    who = desk.table.order[-1]
    desk.perform(Spend(who, "Fire Breath"))
    dialog = editing(desk, who)
    text = turn_to(dialog, "Traits and actions").manuscript.text
    text.setPlainText(text.toPlainText().replace("+10", "+12").replace("5–6", "4–6"))
    click(dialog.apply_button)
    dragon = desk.table.creatures[who]
    breath = dragon.counter("Fire Breath")
    assert ([a.bonus for a in dragon.attacks], breath.recharge_on, breath.used) == ([12], 4, 1)


def test_a_quick_monster_gains_abilities_a_size_and_a_type(desk, qtbot):
    dialog = editing(desk, "ogre")
    pick(dialog.pages.made["Sheet"].bulk, "l")
    pick(dialog.pages.made["Sheet"].type, "g")
    page = turn_to(dialog, "Traits and actions")
    page.manuscript.text.setPlainText(f"ACTIONS\n{BITE} The target owes the ogre 2d6 damage.")
    qtbot.waitUntil(lambda: "Bite" in page.reading.toPlainText())
    said = page.reading.toPlainText()
    assert all(words in said for words in ("+6 · 7 on average", "Partly played", "Reminder"))
    click(dialog.apply_button)
    ogre = named(desk, "Ogre")
    assert [attack.name for attack in ogre.attacks] == ["Bite", "Greatclub"]
    assert (ogre.size, ogre.type, ogre.block.size) == ("large", "giant", "Large")


def test_a_heros_homebrew_becomes_a_card_and_is_offered_to_other_heroes(desk):
    text = "As an action, one target must make a Strength saving throw or take 2d6 cold damage."
    dialog = editing(desk, "aria")
    page = turn_to(dialog, "Homebrew")
    QTest.keyClicks(page.name, "Rime")
    page.text.setPlainText(text)
    click(dialog.apply_button)
    assert desk.library.for_heroes["Rime"].text == text

    dialog = editing(desk, "borin")
    menu = turn_to(dialog, "Homebrew").library
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    menu.findChild(QMenu).actions()[0].trigger()
    assert desk.library.for_heroes == {}
    click(dialog.apply_button)
    for who in ("aria", "borin"):
        assert "Rime" in [card.name for card in Hand(desk.table, who).cards]
