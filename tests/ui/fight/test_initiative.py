from rolegend_desktop.model.commands import NextTurn, SetInitiative, StartCombat
from tests.ui.fight.table import CTRL, Key, click, press, shown, type_in

TOTALS = {"aria": 20, "borin": 15, "g1": 10, "g2": 10, "ogre": 5, "drake": 1}


def totals(desk):
    return {who: desk.table.creatures[who].initiative for who in desk.table.order}


def test_typed_down_the_column_with_blanks_rolled(desk, dice):
    desk.open("initiative")
    assert shown(desk).rows[2].working.text == "d20 + 2"
    dice.load(10, 3)
    type_in("17\n8\n\n\n21\n")
    expected = {"drake": 21, "aria": 17, "g1": 12, "g2": 12, "borin": 8, "ogre": 3}
    assert list(totals(desk).items()) == list(expected.items())


def test_each_goblin_rolls_when_groups_are_off(desk, dice):
    desk.open("initiative")
    dialog = shown(desk)
    type_in("17")
    click(dialog.grouped)
    dice.load(1, 2, 3, 4, 6)
    press(Key.Key_Return, CTRL)
    assert totals(desk) == {"aria": 17, "borin": 1, "g1": 4, "g2": 5, "ogre": 4, "drake": 6}


def test_a_total_called_earlier_stands_unless_it_is_cleared(desk, dice):
    for who, total in TOTALS.items():
        desk.perform(SetInitiative((who,), total))
    desk.open("initiative")
    shown(desk)
    press(Key.Key_Delete)
    dice.load(4)
    press(Key.Key_Return, CTRL)
    assert totals(desk) == TOTALS | {"aria": 7}


def test_a_change_in_mid_fight_leaves_the_turn_alone(desk):
    desk.perform(StartCombat(TOTALS))
    desk.perform(NextTurn())
    desk.select(["ogre"])
    desk.open("initiative")
    dialog = shown(desk)
    type_in("30")
    press(Key.Key_Up)
    type_in("2")
    click(dialog.apply_button)
    assert desk.table.order == ("ogre", "aria", "borin", "g1", "g2", "drake")
    assert totals(desk)["g2"] == 2
    assert desk.table.combat.turn == "borin"


def test_no_change_is_no_action(desk):
    desk.perform(StartCombat(TOTALS))
    desk.open("initiative")
    click(shown(desk).apply_button)
    assert (shown(desk), desk.campaign.undo_label) == (None, "Start the fight")
