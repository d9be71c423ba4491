from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.commands import Damage, StartCombat
from rolegend_desktop.model.vocabulary import Status
from tests.ui.fight.table import CAST, click, desk, dice, fill, shown, type_in

__all__ = ["desk", "dice"]


def hurt(desk, who, amount):
    desk.perform(Damage((who,), (Part(amount),)))


def test_minutes_and_enter_move_the_clock(desk):
    desk.open("time")
    dialog = shown(desk)
    type_in("90")
    assert dialog.clock.text() == "Day 1, 00:00 → Day 1, 01:30"
    type_in("\n")
    assert desk.table.clock == 90 * 60


def test_the_dying_roll_first_and_the_party_waits_for_them(desk, dice):
    hurt(desk, "aria", 15)
    desk.open("time")
    dialog = shown(desk)
    dice.load(12, 15, 10, 3)
    click(dialog.apply_button)
    assert (desk.table.creatures["aria"].status, desk.table.clock) == (Status.STABLE, 0)
    click(dialog.until_awake)
    click(dialog.apply_button)
    assert (desk.table.creatures["aria"].hp, desk.table.clock) == (1, 30 * 60)


def test_the_offer_can_be_declined(desk):
    hurt(desk, "aria", 15)
    desk.open("time")
    dialog = shown(desk)
    click(dialog.leave_dying)
    click(dialog.waits[60])
    click(dialog.apply_button)
    assert (desk.table.creatures["aria"].status, desk.table.clock) == (Status.DYING, 3600)


def test_hit_dice_one_by_one_rolled_or_typed(desk, dice):
    hurt(desk, "borin", 25)
    desk.open("time", "short")
    dialog = shown(desk)
    borin = dialog.rows[1]
    dice.load(4, 9)
    click(borin.dice["Hit Dice"])
    click(borin.dice["Hit Dice"])
    click(borin.back)
    fill(borin.field, "11\n")
    assert "A d10 can't show 11" in dialog.error.text()
    click(dialog.apply_button)
    assert desk.table.creatures["borin"].hp == 6  # A die that is refused holds up the rest.
    fill(borin.field, "7")
    click(dialog.apply_button)
    after = desk.table.creatures["borin"]
    assert (after.hp, after.counter("Hit Dice").left) == (6 + 6 + 9, 1)
    assert (desk.campaign.undo_label, desk.table.clock) == ("Short rest", 3600)


def test_a_fourth_hit_die_of_three_is_refused(desk, dice):
    desk.open("time", "short")
    dialog = shown(desk)
    dice.load(1, 1, 1)
    for _ in range(4):
        click(dialog.rows[1].dice["Hit Dice"])
    assert dialog.error.text() == "Borin has no Hit Dice left."


def test_a_long_rest_is_for_those_ticked(desk):
    hurt(desk, "aria", 5)
    hurt(desk, "borin", 5)
    desk.open("time", "long")
    dialog = shown(desk)
    click(dialog.rows[0].rests)
    type_in("\n")
    assert [desk.table.creatures[who].hp for who in ("aria", "borin")] == [10, 31]


def test_a_rest_in_a_fight_says_that_it_ends_it_and_one_undo_takes_both_back(desk):
    desk.perform(StartCombat({creature.id: 1 for creature in CAST}))
    desk.open("time", "long")
    assert shown(desk).apply_button.text() == "End the fight and rest"
    type_in("\n")
    assert (desk.table.combat, desk.table.clock) == (None, 8 * 3600)
    desk.undo()
    assert (desk.table.combat.round, desk.table.clock) == (1, 0)
