import pytest
from PySide6.QtCore import Qt, QTimer

from rolegend_desktop.dice import GivenDice, split_parts
from rolegend_desktop.keystone import resolve
from rolegend_desktop.model.commands import KeepRoll, MakeAttack, RollDice, StartCombat
from rolegend_desktop.model.table import SavedRoll
from rolegend_desktop.ui.features.dice.panel import DicePanel
from rolegend_desktop.ui.features.dice.saved_rolls import SavedRollsDialog
from rolegend_desktop.ui.kit.dice import throw
from rolegend_desktop.ui.session.desk import Desk, Proposal
from rolegend_desktop.wording.spans import plain

needs_physics = pytest.mark.skipif(not throw.can_simulate(), reason="rapier3d has no build here")
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def panel(desk, shown):
    desk.remember("animate", False)
    panel = shown(DicePanel(desk))
    panel.setFocus()
    return panel


def on_top(tray):
    pairs = zip(tray.pieces, tray.poses, strict=True)
    return [int(piece.labels[piece.solid.on_top(pose.turn)]) for piece, pose in pairs]


def latest(desk):
    return desk.campaign.actions(desk.campaign.position, desk.campaign.position)[0]


def choose(panel, start):
    panel.menu.aboutToShow.emit()
    next(action for action in panel.menu.actions() if action.text().startswith(start)).trigger()


def test_a_roll_is_built_by_clicking(qtbot, desk, panel):
    roller = panel.roller
    for button in (roller.dice[6], roller.dice[6], roller.more, roller.dice[8], roller.roll_button):
        qtbot.mouseClick(button, LEFT)
    assert latest(desk).command == RollDice("2d6+1d8+1")
    assert on_top(panel) == list(latest(desk).faces)
    qtbot.mouseClick(roller.dice[4], LEFT)
    assert roller.field.text() == "1d4"


def test_the_tray_folds_to_its_buttons_while_no_dice_are_out(qtbot, window):
    panel, desk = window.side.dice, window.desk
    folded = panel.height()
    assert folded < 50 and panel.roller.dice[20].isVisible()
    qtbot.mouseClick(panel.roller.dice[8], LEFT)
    assert panel.roller.field.hasFocus() and panel.height() > folded
    panel.roller.roll()
    window.focus_bar()
    assert panel.arena().height() > 80
    desk.perform(StartCombat(dict.fromkeys(desk.table.order, 10)))
    assert (panel.height(), panel.pieces) == (folded, ())


def test_a_proposal_s_dice_are_thrown_once(desk, panel):
    command = MakeAttack("aria", "imp", 4, split_parts("1d8 slashing"))
    desk.propose(
        Proposal(
            command, resolve(desk.table, command, GivenDice([15, 3], desk.campaign.dice)), (15, 3)
        )
    )
    thrown = panel.pieces
    assert on_top(panel) == [15, 3]
    desk.perform(command, [15, 3])
    assert panel.pieces is thrown and panel.damage_button.isHidden()


def test_a_secret_roll_with_advantage_dims_the_lower_die(qtbot, desk, panel):
    qtbot.keyClicks(panel.roller.field, "d20+5")
    qtbot.mouseClick(panel.roller.edges["kh"], LEFT)
    qtbot.mouseClick(panel.roller.secret, LEFT)
    qtbot.keyClick(panel.roller.field, Qt.Key.Key_Return)
    action = latest(desk)
    assert (action.command.notation, action.secret) == ("2d20kh1+5", True)
    assert [p.result + 1 for p in panel.pieces if not p.kept] == [min(action.faces)]
    assert panel.headline[0].text == str(max(action.faces) + 5)


def test_a_fault_is_shown_beside_the_field_and_selected(qtbot, desk, panel):
    qtbot.keyClicks(panel.roller.field, "4d6k3")
    qtbot.keyClick(panel.roller.field, Qt.Key.Key_Return)
    assert "kh3" in panel.error.text()
    assert (panel.roller.field.selectedText(), desk.campaign.position) == ("k3", 0)
    qtbot.keyClicks(panel.roller.field, "kh3")
    assert panel.error.isHidden()


def test_every_actions_dice_are_thrown_in_their_colours(desk, panel):
    parts = split_parts("1d8 slashing + 1d6 fire")
    desk.perform(MakeAttack("aria", "imp", 4, parts), [20, 8, 7, 6, 5])
    assert on_top(panel) == [20, 8, 7, 6, 5]
    assert [p.colour for p in panel.pieces] == [None, "slashing", "slashing", "fire", "fire"]
    assert plain(panel.headline) == "24 · 26 (15 slashing, 11 fire)"
    panel.grab()
    desk.undo()
    assert not panel.pieces
    desk.redo()
    assert on_top(panel) == [20, 8, 7, 6, 5]


