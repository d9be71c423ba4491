"""What a monster's hit also does, from the attack to the end of the condition."""

import pytest

from rolegend_desktop.content.catalogue import search
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.commands import AddCreatures, StartCombat
from rolegend_desktop.model.events import SaveRolled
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
    assert fight.hit_strip.take_button.text() == "Con save, DC 10…"
    press("Ctrl+R")
    assert (dialog().dc.value, dialog().picker.chosen) == (10, (creature(fight, "Aria").id,))
    write("9")
    press("Return")
    assert not fight.hit_strip.isVisible()
    enter("next")
    assert "paralyzed" in creature(fight, "Aria").conditions
    enter("next")
    assert "paralyzed" not in creature(fight, "Aria").conditions


def test_the_offer_outlasts_a_cancelled_dialog_but_not_the_turn(fight):
    attack("ghoul attacks aria claw")
    press("Ctrl+R", "Esc")
    assert fight.hit_strip.isVisible()
    enter("next")
    assert not fight.hit_strip.isVisible()


def test_a_condition_with_no_save_is_one_key_or_is_skipped(fight):
    attack("wolf attacks aria bite")
    attack("wolf attacks borin bite")
    press("Ctrl+R")
    click(fight.hit_strip.skip_button)
    assert [creature(fight, n).conditions for n in ("Aria", "Borin")] == [{"prone"}, set()]
    assert not fight.hit_strip.isVisible()


def test_nothing_is_offered_for_a_miss_a_plain_hit_or_one_that_is_undone(fight):
    enter("ghoul attacks aria claw nat 1")
    enter("ghoul attacks aria bite nat 19 for 1 piercing + 1 necrotic")
    assert creature(fight, "Aria").hp == 13 and not fight.hit_strip.isVisible()
    attack("ghoul attacks aria claw")
    press("Ctrl+Z")
    assert not fight.hit_strip.isVisible()


def test_undo_brings_the_offer_back(fight):
    attack("wolf attacks aria bite")
    for settle in (
        lambda: press("Ctrl+R"),
        lambda: enter("next"),
        fight.hit_strip.skip_button.click,
    ):
        settle()
        assert not fight.hit_strip.isVisible()
        press("Ctrl+Z")
        assert fight.hit_strip.isVisible()


@pytest.mark.parametrize("line", ["save 5", "aria save 5"])
def test_a_typed_save_answers_the_hit_and_is_no_death_save(fight, line):
    enter("aria set hp 1")
    attack("ghoul attacks aria claw")
    assert "Claw" in fight.bar.display.hint
    enter(line)
    aria = creature(fight, "Aria")
    assert "paralyzed" in aria.conditions and aria.failures == 0
    assert not fight.hit_strip.isVisible()


@pytest.mark.parametrize("typed", [True, False])
def test_a_save_against_poison_damage_takes_the_players_total(fight, typed):
    """SRD 5.1's giant spider: DC 11 Constitution, 2d8 poison, half on a success."""
    block = next(each.block for each in search("giant spider") if each.block.edition == "2014")
    fight.desk.perform(AddCreatures((creature_from(block),)))
    attack("giant spider attacks cael bite")
    if typed:
        enter("save 15")
    else:
        press("Ctrl+R")
        enter("15")
        press("Return")
    campaign = fight.desk.campaign
    [action] = campaign.actions(campaign.position, campaign.position)
    [save] = [event for event in action.events if isinstance(event, SaveRolled)]
    assert (save.test.total, save.dc, save.success) == (15, 11, True)
    assert action.command.parts == (Part(roll="2d8", type="poison"),)
    assert not fight.hit_strip.isVisible()
