from rolegend_desktop.ui.party.describe import subtitle
from tests.campaign.test_known_names import goblins


def test_the_dm_is_told_which_goblin_players_know_by_another_number():
    table = goblins(4, 2)
    notes = {each.name: subtitle(each, table) for each in table.creatures.values()}
    assert {name: note for name, note in notes.items() if note} == {"Goblin 4": "“Goblin 2”"}
