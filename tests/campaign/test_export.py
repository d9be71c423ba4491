from html.parser import HTMLParser

import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.campaign.export import export as pieces
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Part, Regeneration
from rolegend_desktop.model.options import PRESETS
from rolegend_desktop.rowan import Narrator
from rolegend_desktop.wording.summaries import Fates
from tests.rowan.playing import hero, hit, monster, random_changes, table_of


def export(*arguments):
    return "".join(pieces(*arguments))


@pytest.fixture
def log():
    with Campaign.in_memory(table_of(hero("Aria"), monster("Ogre", 12))) as campaign:
        campaign.narrator = lambda action: f"Story {action.number}."
        commands = (
            c.StartCombat({"Aria": 15, "Ogre": 5}),
            c.MakeAttack("Aria", "Ogre", 5, (Part(7),), natural=2),
            c.NextTurn(),
            hit("Aria", 23, attacker="Ogre"),
            c.Heal(("Aria",), 4),
            c.NextTurn(),
            c.MakeAttack("Aria", "Ogre", 5, (Part(14),), natural=20),
            c.EndCombat(),
            c.Rest("long"),
            c.StartCombat({"Aria": 3}),
        )
        return [campaign.perform(command) for command in commands]


def test_each_fight_has_a_summary(log):
    text = export("Keep", log, "both", "md")
    assert "The fight lasted 2 rounds. Dead: Ogre. Fell and lived: Aria." in text
    assert "| Aria | 14 | 23 | 4 | 1 of 2 | 1 | 1 | Up |" in text
    assert "| Ogre | 23 | 14 | 0 | – | 0 | 0 | Dead |" in text
    headings = [line for line in text.splitlines() if line.startswith("## ")]
    assert headings == ["## Fight 1", "## Between fights", "## Fight 2"]
    assert "The fight is still on after 1 round." in text


KNOCK_OUT = hit("Ogre", 30, attack="melee", knock_out=True)
START = c.StartCombat({"Aria": 15, "Ogre": 5})


@pytest.mark.parametrize(
    ("preset", "commands", "fate", "sentence"),
    [
        # SRD 5.2.1 leaves it Unconscious at 1 hit point, and SRD 5.1 stable at 0.
        ("srd-5.2.1", [START, KNOCK_OUT], "Knocked out", "Knocked out: Ogre."),
        ("srd-5.2.1", [KNOCK_OUT, START], "Knocked out", "Knocked out: Ogre."),
        ("srd-5.2.1", [START, KNOCK_OUT, c.Heal(("Ogre",), 2)], "Up", "Fell and lived: Ogre."),
        ("srd-5.2.1", [START, KNOCK_OUT, hit("Ogre", 1)], "Dead", "Dead: Ogre."),
        ("srd-5.1", [START, KNOCK_OUT], "Stable", "Fell and lived: Ogre."),
    ],
)
def test_the_summary_of_a_knock_out(preset, commands, fate, sentence):
    text = summary(monster("Ogre", 12), commands, PRESETS[preset])
    assert f"1 round. {sentence}\n" in text and text.endswith(f"| {fate} |\n")


def test_a_troll_that_may_yet_rise_is_down_and_not_stable():
    troll = monster("Ogre", 12, regeneration=Regeneration(5, (), True))
    text = summary(troll, [START, hit("Ogre", 12)], PRESETS["rolegend"])
    assert "Still down: Ogre." in text and text.endswith("| Down |\n")


def summary(foe, commands, options):
    with Campaign.in_memory(table_of(hero("Aria"), foe, options=options)) as campaign:
        return export("Keep", map(campaign.perform, commands), "numbers", "md")


@pytest.mark.parametrize("seed", range(10))
def test_the_log_alone_tells_who_is_knocked_out_or_down(seed):
    fates = Fates()
    for _, action, _, table in random_changes(seed, 300):
        fates.follow(action)
        for who in action.cast.keys() & table.creatures.keys():
            fate, creature = fates.of(who, action.cast[who]), table.creatures[who]
            assert (fate == "Knocked out") == creature.knocked_out
            assert (fate == "Stable") == (creature.down and creature.wakes_in is not None)


@pytest.mark.parametrize("kind", ["md", "html"])
@pytest.mark.parametrize("content", ["both", "story", "numbers"])
def test_story_numbers_or_both(log, content, kind):
    text = export("Keep", log, content, kind)
    assert ("Story 4." in text) == (content != "numbers")
    assert ("23 slashing" in text) == (content != "story")
    assert "Story 3." not in text  # Only a cue that the turn has passed.


def test_the_users_text_stays_text_in_markdown(log):
    line = replace(log[3], narration="1. *Not* a <b>list</b> | [x](y)")
    text = export("# D&D", [line], "story", "md")
    assert text.startswith("# \\# D\\&D\n")
    assert r"1\. \*Not\* a \<b\>list\</b\> \| \[x\](y)" in text


def test_the_users_text_stays_text_in_html():
    games = (random_changes(seed, 200, Narrator(seed=seed)) for seed in range(3))
    actions = [change.action for game in games for change in game]
    page, tags, parser = export("<script>$body", actions, "both", "html"), set(), HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    parser.feed(page)
    assert "script" not in tags and "<b>x</b>" not in page
    assert "&lt;b&gt;x&lt;/b&gt;" in page
