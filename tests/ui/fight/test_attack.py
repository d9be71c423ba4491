import pytest

from rolegend_desktop.keystone import armour_class
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.commands import Damage, SetCondition, Spend, StartCombat
from rolegend_desktop.model.vocabulary import Status
from tests.ui.fight.table import BITE, CAST, CTRL, Key, click, fill, pick, press, shown, type_in


@pytest.fixture
def attack(desk):
    def begin(attacker, target=None, **arguments):
        totals = {creature.id: 20 if creature.id == attacker else 1 for creature in CAST}
        desk.perform(StartCombat(totals))
        desk.select([target])
        desk.open("attack", **arguments)
        return shown(desk)

    return begin


def hp(desk, who):
    return desk.table.creatures[who].hp


def headline(dialog):
    return dialog.result_panel.headline.text()


def test_enter_rolls_and_enter_applies_those_faces(desk, dice, attack):
    dialog = attack("ogre", "borin")
    assert headline(dialog) == "d20 + 6 against AC 16"
    dice.load(10, 3, 5)
    type_in("\n")
    assert (headline(dialog), hp(desk, "borin")) == ("16 hits for 12", 31)
    type_in("\n")
    assert hp(desk, "borin") == 19
    assert desk.campaign.undo_label == "Ogre hits Borin"
    assert shown(desk) is None


def test_the_chances_show_before_the_roll(qtbot, attack):
    chances = attack("ogre", "borin").result_panel.chances
    qtbot.waitUntil(lambda: "55% to hit" in chances.text())  # 10 or more on the d20.


def test_escape_after_the_roll_changes_nothing(desk, dice, attack):
    attack("ogre", "borin")
    before = desk.table
    dice.load(10, 3, 5)
    type_in("\n")
    press(Key.Key_Escape)
    assert desk.table is before


def test_shield_turns_a_hit_and_lasts_into_the_next_attack(desk, dice, attack):
    dialog = attack("ogre", "aria")
    dice.load(12, 3, 5)
    click(dialog.apply_button)
    click(dialog.answers.shield)
    assert headline(dialog) == "18 misses"
    click(dialog.answers.shield)
    assert headline(dialog) == "18 hits for 12"
    click(dialog.answers.shield)
    click(dialog.again_button)
    aria = desk.table.creatures["aria"]
    assert (aria.hp, aria.counter("Reaction").left) == (15, 0)
    assert desk.campaign.undo_label == "Ogre misses Aria"
    assert headline(dialog) == "d20 + 6 against AC 19"
    assert not dialog.answers.shield.isEnabled()
    desk.undo()
    assert armour_class(desk.table.creatures["aria"]) == 14


def test_cover_counts_for_this_attack_alone(desk, dice, attack):
    dialog = attack("ogre", "aria")
    dice.load(9, 3, 5)
    type_in("\n")
    click(dialog.answers.cover.buttons[2])
    click(dialog.apply_button)
    aria = desk.table.creatures["aria"]
    assert (aria.hp, armour_class(aria)) == (15, 14)


def test_advantage_and_an_extra_after_the_roll_throw_only_the_new_dice(desk, dice, attack):
    dialog = attack("aria", "ogre")
    dice.load(10, 4)
    type_in("\n")
    dice.load(6, 5)
    click(dialog.form.extras.buttons[0])
    assert headline(dialog) == "15 hits for 18"
    dice.load(20, 1, 1, 1)
    click(dialog.form.advantage)
    assert headline(dialog) == "25 is a critical hit for 21"  # Six dice, and the 3 once.
    click(dialog.apply_button)
    assert hp(desk, "ogre") == 68 - 21


def test_bless_keeps_its_die_when_the_d20_is_typed_over(desk, dice, attack):
    desk.perform(SetCondition(("aria",), "Bless"))
    dialog = attack("aria", "ogre")
    dice.load(10, 2, 4)
    type_in("\n15")
    assert headline(dialog) == "22 hits for 7"


