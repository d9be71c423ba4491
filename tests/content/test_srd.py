"""Walks every monster of both editions."""

import json
import re
from pathlib import Path

import pytest

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.campaign.attack_commands import attack_command
from rolegend_desktop.content.catalogue import listings
from rolegend_desktop.content.challenge import xp_of_block
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.features import FEATURE_RULES, regeneration_rules
from rolegend_desktop.content.figures import figures
from rolegend_desktop.content.limits import SpellUse
from rolegend_desktop.content.manuscript import read_entries, write_entries
from rolegend_desktop.content.prose import ForcedSave, Harm, Healing, PlainRoll, read_entry
from rolegend_desktop.content.spells import find_spell
from rolegend_desktop.content.uses import on_failure, uses_of
from rolegend_desktop.dice import RandomDice, parse
from rolegend_desktop.keystone import resolve
from rolegend_desktop.model.abilities import Attack, Counter, Defence, Part, Regeneration, Save
from rolegend_desktop.model.commands import AddCreatures, Batch, Damage, Heal, RollDice, SavingThrow
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.table import Table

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


def command_for(use, who, target):
    match use.what:
        case Attack():
            return attack_command(who, use.what, target, use.what.extras)
        case ForcedSave(save, parts) if parts:
            return Damage((target,), parts, save=save)
        case ForcedSave(save):
            failure = on_failure(use.what, who, in_fight=False)
            return SavingThrow((target,), save.ability, save.dc, on_failure=failure)
        case Harm(parts):
            return Damage((target,), parts)
        case Healing(roll):
            return Heal((who,), roll=roll)
        case PlainRoll(notation):
            return RollDice(notation)
    return RollDice("1")


@pytest.mark.parametrize("edition", EDITIONS)
def test_keystone_takes_every_click(blocks, edition):
    dice = RandomDice(1)
    for block in blocks[edition].values():
        joining = AddCreatures((creature_from(block), new_creature("Dummy", 9999)), roll_hp=True)
        table = resolve(Table(), joining, dice).table
        creature, dummy = table.creatures.values()
        for entry in block.entries:
            for _, _, use in uses_of(creature, entry):
                command = command_for(use, creature.id, dummy.id)
                assert resolve(table, Batch("Use", (*use.spends, command)), dice).events


def documented_exceptions():
    page = (ROOT / "docs" / "bestiary.md").read_text(encoding="utf-8")
    table = page.partition("## What doesn't roll")[2].partition("\n## ")[0]
    return set(re.findall(r"^\| (20\d\d) \| (.+?) \| (.+?) \|", table, re.MULTILINE))


def test_every_attack_and_damaging_save_rolls_or_is_in_the_manual(blocks):
    left = set()
    for edition in EDITIONS:
        for block, entry in entries(blocks, edition):
            reading, text = read_entry(entry), entry.text
            marked = [text[mark.start : mark.end] for mark in reading.marks]
            attacks = len(re.findall(r"Attack(?: Roll)?:", text))
            saves = re.findall(r"Saving Throw: DC|DC \d+ \w+(?: or \w+)? saving throw", text)
            dealt = [reading.attack, *reading.saves] if reading.attack else reading.saves
            whole = (
                attacks == len(reading.all(Attack))
                and len(saves) == sum("DC" in words for words in marked)
                and len(re.findall(r"\dd\d", text)) == len(re.findall(r"\dd\d", " ".join(marked)))
                and not (re.search(r"Hit: \d", text) and not reading.attack.parts)
                and not (saves and re.search(r"or take the same damage", text))
                and all(part.type for each in dealt for part in each.parts)
            )
            at_once = r"(?:Failure:|or take|taking) \d+ (?:\(|\w+ damage)"
            if re.search(at_once, text) and not any(save.parts for save in reading.saves):
                whole = False
            if not whole:
                left.add((edition, block.name, entry.name.partition(" (")[0]))
    assert left == documented_exceptions()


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
        for use in read_entry(entry).all(SpellUse):
            assert find_spell(use.name, edition), (where, use.name)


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


def test_half_on_a_save_is_read_past_a_second_save(blocks):
    whirlwind = blocks["2014"]["Air Elemental"].entries[-1]
    assert read_entry(whirlwind).saves[0].save == Save("str", 13, "half")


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
