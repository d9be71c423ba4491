import textwrap

import pytest

from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.importers import Unreadable
from tests.importers.samples import LEGACY_MARKDOWN, attacks, only, read

BITE = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage."
FIGURES = """\
name: Tarn Eel
size: Large
type: beast
subtype:
ac: "14 (slime)"
hp: 30
hit_dice: 4d10 + 8
stats: [16, 14, 14, 2, 12, 5]
saves:
  - dexterity: 4
  - con: +4
skillsaves:
  - perception: 3
damage_resistances: cold, lightning
condition_immunities: prone
languages: no
cr: 1/2
"""
YAML = f'{FIGURES}actions:\n  - name: Bite\n    desc: "{BITE}"\n'


def fenced(yaml):
    return f"```statblock\n{yaml}```\n"


NOTE = f"---\ntags: [beast]\ntype: entity\n---\n# The eel\nSee [[Tarn]].\n\n{fenced(YAML)}"


def test_a_block_amid_front_matter_and_prose():
    findings = read(NOTE)
    [(eel, flags)] = [(found.item, found.flags) for found in findings.found]
    assert (eel.name, eel.type, eel.ac, eel.ac_note) == ("Tarn Eel", "Beast", 14, "slime")
    assert (eel.max_hp, eel.hit_dice, eel.cr, eel.languages) == (30, "4d10+8", "1/2", "no")
    assert eel.saves == {"str": 3, "dex": 4, "con": 4, "int": -4, "wis": 1, "cha": -3}
    assert (eel.initiative_bonus, eel.passive_perception) == (2, 13)
    assert [defence.type for defence in eel.resistances] == ["cold", "lightning"]
    assert (attacks(eel), flags) == ({"Bite": (5, "1d8+3 piercing")}, ())
    assert "around the stat blocks" in findings.notes[0]


SAVED = {
    "windows": NOTE.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": NOTE.replace("\n", "\r").encode("utf-16"),
    "no fence": YAML,
    "tabs": fenced(YAML.replace("  - name", "\t- name").replace("    desc", "\t  desc")),
    "indented": textwrap.indent(fenced(YAML), "    "),
    "callout": "> [!note]\n" + textwrap.indent(fenced(YAML), "> "),
    "tildes": f"~~~Statblock\n{YAML}~~~",
    "capitals": fenced(
        YAML.replace("name:", "Name:").replace("hp:", "HP:").replace("desc", "Desc")
    ),
    "tagged": fenced(YAML.replace("hp: 30", '"hp": !!int "30"')),
    "old pairs": fenced(f"{FIGURES}actions:\n  - [Bite, {BITE}]\n"),
    "one old pair": fenced(f"{FIGURES}actions: [[Bite, {BITE}]]\n"),
    "unquoted": fenced(YAML.replace(f'"{BITE}"', BITE)),
    "emphasis": fenced(YAML.replace("Hit:", "*Hit:*").replace("Melee", "<i>Melee</i>")),
    "links": fenced(
        YAML.replace("prone", "[[conditions#Prone|prone]]").replace("cold", "[cold](a.md)")
    ),
    "rollers": fenced(YAML.replace("+5 to", "`dice:1d20+5|noform|text(+5)` to")),
    "saves as a map": fenced(YAML.replace("- dexterity", "Dexterity").replace("- con:", "Con:")),
    "named skills": fenced(YAML.replace("- perception: 3", '- {name: Perception, desc: "+3"}')),
    "in front matter": f"---\nstatblock: true\n{YAML}---\nProse.",
    "named in the fence": f"---\nstatblock: true\n{YAML}---\n" + fenced("monster: Tarn Eel\n"),
    "repeated": f"---\nstatblock: true\n{YAML}---\n{fenced(YAML)}",
    "summed up": f"---\nstatblock: true\nname: Eel\nhp: 30\nac: 14\n---\n{fenced(YAML)}",
    "stray dash": fenced(YAML.replace("    desc", "  - desc")),
    "foreign tags": fenced(YAML.replace("- name", "- !!some.Trait\n    name")),
    "two keys for a line": fenced(YAML.replace("cold, lightning", "cold\nresistances: Lightning")),
    "aliased": fenced(YAML.replace("dexterity: 4", "dexterity: &s 4").replace("+4", "*s")),
}


