"""The bar in the real window, by real keys and clicks."""

import random

import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication, QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.commandbar.forms import SECTIONS
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.keystone import armour_class
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Defence
from rolegend_desktop.model.vocabulary import Status
from rolegend_desktop.ui.features.bar.bar import CommandBar
from rolegend_desktop.ui.features.bar.field import Ink
from rolegend_desktop.ui.kit.keyboard import HEAL_KEYS
from rolegend_desktop.ui.session.desk import Desk
from tests.commandbar import tables
from tests.ui.driving import LEFT, PLAIN, click_row, creature, dialog, enter, press, write


class Loaded(RandomDice):
    def __init__(self, *faces):
        self.left = list(faces)

    def faces(self, count, sides):
        return [self.left.pop(0) if self.left else 1 for _ in range(count)]


@pytest.fixture
def fight(open_window):
    """Any die that a test has not loaded shows 1."""
    return open_window(Campaign.in_memory(tables.FIGHT, Loaded()))


@pytest.fixture
def bar(fight):
    return fight.bar


def actions(window):
    return window.desk.campaign.position


def click_choice(surface, number):
    surface.repaint()
    QTest.mouseClick(surface, LEFT, PLAIN, surface.places[number].center().toPoint())


def test_a_line_is_previewed_then_applied_and_cleared(fight, bar):
    write("dara 15 fire")
    assert "takes 7 fire" in bar.display.row.text and "18 → 11" in bar.display.row.text
    assert actions(fight) == 0
    press("Return")
    assert (creature(fight, "Dara").hp, bar.field.text()) == (11, "")
    press("Return")
    assert actions(fight) == 1


def test_typing_dice_shows_a_range_and_never_rolls(bar):
    write("ogre 2d6+3")
    assert "68 → 53–63" in bar.display.text


def test_an_error_is_marked_and_enter_does_nothing(fight, bar):
    enter("aria 14 fyre")
    assert Ink(8, 12, "bad") in bar.entry.inks() and Ink(0, 4, "warn") in bar.entry.inks()
    assert (actions(fight), bar.field.text()) == (0, "aria 14 fyre")
    assert "Did you mean fire?" in bar.display.text


def test_the_bar_keeps_its_height_and_the_focus_under_a_long_preview(fight, bar):
    places = bar.geometry(), fight.party.geometry()
    write("all 3 fire")
    QApplication.processEvents()
    assert bar.sheet.isVisible() and bar.display.working[-1].text == "and 2 more"
    assert (bar.geometry(), fight.party.geometry()) == places and bar.field.hasFocus()
    press("Escape")
    assert not bar.sheet.isVisible()


@pytest.mark.parametrize(
    "keys",
    [
        ["m", "Return"],
        ["Alt+1"],
        ["Return", "m", "Return"],
        ["Return", "1"],
        ["Return", "Right", "Return"],
    ],
)
def test_one_key_picks_among_results_side_by_side(fight, bar, keys):
    enter("cael 22")
    write("cael 5")
    assert [card.rows[0].marks for card in bar.display.cards] == [(0, 2), (0, 1), (0, 1)]
    for key in keys:
        assert creature(fight, "Cael").failures == 0
        write(key) if key.islower() else press(key)
    assert creature(fight, "Cael").failures == 2


def test_a_click_picks_too(fight, bar):
    enter("cael 22")
    write("cael 5")
    click_choice(bar.sheet, 1)
    assert (creature(fight, "Cael").failures, bar.field.text()) == (1, "")


@pytest.mark.parametrize("line", ["cael 5 radiant ranged", "cael 1d6ro<3 magical melee", "cael 12"])
def test_an_open_question_does_not_get_in_the_way_of_typing(bar, line):
    enter("cael 22")
    write(line)
    assert bar.field.text() == line


def test_a_letter_that_goes_on_a_word_or_a_name_picks_nothing(open_window):
    proof = (Defence("slashing", ("magical", "adamantine")),)
    golem = tables.creature("Dolem", resistances=proof, features=("evasion",))
    window = open_window(Campaign.in_memory(tables.table_of(golem, tables.creature("Aria"))))
    for line in ("dolem 9 slashing", "party 9 fire half aria dolem"):
        write(line)
        assert window.bar.field.text() == line and window.bar.display.cards
        press("Escape")


def test_an_ambiguous_line_does_nothing_until_one_is_picked(fight, bar):
    enter("goblin 5")
    assert actions(fight) == 0 and len(bar.display.cards) == 4
    press("3")
    assert creature(fight, "Goblin 3").hp == 2
    write("aria 4 f")
    click_choice(bar.strip, 1)
    assert fight.desk.campaign.undo_label == "4 force to Aria"


