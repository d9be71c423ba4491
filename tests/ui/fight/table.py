"""A small table, loaded dice, and real keys and clicks, for the fight's dialogs and the editor."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model.abilities import (
    LEGENDARY_RESISTANCE,
    REACTION,
    Attack,
    Counter,
    Defence,
    Extra,
    Part,
)
from rolegend_desktop.model.commands import AddCreatures
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.ui.session.desk import Desk

Key = Qt.Key
CTRL = Qt.KeyboardModifier.ControlModifier

SNEAK = Extra("Sneak Attack", (Part(roll="2d6"),))
SHORTSWORD = Attack("Shortsword", 5, (Part(roll="1d6+3", type="piercing"),), extras=(SNEAK,))
GREATAXE = Attack(
    "Greataxe", 5, (Part(roll="1d12+3", type="slashing"),), mastery="cleave", ability_modifier=3
)
MAUL = Attack(
    "Maul", 5, (Part(roll="2d6+3", type="bludgeoning"),), mastery="topple", ability_modifier=3
)
CLUB = Attack("Greatclub", 6, (Part(roll="2d8+4", type="bludgeoning"),))
BITE = Attack("Bite", 7, (Part(roll="1d10+4", type="piercing"), Part(roll="1d6", type="fire")))


def sheet(who, name, hp, ac, kind="character", **fields):
    return replace(new_creature(name, hp, kind, ac), id=who, **fields)


CAST = (
    sheet("aria", "Aria", 15, 14, attacks=(SHORTSWORD,), initiative_bonus=3),
    sheet(
        "borin",
        "Borin",
        31,
        16,
        attacks=(GREATAXE, MAUL),
        scores={"con": 14},
        resistances=(Defence("fire"),),
        counters=(REACTION, Counter("Hit Dice", 3, hit_die=10)),
    ),
    sheet("g1", "Goblin 1", 7, 12, "monster", initiative_bonus=2),
    sheet("g2", "Goblin 2", 7, 12, "monster", initiative_bonus=2),
    sheet("ogre", "Ogre", 68, 11, "monster", attacks=(CLUB,), saves={"wis": -2}),
    sheet(
        "drake",
        "Drake",
        100,
        18,
        "monster",
        attacks=(BITE,),
        saves={"wis": 4},
        counters=(REACTION, Counter(LEGENDARY_RESISTANCE, 3), Counter("Pounce")),
    ),
)


class LoadedDice(RandomDice):
    """Shows the faces that it is given, and fails the test if more are thrown."""

    def __init__(self):
        self.waiting = []

    def load(self, *faces):
        self.waiting += faces

    def faces(self, count, sides):
        assert count <= len(self.waiting), f"{count}d{sides} was thrown unexpectedly"
        thrown, self.waiting = self.waiting[:count], self.waiting[count:]
        assert all(face <= sides for face in thrown)
        return thrown


@pytest.fixture
def dice():
    loaded = LoadedDice()
    yield loaded
    assert not loaded.waiting, "some dice were never thrown"


@pytest.fixture
def desk(qtbot, dice):
    parent = QWidget()
    qtbot.addWidget(parent)
    with Campaign.in_memory(dice=dice) as campaign:
        campaign.perform(AddCreatures(CAST))
        opened = Desk(campaign, parent)
        opened.remember("animate", False)
        yield opened
        for dialog in parent.findChildren(QDialog):
            dialog.reject()


def shown(desk):
    """The dialog that is open, with the keyboard; or None."""
    dialog = next((each for each in desk.window.findChildren(QDialog) if each.isVisible()), None)
    if dialog:
        _activate(dialog)
    return dialog


def _activate(window):
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)


def press(key, modifier=Qt.KeyboardModifier.NoModifier):
    QApplication.processEvents()
    receiver = QApplication.activePopupWidget() or QApplication.focusWidget()
    assert receiver, "nothing has the keyboard"
    QTest.keyClick(receiver, key, modifier)


def type_in(text):
    """To whatever has the focus. A tab is Tab, and a new line is Enter."""
    for letter in text:
        press({"\t": Key.Key_Tab, "\n": Key.Key_Return}.get(letter, letter))


def click(widget):
    QApplication.processEvents()
    assert widget.isVisible() and widget.isEnabled()
    corner = widget.rect().center()
    corner.setX(min(corner.x(), 8))  # A tick box answers only near its box.
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=corner)


def fill(field, text):
    field.setFocus()
    press(Key.Key_A, CTRL)
    press(Key.Key_Delete)
    type_in(text)


def pick(box, start):
    """Type the start of an entry of a closed list."""
    box.setFocus()
    type_in(start)


def choose(button, *entries):
    """Down and Enter through its menus. A click would block the test until they closed."""
    button.menu().popup(button.mapToGlobal(button.rect().center()))
    for entry in entries:
        menu = QApplication.activePopupWidget()
        (wanted,) = (action for action in menu.actions() if action.text() == entry)
        for _ in menu.actions():
            if menu.activeAction() is not wanted:
                press(Key.Key_Down)
        press(Key.Key_Return)
    assert not QApplication.activePopupWidget()
    _activate(button.window())


def tab_stops(dialog):
    """Every control that Tab reaches, from the one with the focus."""
    stops = []
    while (focused := dialog.focusWidget()) not in stops:
        stops.append(focused)
        press(Key.Key_Tab)
    return stops
