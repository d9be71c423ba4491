"""Each kind of secret, as the DM types it and as the screen and the players' log then have it."""

import re

import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.campaign.export import export
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Defence, Part
from rolegend_desktop.model.effects import SaveEnds, Traits
from rolegend_desktop.model.options import Options
from rolegend_desktop.players.screen import ActionView, action_view
from rolegend_desktop.players.table import table_view
from rolegend_desktop.rowan import Narrator
from tests.rowan.playing import hero, hit, monster, table_of

ARIA, BORIN = hero("Aria"), hero("Borin")
FIGHT = c.StartCombat({"Aria": 20, "Borin": 10})


def playing(*creatures, **fields):
    campaign = Campaign.in_memory(table_of(*creatures, **fields), RandomDice(0))
    campaign.narrator = Narrator(seed=0)
    return campaign


def shown(campaign, command, faces=()):
    before = campaign.table
    return action_view(campaign.perform(command, faces), before, campaign.table)


def conditions(campaign):
    return [row.conditions for row in table_view(campaign.table).rows]


def players_log(campaign, kind="md"):
    return "".join(export("Log", campaign.actions(1, campaign.position), "both", kind, "players"))


@pytest.mark.parametrize("name", ["Cursed", "poisoned"])
def test_a_secret_effect_is_not_seen_while_it_lasts_nor_when_it_ends(name):
    campaign = playing(ARIA, BORIN)
    campaign.perform(c.SetCondition(("Aria",), name, caster="Borin"), secret=True)
    assert conditions(campaign) == [(), ()]
    campaign.perform(hit("Borin", 2))
    assert shown(campaign, c.ConcentrationSave("Borin"), [1]) == ActionView()
    assert campaign.table.creatures["Aria"].effects == ()
    assert not re.search("curse|poison|concentrat", players_log(campaign), re.IGNORECASE)


def test_a_secret_effects_dues_are_secret_and_its_harm_shows_only_on_the_card():
    campaign = playing(ARIA, BORIN)
    campaign.perform(FIGHT)
    rot = {"traits": Traits(ongoing=(Part(roll="1d6"),)), "save_ends": SaveEnds("con", 10)}
    campaign.perform(c.SetCondition(("Borin",), "Rot", **rot), secret=True)
    campaign.perform(c.NextTurn())
    assert shown(campaign, c.AnswerDue("Borin"), [4]) == ActionView()
    assert table_view(campaign.table).rows[1].hit_points == (16, 0, 20)
    campaign.perform(c.NextTurn())
    assert shown(campaign, c.AnswerDue("Borin"), [15]) == ActionView()
    assert not re.search(r"\bRot\b|save", players_log(campaign))


def test_a_secret_condition_adds_no_die_and_a_secret_resistance_no_word():
    campaign = playing(ARIA, BORIN)
    campaign.perform(c.SetCondition(("Aria",), "poisoned"), secret=True)
    ward = Traits(resistances=(Defence("fire"),))
    campaign.perform(c.SetCondition(("Borin",), "Ward", traits=ward), secret=True)
    view = shown(campaign, c.MakeAttack("Aria", "Borin", 5, (Part(4, type="fire"),)), [19, 12])
    assert [die.face for roll in view.rolls for die in roll.dice] == [12]
    assert not re.search("resist|poison|advantage", players_log(campaign), re.IGNORECASE)


def test_an_effect_that_is_given_again_in_the_open_shows():
    campaign = playing(ARIA)
    campaign.perform(c.SetCondition(("Aria",), "Cursed"), secret=True)
    assert "Cursed" in shown(campaign, c.SetCondition(("Aria",), "Cursed")).line
    assert conditions(campaign) == [("Cursed",)]


def test_the_dms_own_line_can_not_let_a_secret_effect_slip():
    campaign = playing(ARIA)
    campaign.perform(c.SetCondition(("Aria",), "Cursed"), secret=True)
    action = campaign.perform(hit("Aria", 2))
    campaign.amend(replace(action, narration="Poor cursed Aria."))
    assert action.narration in players_log(campaign) and "cursed" not in players_log(campaign)


@pytest.mark.parametrize("change", [c.SetMaxHp("Mimic", 80), c.Correct("Mimic", hp=30)])
def test_changing_the_figures_of_a_waiting_mimic_does_not_show_it(change):
    campaign = playing(ARIA, monster("Mimic", 58, alias="Chest"))
    assert shown(campaign, change) == ActionView()
    assert [row.name for row in table_view(campaign.table).rows] == ["Aria"]


def test_the_players_log_has_the_fight_without_the_monsters_figures():
    campaign = playing(ARIA, monster("Ogre", 68, ac=17), monster("Lurker", hidden=True))
    campaign.perform(c.StartCombat({"Lurker": 30, "Aria": 20, "Ogre": 10}))
    campaign.perform(c.NextTurn())
    swing = c.MakeAttack("Aria", "Ogre", 5, (Part(roll="1d8+3", type="slashing"),), name="Axe")
    campaign.perform(swing, [14, 6])
    campaign.perform(c.EndCombat())
    log = players_log(campaign).replace("*", "")
    assert "Aria attacks Ogre (Axe): d20 (14), hit" in log and "Ogre is dealt 9 slashing" in log
    assert log.count("Round 1") == 1 and "| Ogre | 0 | 9 |" in log
    assert not re.search("Lurker|68|59|17", log)


def test_the_players_log_does_not_say_who_is_stable_if_death_saves_are_secret():
    def log(face):
        campaign = playing(ARIA, BORIN, options=Options(secret_death_saves=True))
        campaign.narrator = None
        for command in (FIGHT, hit("Borin", 20), *[c.DeathSave("Borin", natural=face)] * 2):
            campaign.perform(command)
        campaign.perform(c.DeathSave("Borin", natural=15))
        campaign.perform(c.NextTurn())
        return players_log(campaign, "html")

    assert log(15) == log(5) and "Still down: Borin" in log(15)


def test_play_from_before_the_record_was_kept_is_left_out_and_said_to_be():
    action = playing(ARIA).perform(hit("Aria", 3))
    log = "".join(export("Log", [replace(action, shown=None)], "both", "md", "players"))
    assert "left out" in log and "Aria" not in log
