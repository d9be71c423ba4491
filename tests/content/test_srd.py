"""Walks every monster of both editions."""

import json
import re
from pathlib import Path

import pytest

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.content.catalogue import listings
from rolegend_desktop.content.challenge import xp_of_block
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.features import FEATURE_RULES, regeneration_rules
from rolegend_desktop.content.figures import figures
from rolegend_desktop.content.manuscript import read_entries, write_entries
from rolegend_desktop.dice import parse
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Counter, Defence, Part, Regeneration
from rolegend_desktop.model.commands import AddCreatures, Damage

ROOT = Path(__file__).parents[2]
FIGURES = ROOT.parent / "shared" / "bestiary" / "srd-5.2-figures.json"
EDITIONS = ("2024", "2014")


@pytest.fixture(scope="module")
def blocks():
    return {e: {listing.name: listing.block for listing in listings(e)} for e in EDITIONS}


@pytest.fixture
def monster(blocks):
    return lambda name, edition="2024": creature_from(blocks[edition][name])


def entries(blocks, edition):
    return [(block, entry) for block in blocks[edition].values() for entry in block.entries]


@pytest.mark.skipif(not FIGURES.exists(), reason="The reference figures are not here.")
def test_the_reference_figures(blocks):
    for expected in json.loads(FIGURES.read_text(encoding="utf-8")):
        found = figures(blocks["2024"][expected["name"]])
        assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_dice_agree_with_the_printed_averages(blocks, edition):
    """It would show a misread or misprinted die."""
    for block, entry in entries(blocks, edition):
        for average, dice in re.findall(r"(\d+) \((\d+d[^)]*)\)", entry.text):
            rolled = parse(dice)
            assert (rolled.minimum + rolled.maximum) // 2 == int(average), block.name


@pytest.mark.parametrize("edition", EDITIONS)
def test_no_stray_headings_or_markup(blocks, edition):
    for block, entry in entries(blocks, edition):
        where = block.name, entry.name
        assert not re.search(r"[*#|_<>{}\xad]|  |^- |\n-|Hit: \+", entry.name + entry.text), where
        assert not re.search(r"\.(?: [A-Z][a-z]+){1,3}$", entry.text), where
        assert len(entry.name.partition("(")[0]) < 30, where


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_homebrew_editor_can_spell_out_every_block(blocks, edition):
    for block in blocks[edition].values():
        assert read_entries(write_entries(block.entries)) == block.entries


@pytest.mark.parametrize(
    ("edition", "name", "attacks"),
    [
        ("2024", "Goblin Boss", [("Scimitar", 4, ["1d6+2 slashing"])]),
        ("2024", "Young Blue Dragon", [("Rend", 9, ["2d6+5 slashing", "1d10 lightning"])]),
        ("2024", "Wererat", [("Hand Crossbow", 5, ["1d6+3 piercing"])]),
        ("2024", "Night Hag", [("Claw", 7, ["2d8+4 slashing"])]),
        ("2014", "Ancient Red Dragon", [("Bite", 17, ["2d10+10 piercing", "4d6 fire"])]),
        ("2014", "Satyr", [("Shortsword", 5, ["1d6+3 piercing"])]),
        ("2014", "Kraken", [("Tentacle", 17, ["3d6+10 bludgeoning"])]),
    ],
)
def test_attacks_that_the_packages_garble(monster, edition, name, attacks):
    found = [tuple(attack.values()) for attack in figures(monster(name, edition))["attacks"]]
    assert [attack for attack in attacks if attack not in found] == []


def test_half_on_a_save_is_not_lost_past_a_second_save(monster):
    whirlwind = monster("Air Elemental", "2014").abilities[-1]
    save = next(step for step in d.walk(whirlwind.steps) if isinstance(step, d.Save))
    reminders = [step.text for step in whirlwind.steps if isinstance(step, d.Remind)]
    assert (save.abilities, save.dc) == (("str",), 13)
    assert save.half or any("takes half" in text for text in reminders)


def test_counters_come_from_the_block(monster):
    dragon = monster("Ancient Red Dragon")
    assert dragon.counter("Legendary Resistance").maximum == 4
    assert dragon.counter("Legendary Actions") == Counter("Legendary Actions", 3, "turn", in_lair=1)
    assert dragon.counter("Fire Breath") == Counter("Fire Breath", 1, "recharge", recharge_on=5)
    assert dragon.counter("Fireball").maximum == 1
    assert monster("Adult Red Dragon").counter("Legendary Resistance").maximum == 3
    assert monster("Night Hag").counter("Nightmare Haunting").maximum == 1
    assert monster("Mage", "2014").counter("Level 5 slots").maximum == 1


def test_traits_come_from_the_block(monster):
    def rules(name, edition="2024"):
        return [ability.always for ability in monster(name, edition).abilities]

    assert regeneration_rules(Regeneration(15, ("acid", "fire"), from_zero=True)) in rules("Troll")
    for edition in EDITIONS:
        assert FEATURE_RULES["undead_fortitude"] in rules("Zombie", edition)
        assert FEATURE_RULES["evasion"] in rules("Assassin", edition)
    assert monster("Animated Rug of Smothering").attacks[0].parts[0].type == "bludgeoning"
    assert "deafened" in monster("Black Pudding", "2014").condition_immunities


def test_only_a_weapon_that_is_plain_is_stopped_by_a_werewolf(monster):
    werewolf = monster("Werewolf, Hybrid Form", "2014")
    assert Defence("slashing", ("magical", "silvered")) in werewolf.immunities


def test_a_condition_that_keystone_cannot_judge_is_not_applied(monster):
    assert monster("Rakshasa").vulnerabilities == ()
    assert "Bless" in monster("Rakshasa").block.defence_notes


def test_a_fight_leaves_the_library_alone(blocks):
    with Campaign.in_memory() as campaign:
        campaign.perform(AddCreatures((creature_from(blocks["2024"]["Ogre"]),) * 2, roll_hp=True))
        campaign.perform(Damage(tuple(campaign.table.creatures), (Part(9),)))
        assert [c.name for c in campaign.table.creatures.values()] == ["Ogre 1", "Ogre 2"]
    assert creature_from(blocks["2024"]["Ogre"]).hp == 68


@pytest.mark.parametrize("edition", EDITIONS)
def test_no_swarm_can_be_grappled(blocks, edition):
    swarms = [block for name, block in blocks[edition].items() if name.startswith("Swarm")]
    assert len(swarms) >= 7
    assert [swarm.name for swarm in swarms if "grappled" not in swarm.condition_immunities] == []


@pytest.mark.parametrize(
    ("edition", "worthless"),
    [("2014", {"Frog", "Sea Horse"}), ("2024", {"Seahorse", "Shrieker Fungus"})],
)
def test_the_monsters_that_are_worth_no_xp(blocks, edition, worthless):
    assert {name for name, block in blocks[edition].items() if not xp_of_block(block)} == worthless


@pytest.mark.parametrize(("name", "bonus"), [("Black Bear", 3), ("Swarm of Ravens", 5)])
def test_a_lost_skill_agrees_with_passive_perception(blocks, name, bonus):
    block = blocks["2014"][name]
    assert (block.skills, block.passive_perception) == ({"Perception": bonus}, 10 + bonus)
