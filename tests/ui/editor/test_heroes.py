"""Expected figures are from the class tables of SRD 5.2.1."""

from msgspec.structs import replace
from PySide6.QtTest import QTest

from rolegend_desktop.model.commands import AddCreatures, Spend
from rolegend_desktop.model.creature import Creature
from tests.ui.editor.editing import editing, named, turn_to
from tests.ui.fight.table import choose, click, fill, pick, shown, type_in


def uses(hero):
    return {counter.name: counter.maximum for counter in hero.counters}


def wizard(desk, **fields):
    sheet = Creature("Elara", 32, 32, id="elara", classes={"wizard": 5})
    desk.perform(AddCreatures((replace(sheet, scores={"con": 14, "int": 18}, **fields),)))
    return editing(desk, "elara")


def test_a_name_a_class_and_a_level_are_enough(desk):
    desk.open("add_creature", "character")
    shown(desk)
    type_in("Elara\t\t\twi\t5\n")
    elara = named(desk, "Elara")
    assert (elara.classes, elara.max_hp, elara.hp) == ({"wizard": 5}, 6 + 4 * 4, 22)
    assert (elara.saves["int"], elara.casting.dc, elara.rolls_own) == (3, 11, True)
    assert [uses(elara)[f"Level {n} slots"] for n in (1, 2, 3)] == [4, 3, 2]


def test_typing_never_replaces_the_name(desk):
    editing(desk, "aria")
    QTest.qWait(1)
    type_in("h\n")
    assert desk.table.creatures["aria"].name == "Ariah"


def test_levelling_up_is_one_change_and_keeps_what_is_spent(desk):
    wizard(desk).reject()
    desk.perform(Spend("elara", "Level 3 slots"))
    dialog = editing(desk, "elara")
    for level in (1, 7):  # As in typing over it.
        dialog.calling.level.setValue(level)
    assert "Level 4:" in dialog.pages.made["Hero"].follows.toPlainText()
    click(dialog.apply_button)
    elara = named(desk, "Elara")
    assert (elara.level, elara.max_hp, elara.hp) == (7, 32 + 2 * (4 + 2), 44)
    third = elara.counter("Level 3 slots")
    assert (third.maximum, third.used, uses(elara)["Level 4 slots"]) == (3, 1, 1)


def test_a_page_that_is_open_follows_a_new_level(desk):
    dialog = wizard(desk)
    turn_to(dialog, "Counters")
    dialog.calling.level.setValue(9)
    assert turn_to(dialog, "Sheet").dc.value == 8 + 4 + 4
    click(dialog.apply_button)
    assert uses(named(desk, "Elara"))["Level 5 slots"] == 1


def test_a_second_class(desk):
    dialog = wizard(desk)
    page = dialog.pages.made["Hero"]
    click(page.add_class)
    pick(page.further[0].name, "fi")
    page.further[0].level.setValue(2)
    click(dialog.apply_button)
    elara = named(desk, "Elara")
    assert (elara.classes, elara.max_hp) == ({"wizard": 5, "fighter": 2}, 32 + 2 * (6 + 2))
    assert uses(elara)["Action Surge"] == 1


def test_choices_by_menu_and_by_typing(desk):
    dialog = wizard(desk)
    shelves = dialog.pages.made["Hero"].shelves
    choose(shelves.adders["Species"], "Orc")
    choose(shelves.adders["Species"], "Dwarf")
    choose(shelves.adders["Weapons"], "+1", "Dagger +1")
    click(shelves.mastered["Dagger"])
    for text in ("potion of healing\n", "potion of healing\n", "arcana\n", "fireb"):
        fill(shelves.search, text)
    click(dialog.apply_button)
    elara = named(desk, "Elara")
    potions = ("Potion of Healing",) * 2
    assert elara.has == ("Dwarf", "Dagger +1", *potions, "Arcana", "Fireball")
    assert [(a.name, a.bonus, a.mastery) for a in elara.attacks] == [("Dagger +1", 4, "nick")]
    assert (elara.skills["arcana"], elara.max_hp) == (7, 32 + 5)


def test_a_chip_removes_and_an_unknown_name_says_where_it_goes(desk):
    dialog = wizard(desk, has=("Arcana", "Dagger"))
    shelves = dialog.pages.made["Hero"].shelves
    click(shelves.chips["Dagger"])
    fill(shelves.search, "Zephyr Blade\n")
    assert "Homebrew page" in dialog.error.text()
    shelves.search.clear()
    click(dialog.apply_button)
    assert (named(desk, "Elara").has, named(desk, "Elara").attacks) == (("Arcana",), ())


def test_a_pasted_spell_shows_what_was_understood(desk, qtbot):
    dialog = wizard(desk)
    page = turn_to(dialog, "Homebrew")
    pick(page.kind, "s")
    page.text.setPlainText(
        "2nd-level evocation\nOne creature must make a Dexterity saving throw. On a failed save it "
        "takes 3d8 cold damage. The moon remembers <b>its</b> debt."
    )
    click(dialog.apply_button)
    assert dialog.error.text() == "Give the spell a name."
    type_in("Ice Lance")
    qtbot.waitUntil(lambda: "Ice Lance" in page.reading.toPlainText())
    assert "Dex 15 · 3d8" in page.reading.toPlainText()
    assert "<b>its</b>" in page.reading.toPlainText()
    click(dialog.apply_button)
    assert "Ice Lance" in [ability.name for ability in named(desk, "Elara").abilities]