def test_an_answer_applies_to_more_targets_than_are_previewed(open_window):
    guards = [tables.creature(f"Guard {n}") for n in range(1, 12)]
    table = tables.table_of(*guards, tables.creature("Rogue", features=("evasion",)))
    window = open_window(Campaign.in_memory(table))
    enter("party 8 fire half rogue")
    assert actions(window) == 0
    enter("d")
    assert creature(window, "Rogue").hp == 20 and creature(window, "Guard 11").hp == 12


def test_an_attack_is_seen_before_it_lands_and_shield_can_answer_it(fight, bar):
    fight.desk.campaign.dice.left = [10, 3, 4]
    enter("ogre attacks aria greatclub")
    assert actions(fight) == 0 and "16 against AC 14, hit" in bar.display.text
    write("s")
    assert "16 against AC 19, miss" in bar.display.text
    press("Return")
    assert creature(fight, "Aria").hp == 15 and armour_class(creature(fight, "Aria")) == 19
    assert fight.desk.campaign.undo_label == "Ogre: Greatclub on Aria"


def test_an_attack_lands_as_it_was_shown_or_is_cancelled(fight):
    fight.desk.campaign.dice.left = [19, 8, 8, 10, 3, 4]
    enter("ogre attacks aria greatclub")
    press("Escape")
    enter("ogre attacks aria greatclub")
    press("Return")
    assert (actions(fight), creature(fight, "Aria").hp) == (1, 4)


def test_clicks_go_into_the_line_only_where_it_has_a_place_for_them(fight, bar):
    write("7s")
    click_row(fight, "Goblin 2")
    press("Return")
    assert creature(fight, "Goblin 2").status is Status.DEAD
    write("p10fi")
    assert "Click those who saved" in bar.display.hint
    click_row(fight, "Borin")
    assert (bar.field.text(), fight.desk.selection) == ("p10fi half Borin ", ("g2",))


def test_an_amount_can_be_turned_into_healing_or_temporary_hit_points(fight, bar):
    enter("aria 9")
    write("aria 4")
    assert "heals instead" in bar.display.hint
    press(HEAL_KEYS)
    write("aria 3")
    press("Ctrl+T")
    assert (creature(fight, "Aria").hp, creature(fight, "Aria").temp_hp) == (10, 3)
    write("aria 4 fire")
    assert not bar.apply_as("heal")


def test_the_damage_dialog_takes_over_the_line(bar):
    write("aria borin 2d6 fi dex dc 15")
    press("Ctrl+D")
    opened = dialog()
    assert (opened.amount.text(), opened.picker.chosen) == ("2d6 fire", ("aria", "borin"))
    assert (opened.form.save.dc, bar.field.text()) == (15, "")
    opened.reject()


@pytest.mark.parametrize("line", ["ogre 9 cold crit ko far magical", "party 8 fire half borin dex"])
def test_the_damage_dialog_loses_nothing_of_the_line(fight, bar, line):
    write(line)
    expected = bar.entry.reading.forecast.preview.outcomes[0].table
    typed = bar.entry.reading.intent.command
    press("Ctrl+D", "Return")
    done = fight.desk.campaign.actions(1, 1)[0].command
    assert fight.desk.table == expected
    assert (done.parts, done.critical, done.knock_out) == (
        typed.parts,
        typed.critical,
        typed.knock_out,
    )


def test_undo_is_for_actions_and_says_what_it_did(fight, bar):
    write("aria")
    press("Ctrl+Z")
    assert bar.field.text() == "aria"
    enter(" 5")
    press("Ctrl+Z")
    assert (creature(fight, "Aria").hp, bar.display.row.text) == (15, "Undone: 5 damage to Aria")
    enter("redo")
    assert (creature(fight, "Aria").hp, bar.display.row.text) == (10, "Redone: 5 damage to Aria")


def test_a_preview_follows_the_table(fight, bar):
    write("aria 5")
    fight.desk.perform(tables.hurt("aria", 1))
    assert "14 → 9" in bar.display.row.text
    fight.desk.perform(c.Remove(("aria",)))
    press("Return")
    assert actions(fight) == 2


def test_tab_completes_and_steps_through(bar):
    write("bor")
    press("Tab")
    write("7 f")
    press("Tab", "Tab")
    assert bar.field.text() == "Borin 7 force "
    press("Shift+Backtab")
    assert bar.field.text() == "Borin 7 fire " and bar.field.hasFocus()
    press("Escape", "Tab")
    assert not bar.field.hasFocus()


