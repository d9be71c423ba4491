import re
from pathlib import Path

import pytest
from PySide6.QtCore import Qt

from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.commands import Damage, DeathSave, NextTurn, Remove, StartCombat
from rolegend_desktop.ui.session import registry
from rolegend_desktop.ui.session.claims import Priority
from rolegend_desktop.ui.session.desk import Proposal
from rolegend_desktop.ui.session.step_button import StepButton


@pytest.fixture
def ids(window):
    return list(window.desk.table.order)


def test_a_face_is_on_the_stage_until_the_turn_passes_or_it_leaves(window, ids):
    desk = window.desk
    desk.perform(StartCombat({who: 20 - n for n, who in enumerate(ids)}))
    desk.put_on_stage(ids[2])
    assert desk.on_stage.id == ids[2]
    desk.perform(NextTurn())
    assert desk.on_stage.id == ids[1]
    desk.put_on_stage(ids[3])
    desk.perform(Remove((ids[3],)))
    assert desk.on_stage.id == ids[1]


def test_typing_sets_a_proposal_aside_and_an_action_ends_it(qtbot, window, ids):
    desk, blow = window.desk, Damage((ids[0],), (Part(3),))
    desk.propose(proposal := Proposal(blow, Outcome(desk.table, (), {})))
    qtbot.keyClicks(window.bar.field, "x")
    assert desk.proposal is None
    window.bar.field.clear()
    assert desk.proposal is proposal
    desk.perform(blow)
    assert desk.proposal is None


def test_only_the_most_pressing_button_is_gold_and_enter_presses_it(qtbot, window):
    pressed = []
    low = StepButton(window.desk, "Roll", lambda: pressed.append("Roll"), Priority.WAITING)
    high = StepButton(window.desk, "Apply", lambda: pressed.append("Apply"), Priority.ROLLED)
    for button in (low, high):
        button.setParent(window)
        button.show()
    assert [each.property("role") for each in (low, high)] == ["plain", "primary"]
    qtbot.keyClick(window.bar.field, Qt.Key.Key_Return)
    high.hide()
    qtbot.keyClick(window.bar.field, Qt.Key.Key_Return)
    assert (pressed, low.property("role")) == (["Apply", "Roll"], "primary")


@pytest.mark.parametrize("key", [Qt.Key.Key_Shift, Qt.Key.Key_Return])
def test_a_death_save_is_saved_at_once_and_told_when_a_key_lands_the_die(qtbot, window, ids, key):
    desk, aria, told = window.desk, ids[0], []
    desk.perform(Damage((aria,), (Part(desk.table.creatures[aria].hp),)))
    desk.remember("animate", True)
    desk.suspense.began.connect(lambda _: None)
    desk.changed.connect(told.append)
    desk.perform(DeathSave(aria), [4])
    assert desk.campaign.table.creatures[aria].failures == 1
    assert (told, desk.table.creatures[aria].failures) == ([], 0)
    qtbot.keyClick(window.bar.field, key)
    assert (len(told), desk.table.creatures[aria].failures) == (1, 1)


def test_every_name_in_the_registry_loads_and_every_name_asked_for_is_in_it():
    assert all(callable(registry.load(name)) for name in registry.ENTRIES)
    sources = Path(registry.__file__).parents[1].rglob("*.py")
    asks = re.compile(r'desk\.open(?:\(|, )\s*"(\w+)"')
    asked = {name for path in sources for name in asks.findall(path.read_text(encoding="utf-8"))}
    assert asked and asked <= set(registry.ENTRIES)
