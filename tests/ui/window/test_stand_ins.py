from rolegend_desktop.ui.party.describe import subtitle
from rolegend_desktop.ui.party.model import Column
from tests.campaign.test_known_names import goblins
from tests.ui.driving import enter


def test_the_dm_is_told_which_goblin_players_know_by_another_number():
    table = goblins(4, 2)
    notes = {each.name: subtitle(each, table) for each in table.creatures.values()}
    assert {name: note for name, note in notes.items() if note} == {"Goblin 4": "“Goblin 2”"}


def test_a_row_is_painted_again_when_hiding_another_changes_its_number(window):
    enter("add 3 wolf")
    last = window.party.visualRect(window.party.party.index(6, Column.NAME))
    before = window.party.viewport().grab(last).toImage()
    enter("wolf 2 hide")
    assert window.party.viewport().grab(last).toImage() != before
