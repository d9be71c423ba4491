import pytest

from rolegend_desktop.model.commands import StartCombat
from rolegend_desktop.model.vocabulary import Status
from tests.keystone.playing import hit
from tests.ui.driving import button, click, click_row, creature, enter, focused, press


@pytest.fixture
def aid(window):
    window.desk.perform(hit(creature(window, "Aria").id, 15))
    return window.card.first_aid


def call_die(aid, face):
    click(aid.face)
    enter(str(face))


def test_the_card_comes_up_with_the_exact_chance(window, aid):
    assert window.card.creature.name == "Aria"
    assert aid.odds.span.text == "59.5125% to live if nobody helps or hits her"
    call_die(aid, 10)
    call_die(aid, 9)
    assert aid.stage.marks == (1, 1)
    assert aid.odds.span.text.startswith("56.5% ")
    assert focused() is window.bar.field


@pytest.mark.parametrize(
    ("faces", "banner", "status"),
    [
        ([], "Down and dying", Status.DYING),
        ([1], "Natural 1: two failures", Status.DYING),
        ([20], "Natural 20: awake!", Status.UP),
        ([12, 15, 10], "Stable", Status.STABLE),
        ([2, 2, 1], "Dead", Status.DEAD),
    ],
)
def test_each_outcome_has_its_own_moment(window, aid, faces, banner, status):
    for face in faces:
        call_die(aid, face)
    assert (aid.stage.moment.banner.text, creature(window, "Aria").status) == (banner, status)
    assert aid.stage.isVisible() and max(aid.stage.marks) <= 3


def test_a_failure_from_damage_has_its_moment(window, aid):
    window.desk.perform(hit(creature(window, "Aria").id, 1, attack="melee"))
    assert aid.stage.moment.banner.text == "Critical hit: two failures"
    assert aid.odds.span.text.startswith("21.25% ")


def test_the_save_is_stored_at_once_and_the_card_waits_for_the_die(window, aid, qtbot):
    window.desk.remember("animate", True)
    call_die(aid, 20)
    assert creature(window, "Aria").hp == 1
    assert window.card.status.span.text == "Dying"
    qtbot.waitUntil(lambda: window.card.status.span.text != "Dying")
    assert aid.stage.die.face == 20
    press("A")
    assert not aid.stage.playing


def test_the_die_on_the_card_is_the_one_that_was_rolled(window, aid):
    press("Ctrl+R")
    [action] = window.desk.campaign.actions(3, 3)
    assert aid.stage.die.face == action.faces[0]


def test_a_face_that_no_d20_has_changes_nothing(window, aid):
    call_die(aid, 21)
    assert window.desk.campaign.undo_label == "15 damage to Aria"


def test_the_kit_is_one_click_and_spends_a_use(window, aid):
    click(button(aid, "Kit · 10"))
    assert creature(window, "Borin").healers_kit_uses == 9
    minutes = creature(window, "Aria").wakes_in_minutes
    assert window.card.status.span.text == f"Stable · wakes in {minutes} minutes"


def test_medicine_offers_the_best_healer_and_takes_a_called_total(window, aid):
    click(button(aid, "Medicine"))
    assert aid.medic.currentText() == "Cael +5"
    enter("9")
    assert creature(window, "Aria").status is Status.DYING
    click(button(aid, "Medicine"))
    enter("10")
    assert creature(window, "Aria").status is Status.STABLE


def test_spare_the_dying_then_death_then_revive(window, aid):
    click(button(aid, "Spare"))
    assert creature(window, "Aria").status is Status.STABLE
    window.desk.perform(hit(creature(window, "Aria").id, 15))
    click(button(aid, "Revive"))
    assert creature(window, "Aria").hp == 1


def test_a_dying_creatures_turn_brings_up_its_card(window, aid):
    order = {"Borin": 20, "Aria": 15, "Cael": 2, "Dara": 1}
    window.desk.perform(StartCombat({creature(window, n).id: total for n, total in order.items()}))
    click_row(window, "Dara")
    press("Ctrl+Return")
    assert window.card.creature.name == "Aria"
    assert window.card.status.span.text == "Dying · death save due"