def test_earlier_lines_come_back(bar):
    enter("aria 1")
    enter("ogre 2")
    press("PgUp", "PgUp", "PgUp")
    assert bar.field.text() == "aria 1"
    press("PgDown")
    assert bar.field.text() == "ogre 2"


def test_arrows_select_and_escape_clears_the_line_and_then_the_selection(fight, bar):
    press("Down", "Shift+Down")
    write("5")
    press("Escape")
    assert (bar.field.text(), fight.desk.selection) == ("", ("aria", "borin"))
    press("Escape")
    assert fight.desk.selection == ()
    enter("goblin 2")
    assert (fight.desk.selection, actions(fight)) == (("g2",), 0)


def test_a_secret_roll_is_stored_as_one(fight):
    fight.desk.campaign.dice.left = [4]
    enter("roll d6 secret")
    assert fight.desk.campaign.actions(1, 1)[0].secret


def test_a_refusal_at_the_last_moment_keeps_the_line(fight, bar):
    enter("add 2000 monster Rat 1")
    assert bar.field.text() == "add 2000 monster Rat 1" and "at most" in bar.display.row.text


def test_several_pasted_lines_go_to_the_importer(qtbot):
    with Campaign.in_memory(tables.CAMP) as campaign:
        qtbot.addWidget(bar := CommandBar(Desk(campaign)))
        texts = []
        bar.pasted.connect(lambda data: texts.append(QMimeData.text(data)))
        for text in ("name,hp\nAria,15", "aria 5\n"):
            QGuiApplication.clipboard().setText(text)
            QTest.keyClick(bar.field, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
        assert (texts, bar.field.text()) == (["name,hp\nAria,15"], "aria 5")


def test_an_input_method_can_compose_a_name(open_window):
    table = tables.table_of(tables.creature("🐉小龙"))
    window = open_window(Campaign.in_memory(table))
    composed = QInputMethodEvent()
    composed.setCommitString("🐉小龙")
    for event in (QInputMethodEvent("xiao", []), composed):
        QApplication.sendEvent(window.bar.field, event)
    enter(" 5")
    assert creature(window, "🐉小龙").hp == 15


def test_awkward_names_are_added_shown_and_targeted_as_typed(empty_window):
    for name in ("<b>x</b>", "D&D", "=1+1", "Zoë", "🐉", "שלום", "x" * 200, "Fire", "Next"):
        empty_window.bar.field.setText(f"add {name} 20")
        press("Return")
        empty_window.bar.field.setText(name)
        write(" 5 fire")
        assert f"{name} takes 5 fire" in empty_window.bar.display.text
        press("Return")
        assert creature(empty_window, name).hp == 15


def test_help_lists_the_forms_and_finds_one(bar):
    enter("help")
    opened = dialog()
    assert "Hit Dice" in opened.page.toPlainText()
    opened.search.setText("poison")
    assert "until" in opened.page.toPlainText() and "Hit Dice" not in opened.page.toPlainText()
    opened.reject()


def test_typing_at_the_table_goes_to_the_bar(fight, bar):
    fight.desk.select(["ogre"])
    fight.party.setFocus()
    enter("12")
    assert creature(fight, "Ogre").hp == 56


def test_seeded_random_typing_breaks_nothing(fight, bar):
    chance = random.Random(5)
    fight.desk.campaign.dice = RandomDice(5)
    lines = [e for forms in SECTIONS.values() for f in forms for e in f.examples if "help" not in e]
    keys = ["Return", "Return", "Tab", "Backspace", "Left", "Down", "PgUp", "Alt+2", "1", "Ctrl+Z"]
    kinds = set()
    fight.desk.changed.connect(lambda change: kinds.add(type(change.action.command)))
    for _ in range(120):
        line = chance.choice(lines)
        bar.field.setText(" ".join(word[: chance.choice((1, 3, 20))] for word in line.split()))
        for _ in range(3):
            bar.setFocus()
            surface = chance.choice((bar.strip, bar.sheet))
            if surface.isVisible() and surface.places and chance.random() < 0.5:
                click_choice(surface, chance.randrange(len(surface.places)))
            elif chance.random() < 0.2:
                bar.takes_click(chance.choice(list(fight.desk.table.creatures)))
            elif not bar.display.row.text.startswith("Lists"):
                press(chance.choice(keys))
        assert bar.entry.reading.text == bar.field.text()
    assert len(kinds) > 3, "The keys hardly ever applied a line."


def test_the_field_keeps_no_history_of_lines_that_are_done(fight, bar):
    enter("ogre 3 other")
    assert not bar.field.isUndoAvailable()
    write("ogre 3")
    press("Esc")
    assert not bar.field.isUndoAvailable()
