"""Whatever a monster's file says is read rightly, or flagged."""

import copy

import pytest

from rolegend_desktop.content.creatures import creature_from
from tests.importers.samples import (
    FIVETOOLS,
    GORE,
    OPEN5E_V2,
    XML,
    attacks,
    effect,
    foundry_monster,
    item,
    only,
    read,
)

OPENING = "Melee Weapon Attack: +4 to hit"
STALKER = FIVETOOLS["monster"][0]


def pasted(actions, hp="26 (4d8 + 8)", scores="15 12 14 2 10 5"):
    return (
        f"Ditch Eel\nMedium beast, unaligned\nArmor Class 12\nHit Points {hp}\nSpeed 30 ft.\n"
        f"STR DEX CON INT WIS CHA\n{scores}\nChallenge 1 (200 XP)\nActions\n{actions}\n"
    )


def fight_club(text, more=""):
    action = f"<action><name>Bite</name><text>{text}</text>{more}</action>"
    return XML[: XML.index("<action>")] + action + "</monster></compendium>"


def improved_initiative(text):
    return {
        "Name": "Eel", "HP": {"Value": 9}, "AC": {"Value": 12},
        "Abilities": dict.fromkeys(("Str", "Dex", "Con", "Int", "Wis", "Cha"), 10),
        "Actions": [{"Name": "Bite", "Content": text}],
    }  # fmt: skip


FORMATS = {
    "text": lambda text: pasted(f"Bite. {text}"),
    "fight club": fight_club,
    "open5e": lambda text: OPEN5E_V2 | {"actions": [{"name": "Bite", "desc": text}]},
    "5etools": lambda text: STALKER | {"action": [{"name": "Bite", "entries": [text]}]},
    "improved initiative": improved_initiative,
}


def entry_named(found, name):
    return next(entry.text for entry in found.item.entries if entry.name == name)


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(
    "rest",
    [
        ", reach 5 ft., one target. 6 (1d8 + 2) piercing damage plus 3 (1d6) cold damage.",
        ", reach 5 ft., one target. Hit 6 (1d8 + 2) piercing damage plus 3 (1d6) cold damage.",
        ", 5 ft., one creature,. 6 (1d8+2) piercing damage + 3 (1d6) cold.",
        " 15 ft. or range 20/60' one target 6 (1d8+2) piercing damage and 3 (1d6) cold damage.",
    ],
)
def test_an_attack_without_its_hit_label_has_its_damage(form, rest):
    found = only(FORMATS[form](OPENING + rest))
    assert attacks(found.item) == {"Bite": (4, "1d8+2 piercing + 1d6 cold")}
    assert not found.flags


@pytest.mark.parametrize(
    "rest",
    [
        "The target must make a DC 12 Constitution saving throw, taking 7 (2d6) poison damage.",
        "The target is grappled. At the start of each of its turns it takes 7 (2d6) acid damage.",
    ],
)
def test_damage_that_comes_later_is_not_taken_for_the_hits(rest):
    found = only(pasted(f"Bite. {OPENING}, reach 5 ft., one target. {rest}"))
    assert (attacks(found.item), found.flags) == ({"Bite": (4, "")}, ())


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(
    ("text", "flag"),
    [
        (f"{OPENING}, reach 5 ft., one target.", "damage could not be read"),
        (f"{OPENING}. Hit: fire damage equal to its level.", "damage could not be read"),
        (f"{OPENING}. Hit: 5 (1d6 + 2) fire or cold damage.", "no one type"),
        (f"{OPENING}. Hit: 5 (1d6 + 2) fire damage plus 7 (2d6) void damage.", "2d6 is in its"),
        ("Melee Weapon Attack: +2 plus PB to hit. Hit: 3 (1d6) fire damage.", "only +2"),
        ("It snaps at a foe with a roll of +4 to hit, for a little.", "bonus could not be read"),
        ("Each creature near it takes 45 (l0d8) poison damage.", "“l0d8” is not dice"),
        (
            f"{OPENING}. Hit: 3 (1d6) fire damage. Or, as a Ranged Spell Attack: +6 to hit. "
            "Hit: 4 (1d8) cold damage.",
            "more than one attack",
        ),
    ],
)
def test_an_attack_that_wont_roll_as_written_is_flagged(form, text, flag):
    assert flag in " ".join(only(FORMATS[form](text)).flags)


def test_fight_clubs_attack_element_stands_in_for_damage_that_cant_be_read():
    text = "Ranged Weapon Attack: +4 to hit. Hit: a nasty (ld8 + 2) lot of cold damage, 6 damage."
    found = only(fight_club(text, "<attack>Bite|+4|1d8+2</attack>"))
    assert attacks(found.item) == {"Bite": (4, "1d8+2 cold")}
    assert creature_from(found.item).attacks[0].reach == "ranged"
    assert "app’s figures" in found.flags[0]


def test_fight_clubs_text_wins_a_disagreement_and_says_so():
    found = only(fight_club(f"{OPENING}. Hit: 3 (1d6) fire damage.", "<attack>|7|1d6</attack>"))
    assert attacks(found.item) == {"Bite": (4, "1d6 fire")}
    assert "+7" in found.flags[0]


def test_a_compendiums_other_entries_are_counted():
    assert read(XML).notes == ("Left out entries that are not creatures: item (1).",)