@pytest.mark.parametrize(
    ("notation", "faces", "button", "who", "hp_and_temp"),
    [
        ("1d8 piercing + 1d8 fire", [8, 7], "damage_button", "imp", (19, 0)),
        ("1d8", [7], "damage_button", "aria", (8, 0)),
        ("1d4-3", [1], "damage_button", "aria", (10, 5)),
        ("1d4-3", [1], "heal_button", "aria", (10, 5)),
        ("2d4", [1, 2], "heal_button", "aria", (13, 5)),
    ],
)
def test_a_result_is_applied_in_one_click(
    qtbot, desk, panel, notation, faces, button, who, hp_and_temp
):
    desk.perform(RollDice(notation), faces)
    desk.select([who])
    qtbot.mouseClick(getattr(panel, button), LEFT)
    creature = desk.table.creatures[who]
    assert (creature.hp, creature.temp_hp) == hp_and_temp
    assert (desk.campaign.position, on_top(panel)) == (2, faces)


def test_with_nobody_selected_the_result_goes_to_the_damage_dialog(desk, panel, monkeypatch):
    drafts = []
    monkeypatch.setattr(Desk, "open", lambda _desk, _name, draft: drafts.append(draft))
    desk.perform(RollDice("1d8 piercing + 1d8 fire"), [8, 7])
    panel.damage_button.click()
    assert drafts[0].notation == "8 piercing + 7 fire"


def test_history_brings_a_roll_back_without_rolling(qtbot, desk, panel):
    desk.perform(RollDice("2d6 fire"), [3, 4])
    desk.perform(RollDice("1d4"), [1])
    choose(panel, "2d6 fire")
    assert (on_top(panel), desk.campaign.position) == ([3, 4], 2)
    recalled = []
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Up, Qt.Key.Key_Up, Qt.Key.Key_Down):
        qtbot.keyClick(panel.roller.field, key)
        recalled.append(panel.roller.field.text())
    assert recalled == ["1d4", "2d6 fire", "2d6 fire", "1d4"]
    qtbot.keyClick(panel.roller.field, Qt.Key.Key_Return)
    desk.perform(RollDice("1d12"), [1])
    panel.roller.field.clear()
    qtbot.keyClick(panel.roller.field, Qt.Key.Key_Up)
    assert panel.roller.field.text() == "1d12"


def test_a_saved_roll_is_kept_rolled_and_deleted(qtbot, desk, panel):
    dialog = SavedRollsDialog(desk, "8d6 fire")
    qtbot.keyClicks(dialog.name, "Fire & fury")
    dialog.apply_button.click()
    assert desk.table.saved_rolls == (SavedRoll("Fire & fury", "8d6 fire"),)
    choose(panel, "Fire && fury")
    assert latest(desk).command == RollDice("8d6 fire", "Fire & fury")
    dialog = SavedRollsDialog(desk)
    dialog.list.setCurrentRow(0)
    dialog.delete_button.click()
    assert (latest(desk).command, dialog.list.count()) == (KeepRoll("Fire & fury", None), 0)
    dialog.reject()


def test_past_forty_dice_the_rest_are_listed(desk, panel):
    desk.perform(RollDice("43d6"), [1] * 40 + [4, 5, 6])
    assert (len(panel.pieces), panel.overflow) == (40, "and 3 more: 4, 5, 6")


@needs_physics
def test_a_throw_lands_and_then_nothing_runs(qtbot, desk, panel):
    desk.remember("animate", True)
    with qtbot.waitSignal(panel.landed, timeout=20_000):
        desk.perform(RollDice("3d6"), [1, 2, 3])
        assert panel.rolling
    assert on_top(panel) == [1, 2, 3]
    qtbot.waitUntil(lambda: not any(timer.isActive() for timer in panel.findChildren(QTimer)))


@needs_physics
@pytest.mark.parametrize("in_flight", [False, True])
def test_any_key_skips_the_throw_and_is_still_typed(qtbot, desk, panel, in_flight):
    desk.remember("animate", True)
    desk.perform(RollDice("3d6"), [1, 2, 3])
    if in_flight:
        qtbot.waitUntil(lambda: bool(panel.poses), timeout=20_000)
    qtbot.keyClicks(panel.roller.field, "d")
    assert (panel.rolling, on_top(panel), panel.roller.field.text()) == (False, [1, 2, 3], "d")


def test_without_physics_the_dice_appear_at_rest(desk, panel, monkeypatch):
    monkeypatch.setattr(throw, "find_spec", lambda name: None)
    desk.remember("animate", True)
    desk.perform(RollDice("2d12"), [12, 9])
    assert (panel.rolling, on_top(panel)) == (False, [12, 9])
