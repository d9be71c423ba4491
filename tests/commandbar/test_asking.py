"""Never guess, and never ask without need."""

import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.commandbar.intent import Context
from rolegend_desktop.commandbar.reading import read
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Defence, Part
from rolegend_desktop.model.options import PRESETS
from rolegend_desktop.model.vocabulary import Status
from tests.commandbar.tables import (
    CAMP,
    FIGHT,
    action,
    after,
    creature,
    hurt,
    played,
    reading,
    table_of,
)

DYING = after(FIGHT, hurt("cael", 22))
ROGUE = creature("Rogue", 40, features=("evasion",))


def answers(line, table, who, figure="hp"):
    found = reading(line, table)
    assert not found.ready
    return {
        choice.word: getattr(played(table, choice.text).creatures[who], figure)
        for choice in found.choices
    }


def test_how_a_hit_reached_someone_unconscious():
    assert answers("cael 5", DYING, "cael", "failures") == {"melee": 2, "ranged": 1, "other": 1}
    assert answers("cael 5 near", DYING, "cael", "failures")["ranged"] == 2


@pytest.mark.parametrize("line", ["imp 9 cold con dc 12", "imp wis dc 12 or frightened 1m"])
def test_a_rolled_save_with_magic_resistance_asks_whether_it_is_magic(line):
    table = table_of(creature("Imp", 20, features=("magic_resistance",)))
    dice = {}
    for choice in reading(line, table).choices:
        thrown = Campaign.in_memory(table).perform(action(choice.text, table)).faces
        dice[choice.word] = len(thrown)
    assert dice == {"magical": 2, "nonmagical": 1}
    assert reading(line.replace("12", "12 rolled 15"), table).ready


def test_dice_against_the_paralyzed_ask_but_a_total_does_not():
    table = played(FIGHT, "ogre paralyzed")
    assert reading("ogre 2d6", table).choices[0].word == "melee"
    assert reading("ogre 7", table).ready


@pytest.mark.parametrize("line", ["aria 5", "cael 5 crit", "cael 22", "cael 5 far", "party 5"])
def test_nothing_is_asked_when_the_answer_changes_nothing(line):
    assert reading(line, DYING).ready


def test_which_ability_against_evasion():
    table = table_of(ROGUE, creature("Borin", 40))
    assert answers("party 20 fire half rogue", table, "rogue") == {"dex": 40, "other": 30}
    assert answers("party 20 fire half borin", table, "rogue") == {"dex": 30, "other": 20}
    assert reading("party 20 fire half rogue con", table).ready


def test_which_ability_when_someone_would_fail_it_outright():
    table = played(FIGHT, "ogre stunned")
    assert answers("ogre 20 half", table, "ogre") == {"dex": 48, "str": 48, "other": 58}


def test_whether_a_weapon_is_magical():
    wight = creature("Wight", 45, resistances=(Defence("slashing", ("magical", "silvered")),))
    table = table_of(wight)
    expected = {"magical": 36, "silvered": 36, "nonmagical": 41}
    assert answers("wight 9 slashing", table, "wight") == expected
    assert reading("wight 9 fire", table).ready


def test_one_answer_leads_to_the_next_question():
    table = table_of(creature("Wight", 45, resistances=(Defence("slashing", ("magical",)),)))
    table = played(table, "wight paralyzed")
    first = reading("wight 2d6 slashing", table).choices[0]
    assert [each.word for each in reading(first.text, table).choices] == ["magical", "nonmagical"]


def test_a_weapon_that_can_be_thrown_asks_only_if_distance_counts():
    assert reading("ogre attacks aria javelin").ready
    prone = played(FIGHT, "aria prone")
    words = [choice.word for choice in reading("ogre attacks aria javelin", prone).choices]
    assert words == ["melee", "ranged"]


def test_a_detail_is_asked_for_however_far_down_the_targets_it_matters():
    table = table_of(*(creature(f"Guard {n}") for n in range(1, 30)), ROGUE)
    assert answers("party 8 fire half rogue", table, "rogue") == {"dex": 40, "other": 36}
    assert reading("party 8 fire", table).forecast.left_out == 27


@pytest.mark.parametrize(
    ("line", "labels"),
    [
        ("aria 14 f", ["fire", "force"]),
        ("dara conc hold", ["Hold Monster", "Hold Person"]),
        ("aria 5 ra", ["radiant", "ranged"]),
        ("aria attacks ogre 17", ["17 to hit", "for 17"]),
        ("aria dex", ["dex save", "dex check"]),
        ("add bandit 11", ["11 bandit", "monster bandit 11", "character bandit 11"]),
        ("ogre prone until borin", ["end", "start"]),
        ("add 4 goblin", ["Goblin Minion", "Goblin Warrior", "Goblin Boss"]),
    ],
)
def test_an_ambiguous_line_lists_its_readings(line, labels):
    found = reading(line)
    assert not found.ready
    assert sorted(choice.label for choice in found.choices) == sorted(labels)
    assert all(action(choice.text) == choice.intent.action for choice in found.choices)


@pytest.mark.parametrize("line", ["wait 30m", "rest short"])
def test_time_passing_offers_to_roll_for_the_dying(line):
    table = after(CAMP, hurt("cael", 22))
    rolled, left = reading(line, table).choices
    assert played(table, rolled.text, faces=[2, 3, 4]).creatures["cael"].status is Status.DEAD
    assert played(table, left.text).creatures["cael"].status is Status.DYING


def test_a_save_with_no_name_is_the_oldest_due():
    busy = c.Concentrate("aria", "Hex"), c.Concentrate("dara", "Web")
    with Campaign.in_memory(after(CAMP, *busy)) as campaign:
        for who in ("dara", "aria", "dara"):
            campaign.perform(hurt(who, 1))
        order = []
        for _ in range(3):
            context = Context(campaign.table)
            command = read("save 13", context).intent.action
            order.append(command.target)
            campaign.perform(command)
    assert order == ["dara", "aria", "dara"]


def test_a_save_falls_back_on_the_acting_creature_only_if_it_is_dying():
    assert action("s1", after(FIGHT, hurt("aria", 15)), ("g1",)) == c.DeathSave("aria", natural=1)
    assert "Nobody has a save due" in str(reading("s1", DYING, ("g1",)).problem)
    assert action("save 13", DYING, ("cael",)) == c.DeathSave("cael", natural=13)


def test_a_called_save_is_a_total_and_a_bare_number_is_damage():
    table = played(FIGHT, "dara conc web", "dara 4")
    assert played(table, "dara save 25").creatures["dara"].concentrating == "Web"
    assert played(table, "save 9").creatures["dara"].concentrating is None
    assert action("dara 13", table) == c.Damage(("dara",), (Part(13),))


def test_any_due_roll_can_be_answered_or_skipped():
    table = played(FIGHT, "borin effect Burning ongoing 1d6 fire", "next")
    assert played(table, "due 4").creatures["borin"].hp == 27
    assert played(table, "borin skip").creatures["borin"].due == ()
    assert reading("borin save", table).problem


def test_a_death_save_takes_advantage_only_where_the_rules_let_it():
    assert "nothing modifies" in str(reading("cael save advantage", DYING).problem)
    table = replace(DYING, options=PRESETS["srd-5.2.1"])
    assert action("cael save adv bonus 1d4", table) == c.DeathSave("cael", "1d4", advantage=True)
