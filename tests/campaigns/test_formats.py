"""Every later version must open the files of every released format, history and all."""

import json

import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign, Library
from rolegend_desktop.importers import read_file
from rolegend_desktop.store.schema import FORMAT
from rolegend_desktop.wording import working
from tests.campaigns.facts import check, differences
from tests.campaigns.pins import CAMPAIGN, EXPORT, LIBRARY, SCHEMA, pins, schema, unpack


@pytest.fixture(params=range(1, FORMAT + 1))
def number(request):
    return request.param


@pytest.fixture
def campaign(tmp_path, number):
    with Campaign.open(unpack(CAMPAIGN, tmp_path, number)) as opened:
        yield opened


def test_a_change_to_what_is_saved_needs_a_new_format(tmp_path):
    assert schema() == json.loads(unpack(SCHEMA, tmp_path, FORMAT).read_bytes())


def test_a_campaign_holds_the_same_at_every_undo_position(campaign, number):
    tables = pins(number)["tables"]
    assert campaign.position == pins(number)["position"] < len(tables) - 1
    seen = {campaign.position: campaign.table}
    for move, label in ((campaign.undo, "undo_label"), (campaign.redo, "redo_label")):
        while getattr(campaign, label):
            move()
            assert seen.setdefault(campaign.position, campaign.table) == campaign.table
    assert len(seen) == len(tables)
    for position, table in enumerate(tables):
        check(table, seen[position], f"table {position}", number)


def test_its_log_holds_every_action_and_can_be_worded(campaign, number):
    actions = campaign.actions(1, len(pins(number)["actions"]) + 1)
    check(pins(number)["actions"], actions, "actions", number)
    assert all(all(working.lines(action.events, action.cast)) for action in actions)


def test_a_library_holds_the_same_at_every_undo_position(tmp_path, number):
    with Library.open(unpack(LIBRARY, tmp_path, number)) as library:
        labels = []
        for move in [library.undo] * 3 + [library.redo] * 4:
            labels.append(move())
            shelf = dict(sorted(library.monsters.items()))
            check(
                pins(number)["shelves"][library.position],
                shelf,
                f"shelf {library.position}",
                number,
            )
        assert labels == ["Edit", "Copy", "Import", "Import", "Copy", "Edit", "Delete"]


def test_an_export_imports_whole(tmp_path, number):
    found, export = read_file(unpack(EXPORT, tmp_path, number)).found, pins(number)["export"]
    assert [each.fault for each in found if each.fault] == []
    items = [*export["party"], *export["homebrew"], *export["encounters"]]
    check(items, [each.item for each in found], "export", number)


def test_the_comparison_sees_a_changed_fact(campaign, number):
    pinned, creature = pins(number)["tables"][campaign.position], campaign.table.party[0]
    creatures = campaign.table.creatures | {creature.id: replace(creature, hp=creature.hp + 1)}
    assert len(list(differences(pinned, replace(campaign.table, creatures=creatures), number))) == 1


@pytest.mark.parametrize("number", [1])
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
