"""Rules that needn't be remembered, and sums that needn't be done, by mouse."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.campaign.turn.cards import Hand, playable
from rolegend_desktop.content.heroes.entries import CLASSES
from rolegend_desktop.content.heroes.sheet import worked_out
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.table import Encounter, Squad
from rolegend_desktop.pages.heroes import ability_html, sheet_html
from rolegend_desktop.wording.spans import plain
from tests.campaign.turns import hero, monster, party
from tests.ui.driving import button, click, creature, dialog, focused, press, write
from tests.ui.stage.fights import KOBOLDS, aim, card, fight, turn


def sheet(calling, level, edition="2024", **more):
    return worked_out(replace(new_creature("A", 9), classes={calling: level}, **more), edition)


@pytest.fixture
def resting(open_window):
    campaign = Campaign.in_memory()
    campaign.perform(c.AddCreatures(party()))
    window = open_window(campaign)
    window.resize(1920, 1040)
    window.stage.refresh()
    focused()
    return window


def test_a_chosen_spell_is_there_to_read_until_it_is_put_down(open_window):
    window = fight(open_window, "Aria")
    reference = turn(window).reference
    assert "Fireball Level 3 · Action · 150 feet" in reference.page.toPlainText()
    click(card(window, "Cast"))
    assert card(window, "Acid Arrow").card.note == "Not on the sheet"
    click(card(window, "Fireball"))
    assert "20-foot-radius Sphere" in reference.page.toPlainText()
    click(turn(window).result.cancel)
    assert "When you finish a Short Rest" in reference.page.toPlainText()


@pytest.mark.parametrize("edition", ["2024", "2014"])
def test_every_class_s_sheet_has_words_for_its_features(edition):
    for calling in CLASSES:
        one = sheet(calling, 20, edition)
        assert sheet_html(one, playable(one), edition).count("<b><i>") >= 1, calling


def test_a_feature_is_its_own_class_s_and_has_today_s_dice():
    for calling, word in (("cleric", "Turn Undead"), ("paladin", "Divine Sense")):
        assert word in ability_html(sheet(calling, 3), "Channel Divinity", "2024")
    assert "Sneak Attack (now 3d6 damage)" in sheet_html(sheet("rogue", 5), (), "2024")


def test_with_no_armour_given_ac_counts_dexterity():
    assert sheet("wizard", 1, scores={"dex": 14}).ac == 12


def test_the_turn_is_passed_from_where_it_was_applied(open_window):
    window = fight(open_window, "Kobold Warrior")
    aim(window, "Borin")
    click(turn(window).result.go)
    click(button(turn(window), "Next turn"))
    assert window.desk.table.acting.name == KOBOLDS[1]
    assert len(Hand(window.desk.table, window.desk.table.acting.id).band) == 3  # One has acted.


def test_one_who_cannot_act_is_not_asked_for_a_card(open_window):
    window = fight(open_window, "Borin")
    window.desk.perform(c.SetCondition((creature(window, "Borin").id,), add="stunned"))
    assert turn(window).result.words.text == "Next: Dara. Borin can’t act."
    assert window.desk.next_step.holder is window.header.turn


def test_drained_strength_is_not_called_healing(open_window):
    window = fight(open_window, "Shadow", 19, foes=["Shadow"])
    aim(window, "Borin")
    assert [plain(row.title) for row in turn(window).trial.rows] == ["Hit", "How much"]
    click(turn(window).result.go)
    window.desk.put_on_stage(creature(window, "Borin").id)
    assert "Strength drained: Strength is 15" in turn(window).reference.page.toPlainText()


def test_between_fights_the_stage_has_slots_and_the_way_to_the_next_level(resting):
    reserves = resting.stage.page.reserves
    aria = reserves.heroes[2]
    assert aria.isVisible() and aria.xp.progress.text == "6,500 / 14,000 XP"
    assert [pip.counter.left for pip in aria.uses.pips[:3]] == [4, 3, 2]
    click(reserves.award)
    write("3000")
    click(button(dialog(), "Between them"))
    click(dialog().apply_button)
    assert aria.xp.progress == ("7,250 / 14,000 XP", 750, 7500)


def test_a_short_rest_offers_arcane_recovery_once_a_slot_is_spent(resting):
    aria = creature(resting, "Aria").id
    resting.desk.perform(c.Spend(aria, "Level 3 slots", 1))
    click(button(resting.stage, "Short rest"))
    assert [row.who for row in dialog().rows if row.recovers.isVisible()] == [aria]
    click(button(dialog(), "Arcane Recovery"))
    click(dialog().apply_button)
    assert creature(resting, "Aria").counter("Level 3 slots").left == 2


def test_an_encounter_that_was_played_is_not_next_even_after_a_restart(open_window, home):
    bridge = Encounter("A bridge", (Squad(monster("Ogre"), 1),))
    with Campaign.create(home / "Played.rolegend", "Played") as campaign:
        campaign.perform(c.AddCreatures((hero("Borin", "fighter", 49, 18),)))
        campaign.perform(c.KeepEncounter(bridge.name, bridge))
        campaign.perform(c.PlaceEncounter(bridge))
        campaign.perform(c.Remove(tuple(foe.id for foe in campaign.table.foes_left)))
    window = open_window(Campaign.open(home / "Played.rolegend"))
    window.stage.refresh()
    assert window.stage.page.encounter is None
    click(button(window.stage, "A bridge (played)"))
    assert window.stage.page.encounter == bridge


@pytest.mark.parametrize(
    ("calling", "level", "gains"),
    [
        ("fighter", 1, ("Action Surge", "Tactical Mind")),
        ("rogue", 2, ("Steady Aim", "a subclass")),
        ("fighter", 5, ("an Ability Score Improvement or a feat",)),
        ("wizard", 6, ()),
    ],
)
def test_a_new_level_says_what_it_brings(calling, level, gains):
    campaign = Campaign.in_memory()
    campaign.perform(c.AddCreatures((sheet(calling, level),)))
    assert campaign.perform(c.LevelUp(campaign.table.heroes[0].id)).events[-1].features == gains


def test_the_header_shows_that_the_player_screen_is_open(window):
    players = window.header.buttons["players"]
    for role in ("plain", "flat"):
        players.click()
        assert players.property("role") == role


def test_a_monster_can_be_read_while_an_encounter_is_built(window):
    window.desk.open("bestiary", "Encounters")
    write("owlbear")
    click(button(dialog(), "Stat block"))
    page = QApplication.activePopupWidget()
    assert "Rend" in page.toPlainText()
    page.close()
    click(dialog().current.finder.field)
    press("Return")
    click(dialog().current.play_button)
    assert window.desk.table.played == ("Owlbear",)
    dialog().reject()
