"""What players are shown of abilities, responses, checks and rewards."""

import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.campaign.export import export, logged_actions
from rolegend_desktop.content import catalogue
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.heroes.sheet import worked_out
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.players.screen import ActionView, past_view
from rolegend_desktop.players.table import table_view
from rolegend_desktop.rowan import Narrator
from rolegend_desktop.wording.spans import plain
from tests.players.test_non_interference import SameFace
from tests.rowan.playing import hero, hit, table_of

ARIA = worked_out(hero("Aria", 60, ac=12, classes={"wizard": 9}, has=("Shield",)), "2024")
SWING = c.MakeAttack("foe", "Aria", 4, (Part(9),), natural=10)


def against(name, face=10, **sheet):
    (listing,) = (each for each in catalogue.listings("2024") if each.name == name)
    foe = replace(creature_from(listing.block), id="foe", seen=True, **sheet)
    campaign = Campaign.in_memory(table_of(ARIA, foe), SameFace())
    campaign.dice.face, campaign.narrator = face, Narrator(seed=0)
    return campaign


def log(campaign):
    return "".join(export("Log", logged_actions(campaign), "both", "md", "players"))


def rows(campaign):
    return table_view(campaign.table).rows


def test_a_condition_shows_whatever_its_effect_is_called():
    with against("Bandit", face=2) as campaign:
        view = past_view(campaign.perform(c.UseAbility(("Aria",), "Hold Person", ("foe",))))
        assert plain(view.headline) == "Aria casts Hold Person on Bandit"
        assert view.banner.result.text == "Paralyzed"
        assert rows(campaign)[0].conditions == ("Holding Hold Person",)
        assert "Paralyzed" in rows(campaign)[1].conditions


def test_the_engines_markers_are_neither_shown_nor_told():
    with against("Cloaker", face=19) as campaign:
        action = campaign.perform(c.UseAbility(("foe",), "Moan", ("Aria",)))
        assert [each.name for each in campaign.table.creatures["Aria"].effects] == [
            "Immune to Moan"
        ]
        assert rows(campaign)[0].conditions == ()
        assert "Immune" not in log(campaign) + action.narration
    with against("Troll", ally=True) as campaign:
        campaign.perform(hit("foe", 3, "fire"))
        assert campaign.table.creatures["foe"].effects and rows(campaign)[1].conditions == ()


@pytest.mark.parametrize("secrecy", [{"alias": "Miller"}, {"hidden": True}])
def test_an_ability_that_would_give_its_owner_away_is_not_named(secrecy):
    with against("Cloaker", face=2, **secrecy) as campaign:
        action = campaign.perform(c.UseAbility(("foe",), "Moan", ("Aria",)))
        assert rows(campaign)[0].conditions == ("Frightened",)
        assert "Moan" not in log(campaign) + repr(past_view(action))
        assert "hidden" in secrecy or "Moan" not in action.narration


def test_a_hidden_creatures_wound_stays_unnamed_once_it_has_gone():
    with against("Bearded Devil", hidden=True) as campaign:
        campaign.perform(
            c.UseAbility(
                ("foe",), "Infernal Glaive", ("Aria",), to_hit=("hit",), saved={"Aria": False}
            )
        )
        campaign.perform(c.Remove(("foe",)))
        assert campaign.table.creatures["Aria"].effects and rows(campaign)[0].conditions == ()


def test_a_result_that_a_reaction_replaced_is_replaced_in_the_log():
    with against("Bandit") as campaign:
        campaign.perform(c.StartCombat({"foe": 20, "Aria": 5}))
        first = campaign.perform(SWING)
        campaign.perform(c.RollDice("1d6"))
        assert rows(campaign)[1].offers == ("Shield",) and first.shown.line in log(campaign)
        view = past_view(campaign.perform(c.AnswerOffer(campaign.table.offers[0])))
        assert view.banner.result.text == "Miss"
        told = log(campaign)
        assert first.shown.line not in told and told.count("attacks") == 1 and "Dice: " in told
        assert "| Bandit | 0 | 0 | 0 | 0 of 1 |" in told


def test_answering_a_secret_attack_does_not_tell_it():
    with against("Bandit") as campaign:
        campaign.perform(c.RollDice("1d6"))
        campaign.perform(SWING, secret=True)
        before = log(campaign)
        assert rows(campaign)[0].offers == ()
        assert past_view(campaign.perform(c.AnswerOffer(campaign.table.offers[0]))) == ActionView()
        assert log(campaign) == before


def test_legendary_resistance_changes_the_result_without_being_named():
    with against("Adult Red Dragon", face=2) as campaign:
        campaign.perform(c.UseAbility(("Aria",), "Hold Monster", ("foe",)))
        (offer,) = campaign.table.offers
        assert rows(campaign)[1].offers == ()
        view = past_view(campaign.perform(c.AnswerOffer(offer)))
        assert view.banner.result.text == "Saved"
        assert "Legendary" not in log(campaign) and "Paralyzed" not in log(campaign)


def test_a_check_gives_the_partys_total_and_never_a_dc_or_a_foes_roll():
    with against("Bandit") as campaign:
        view = past_view(campaign.perform(c.MakeCheck(("Aria",), "stealth", totals={"Aria": 18})))
        assert (view.banner.lead, view.banner.result.text) == ("Aria: Stealth", "18")
        campaign.perform(c.MakeCheck(("Aria",), "arcana", dc=27))
        assert past_view(campaign.perform(c.MakeCheck(("foe",), "deception"))) == ActionView()
        assert "failure" in log(campaign) and "27" not in log(campaign)


def test_rewards_and_open_notes_are_shown_and_secret_notes_are_not():
    with against("Mimic", alias="Chest") as campaign:
        campaign.perform(c.AwardXp(450))
        campaign.perform(c.ChangeLoot({"gp": 12}))
        campaign.perform(c.KeepNote("It is locked", creature="foe", secret=False))
        campaign.perform(c.KeepNote("It is hungry"))
        told = log(campaign)
        assert "450 XP" in told and "12 gp" in told.lower() and "It is locked" in told
        assert "hungry" not in told and "Mimic" not in told


def test_a_concentration_save_names_the_spell_that_it_keeps():
    with against("Bandit", face=2) as campaign:
        campaign.perform(c.UseAbility(("Aria",), "Hold Person", ("foe",)))
        campaign.perform(hit("Aria", 2))
        campaign.dice.face = 19
        assert "Hold Person" in campaign.perform(c.Settle()).shown.line


def test_a_form_that_the_party_gave_is_shown():
    with against("Ogre", face=2) as campaign:
        campaign.perform(c.UseAbility(("Aria",), "Polymorph", ("foe",), choice=("Frog",)))
        assert (rows(campaign)[1].form, rows(campaign)[1].look.type) == ("Frog", "Beast")


def test_a_drained_maximum_shows_on_the_partys_row():
    with against("Specter", face=4) as campaign:
        amounts = ((Part(7, type="necrotic"),),)
        campaign.perform(
            c.UseAbility(("foe",), "Life Drain", ("Aria",), to_hit=("hit",), amounts=amounts)
        )
        assert rows(campaign)[0].hit_points == (53, 0, 53)


def test_a_disguise_has_the_face_and_the_id_of_what_it_passes_for():
    with against("Mimic", alias="Guard") as masked, against("Guard") as true:
        assert rows(masked) == rows(true)
