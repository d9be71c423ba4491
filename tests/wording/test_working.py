from pathlib import Path

import pytest

from rolegend_desktop import scenario
from rolegend_desktop.campaign.preview import preview, rehearse
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model.abilities import Defence, Part, Save
from rolegend_desktop.model.commands import Damage, DeathSave, Heal, MakeAttack, Stabilize
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.wording import working
from rolegend_desktop.wording.spans import Span, to_html
from tests.keystone.playing import foe, hero, hit, seated

FIREBALL = (Part(roll="8d6", type="fire"),)


def logged(campaign, command, faces=()):
    action = campaign.perform(command, faces)
    return working.lines(action.events, action.cast)


def previewed(campaign, command, faces=()):
    return [line.text for line in preview(campaign.table, command, faces).lines()]


def test_every_step_of_a_sum_is_shown():
    everything = {"resistances": (Defence("all"),), "vulnerabilities": (Defence("fire"),)}
    campaign = seated(hero("Aria", 50, damage_reduction=5, **everything))
    [line] = logged(campaign, hit("Aria", 28, "fire"))
    assert line.text == (
        "Aria takes 22 fire (28, less 5 is 23, resisted 11, vulnerable 22) · 50 → 28"
    )


def test_a_hit_on_the_dying_says_why_it_is_critical():
    campaign = seated(hero("Aria"))
    campaign.perform(hit("Aria", 20))
    reason, result = logged(campaign, hit("Aria", 5, attack="melee"))
    assert "Aria is Unconscious, so a hit from within 5 ft is critical" in reason.text
    assert result.text.endswith("2 failures")
    assert result.rules[0] is Rule.DAMAGE_AT_ZERO


def test_an_attack_shows_its_dice_and_the_reason_for_advantage():
    campaign = seated(hero("Aria"), foe("Ogre"))
    campaign.perform(hit("Aria", 20))
    club = MakeAttack("Ogre", "Aria", 6, (Part(roll="1d4", type="bludgeoning"),), name="Club")
    roll, _ = logged(campaign, club, [3, 11, 2, 4])
    assert "Advantage (target Unconscious, target Prone), d20 (3, 11) + 6 = 17" in roll.text
    assert "(2, 4) = 6 bludgeoning" in roll.text


@pytest.mark.parametrize("path", sorted(Path(__file__).parents[1].glob("scenarios/*.json")))
def test_every_scenario_step_has_words_and_a_rule(path):
    for story in scenario.read(path):
        for played in scenario.play(story):
            if played.events:
                lines = working.lines(played.events, played.action.cast)
                assert lines and all(line.text and line.rules for line in lines)


def test_html_keeps_names_as_text():
    assert to_html([Span("<b>x</b> & y", "name")], {}) == "<b>&lt;b&gt;x&lt;/b&gt; &amp; y</b>"


def test_unthrown_dice_preview_as_a_range():
    campaign = seated(foe("Ogre", 68))
    roll, ogre = previewed(campaign, Damage(("Ogre",), (Part(roll="2d6+3", type="slashing"),)))
    assert roll.endswith("= 5–15 slashing")
    assert ogre == "Ogre takes 5–15 slashing · 68 → 53–63"
    assert previewed(campaign, Heal(("Ogre",), 3)) == ["Ogre regains 0 of 3 · 68 → 68"]


def test_a_range_spans_both_the_damage_and_the_save():
    campaign = seated(hero("Aria", 15))
    [_, aria] = previewed(campaign, Damage(("Aria",), FIREBALL, save=Save("dex", 15)))
    assert aria == "Aria takes 4–48 · 15 → 0–11 · up, dying or dead"


def test_an_unthrown_d4_previews_as_a_range_of_minutes():
    campaign = seated(hero("Aria"))
    campaign.perform(hit("Aria", 20))
    assert previewed(campaign, Stabilize("Aria", "spell"))[0].endswith("wakes in 10–40 minutes")
    assert previewed(campaign, DeathSave("Aria")) == ["Aria rolls a death save"]


def test_known_faces_preview_exactly_and_the_rest_as_a_range():
    campaign = seated(hero("Aria", 40))
    command = Damage(("Aria",), FIREBALL, save=Save("dex", 15))
    shown = preview(campaign.table, command, [6, 5, 4, 4, 3, 2, 2, 1])
    assert not shown.exact and shown.taken("Aria") == (13, 27)


def test_a_rehearsal_is_what_is_applied():
    campaign = seated(hero("Aria", 15), foe("Ogre", 68))
    command = Damage(("Aria", "Ogre"), FIREBALL, save=Save("dex", 15))
    outcome, faces = rehearse(campaign.table, command, RandomDice(3))
    assert campaign.perform(command, faces).events == outcome.events
    assert campaign.table == outcome.table