@pytest.mark.parametrize("case", SAVED)
def test_it_reads_the_same_however_it_was_written(case):
    assert only(SAVED[case]) == only(NOTE)


def test_an_srd_monster_with_changes():
    changes = "monster: goblin\nname: Snig\nhp: 12\nactions-:\n  - name: Shortbow\n"
    found = only(fenced(f"{changes}actions+:\n  - [Bite, '{BITE}']\n"))
    assert (found.item.name, found.item.max_hp, found.item.ac) == ("Snig", 12, 15)
    assert attacks(found.item) == {"Scimitar": (4, "1d6+2 slashing"), "Bite": (5, "1d8+3 piercing")}
    assert "taken from the SRD" in found.flags[0]


def test_a_block_can_extend_another_in_the_note():
    _, elder = read(NOTE + fenced("extends: Tarn Eel\nname: Elder\nmodifier: 7\n")).found
    assert (elder.item.max_hp, elder.item.initiative_bonus) == (30, 7)


def test_an_original_that_is_elsewhere_is_named():
    found = only(fenced("monster: Fen Thing\n"))
    assert found.lacks_hp
    assert "“Fen Thing”, which is not in this note" in found.flags[0]


def test_spells_and_legendary_actions_are_counted():
    more = (
        "spells:\n  - It casts spells.\n  - 1st level (3 slots): sleep\n"
        "legendary_description: It can take 2 legendary actions.\n"
        "legendary_actions:\n  - [Slip, It moves.]\n"
    )
    counters = creature_from(only(fenced(YAML + more)).item).counters
    assert sorted(each.maximum for each in counters if each.name != "Reaction") == [2, 3]


@pytest.mark.parametrize(
    ("note", "flag"),
    [
        (fenced(f"{YAML}loot: a pearl\n"), "“loot”"),
        (fenced(f"{YAML}modifier: 2\ninitiative: 6\n"), "also given as “6”"),
        (fenced(f"{YAML}hp: 31\n"), "“hp” is given twice"),
        (fenced(YAML.replace("hp: 30", "hp: {{hp}}")), "hit points are given as"),
        (fenced(YAML.replace("dexterity: 4", "<ability>: number")), "“number”"),
        (fenced(YAML.replace("16, 14, ", "")), "No ability scores"),
        (fenced(YAML.replace(f'"{BITE}"', "It bites #2 first.")), "#2 first"),
        (f"```statblock\n{YAML}", "never closed"),
        (f"---\n{YAML.replace('30', '99')}---\n{fenced(YAML)}", "front matter’s hp is “99”"),
    ],
)
def test_what_is_not_taken_is_flagged(note, flag):
    assert flag in " ".join(only(note).flags)


def test_another_games_block_is_not_imported():
    found = only(fenced("layout: Basic Pathfinder 2e Layout\nname: Imp\nac: 17\nhp: 15\n"))
    assert "not for fifth edition" in found.fault


def test_a_broken_block_leaves_the_others():
    findings = read(fenced("name: [Imp\n") + fenced(YAML) + LEGACY_MARKDOWN)
    assert [found.item.name for found in findings.found] == ["Tarn Eel", "Salt Hound"]
    assert "block at line 1" in findings.notes[0]


def test_front_matter_is_not_repeated_by_the_same_block_in_prose():
    note = f"---\nstatblock: true\n{YAML.replace('Tarn Eel', 'Salt Hound')}---\n{LEGACY_MARKDOWN}"
    assert only(note).item.max_hp == 30


def test_no_tag_is_obeyed():
    assert only(fenced(YAML.replace("Tarn Eel", "!!python/name:os.getcwd Eel"))).item.name == "Eel"


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
CHAIN = "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(70))
REFUSED = {
    "bomb": (BOMB, "aliases"),
    "loop": ("a: &a [*a]\n", "quotes around"),
    "deep": ("a: " + "[ " * 50_000 + "\n", "64 levels"),
    "deep by aliases": (CHAIN, "64 levels"),
    "long": ("a: b\n" * 50_000, "200,000"),
    "broken": ("name: Imp\nstats: [1, 2\nhp: 3\n", "line 4"),
    "empty": ("", "no fields"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(case):
    yaml, cause = REFUSED[case]
    with pytest.raises(Unreadable, match=cause):
        read(fenced(yaml))
