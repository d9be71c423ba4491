"""Which sentences an ability gets."""

from msgspec.structs import replace

from rolegend_desktop.model import commands as c
from rolegend_desktop.model import events as e
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.players.actions import as_shown
from rolegend_desktop.rowan.beats import beats_of
from rolegend_desktop.rowan.outline import outline
from tests.players.test_abilities import SWING, against


def topics(campaign, command):
    action = campaign.perform(command)
    assert action.narration and action.shown.line
    return [sentence.beat.topic for sentence in outline(as_shown(action))]


def use(who, ability, *targets, **details):
    return c.UseAbility((who,), ability, targets, **details)


def test_a_multiattack_is_one_blow_and_what_came_of_it():
    with against("Owlbear", face=2) as campaign:
        for calls, told in (
            (("miss", "miss"), ["flurry.none"]),
            (("hit", "miss"), ["flurry.one", "hurt.solid"]),
            (("hit", "hit"), ["flurry.all", "hurt.solid"]),
        ):
            assert topics(campaign, use("foe", "Multiattack", "Aria", to_hit=calls)) == told


def test_a_fall_in_the_middle_of_a_multiattack_is_still_told():
    with against("Owlbear", face=2) as campaign:
        campaign.perform(c.Correct("Aria", hp=12))
        told = topics(campaign, use("foe", "Multiattack", "Aria", to_hit=("hit", "hit")))
        assert told == ["flurry.all", "fall"]


def test_rays_darts_and_packs_are_one_blow_each():
    with against("Ogre", face=2) as campaign:
        assert topics(campaign, use("Aria", "Magic Missile", "foe"))[:-1] == ["barrage.all"]
        rays = use("Aria", "Scorching Ray", "foe", to_hit=("hit", "miss", "hit"))
        assert topics(campaign, rays)[:-1] == ["barrage.some"]
        campaign.perform(c.AddCreatures((replace(campaign.table.creatures["foe"], id="other"),)))
        both = c.UseAbility(("foe", "other"), "Greatclub", ("Aria",), to_hit=("miss", "miss"))
        assert topics(campaign, both) == ["pack.none"]


def test_a_spell_is_told_by_what_it_does():
    with against("Bandit", face=2) as campaign:
        held = topics(campaign, use("Aria", "Hold Person", "foe"))
        assert held == ["cast.hostile", "gain.paralyzed"]
        campaign.perform(c.Correct("Aria", hp=12))
        assert topics(campaign, use("Aria", "Cure Wounds"))[0] == "cast.mending"
        frog = topics(campaign, use("Aria", "Polymorph", "foe", choice=("Frog",)))
        assert frog[0] == "cast.wonder" and "form" in frog
        assert "summon" in topics(campaign, use("Aria", "Find Steed"))


def test_a_grip_a_struggle_and_a_swallow():
    with against("Giant Toad", face=2) as campaign:
        bite = use("foe", "Bite", "Aria", to_hit=("hit",))
        assert topics(campaign, bite)[-1] == "gain.grappled"
        assert topics(campaign, use("Aria", "Escape", totals={"Aria": 3})) == ["escape.failed"]
        assert topics(campaign, use("Aria", "Escape", totals={"Aria": 25})) == ["escape.made"]
        campaign.perform(bite)
        assert topics(campaign, use("foe", "Swallow", "Aria")) == ["gain.swallowed"]


def test_a_reaction_that_turns_a_blow():
    with against("Bandit") as campaign:
        campaign.perform(SWING)
        assert topics(campaign, c.AnswerOffer(campaign.table.offers[0])) == ["turned"]
        assert topics(campaign, c.MakeAttack("foe", "Aria", 0, (Part(1),), natural=3)) == ["miss"]


def test_a_check_with_no_dc_is_given_no_verdict():
    with against("Bandit") as campaign:
        assert topics(campaign, c.MakeCheck(("Aria",), "history")) == ["check.tried"]
        assert topics(campaign, c.MakeCheck(("Aria",), "history", dc=30)) == ["check.failed"]


def test_any_feature_may_spare_a_creature():
    (beat,) = beats_of(e.Spared(Rule.TRIGGER, "Aria", "Gift of the Moon"), ())
    assert beat.topic == "spared"
