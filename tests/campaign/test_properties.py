"""What must hold after any commands at all."""

import msgspec
import pytest

from rolegend_desktop import keystone
from rolegend_desktop.campaign import Campaign
from rolegend_desktop.campaign.preview import preview, rehearse
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.vocabulary import Status
from tests.campaign.random_play import RandomPlay
from tests.campaign.real_play import RealPlay

seeded = pytest.mark.parametrize("seed", range(8))


def player_for(seed):
    return (RandomPlay if seed % 4 == 0 else RealPlay)(seed)


def exact(table):
    """Equality of tables would overlook the order of creatures."""
    return table, list(table.creatures)


def play(campaign, seed, length=150):
    """Yields the table before each command that is accepted, and its action."""
    player = player_for(seed)
    campaign.dice = RandomDice(seed)
    while campaign.position < length:
        before = campaign.table
        try:
            action = campaign.perform(player.command(before))
        except Refused:
            assert campaign.table is before
        else:
            yield before, action


@seeded
def test_every_creature_stays_in_a_possible_state(seed):
    with Campaign.in_memory() as campaign:
        for _, action in play(campaign, seed, 400):
            table = campaign.table
            assert sorted(table.order) == sorted(table.creatures), action.command
            for creature in table.creatures.values():
                why = (action.command, creature)
                assert 0 <= creature.hp <= keystone.maximum(creature, table.options), why
                assert (creature.hp > 0) == (creature.status is Status.UP), why
                assert creature.temp_hp >= 0, why
                for marks in (creature.successes, creature.failures):
                    assert 0 <= marks <= (3 if creature.dead else 2), why
                assert all(0 <= counter.left <= counter.maximum for counter in creature.counters)
                assert not (creature.concentrating and not keystone.can_act(creature)), why


@seeded
def test_preview_equals_apply(seed):
    player = player_for(seed)
    with Campaign.in_memory() as campaign:
        for _ in range(200):
            command = player.command(campaign.table)
            try:
                rehearsed, faces = rehearse(campaign.table, command, RandomDice(seed))
            except Refused:
                continue
            (shown,) = preview(campaign.table, command, faces).outcomes
            action = campaign.perform(command, faces)
            assert exact(shown.table) == exact(rehearsed.table) == exact(campaign.table)
            assert shown.events == action.events


@seeded
def test_undo_and_redo_retrace_every_table(seed):
    with Campaign.in_memory() as campaign:
        steps = [(before, action, campaign.table) for before, action in play(campaign, seed)]
        for before, action, _ in reversed(steps):
            assert campaign.undo_label == action.label
            assert campaign.undo() == action
            assert exact(campaign.table) == exact(before)
        assert campaign.undo_label is None
        for _, action, after in steps:
            assert campaign.redo_label == action.label
            assert campaign.redo() == action
            assert exact(campaign.table) == exact(after)
        assert campaign.redo_label is None


@seeded
def test_the_file_always_holds_the_table(seed, tmp_path):
    path, chance = tmp_path / "a.rolegend", RandomPlay(-seed)
    with Campaign.create(path, "A") as campaign:
        for _ in play(campaign, seed, 80):
            if chance.flag():
                campaign.undo()
            assert exact(Campaign.read(path)) == exact(campaign.table)
        campaign.undo()
        left = exact(campaign.table), campaign.position, campaign.redo_label
    with Campaign.open(path) as campaign:
        assert (exact(campaign.table), campaign.position, campaign.redo_label) == left


@seeded
def test_a_command_leaves_the_old_table_untouched(seed):
    with Campaign.in_memory() as campaign:
        saved = msgspec.json.encode(campaign.table)
        for before, _ in play(campaign, seed):
            assert msgspec.json.encode(before) == saved
            saved = msgspec.json.encode(campaign.table)
