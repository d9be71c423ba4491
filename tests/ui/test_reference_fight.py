"""One fight, played three ways through real key and mouse events."""

import pytest
from PySide6.QtWidgets import QApplication

from rolegend_desktop.model.commands import Concentrate
from rolegend_desktop.model.effects import Until
from rolegend_desktop.model.vocabulary import Status
from rolegend_desktop.ui.features.order.damage.targets import Column
from rolegend_desktop.ui.kit.keyboard import HEAL_KEYS
from rolegend_desktop.ui.kit.widgets import keys
from tests.campaign.turns import Loaded
from tests.ui.driving import box, button, creature, dialog
from tests.ui.hands import Hands

GOBLIN_1, GOBLIN_2 = "Goblin Minion 1", "Goblin Minion 2"
PARTY = ("Aria", "Borin", "Cael", "Dara")


def quickest(hands):
    """Each short cut is on the screen at the moment when it is used."""
    window = hands.window

    hands.press("Ctrl+B")
    hands.enter("4gob")
    hands.write("og")
    assert dialog().start_button.text() == "Add Ogre and start"
    hands.press("Ctrl+Return")
    yield "a"
    hands.click_row(GOBLIN_1)
    hands.enter("7s")
    yield "b"
    hands.write("p27fi")
    hands.click_row("Borin")
    hands.click_row("Dara")
    hands.press("Return")
    yield "c"
    yield "d"
    pad = window.stage.page.pad
    hands.click_at(pad, pad.place_of(1).center().toPoint())
    yield "e"
    hands.click_row("Cael")
    hands.write("5")
    QApplication.processEvents()
    assert window.bar.display.cards[0].label == "A melee attack"
    hands.click_at(window.bar.sheet, window.bar.sheet.places[0].center().toPoint())
    yield "f"
    hands.click_row("Aria")
    hands.write("7")
    assert f"{keys(HEAL_KEYS)} heals" in window.bar.display.hint
    hands.press(HEAL_KEYS)
    yield "g"
    hands.press("Ctrl+Z")
    yield "h"
    hands.click_row("Borin")
    hands.write("5")
    assert f"{keys('Ctrl+T')} gives temporary" in window.bar.display.hint
    hands.press("Ctrl+T")
    yield "i"
    poison_the_ogre(hands)
    yield "j"
    hands.press("Ctrl+Return")
    yield "k"


def poison_the_ogre(hands):
    hands.click_row("Ogre", "add")
    hands.click(button(box(hands.window), "Borin"))
    hands.click(box(hands.window).buttons["poisoned"])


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
    for name, count in (("Goblin Minion", "4"), ("Ogre", "1")):
        hands.write(count)
        row = [each.name for each in monsters.finder.model.rows].index(name)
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
    poison_the_ogre(hands)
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
    window.desk.campaign.dice = Loaded(20, 12, 10, 6, 15, 5)  # The party, the goblins, the ogre.
    return Hands(window)


def play(route, hands):
    """The inputs that each step took."""
    counts = {}
    for step in route(hands):
        check(hands.window, step)
        counts[step] = len(hands.inputs) - sum(counts.values())
    assert "".join(counts) == "abcdefghijk"
    campaign = hands.window.desk.campaign
    assert sum(len(action.faces) for action in campaign.actions(1, campaign.position)) == 6
    return counts


def test_the_quickest_route_takes_36_inputs(hands):
    counts = play(quickest, hands)
    assert list(counts.values()) == [9, 4, 8, 0, 1, 3, 3, 1, 3, 3, 1]
    assert sum(counts.values()) == 36


def test_plain_damage_takes_three_inputs(hands):
    hands.click_row("Borin")
    hands.enter("7")
    assert (creature(hands.window, "Borin").hp, len(hands.inputs)) == (24, 3)


def test_by_keyboard_alone(hands):
    play(by_keyboard, hands)
    assert "click" not in hands.inputs


def test_by_mouse_alone_apart_from_numbers(hands):
    play(by_mouse, hands)
    typed = [each for each in hands.inputs if each != "click"]
    assert typed == [*"4", *"1", *"7", *"27", *"5", *"7", *"5"]
