"""One fight, played three ways through real key and mouse events."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model.commands import Concentrate
from rolegend_desktop.model.effects import Until
from rolegend_desktop.model.vocabulary import Status
from rolegend_desktop.ui.features.order.damage.targets import Column
from rolegend_desktop.ui.kit.keyboard import HEAL_KEYS
from tests.ui import driving
from tests.ui.driving import LEFT, PLAIN, box, button, cell, creature, dialog

GOBLIN_1, GOBLIN_2 = "Goblin Minion 1", "Goblin Minion 2"
PARTY = ("Aria", "Borin", "Cael", "Dara")


class InitiativeOnly(RandomDice):
    """The party's d20s, one for the goblins, and the ogre's. Any other roll fails the test."""

    def __init__(self):
        self.left = [20, 12, 10, 6, 15, 5]

    def faces(self, count, sides):
        return [self.left.pop(0) for _ in range(count)]


class Hands:
    """Every input goes through here, and is noted."""

    def __init__(self, window):
        self.window = window
        self.inputs = []

    def press(self, *chords):
        self.inputs += chords
        driving.press(*chords)

    def write(self, text):
        self.inputs += text
        driving.write(text)

    def enter(self, text):
        self.write(text)
        self.press("Return")

    def click_at(self, widget, point):
        self.inputs.append("click")
        assert widget.isVisible() and widget.isEnabled() and widget.rect().contains(point)
        QTest.mouseClick(widget, LEFT, PLAIN, point)
        QApplication.processEvents()

    def click(self, widget):
        self.click_at(widget, widget.rect().center())

    def click_row(self, name):
        """Where it is now: a scroll would be one more input."""
        view = self.window.party
        row = view.order.places[creature(self.window, name).id]
        self.click_at(view.viewport(), view.rect_of(row, "name").center())

    def click_item(self, view, index):
        view.scrollTo(index)
        QApplication.processEvents()
        QTest.mouseMove(view.viewport(), view.visualRect(index).center())
        self.click_at(view.viewport(), view.visualRect(index).center())

    def menu(self, key):
        action, menu_bar = self.window.menus.actions[key], self.window.menuBar()
        title = next(each for each in menu_bar.actions() if action in each.menu().actions())
        self.click_at(menu_bar, menu_bar.actionGeometry(title).center())
        self.click_at(title.menu(), title.menu().actionGeometry(action).center())

    def choose(self, dropdown, text):
        self.click(dropdown)
        row = dropdown.findText(text, Qt.MatchFlag.MatchStartsWith)
        self.click_item(dropdown.view(), dropdown.model().index(row, 0))
        assert dropdown.currentIndex() == row


QUICKEST = {
    "a": "<Ctrl+B> 4gob <Return> og <Return> <Ctrl+Return>",
    "b": f"[{GOBLIN_1}] 7s <Return>",
    "c": "p27fi [Borin] [Dara] <Return>",
    "d": "",
    "e": "s1 <Return>",
    "f": "[Cael] 5m <Return>",
    "g": f"[Aria] 7 <{HEAL_KEYS}>",
    "h": "<Ctrl+Z>",
    "i": "[Borin] 5 <Ctrl+T>",
    "j": "[Ogre] po [Borin] <Return>",
    "k": "<Ctrl+Return>",
}


def quickest(hands):
    """<A key>, [a click on a row], and anything else is typed."""
    for step, route in QUICKEST.items():
        for key, row, text in re.findall(r"<(.+?)>|\[(.+?)\]|(\S+)", route):
            if key:
                hands.press(key)
            elif row:
                hands.click_row(row)
            else:
                hands.write(text)
        yield step


def by_keyboard(hands):
    hands.enter("add 4 goblin minions and an ogre")
    hands.enter("start")
    yield "a"
    for step, line in (
        ("b", "goblin 1 7 slashing"),
        ("c", "party 27 fire half borin dara"),
        ("d", ""),
        ("e", "save 1"),
        ("f", "cael 5 melee"),
        ("g", "aria heal 7"),
        ("h", "undo"),
        ("i", "borin temp 5"),
        ("j", "ogre poisoned until borin end"),
        ("k", "next"),
    ):
        hands.enter(line)
        yield step


def by_mouse(hands):
    window = hands.window
    header = window.header.buttons | window.order_buttons.buttons

    def damage(opener, amount, *choices):
        hands.click(header[opener])
        hands.write(amount)
        for choice in choices:
            hands.click(button(dialog(), choice))

    hands.menu("bestiary")
    monsters = dialog().current
    for name, count in (("Goblin Minion", "4"), ("Ogre", "")):
        row = [each.name for each in monsters.finder.model.rows].index(name)
        hands.click(monsters.finder.field)
        hands.write(count)
        hands.click_item(monsters.finder.view, monsters.finder.model.index(row, 0))
        hands.click(monsters.add_button)
    hands.click(button(dialog(), "Start the fight"))
    yield "a"
    hands.click_row(GOBLIN_1)
    damage("damage", "7")
    hands.choose(dialog().kind, "slashing")
    hands.click(dialog().apply_button)
    yield "b"
    damage("damage", "27", "Party", "Saving throw")
    hands.choose(dialog().kind, "fire")
    for row in (1, 3):
        hands.click_item(dialog().targets, dialog().model.index(row, Column.SAVE))
    hands.click(dialog().apply_button)
    yield "c"
    yield "d"
    pad = window.stage.page.pad
    hands.click_at(pad, pad.place_of(1).center().toPoint())
    yield "e"
    hands.click_row("Cael")
    damage("damage", "5", "Melee hit", "Apply")
    yield "f"
    hands.click_row("Aria")
    damage("heal", "7", "Apply")
    yield "g"
    hands.click(header["undo"])
    yield "h"
    hands.click_row("Borin")
    damage("heal", "5", "Temp HP", "Apply")
    yield "i"
    hands.click_at(window.party.viewport(), cell(window, "Ogre", "add"))
    hands.choose(box(window).ends.source, "From Borin")
    hands.choose(box(window).ends.length, "Until Borin’s turn ends")
    hands.click(box(window).buttons["poisoned"])
    yield "j"
    hands.click(header["turn"])
    yield "k"


def check(window, step):
    table = window.desk.table
    aria, borin, cael, dara = (creature(window, name) for name in PARTY)
    match step:
        case "a":
            order = [table.creatures[who] for who in table.order]
            assert [each.name for each in order[:2]] == ["Aria", GOBLIN_1] and len(order) == 9
            totals = [each.initiative for each in order]
            assert totals == sorted(totals, reverse=True) and table.acting is aria
        case "b":
            assert creature(window, GOBLIN_1).dead
            assert window.desk.campaign.undo_label == f"7 slashing to {GOBLIN_1}"
        case "c":
            assert (aria.status, cael.status) == (Status.DYING, Status.DYING)
            assert (borin.hp, dara.hp) == (18, 12)
        case "d":
            assert (cael.concentrating, cael.due) == (None, ())
        case "e" | "h":
            assert (aria.status, aria.hp, aria.successes, aria.failures) == (Status.DYING, 0, 0, 2)
        case "f":
            assert (cael.status, cael.failures) == (Status.DYING, 2)
        case "g":
            assert (aria.status, aria.hp, aria.successes, aria.failures) == (Status.UP, 7, 0, 0)
            assert aria.conditions == {"prone"}
        case "i":
            assert (borin.hp, borin.temp_hp) == (18, 5)
        case "j":
            (effect,) = creature(window, "Ogre").effects
            assert (effect.name, effect.until) == ("poisoned", Until(borin.id, "end"))
        case "k":
            assert (table.acting.name, table.combat.round) == (GOBLIN_2, 1)


@pytest.fixture
def hands(window):
    window.resize(1440, 880)  # As it first opens. All nine rows then show without scrolling.
    window.reset_layout()
    window.desk.perform(Concentrate(creature(window, "Cael").id, "Bless"))
    window.desk.campaign.dice = InitiativeOnly()
    return Hands(window)


def play(route, hands):
    """The inputs that each step took."""
    counts = {}
    for step in route(hands):
        check(hands.window, step)
        counts[step] = len(hands.inputs) - sum(counts.values())
    assert "".join(counts) == "abcdefghijk"
    return counts


def test_the_quickest_route_takes_at_most_44_inputs(hands):
    counts = play(quickest, hands)
    assert list(counts.values()) == [10, 4, 8, 0, 3, 4, 3, 1, 3, 5, 1]
    assert sum(counts.values()) <= 44


def test_plain_damage_takes_three_inputs(hands):
    hands.click_row("Borin")
    hands.enter("7")
    assert (creature(hands.window, "Borin").hp, len(hands.inputs)) == (24, 3)


def test_by_keyboard_alone(hands):
    play(by_keyboard, hands)
    assert "click" not in hands.inputs


def test_by_mouse_alone_apart_from_numbers(hands):
    play(by_mouse, hands)
    keys = [each for each in hands.inputs if each != "click"]
    assert keys == [*"4", *"7", *"27", *"5", *"7", *"5"]
