"""A number that the app gave is provisional until players first see the creature."""

from itertools import combinations

import pytest
from msgspec.structs import replace

from rolegend_desktop.model import commands as c
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.wording import working
from rolegend_desktop.wording.spans import plain
from tests.keystone.playing import foe, hero, hit, seated

GOBLIN = replace(new_creature("Goblin", 7, "monster"), block=StatBlock("Goblin", 15, 7))


def goblins(count, *hidden):
    """The campaign, and their ids by the numbers that they were first given."""
    campaign = seated(hero("Aria"))
    squad = tuple(replace(GOBLIN, hidden=n in hidden) for n in range(1, count + 1))
    campaign.perform(c.AddCreatures(squad))
    return campaign, dict(enumerate(campaign.table.creatures))


def names(campaign, hidden=False):
    foes = (each for each in campaign.table.creatures.values() if not each.in_party)
    return [each.name for each in foes if each.hidden == hidden]


def edit(campaign, who, **sheet):
    campaign.perform(c.EditCreature(replace(campaign.table.creatures[who], **sheet)))


@pytest.mark.parametrize("hidden", [h for n in range(4) for h in combinations(range(1, 5), n)])
def test_those_in_sight_take_the_lowest_numbers_in_order(hidden):
    campaign, _ = goblins(4, *hidden)
    campaign.perform(c.StartCombat())
    assert names(campaign) + sorted(names(campaign, True)) == [f"Goblin {n}" for n in (1, 2, 3, 4)]


def test_the_first_to_be_met_before_a_fight_is_the_first_and_the_log_says_so():
    campaign, ids = goblins(3)
    action = campaign.perform(hit(ids[3], 1))
    assert names(campaign) == ["Goblin 3", "Goblin 2", "Goblin 1"]
    first, second = (plain(line.spans) for line in working.lines(action.events, action.cast))
    assert first.startswith("Goblin 1 takes 1") and "was Goblin 3" in first
    assert second.startswith("Goblin 3 was Goblin 1")
    campaign.undo()
    assert names(campaign) == ["Goblin 1", "Goblin 2", "Goblin 3"]


def test_a_number_that_has_been_seen_stays_when_its_goblin_hides_again():
    campaign, ids = goblins(4, 1, 2)
    campaign.perform(c.StartCombat())
    campaign.perform(c.SetHidden((ids[3],)))
    campaign.perform(c.SetHidden((ids[2],), hidden=False))
    assert [campaign.table.creatures[ids[n]].name[-1] for n in (3, 4, 2, 1)] == list("1234")


@pytest.mark.parametrize("leaving", [2, 3])
def test_one_who_leaves_keeps_its_number_only_if_it_was_seen(leaving):
    campaign, ids = goblins(4, 3, 4)
    campaign.perform(c.StartCombat())
    campaign.perform(c.Remove((ids[leaving],)))
    campaign.perform(c.SetHidden((ids[4],), hidden=False))
    assert campaign.table.creatures[ids[4]].name == "Goblin 3"


def test_a_newcomer_does_not_count_those_in_hiding():
    campaign, _ = goblins(1, 1)
    campaign.perform(c.StartCombat())
    campaign.perform(c.AddCreatures((GOBLIN,)))
    assert (names(campaign), names(campaign, True)) == (["Goblin"], ["Goblin 2"])


def test_a_disguised_goblin_leaves_no_gap():
    campaign, ids = goblins(3)
    edit(campaign, ids[2], alias="Child")
    campaign.perform(c.StartCombat())
    assert names(campaign) == ["Goblin 1", "Goblin 3", "Goblin 2"]


def test_a_name_that_was_given_is_never_changed():
    campaign = seated(foe("Orc 1", hidden=True), foe("Orc 2"), foe("Grik", hidden=True))
    campaign.perform(c.AddCreatures((new_creature("Grik", 9, "monster"), GOBLIN, GOBLIN)))
    edit(campaign, campaign.table.order[-1], name="Goblin 9")
    campaign.perform(c.StartCombat())
    assert names(campaign, True) == ["Orc 1", "Grik"]
    assert names(campaign) == ["Orc 2", "Grik 1", "Goblin 1", "Goblin 9"]


def test_a_secret_blow_settles_nothing():
    campaign, ids = goblins(2)
    campaign.perform(hit(ids[2], 1), secret=True)
    assert names(campaign) == ["Goblin 1", "Goblin 2"]


def test_ending_a_fight_keeps_only_the_reinforcements_that_never_arrived():
    campaign, ids = goblins(4, 3, 4)
    campaign.perform(c.StartCombat())
    campaign.perform(c.SetHidden((ids[2],)))
    campaign.perform(hit(ids[4], 7))
    campaign.perform(c.EndCombat(clear_foes=True))
    assert list(campaign.table.creatures) == ["Aria", ids[3]]