def test_spells_listed_apart_from_the_text_are_kept():
    found = only(XML.replace("</monster>", "<spells>Fire Bolt, Sleep</spells></monster>"))
    assert entry_named(found, "Other Spells") == "Fire Bolt, Sleep"
    casting = item("Spellcasting", "feat", description={"value": "At will: Light"})
    found = only(foundry_monster(casting, item("Light", "spell"), item("Sleep", "spell", level=1)))
    assert entry_named(found, "Other Spells") == "Sleep"


@pytest.mark.parametrize("name", ["Pinch. (Crab Form Only).", "Pinch. (Crab Form Only)"])
def test_a_remark_after_the_full_stop_belongs_to_the_name(name):
    lines = f"Multiattack. It makes two attacks\n{name} {OPENING}. Hit: 3 (1d6) fire damage."
    block = only(pasted(lines)).item
    assert [entry.name for entry in block.entries] == ["Multiattack", "Pinch (Crab Form Only)"]
    assert attacks(block) == {"Pinch": (4, "1d6 fire")}


def test_an_action_after_a_line_with_no_full_stop_is_its_own():
    block = only(pasted("Multiattack. It makes two attacks (one in water)\nHowl. It howls.")).item
    assert [entry.name for entry in block.entries] == ["Multiattack", "Howl"]


@pytest.mark.parametrize(
    "hp", ["42 (5d8 + 20) per hero", "42 (5d8 + 20 for each player)", "42 (plus 10 a level)"]
)
def test_hit_points_with_a_condition_are_flagged(hp):
    assert hp in only(pasted("Howl. It howls.", hp)).flags[0]


def test_six_modifiers_are_not_taken_for_scores():
    found = only(pasted("Howl. It howls.", scores="+3 +1 +2 −4 +0 −2"))
    assert list(found.item.scores.values()) == [16, 12, 14, 2, 10, 6]
    assert "modifiers" in found.flags[0]


def test_a_copys_new_wording_changes_text_and_not_names_or_tags():
    text = "The stalker hums, and the STALKER casts {@spell stalker step}."
    original = STALKER | {"trait": [{"name": "Stalker Song", "entries": [text]}]}
    change = {"mode": "replaceTxt", "replace": "stalker", "with": "aunt", "flags": "i"}
    source = {"name": "Reed Stalker", "source": "home", "_mod": {"*": change}}
    aunt = read({"monster": [original, {"name": "Aunt", "_copy": source}]}).found[1]
    assert entry_named(aunt, "Stalker Song") == "The aunt hums, and the Aunt casts stalker step."


def test_5etools_attacks_and_spells_in_their_rarer_forms():
    bite = {
        "type": "attack", "attackType": "MW", "attackEntries": ["{@hit 4} to hit, one target."],
        "hitEntries": ["3 ({@damage 1d6}) fire damage."],
    }  # fmt: skip
    casting = {"name": "Gifts", "monthly": {"1e": ["{@spell wish}"]}, "displayAs": "lair"}
    found = only(
        STALKER | {"action": [{"name": "Bite", "entries": [bite]}], "spellcasting": [casting]}
    )
    assert attacks(found.item) == {"Bite": (4, "1d6 fire")}
    assert entry_named(found, "Gifts") == "1/month each: wish"


def test_5etools_variants_and_missing_lairs_are_flagged():
    more = {"variant": [{"name": "Coven"}], "legendaryGroup": {"name": "Fen"}}
    flags = only(STALKER | more).flags
    assert ["“Fen”" in flags[0], "Coven" in flags[1]] == [True, True]


def test_open5e_lair_actions_are_kept():
    found = only(OPEN5E_V2 | {"lair_actions": [{"name": "Surge", "desc": "The tide rises."}]})
    assert entry_named(found, "Surge") == "The tide rises."


def test_what_a_stat_block_has_no_place_for_is_named_once_for_the_file():
    crab = OPEN5E_V2 | {"desc": "It lives in pools.", "tactics": "It hides."}
    findings = read([crab, crab])
    assert findings.all_notes == ("Not brought in: descriptions, tactics.",)
    assert not findings.found[0].flags


def test_a_foundry_monster_keeps_its_gear_and_its_effects_on_speed():
    wand = copy.deepcopy(GORE) | {"name": "Wand", "type": "equipment"}
    boots = item("Boots", "equipment", [effect("attributes.movement.walk", "10")])
    monster = foundry_monster(wand, boots)
    monster["system"]["attributes"]["movement"] = {"walk": 30}
    block = only(monster).item
    assert (list(attacks(block)), block.gear, block.speed) == (["Wand"], "Boots", "40 ft.")


def test_a_foundry_monsters_die_modifiers_and_damage_modification_are_flagged():
    gore = copy.deepcopy(GORE)
    gore["system"]["damage"]["base"]["custom"] = {"enabled": True, "formula": "2d6min3"}
    monster = foundry_monster(gore)
    monster["system"]["traits"] = {"dm": {"amount": {"fire": "-3"}}}
    found = only(monster)
    assert attacks(found.item) == {"Gore": (6, "2d6+3 piercing")}
    assert ["2d6min3" in found.flags[0], "fire -3" in found.flags[1]] == [True, True]
