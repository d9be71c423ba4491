import pytest
from msgspec.structs import replace

from rolegend_desktop.model import commands as c
from rolegend_desktop.model.effects import SaveEnds
from tests.campaign import turns
from tests.campaign.turns import monster
from tests.ui.driving import button, click, click_row, creature, enter, press, write


@pytest.fixture(autouse=True)
def only_aria_rolls(window):
    for hero in window.desk.table.party:
        window.desk.perform(c.EditCreature(replace(hero, rolls_own=hero.name == "Aria")))


def last(window):
    return window.desk.campaign.actions(*[window.desk.campaign.position] * 2)[0]


def test_perception_for_the_party_takes_three_inputs_with_a_players_total(window):
    click(window.order_buttons.buttons["check"])
    page = window.stage.page
    assert page.rows[0].result.text.endswith(
        f"passive {creature(window, 'Aria').passive_perception}"
    )
    enter("40")
    enter("40")
    command = last(window).command
    assert (command.skill, command.dc, len(command.targets)) == ("perception", 40, 4)
    assert [row.result.text[0] for row in page.rows] == [*"✓✗✗✗"]
    assert page.note.text() == "The group fails: 1 of 4 made it"
    press("Return")
    assert not window.stage.form


def test_a_secret_check_asks_nobody(window):
    press("Ctrl+Shift+K")
    click(window.stage.page.secret)
    enter("ins")
    action = last(window)
    assert (action.secret, action.command.skill, len(action.faces)) == (True, "insight", 4)


def test_stealth_is_held_against_passive_perception(window):
    window.desk.perform(c.AddCreatures((monster("Ogre"),)))
    window.desk.select([creature(window, "Aria").id])
    press("Ctrl+Shift+K")
    enter("ste")
    enter("7")
    assert window.stage.page.rows[0].result.text == "is noticed by Ogre (8)"


def test_a_save_needs_its_dc_and_brings_its_condition(window):
    window.desk.select([creature(window, "Aria").id])
    press("Ctrl+S", "Return")
    page = window.stage.page
    assert page.note.text() == "Give the DC."
    page.failure.effect.value = "poisoned"
    page.failure.effect.activated.emit(0)
    click(page.failure.repeats)
    page.dc.setFocus()
    enter("con13")
    enter("12")
    [effect] = creature(window, "Aria").effects
    assert (effect.name, effect.save_ends) == ("poisoned", SaveEnds("con", 13))


def test_legendary_resistance_changes_the_result_that_is_shown(window):
    window.desk.perform(c.AddCreatures((monster("Adult Green Dragon"),)))
    press("Ctrl+S")
    page = window.stage.page
    click(button(page, "Foes"))
    write("40")
    press("Return")
    assert page.rows[0].result.text.startswith("✗")
    press("Return")
    assert page.rows[0].result.text.startswith("✓") and "Legendary" in page.rows[0].result.text


def test_arrow_keys_move_among_the_abilities(window):
    window.desk.open("saves", "con")
    window.stage.page.abilities.buttons["con"].setFocus()
    press("Left")
    assert window.stage.page.title.span.text == "Dexterity save"


def test_a_number_typed_after_clicking_a_row_is_the_dc_and_not_damage(window):
    click(window.order_buttons.buttons["check"])
    click_row(window, "Borin")
    click_row(window, "Dara")
    enter("12")
    command = last(window).command
    assert (type(command), command.dc, len(command.targets)) == (c.MakeCheck, 12, 2)


def test_a_halfling_s_luck_can_be_foreseen(window):
    window.desk.perform(c.AddCreatures((turns.hero("Pip", "rogue", 30, 14, "Halfling"),)))
    for form in ("check", "saves", "initiative"):
        window.desk.open(form)
        assert window.stage.form.isVisible()
