import sqlite3
import sys
from contextlib import closing

import msgspec
import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.table import Encounter, Squad
from tests.campaign.random_play import BLOCK

ARIA = replace(new_creature("Aria", 15), id="aria")


def hit(amount, target="aria"):
    return c.Damage((target,), (Part(amount),))


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "a.rolegend", "A") as campaign:
        campaign.perform(c.AddCreatures((ARIA,)))
        yield campaign


@pytest.fixture
def bugs(monkeypatch):
    caught = []
    monkeypatch.setattr(sys, "excepthook", lambda _kind, error, _trace: caught.append(error))
    return caught


def fail(*_):
    raise RuntimeError("a bug")


def test_redo_after_a_restart_keeps_the_roll(campaign):
    campaign.perform(hit(15))
    campaign.perform(c.DeathSave("aria"), faces=[1])
    campaign.undo()
    campaign.close()
    with Campaign.open(campaign.path) as reopened:
        assert reopened.table.creatures["aria"].failures == 0
        assert reopened.redo().faces == (1,)
        assert reopened.table.creatures["aria"].failures == 2


def test_a_new_action_replaces_those_undone(campaign):
    campaign.perform(hit(1))
    campaign.perform(hit(2))
    campaign.undo()
    campaign.undo()
    campaign.perform(hit(5))
    assert [action.command for action in campaign.actions(2, 9)] == [hit(5)]
    with pytest.raises(Refused, match="nothing to redo"):
        campaign.redo()
    campaign.undo()
    assert campaign.table.creatures["aria"].hp == 15


def test_a_face_left_over_refuses_the_action(campaign):
    with pytest.raises(Refused, match="4 would be left over"):
        campaign.perform(c.Damage(("aria",), (Part(roll="1d6"),)), faces=[3, 4])
    assert (campaign.position, campaign.table.creatures["aria"].hp) == (1, 15)


def test_an_action_is_on_disk_before_anyone_hears_of_it(campaign):
    heard = []
    campaign.subscribe(lambda change: heard.append((change, Campaign.read(campaign.path))))
    campaign.perform(hit(4))
    ((change, saved),) = heard
    assert [t.creatures["aria"].hp for t in (change.before, change.after, saved)] == [15, 11, 11]


def test_a_failing_narrator_loses_nothing(campaign, bugs):
    campaign.narrator = fail
    assert campaign.perform(hit(4)).narration == ""
    assert Campaign.read(campaign.path).creatures["aria"].hp == 11
    assert [str(bug) for bug in bugs] == ["a bug"]


def test_subscribers_hear_in_order_whatever_the_others_do(campaign, bugs):
    heard = []
    campaign.subscribe(fail)
    campaign.subscribe(lambda change: change.kind == "perform" and campaign.undo())
    stop = campaign.subscribe(lambda change: heard.append(change.kind))
    campaign.perform(hit(4))
    stop()
    campaign.redo()
    assert heard == ["perform", "undo"]
    assert len(bugs) == 3


def test_amending_keeps_the_words_and_is_no_step(campaign):
    campaign.narrator = lambda action: f"So: {action.label}"
    action = campaign.perform(hit(4))
    assert campaign.actions(2, 2)[0].narration == f"So: {action.label}"
    campaign.amend(replace(action, narration="Ouch", colour="Smoke"))
    assert campaign.position == 2
    shown = replace(action.shown, line="Ouch")
    assert campaign.undo() == replace(action, narration="Ouch", colour="Smoke", shown=shown)
    campaign.perform(hit(9))
    with pytest.raises(Refused, match="no longer in the log"):
        campaign.amend(action)


def test_half_an_emoji_is_refused(campaign):
    with pytest.raises(Refused, match="broken character"):
        campaign.perform(c.Rename("Dragon \ud83d"))
    assert campaign.table.name == "A"


def test_a_value_that_could_not_be_read_back_is_never_saved(campaign):
    with pytest.raises(msgspec.ValidationError):
        campaign.perform(c.EditCreature(replace(ARIA, pronouns="xe")))
    assert Campaign.read(campaign.path) == campaign.table


def test_a_hit_or_a_turn_journals_nothing_bulky(campaign):
    hound = replace(new_creature("Hound", 18, "monster"), block=BLOCK)
    campaign.perform(c.AddCreatures((hound,) * 50))
    campaign.perform(c.KeepEncounter("Pack", Encounter("Pack", (Squad(hound, 3),))))
    campaign.perform(c.StartCombat())
    first = campaign.perform(hit(3, "c1")).number
    campaign.perform(c.NextTurn())
    with closing(sqlite3.connect(campaign.path)) as connection:
        rows = connection.execute("SELECT key, after FROM changes WHERE action >= ?", (first,))
        journalled = dict(rows)
    assert journalled.keys() == {"table", "creature/c1"}
    assert sum(map(len, journalled.values())) < 500


def test_undo_leaves_other_creatures_the_same_objects(campaign):
    campaign.perform(c.Duplicate(("aria",)))
    bystander = campaign.table.creatures["c1"]
    campaign.perform(hit(3))
    campaign.undo()
    assert campaign.table.creatures["c1"] is bystander
