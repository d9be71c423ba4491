import pytest
from msgspec.structs import replace

from rolegend_desktop.model.commands import (
    AddCreatures,
    Concentrate,
    Correct,
    DeathSave,
    Duplicate,
    EditCreature,
    EndCombat,
    Move,
    NextTurn,
    Remove,
    SetCondition,
    SetInitiative,
    StartCombat,
)
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.effects import Until
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.vocabulary import MAX_CREATURES, Status
from tests.keystone.playing import foe, hero, hit, seated

GOBLIN = new_creature("Goblin", 7, "monster")


def names(campaign):
    return [campaign.table.creatures[who].name for who in campaign.table.order]


def fight():
    campaign = seated(hero("A"), hero("B"), foe("C"))
    campaign.perform(StartCombat({"A": 20, "B": 15, "C": 10}))
    return campaign


def test_repeated_names_are_numbered_on_from_the_highest():
    campaign = seated()
    campaign.perform(AddCreatures((GOBLIN,) * 3))
    campaign.perform(Remove((campaign.table.order[0],)))
    campaign.perform(AddCreatures((GOBLIN, replace(GOBLIN, name="goblin 3"))))
    assert names(campaign) == ["Goblin 2", "Goblin 3", "Goblin 4", "goblin 5"]


def test_a_number_fits_onto_the_longest_name():
    campaign = seated()
    campaign.perform(AddCreatures((replace(GOBLIN, name="x" * 200),) * 2))
    campaign.perform(Duplicate(campaign.table.order))
    assert len(set(names(campaign))) == 4
    assert {len(name) for name in names(campaign)} == {200}


@pytest.mark.parametrize(
    ("creatures", "cause"),
    [
        ((replace(GOBLIN, name=" "),), "needs a name"),
        ((replace(GOBLIN, name="x" * 201),), "200 characters"),
        ((new_creature("Aria", 0),), "at least 1"),
        ((replace(GOBLIN, ac=-1),), "AC"),
        ((GOBLIN,) * (MAX_CREATURES + 1), "at most 2,000"),
    ],
)
def test_a_bad_sheet_is_refused_by_its_cause(creatures, cause):
    with pytest.raises(Refused, match=cause):
        seated().perform(AddCreatures(creatures))


def test_nobody_joins_alive_with_six_levels_of_exhaustion():
    campaign = seated()
    campaign.perform(AddCreatures((hero("Aria", exhaustion=6),)))
    assert campaign.table.creatures["Aria"].dead


def test_a_duplicate_arrives_unhurt():
    campaign = seated(hero("Aria"))
    campaign.perform(hit("Aria", 20))
    campaign.perform(Duplicate(("Aria",)))
    copy = campaign.table.creatures[campaign.table.order[1]]
    assert (copy.name, copy.hp, copy.status, copy.effects) == ("Aria 2", 20, Status.UP, ())


def test_editing_hit_points_wakes_the_dying_and_clears_the_marks():
    campaign = seated(hero("Aria"))
    campaign.perform(hit("Aria", 20))
    campaign.perform(DeathSave("Aria", natural=1))
    campaign.perform(EditCreature(replace(campaign.table.creatures["Aria"], hp=9)))
    aria = campaign.table.creatures["Aria"]
    assert (aria.status, aria.hp, aria.failures, aria.conditions) == (Status.UP, 9, 0, {"prone"})


def test_an_edit_can_not_take_another_creatures_name():
    campaign = seated(hero("Aria"), hero("Borin"))
    with pytest.raises(Refused, match="already"):
        campaign.perform(EditCreature(replace(campaign.table.creatures["Borin"], name="ARIA")))


def test_a_correction_sets_off_no_damage_rule():
    campaign = seated(hero("Cael", 40, temp_hp=5, features=("death_ward",)))
    campaign.perform(Concentrate("Cael", "Bless"))
    campaign.perform(Correct("Cael", hp=3))
    cael = campaign.table.creatures["Cael"]
    assert (cael.hp, cael.temp_hp, cael.due, cael.features) == (3, 5, (), ("death_ward",))


def test_correcting_the_third_failure_takes_back_a_death():
    campaign = seated(hero("Aria"))
    campaign.perform(hit("Aria", 20))
    campaign.perform(Correct("Aria", failures=3))
    assert campaign.table.creatures["Aria"].dead
    campaign.perform(Correct("Aria", failures=2))
    aria = campaign.table.creatures["Aria"]
    assert (aria.status, aria.conditions) == (Status.DYING, {"prone", "unconscious"})


def test_removing_an_earlier_creature_leaves_the_turn_alone():
    campaign = fight()
    campaign.perform(NextTurn())
    campaign.perform(Remove(("A",)))
    assert (campaign.table.combat.turn, campaign.table.combat.round) == ("B", 1)


def test_removing_the_last_to_act_starts_the_next_round():
    campaign = fight()
    campaign.perform(NextTurn())
    campaign.perform(NextTurn())
    campaign.perform(Remove(("C",)))
    assert (campaign.table.combat.turn, campaign.table.combat.round) == ("A", 2)


def test_an_effect_timed_by_one_who_leaves_ends_where_that_turn_was():
    campaign = fight()
    campaign.perform(SetCondition(("A",), add="blinded", until=Until("B", "end")))
    campaign.perform(Remove(("B",)))
    assert campaign.table.creatures["A"].conditions == {"blinded"}
    campaign.perform(NextTurn())
    assert campaign.table.creatures["A"].conditions == set()


def test_a_newcomer_takes_its_place_without_taking_the_turn():
    campaign = fight()
    campaign.perform(AddCreatures((hero("D", initiative_bonus=5),)), faces=[20])
    assert (names(campaign), campaign.table.combat.turn) == (["D", "A", "B", "C"], "A")


def test_initiative_called_before_anyone_acts_can_go_first():
    campaign = fight()
    campaign.perform(SetInitiative(("B",), 25))
    assert campaign.table.combat.turn == "B"
    campaign.perform(hit("C", 1))
    campaign.perform(SetInitiative(("C",), 30))
    assert (names(campaign), campaign.table.combat.turn) == (["C", "B", "A"], "B")


def test_a_dragged_tie_stays_settled_when_another_joins():
    campaign = seated(hero("A", initiative_bonus=3), hero("B"))
    campaign.perform(StartCombat({"A": 12, "B": 12}))
    campaign.perform(Move(("B",), "A"))
    campaign.perform(AddCreatures((foe("C"),)), faces=[2])
    assert names(campaign) == ["B", "A", "C"]


def test_a_fall_before_the_fight_is_not_counted_in_it():
    campaign = seated(hero("A"))
    campaign.perform(hit("A", 20))
    campaign.perform(Correct("A", hp=5))
    campaign.perform(StartCombat())
    assert campaign.perform(hit("A", 5)).events[-1].times == 1


def test_ending_a_fight_clears_the_foes_and_keeps_the_party_as_it_stands():
    campaign = seated(hero("A"), foe("Wolf", ally=True), foe("Ogre"))
    campaign.perform(StartCombat())
    campaign.perform(hit("A", 11))
    campaign.perform(EndCombat(clear_foes=True))
    assert (names(campaign), campaign.table.creatures["A"].hp) == (["A", "Wolf"], 9)
