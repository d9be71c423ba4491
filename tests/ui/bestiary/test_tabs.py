import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QComboBox, QLineEdit

from rolegend_desktop.campaign import Library
from rolegend_desktop.content.catalogue import listings, search
from rolegend_desktop.model.abilities import Part, parts_text
from rolegend_desktop.model.commands import Damage
from rolegend_desktop.ui.features.bestiary.block_form import BlockForm
from tests.ui.driving import button, click, creature, enter, focused, press, write


def choose(dropdown, value):
    dropdown.value = value
    dropdown.activated.emit(dropdown.currentIndex())


def test_starting_the_fight_brings_in_the_encounter_on_show(window):
    window.desk.open("bestiary", "Encounters")
    enter("2og")
    press("Ctrl+Return")
    assert creature(window, "Ogre 2").id in window.desk.table.combat.order


def test_giving_a_weapon(window):
    borin = creature(window, "Borin")
    window.desk.select([borin.id])
    tab = window.desk.open("bestiary", "Weapons").current
    choose(tab.magic, 1)
    enter("maul")
    strength = (borin.scores["str"] - 10) // 2
    maul = creature(window, "Borin").attacks[-1]
    assert (maul.name, maul.bonus) == ("Maul +1", strength + 2 + 1)
    assert parts_text(maul.parts) == f"2d6+{strength + 1} bludgeoning"


def test_an_encounter_is_kept_and_leaves_the_party_as_it_is(window):
    window.desk.perform(Damage((creature(window, "Borin").id,), (Part(22),)))
    party = window.desk.table.party
    tab = window.desk.open("bestiary", "Encounters").current
    enter("4gob")
    enter("og")
    assert tab.verdict.text() == "Low · 550 XP"  # Levels 2, 3, 3 and 3: 100 + 3 × 150.
    tab.name.setText("Ambush")
    press("Escape")
    assert [each.name for each in window.desk.table.encounters] == ["Ambush"]

    tab = window.desk.open("bestiary", "Encounters").current
    choose(tab.chooser, "Ambush")
    click(tab.play_button)
    assert len(window.desk.table.creatures) == 9
    assert window.desk.table.party == party


def test_an_encounter_in_hand_outlives_a_crash_and_is_no_step_for_undo(window, home):
    desk, start = window.desk, window.desk.campaign.position
    tab = desk.open("bestiary", "Encounters").current
    enter("4gob")
    tab.notes.setPlainText("Zoë’s bridge")
    tab.name.setText("Ambush")
    QApplication.processEvents()
    at_the_crash = (home / "settings.ini").read_bytes()
    assert desk.campaign.position == start
    press("Escape")
    desk.undo()
    desk.settings.sync()
    (home / "settings.ini").write_bytes(at_the_crash)
    desk.settings.sync()

    desk.open("bestiary", "Encounters")
    press("Escape")
    [kept] = desk.table.encounters
    assert (kept.name, kept.notes, kept.squads[0].count) == ("Ambush", "Zoë’s bridge", 4)
    assert desk.open("bestiary", "Encounters").current.squads == []  # Saved, it is a draft no more.


def test_encounters_never_overwrite_each_other(window):
    tab = window.desk.open("bestiary", "Encounters").current
    for monster in ("wolf", "ogre"):
        enter(monster)
        tab.name.setText("Ambush")
        choose(tab.chooser, "")
    assert [each.name for each in window.desk.table.encounters] == ["Ambush", "Ambush (2)"]
    choose(tab.chooser, "Ambush")
    click(tab.delete_button)
    press("Ctrl+Z")
    assert len(window.desk.table.encounters) == 2


def test_homebrew_from_blank_is_saved_on_closing(window, qtbot):
    tab = window.desk.open("bestiary", "Homebrew").current
    click(button(tab, "New"))
    write("Bog Imp")
    tab.form.texts["resistances"].setFocus()
    write("cold")
    tab.form.setCurrentIndex(1)
    click(button(tab, "Attack"))
    write("Claw")
    qtbot.waitUntil(lambda: "Claw" in tab.reading.toPlainText())
    assert "+4 · 5 on average" in tab.reading.toPlainText()
    press("Escape")
    assert Library.read()["Bog Imp"].resistances[0].type == "cold"

    window.desk.open("bestiary")
    enter("bog")
    assert creature(window, "Bog Imp").attacks[0].name == "Claw"


def test_a_copy_can_be_renamed_deleted_and_brought_back(window):
    compendium = window.desk.open("bestiary")
    write("troll")
    click(compendium.current.edit_button)
    write("Ice Troll")
    click(compendium.current.delete_button)
    assert window.desk.library.monsters == {}
    click(compendium.current.undo_button)
    assert list(window.desk.library.monsters) == ["Ice Troll"]
    assert compendium.current.form.texts["name"].text() == "Ice Troll"
    assert search("troll")[0].block.name == "Troll"


def test_homebrew_that_cannot_be_saved_holds_the_window_open(window):
    with Library.open():
        compendium = window.desk.open("bestiary", "Homebrew")
        compendium.current.form.texts["name"].setFocus()
        write("Bog Imp")
        press("Escape")
        assert compendium.isVisible() and compendium.error.text().startswith("Not saved")
    press("Escape")
    assert list(Library.read()) == ["Bog Imp"]


@pytest.mark.parametrize("edition", ["2024", "2014"])
def test_the_form_loses_nothing_of_any_monster(qtbot, edition):
    form = BlockForm()
    qtbot.addWidget(form)
    for listing in listings(edition):
        block = listing.block
        form.show_block(block)
        assert form.block() == replace(block, languages=" ".join(block.languages.split()))


@pytest.mark.parametrize("place", "12345")
def test_every_control_has_a_name_and_the_window_fits(window, place):
    compendium = window.desk.open("bestiary")
    press(f"Ctrl+{place}")
    assert focused() is compendium.current.finder.field
    for kind in (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit):
        for control in compendium.current.findChildren(kind):
            inner = isinstance(control.parent(), QLineEdit) or control.objectName().startswith(
                "qt_"
            )
            if control.isVisible() and control.focusPolicy() and not inner:
                assert control.accessibleName(), control
    assert compendium.minimumSizeHint().height() <= 680
    assert compendium.minimumSizeHint().width() <= 1240
