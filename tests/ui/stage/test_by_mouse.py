"""What a first fight by mouse alone runs into."""

from rolegend_desktop.campaign.turn.cards import Hand
from rolegend_desktop.model.commands import AddCreatures, Correct, Remove
from rolegend_desktop.ui.kit.widgets import Button
from tests.campaign.turns import hero
from tests.ui.driving import (
    box,
    button,
    click,
    click_cell,
    click_row,
    creature,
    enter,
    focused,
    write,
)
from tests.ui.hands import Hands
from tests.ui.stage.fights import DRAGON, card, fight, switch, turn


def test_start_fight_in_the_header_starts_the_encounter_on_show(empty_window):
    click(button(empty_window.stage, "Try the sample"))
    click(empty_window.header.turn)
    table = empty_window.desk.table
    assert table.combat and len(list(table.foes_left)) == 5


def test_the_forecast_fits_above_its_words_in_a_short_window(empty_window, qtbot):
    click(button(empty_window.stage, "Try the sample"))
    forecast = empty_window.stage.page.forecast
    qtbot.waitUntil(lambda: forecast.figures.answer is not None, timeout=30_000)
    focused()
    assert forecast.figures.geometry().bottom() < forecast.message.y()
    shown = [each for each in empty_window.stage.findChildren(Button) if each.isVisible()]
    assert [each.text() for each in shown if each.width() < each.sizeHint().width()] == []


def test_when_a_control_goes_the_keyboard_returns_to_the_bar(open_window):
    window = fight(open_window, "Aria")
    click(card(window, "Cast"))
    click(window.header.turn)
    assert focused() is window.bar.field
    window.desk.perform(Correct(creature(window, "Cael").id, hp=0))
    window.desk.put_on_stage(creature(window, "Cael").id)
    click(button(window.stage, "Back to"))
    assert focused() is window.bar.field


def test_after_a_whole_group_has_acted_the_next_turn_is_named_once(open_window):
    window = fight(open_window, "Kobold Warrior", 19, 19, 19, 19)
    click(switch(window, "All 4"))
    click_row(window, "Borin")
    click(turn(window).result.go)
    assert turn(window).result.words.text.startswith("Next: Borin")
    feed = window.side.feed.view
    assert feed.entry().texts()[0].startswith("4 Kobold Warriors hit Borin")
    click(window.header.turn)
    assert feed.entry().action.narration and "Kobold" not in feed.entry().action.narration
    enter("borin 1")
    assert feed.entry(-2).texts() == ["Borin’s turn"]
    window.desk.undo()
    assert feed.entry().texts()[-1].endswith(feed.entry().action.narration)


def test_undo_gives_an_attack_back(open_window):
    window = fight(open_window, "Borin")
    click_row(window, DRAGON)
    enter("25 9")
    assert card(window, "Greataxe").card.note.endswith("attack 2 of 2")
    window.desk.undo()
    assert card(window, "Greataxe").card.note.endswith("attack 1 of 2")


def test_passing_the_turn_says_that_a_rolled_result_is_kept(open_window):
    window, said = fight(open_window, DRAGON), []
    window.desk.said.connect(lambda text, _: said.append(text))
    click_row(window, "Borin")
    click(window.header.turn)
    assert "Multiattack wasn’t applied" in said[-1]


def test_a_caster_begins_on_its_cantrip_only_if_that_does_more_than_its_weapon(window):
    wizard = hero("Wren", "wizard", 30, 12, "Dagger", "Fire Bolt", int=18)
    cleric = hero("Holt", "cleric", 30, 16, "Greataxe", "Sacred Flame", str=18, wis=14)
    window.desk.perform(AddCreatures((wizard, cleric)))
    usual = (Hand(window.desk.table, creature(window, n).id).usual.name for n in ("Wren", "Holt"))
    assert list(usual) == ["Fire Bolt", "Greataxe"]  # 11 against 2, and 9 against 10.


def test_removing_whoever_is_on_the_stage_goes_back_to_the_turn(open_window):
    window = fight(open_window, "Borin")
    click_cell(window, DRAGON, "face")
    window.desk.perform(Remove((creature(window, DRAGON).id,)))
    assert turn(window).heading.name.span.text == "Borin"


def test_a_condition_half_typed_comes_back_with_its_box(open_window):
    window = fight(open_window, "Borin")
    click_cell(window, DRAGON, "add")
    write("Cursed")
    box(window).put_away()
    click_cell(window, DRAGON, "add")
    assert box(window).name.text() == "Cursed"


def test_a_monster_that_is_clicked_is_the_one_that_the_fight_starts_with(window):
    books = window.desk.open("bestiary")
    view = books.current.finder.view
    Hands(window).click_item(view, view.model().index(0, 0))
    click(button(books, "Add Aboleth and start"))
    assert [foe.name for foe in window.desk.table.foes_left] == ["Aboleth"]


def test_an_attack_that_leads_to_another_gives_its_own_figures(open_window):
    window = fight(open_window, "Allosaurus", foes=["Allosaurus"])
    assert card(window, "Claws").card.note == "+6 · 8 on average"
