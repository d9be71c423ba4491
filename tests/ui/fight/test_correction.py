from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.commands import Concentrate, Damage
from rolegend_desktop.model.vocabulary import Status
from tests.ui.fight.table import click, shown, type_in


def test_figures_are_set_with_no_damage_rule(desk):
    desk.perform(Concentrate("aria", "Bless"))
    desk.open("correction", "aria")
    shown(desk)
    type_in("9\t20\t4\n")
    aria = desk.table.creatures["aria"]
    assert (aria.hp, aria.max_hp, aria.temp_hp, aria.due) == (9, 20, 4, ())
    assert desk.campaign.undo_label == "Correct Aria"


def test_marks_are_set_on_the_dying_and_hit_points_wake_them(desk):
    desk.perform(Damage(("aria",), (Part(15),)))
    desk.open("correction", "aria")
    dialog = shown(desk)
    click(dialog.failures.buttons[2])
    click(dialog.apply_button)
    assert desk.table.creatures["aria"].failures == 2
    desk.open("correction", "aria")
    dialog = shown(desk)
    type_in("3")
    assert "awake" in dialog.working.plain_text
    type_in("\n")
    aria = desk.table.creatures["aria"]
    assert (aria.status, aria.failures) == (Status.UP, 0)


def test_one_killed_outright_by_mistake_can_be_made_dying(desk):
    desk.perform(Damage(("aria",), (Part(30),)))
    desk.open("correction", "aria")
    dialog = shown(desk)
    click(dialog.failures.buttons[0])
    click(dialog.apply_button)
    aria = desk.table.creatures["aria"]
    assert (aria.status, aria.failures) == (Status.DYING, 0)


def test_more_than_the_maximum_is_refused(desk):
    desk.open("correction", "aria")
    dialog = shown(desk)
    type_in("16\n")
    assert dialog.error.text() == "Aria's hit points must be from 0 to 15, not 16."
