from msgspec.structs import replace

from rolegend_desktop.model import commands as c
from rolegend_desktop.model.table import Encounter, Squad
from tests.campaign.turns import monster
from tests.ui.driving import button, click, creature, dialog, enter, press, write

DRAGON = "Adult Green Dragon"


def own_dice(window, *names):
    for hero in window.desk.table.party:
        window.desk.perform(c.EditCreature(replace(hero, rolls_own=hero.name in names)))


def prepare(window, name, foe, count=1):
    window.desk.perform(c.KeepEncounter(name, Encounter(name, (Squad(monster(foe), count),))))


def test_the_sample_is_one_click_from_its_first_fight(empty_window):
    click(empty_window.stage.page.sample)
    click(empty_window.stage.page.start)
    table = empty_window.desk.table
    assert len(list(table.foes_left)) == 5 and (table.combat or empty_window.stage.form)


def test_an_encounter_starts_in_its_lair_as_one_step(window):
    own_dice(window)
    prepare(window, "A bridge", "Ogre")
    prepare(window, "The lair", DRAGON)
    page = window.stage.page
    assert page.encounter.name == "A bridge" and not page.lair.isVisible()
    click(button(page, "The lair"))
    click(page.lair)
    click(page.start)
    assert window.desk.table.combat
    assert creature(window, DRAGON).counter("Legendary Resistance").left == 4
    window.menus.actions["lair"].trigger()
    assert creature(window, DRAGON).counter("Legendary Resistance").left == 3
    press("Ctrl+Z", "Ctrl+Z")
    assert not any(window.desk.table.foes_left)


def test_edit_opens_the_encounter_that_is_shown(window):
    prepare(window, "A bridge", "Ogre")
    click(window.stage.page.edit)
    assert dialog().current.name.text() == "A bridge"
    dialog().reject()


def test_starting_asks_those_who_roll_and_rolls_the_blanks(window):
    own_dice(window, "Borin", "Dara")
    press("Ctrl+Return")
    assert window.desk.table.combat is None
    enter("40")
    enter("")
    assert window.desk.table.acting.name == "Borin" and not window.stage.form
    assert all(each.initiative is not None for each in window.desk.table.party)
    assert window.bar.field.hasFocus()


def test_the_chord_skips_the_rest_and_keeps_what_was_typed(window):
    own_dice(window, "Borin", "Dara")
    press("Ctrl+Return")
    write("40")
    press("Escape", "Ctrl+Return", "Ctrl+Return")
    assert creature(window, "Borin").initiative == 40


def test_the_typed_start_never_asks(window):
    own_dice(window, "Borin")
    enter("start")
    assert window.desk.table.combat


def test_the_surprised_roll_with_disadvantage(window):
    prepare(window, "Ambush", "Goblin Warrior", 3)
    click(window.stage.page.surprise)
    page = window.stage.page
    click(page.sides[False])
    assert len(page.rows) == 5 and "Disadvantage" in page.rows[-1].working.text
    click(page.go_on)
    [action] = window.desk.campaign.actions(*[window.desk.campaign.position] * 2)
    assert len(action.faces) == 4 + 2


def test_in_a_fight_totals_are_changed_and_the_turn_stays(window):
    totals = {each.id: 20 - n for n, each in enumerate(window.desk.table.party)}
    window.desk.perform(c.StartCombat(totals))
    window.desk.perform(c.NextTurn())
    window.desk.select([creature(window, "Dara").id])
    press("Ctrl+I")
    enter("25")
    table = window.desk.table
    assert (table.creatures[table.order[0]].name, table.acting.name) == ("Dara", "Borin")
