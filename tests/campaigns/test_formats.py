"""Every later version must open the files of every released format, history and all."""

import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign, Library
from rolegend_desktop.importers import read_file
from rolegend_desktop.wording import working
from tests.campaigns.facts import check, differences
from tests.campaigns.pins import CAMPAIGN, EXPORT, LIBRARY, pins, unpack


@pytest.fixture
def campaign(tmp_path):
    with Campaign.open(unpack(CAMPAIGN, tmp_path)) as opened:
        yield opened


def test_a_campaign_holds_the_same_at_every_undo_position(campaign):
    tables = pins()["tables"]
    assert campaign.position == pins()["position"] < len(tables) - 1
    seen = {campaign.position: campaign.table}
    for move, label in ((campaign.undo, "undo_label"), (campaign.redo, "redo_label")):
        while getattr(campaign, label):
            move()
            assert seen.setdefault(campaign.position, campaign.table) == campaign.table
    assert len(seen) == len(tables)
    for position, table in enumerate(tables):
        check(table, seen[position], f"table {position}")


def test_its_log_holds_every_action_and_can_be_worded(campaign):
    actions = campaign.actions(1, len(pins()["actions"]) + 1)
    check(pins()["actions"], actions, "actions")
    assert all(all(working.lines(action.events, action.cast)) for action in actions)


def test_a_library_holds_the_same_at_every_undo_position(tmp_path):
    with Library.open(unpack(LIBRARY, tmp_path)) as library:
        labels = []
        for move in [library.undo] * 3 + [library.redo] * 4:
            labels.append(move())
            shelf = dict(sorted(library.monsters.items()))
            check(pins()["shelves"][library.position], shelf, f"shelf {library.position}")
        assert labels == ["Edit", "Copy", "Import", "Import", "Copy", "Edit", "Delete"]


def test_an_export_imports_whole(tmp_path):
    found, export = read_file(unpack(EXPORT, tmp_path)).found, pins()["export"]
    assert [each.fault for each in found if each.fault] == []
    items = [*export["party"], *export["homebrew"], *export["encounters"]]
    check(items, [each.item for each in found], "export")


def test_the_comparison_sees_a_changed_fact(campaign):
    pinned, creature = pins()["tables"][campaign.position], campaign.table.party[0]
    creatures = campaign.table.creatures | {creature.id: replace(creature, hp=creature.hp + 1)}
    assert len(list(differences(pinned, replace(campaign.table, creatures=creatures)))) == 1


def test_its_monsters_gain_their_abilities_at_every_position(campaign):
    gained = set()
    while campaign.undo_label:
        for creature in campaign.table.creatures.values():
            printed = {entry.name for entry in creature.block.entries} if creature.block else set()
            own = {ability.name for ability in creature.abilities}
            assert printed & {line.name for line in creature.attacks} <= own
            gained |= own
        campaign.undo()
    assert {"Multiattack", "Legendary Resistance"} <= gained
