"""What a monster's hit also does, from the attack to the end of the condition."""

import pytest

from rolegend_desktop.model.commands import StartCombat
from tests.ui.driving import click, creature, dialog, enter, press, write


@pytest.fixture
def fight(window):
    enter("add a ghoul and a wolf")
    totals = {"Ghoul": 20, "Aria": 15, "Wolf": 10, "Borin": 5, "Cael": 4, "Dara": 3}
    window.desk.perform(StartCombat({creature(window, n).id: t for n, t in totals.items()}))
    return window


def attack(line):
    enter(f"{line} nat 19 for 1")


def test_a_ghouls_claw_paralyzes_until_the_end_of_the_targets_own_turn(fight):
    attack("ghoul attacks aria claw")
    assert fight.follow_up.take_button.text() == "Constitution save…"
    press("Ctrl+R")
    assert (dialog().dc.value, dialog().picker.chosen) == (10, (creature(fight, "Aria").id,))
    write("9")
    press("Return")
    assert not fight.follow_up.isVisible()
    enter("next")
    assert "paralyzed" in creature(fight, "Aria").conditions
    enter("next")
    assert "paralyzed" not in creature(fight, "Aria").conditions


def test_the_offer_outlasts_a_cancelled_dialog_but_not_the_turn(fight):
    attack("ghoul attacks aria claw")
    press("Ctrl+R", "Esc")
    assert fight.follow_up.isVisible()
    enter("next")
    assert not fight.follow_up.isVisible()


def test_a_condition_with_no_save_is_one_key_or_is_skipped(fight):
    attack("wolf attacks aria bite")
    attack("wolf attacks borin bite")
    press("Ctrl+R")
    click(fight.follow_up.skip_button)
    assert [creature(fight, n).conditions for n in ("Aria", "Borin")] == [{"prone"}, set()]
    assert not fight.follow_up.isVisible()


def test_nothing_is_offered_for_a_miss_a_plain_hit_or_one_that_is_undone(fight):
    enter("ghoul attacks aria claw nat 1")
    enter("ghoul attacks aria bite nat 19 for 1 piercing + 1 necrotic")
    assert creature(fight, "Aria").hp == 13 and not fight.follow_up.isVisible()
    attack("ghoul attacks aria claw")
    press("Ctrl+Z")
    assert not fight.follow_up.isVisible()
