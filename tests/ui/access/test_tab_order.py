"""Tab reaches every control of every screen, in reading order, and shows where it is."""

import json

import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QTabBar

from rolegend_desktop.model.commands import NextTurn
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.ui.features.campaigns.trouble import TroubleDialog
from tests.importers import samples
from tests.ui.access.tabbing import faults
from tests.ui.driving import button, click, dialog, enter, focused, press, write
from tests.ui.window.test_every_screen import SCREENS

STATES = {
    "a character": (),
    "a monster": ("adult red dragon",),
    "a target on a monster's turn": ("adult red dragon init 30", "next", "borin"),
    "dying": ("aria 15",),
    "stable": ("aria 15", "aria stable", "aria"),
    "dead": ("aria 40", "aria"),
    "a due roll": ("cael conc bless", "cael 5", "cael"),
    "after a roll": ("roll 2d6", "borin"),
}


def choose(text):
    return lambda: click(button(focused().window(), text))


def keys(*chords):
    return lambda: press(*chords)


def typed(text):
    return lambda: write(text)


# Screens that grow controls as they are filled in: the menu's key, then the steps.
FILLED = {
    "damage by a save": ("damage", typed("8d6 fire"), choose("Saving throw")),
    "damage by a hit": ("damage", typed("1d8"), choose("Melee hit")),
    "a spell to cast": ("spells", typed("fireball")),
    "an encounter": (
        "encounters",
        typed("4 goblin"),
        keys("Return"),
        typed("ogre"),
        keys("Return"),
    ),
    "the compendium's later tabs": ("bestiary", keys("Ctrl+5", "Ctrl+3", "Ctrl+2")),
    "a search of the rules": ("coverage", typed("resist")),
    "a local model": ("narration", choose("Add colour")),
    "an import": ("import",),
    "an export": ("export_log",),
}


def check_and_close(window):
    screen = focused().window()
    assert screen is not window
    screen.resize(1120, screen.height())  # The offscreen monitor is narrower than any real one.
    found = faults()
    for bar in screen.findChildren(QTabBar):
        if bar.isVisible() and bar.accessibleName() != "Compendium":  # Its tabs are in SCREENS.
            for page in range(1, bar.count()):
                bar.setFocus()
                bar.setCurrentIndex(page)
                found += [f"{bar.tabText(page)}: {fault}" for fault in faults()]
    assert not found, "\n".join(found)
    press("Esc")
    assert focused() is window.party


def test_the_first_start(empty_window):
    assert not (found := faults()), "\n".join(found)


@pytest.mark.parametrize("state", STATES)
def test_the_main_window(fight, state):
    for line in STATES[state]:
        enter(line)
    assert not fight.bar.field.text()
    assert not (found := faults()), "\n".join(found)


@pytest.mark.parametrize("key", ["check", "saves", "initiative"])
def test_a_form_on_the_stage_and_the_way_back(fight, key):
    fight.menus.actions[key].trigger()
    assert fight.stage.form.isAncestorOf(focused())
    assert not (found := faults()), "\n".join(found)
    fight.menus.actions[key].trigger()
    press("Esc")
    assert focused() is fight.bar.field and not fight.stage.form


@pytest.mark.parametrize("screen", [*SCREENS, *FILLED])
def test_a_screen_and_the_way_back(qtbot, fight, screen):
    key, *steps = FILLED.get(screen, (screen,))
    enter("borin")
    press("F6")
    fight.menus.actions[key].trigger()
    for step in steps:
        step()
    qtbot.waitUntil(lambda: not getattr(focused().window(), "busy", False))
    check_and_close(fight)


@pytest.mark.parametrize(
    "text",
    ["Name,HP,Mood\nEdda,12,calm", json.dumps(samples.initiative_export())],
    ids=["a sheet", "an export"],
)
def test_the_preview_of_an_import(qtbot, fight, text):
    press("F6")
    data = QMimeData()
    data.setText(text)
    fight.desk.open("import", data)
    qtbot.waitUntil(lambda: not dialog().progress.isVisible())
    check_and_close(fight)


def test_the_editor_of_rowans_line(fight):
    action = fight.desk.perform(NextTurn())
    press("F6")
    fight.desk.open("edit_line", action)
    check_and_close(fight)


def test_a_campaign_that_will_not_open(fight, home):
    press("F6")
    TroubleDialog(fight.desk, home / "Gone.rolegend", UserError("It is gone."), print).open()
    check_and_close(fight)
