"""A fight's summary, and the recap."""

from string import Formatter

import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.campaign.fights import fight_ending_at, fresh_ending
from rolegend_desktop.campaign.recap import facts, nights
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.table import Encounter, Squad
from rolegend_desktop.rowan.recap import recap_lines, tell
from rolegend_desktop.store.layouts import to_json
from rolegend_desktop.wording import aftermath
from tests.campaign.turns import monster
from tests.rowan.playing import hero, table_of

HOUR, WEEK = 3600, 7 * 24 * 3600


@pytest.fixture
def campaign():
    with Campaign.in_memory(table_of(hero("Aria", 20), hero("Borin", 30))) as campaign:
        campaign.time = 10**9
        campaign.now = lambda: campaign.time
        yield campaign


def hit(who, amount, by=None):
    return c.Damage((who,), (Part(amount),), attacker=by)


def start(campaign, *names, **sheet):
    foes = (replace(monster(name), id=f"foe {n}", **sheet) for n, name in enumerate(names))
    campaign.perform(c.AddCreatures(tuple(foes)))
    campaign.perform(c.StartCombat({who: -n for n, who in enumerate(campaign.table.creatures)}))


def play(campaign, *commands):
    for command in commands:
        campaign.perform(command)


def summary(campaign):
    campaign.perform(c.EndCombat(clear_foes=True))
    fight = fight_ending_at(campaign, fresh_ending(campaign))
    return aftermath.title(fight), aftermath.figures(fight)


def recap(campaign, for_players=True):
    return [
        " ".join(tell(facts(n, campaign.table, for_players), "plain")) for n in nights(campaign)
    ]


def test_a_summary_names_the_chief_foe_and_the_closest_call(campaign):
    start(campaign, "Young Green Dragon", "Wolf")
    play(campaign, hit("Aria", 25, "foe 0"), c.DeathSave("Aria", natural=1), c.Heal(("Aria",), 4))
    play(campaign, *[c.NextTurn()] * 4, hit("foe 0", 140, "Borin"), hit("foe 1", 11))
    assert summary(campaign) == (
        "The dragon is dead",
        "2 rounds · 151 dealt (Borin 140) · 25 taken · Aria came within one failed save",
    )
    campaign.perform(c.Rest("short"))
    assert not fresh_ending(campaign)


@pytest.mark.parametrize(
    ("blows", "title", "ending"),
    [
        ({"foe 0": 11, "foe 1": 11, "Borin": 27}, "The wolves are dead", "down to 3 hit points"),
        ({"foe 0": 11, "Borin": 2}, "The fight is over", "2 taken"),
        ({"Aria": 40, "Borin": 30}, "The party has fallen", "Aria died"),
    ],
)
def test_other_endings(campaign, blows, title, ending):
    start(campaign, "Wolf", "Wolf")
    play(campaign, *(hit(*blow) for blow in blows.items()))
    found = summary(campaign)
    assert found[0] == title and found[1].endswith(ending)


def test_a_fight_isnt_won_while_a_wave_is_to_come(campaign):
    start(campaign, "Wolf")
    campaign.perform(c.PlaceEncounter(Encounter("", (Squad(monster("Ogre"), arrives=3),))))
    campaign.perform(hit("foe 0", 11))
    assert campaign.table.lull and not campaign.table.won
    campaign.perform(c.CallWave(cancel=True))
    assert campaign.table.won


@pytest.mark.parametrize(("name", "lull"), [("Troll", False), ("Ogre", True)])
def test_a_captive_has_fallen_but_a_troll_that_is_down_has_not(campaign, name, lull):
    start(campaign, name)
    blow = (Part(campaign.table.creatures["foe 0"].hp),)
    campaign.perform(c.Damage(("foe 0",), blow, attack="melee", knock_out=lull))
    assert not campaign.table.creatures["foe 0"].dead
    assert (campaign.table.lull, campaign.table.won) == (lull, False)


def test_a_night_survives_dinner_and_preparing_is_no_night(campaign):
    campaign.perform(c.ChangeLoot({"gp": 5}))
    campaign.time += 2 * HOUR
    campaign.perform(c.ChangeLoot({"gp": 7}))
    campaign.time += HOUR
    campaign.perform(c.KeepNote("Afterthought"))
    campaign.time += WEEK // 2
    play(campaign, c.KeepNote("Homework"), c.AddCreatures((hero("Cael", 9),)))
    campaign.time += WEEK // 2
    campaign.perform(c.ChangeLoot({"sp": 3}))
    tonight, before = recap(campaign, for_players=False)
    assert "3 sp" in tonight and "12 gp" in before and "Afterthought" in before
    assert "Homework" not in tonight + before
    assert [night.is_over(campaign.time) for night in nights(campaign)] == [False, True]


def test_players_hear_of_no_disguise_and_no_secret_note(campaign):
    start(campaign, "Vampire", alias="The Miller")
    play(campaign, hit("Aria", 20, "foe 0"), c.KeepNote("He lied"))
    play(campaign, c.KeepNote("A slip", secret=False), c.KeepNote("A slip", 2, secret=True))
    play(campaign, c.KeepNote("The mill burned", secret=False), c.EndCombat(clear_foes=True))
    campaign.perform(c.ChangeLoot(items={"Cursed ring": 1}), secret=True)
    [theirs], [ours] = recap(campaign), recap(campaign, for_players=False)
    secrets = ("Vampire", "He lied", "A slip", "Cursed ring")
    assert all(words in theirs for words in ("The Miller", "Aria", "The mill burned"))
    assert not any(words in theirs for words in secrets)
    assert all(words in ours for words in secrets)


def test_play_with_no_times_is_parted_by_long_rests_and_kept_from_players(campaign):
    play(campaign, c.ChangeLoot({"gp": 5}), c.Rest("long"), c.ChangeLoot({"gp": 7}))
    for action in campaign.actions(1, 3):
        campaign._journal.amend(action.number, to_json(replace(action, at=0, shown=None)))
    campaign.perform(c.ChangeLoot({"gp": 9}))
    told = recap(campaign, for_players=False)
    assert [gold in night for gold, night in zip(("9 gp", "7 gp", "5 gp"), told, strict=True)] == [
        True
    ] * 3
    assert recap(campaign)[1:] == ["", ""]


def test_all_the_lines_of_a_topic_have_the_same_slots():
    for topic, tones in recap_lines().items():
        lines = [line for own in tones.values() for line in own]
        slots = {frozenset(p[1] for p in Formatter().parse(line) if p[1]) for line in lines}
        assert len(slots) == 1 and len(tones["any"]) > 1, topic