def test_a_players_own_dice_need_no_roll(desk, attack):
    dialog = attack("drake", "borin")
    type_in("14\t9\t5")
    assert headline(dialog) == "21 hits for 11"  # The 5 fire is resisted.
    type_in("\n")
    assert hp(desk, "borin") == 20


def test_a_face_that_no_d20_has_is_refused(desk, attack):
    dialog = attack("ogre", "aria")
    type_in("25\n")
    assert "from 1 to 20" in dialog.error.text()
    assert shown(desk) is dialog


def test_a_hit_on_the_dying_from_5_ft_costs_two_failures(desk, dice, attack):
    desk.perform(Damage(("borin",), (Part(31),)))
    dialog = attack("ogre", "borin")
    assert dialog.result_panel.working.plain_text == "Advantage (target Unconscious, target Prone)"
    dice.load(3, 12, 1, 1, 1, 1)
    type_in("\n\n")
    assert desk.table.creatures["borin"].failures == 2


def test_a_ranged_attack_from_afar_on_the_prone_has_disadvantage(desk, attack):
    desk.perform(SetCondition(("aria",), "prone"))
    dialog = attack("ogre", "aria")
    click(dialog.form.reach.buttons["ranged"])
    assert dialog.result_panel.working.plain_text == "Disadvantage (target Prone)"


def test_a_typed_attack_by_keyboard_knocks_out(desk, dice, attack):
    dialog = attack("g1")
    type_in("\n")
    assert dialog.error.text() == "Choose a target."
    type_in("a\t\t4\t2d6+9 slashing")
    dialog.form.knock_out.setFocus()
    dice.load(15, 3, 3, 2)
    type_in(" \n\n")
    assert desk.table.creatures["aria"].status is Status.STABLE


def test_bad_notation_is_named_and_rolls_nothing(attack):
    dialog = attack("ogre", "aria")
    fill(dialog.form.damage.notation, "2d8 frost\n")
    assert "frost" in dialog.error.text()


def test_cleave_swings_again_without_the_modifier(desk, dice, attack):
    dialog = attack("borin", "g1")
    dice.load(15, 6)
    type_in("\n")
    click(dialog.cleave_button)
    assert desk.table.creatures["g1"].dead
    type_in("o")
    dice.load(15, 6)
    type_in("\n")
    assert not dialog.cleave_button.isVisible()
    type_in("\n")
    assert hp(desk, "ogre") == 68 - 6


def test_another_mastery_shows_its_reminder(dice, attack):
    dialog = attack("borin", "ogre")
    click(dialog.form.attacks.buttons[1])
    dice.load(15, 1, 1)
    click(dialog.apply_button)
    assert "Topple: A hit can force" in dialog.result_panel.working.plain_text
    assert not dialog.cleave_button.isVisible()


def test_a_multiattack_pays_its_cost_once(desk, dice, attack):
    attack("g1", "borin", attacker_id="drake", attack=BITE, first=(Spend("drake", "Pounce"),))
    dice.load(15, 1, 2, 15, 2, 2)
    type_in("\n")
    press(Key.Key_Return, CTRL)
    type_in("\n\n")
    assert hp(desk, "borin") == 31 - 6 - 7
    assert desk.table.creatures["drake"].counter("Pounce").left == 0


def test_the_cost_stays_with_the_attack_that_it_was_for(desk, attack):
    first = (Spend("drake", "Pounce"),)
    dialog = attack("g1", "borin", attacker_id="drake", attack=BITE, first=first)
    pick(dialog.form.attacker, "o")
    fill(dialog.answers.natural, "1\n")
    assert desk.campaign.undo_label == "Ogre misses Borin"
    assert desk.table.creatures["drake"].counter("Pounce").left == 1


def test_roll_again_throws_everything_anew(dice, attack):
    dialog = attack("ogre", "aria")
    dice.load(2, 18, 1, 1)
    type_in("\n")
    click(dialog.reroll_button)
    assert headline(dialog) == "24 hits for 6"
