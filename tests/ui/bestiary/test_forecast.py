"""Through the real workers, in fights whose end is certain."""

import pytest
from msgspec.structs import replace

from rolegend_desktop.forecast.resting import rested
from rolegend_desktop.model.abilities import Counter
from rolegend_desktop.model.commands import AddCreatures, StartCombat
from rolegend_desktop.model.creature import Creature, new_creature
from rolegend_desktop.model.table import Table
from tests.ui.driving import click, dialog, enter

PATIENCE_MS = 60_000


@pytest.fixture
def builder(window):
    return window.desk.open("bestiary", "Encounters").current


def figures(qtbot, page):
    with qtbot.waitSignal(page.stream.grew, timeout=PATIENCE_MS):
        pass
    return {words: figure for figure, words in page.figures.tiles}


def test_it_follows_the_encounter_as_it_is_built(builder, qtbot):
    enter("frog")
    assert figures(qtbot, builder.forecast)["they win"] == "100%"
    assert builder.finder.field.selectedText() == "frog"
    enter("4 tarrasque")
    assert figures(qtbot, builder.forecast)["they win"] == "0%"
    assert [percent for _, percent in builder.forecast.figures.answer.drops] == [100] * 4


def test_a_refusal_is_a_plain_message(empty_window, qtbot):
    page = empty_window.desk.open("bestiary", "Encounters").current.forecast
    with qtbot.waitSignal(page.stream.refused, timeout=PATIENCE_MS):
        enter("ogre")
    assert page.message.text() == "Nobody in the party is up to fight."


def test_a_lair_and_a_wave_reach_the_table(builder, window):
    enter("aboleth")
    enter("2 ghoul")
    builder.roster.show_squads([builder.squads[0], replace(builder.squads[1], arrives=3)])
    click(builder.lair)
    click(builder.play_button)
    table = window.desk.table
    assert [(c.name, c.in_lair) for c in table.foes_left] == [("Aboleth", True)]
    assert [(s.creature.name, s.count, s.arrives) for s in table.waves] == [("Ghoul", 2, 3)]
    assert table.encounters[0].lair


def test_looking_through_suggestions_saves_none_but_the_last(window, qtbot):
    builder = window.desk.open("bestiary", "Encounters", suggest=True).current
    suggestions = builder.suggestions
    qtbot.waitUntil(lambda: len(suggestions.found) > 1, timeout=PATIENCE_MS)
    suggestions.stream.cancel()
    for card in suggestions.cards[:2]:
        click(card)
    assert builder.verdict.text().startswith("Moderate")
    dialog().reject()
    assert window.desk.table.encounters == (suggestions.found[1].encounter,)


def test_from_here_names_a_foe_that_has_no_attacks(window, qtbot):
    window.desk.perform(AddCreatures((new_creature("Scarecrow", 1, "monster"),)))
    window.desk.perform(StartCombat())
    page = window.desk.open("forecast").page
    assert figures(qtbot, page)["they win"] == "100%"
    assert "Scarecrow has no attacks, so it only punches." in page.figures.answer.caveats


def test_a_short_rest_spends_hit_dice_only_on_real_wounds():
    dice = (Counter("Hit Dice", 3, hit_die=10),)
    party = {str(hp): Creature(str(hp), 100, hp, id=str(hp), counters=dice) for hp in (1, 97)}
    short, long = (rested(Table(creatures=party), rest).party for rest in ("short", "long"))
    assert [hero.counters[0].used for hero in short] == [3, 0]
    assert [hero.hp for hero in long] == [100, 100]
