"""Small files of each kind, written for these tests, and other people's where they are at hand."""

import copy
import io
import json
from pathlib import Path

import openpyxl

from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.importers import read_bytes, read_text
from rolegend_desktop.model.abilities import parts_text

SHARED = Path(__file__).resolve().parents[3] / "shared" / "imports"
SCORES = {"str": 16, "dex": 14, "con": 14, "int": 8, "wis": 13, "cha": 10}

PARTY = """\
Name,Player,Class,Level,HP,AC,Init,Passive Perception,Resistances
Zoë Marsh,Kit,Cleric,3,17/24,16,+1,13,"cold, fire"
Pell,Ash,Rogue,3,21,14,-1,15,
"""

BLOCK_2014 = """\
Bog Warden
Large plant (treant), neutral evil
Armor Class 15 (natural armor)
Hit Points 68 (8d10 + 24)
Speed 20 ft., swim 20 ft.
STR DEX CON INT WIS CHA
18 (+4) 8 (−1) 16 (+3) 7 (−2) 12 (+1) 6 (−2)
Saving Throws Con +5, Wis
+3
Damage Vulnerabilities fire
Damage Resistances cold; bludgeoning, piercing, and
slashing from nonmagical attacks
Condition Immunities blinded, deafened
Senses tremorsense 30 ft., passive Perception
11
Languages Sylvan
Challenge 4 (1,100 XP)
Sodden Roots. Mud within 10 feet of the warden is diffi-
cult terrain.
Actions
Bough. Melee Weapon Attack: +6 to hit, reach 10 ft.,
one target. Hit: 13 (2d8 + 4) bludgeoning damage plus 3
(1d6) poison damage.
Marsh Gas (Recharge 5–6). Each creature in a 15-
foot cone must make a DC 13 Constitution saving throw,
taking 14 (4d6) poison damage on a failed save, or half
as much damage on a successful one.
"""

BLOCK_2024 = """\
Lantern Wight
Medium or Small Undead, Lawful Evil
AC 14 Initiative +4 (14)
HP 45 (7d8 + 14)
Speed 30 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 12 +1 +1 Dex 15 +2 +4 Con 14 +2 +2
Int 6 −2 −2 Wis 12 +1 +3 Cha 15 +2 +2
Immunities Necrotic, Poison; Exhaustion,
Poisoned
Senses Darkvision 60 ft.; Passive Perception 11
Languages Common
CR 2 (XP 450; PB +2)
Actions
Cold Flame. Ranged Attack Roll: +4, range 60 ft.
Hit: 9 (2d6 + 2) Cold damage.
Bonus Actions
Gutter (2/Day). The wight puts out one flame that it can see.
"""

LEGACY_MARKDOWN = """\
# The Salt Road
Some **lore** about the road.

___
> ## Salt Hound
>*Medium beast, unaligned*
> ___
> - **Armor Class** 12
> - **Hit Points** 22 (4d8 + 4)
> - **Speed** 40 ft.
>___
>|STR|DEX|CON|INT|WIS|CHA|
>|:---:|:---:|:---:|:---:|:---:|:---:|
>|14 (+2)|14 (+2)|12 (+1)|3 (-4)|12 (+1)|6 (-2)|
>___
> - **Damage Resistances** acid
> - **Challenge** 1/2 (100 XP)
> ___
> ***Keen nose.*** It smells salt a mile off.
> ### Actions
> ***Bite.*** *Melee Weapon Attack:* +4 to hit, reach 5 ft. *Hit:* 6 (1d8 + 2) piercing damage.

**Habits.** It deals 99 (1d4) fire damage in the stories.
"""

XML = """\
<?xml version="1.0" encoding="UTF-8"?>
<compendium version="5"><item><name>Rope</name></item>
<monster><name>Kiln Imp</name><size>T</size><type>fiend (devil), home brew</type>
<ac>13 (soot &amp; ash)</ac><hp>10 (3d4+3)</hp><str>6</str><dex>16</dex><con>12</con><int>11</int>
<wis>12</wis><cha>14</cha><save>Dexterity 5</save><save>Charisma 4</save><immune>fire</immune>
<cr>1/2</cr><action><name>Poker</name><text>Melee Weapon Attack: +5 to hit, reach 5 ft.</text>
<text>Hit: 5 (1d4 + 3) piercing damage.</text><attack>Poker|5|1d4+3</attack></action>
<action><name>Cinders</name><recharge>D5</recharge><attack>Cinders|0|2d6</attack>
<text>Each creature makes a DC 11 Dexterity saving throw or takes 7 (2d6) fire damage.</text>
</action></monster></compendium>
"""

FIVETOOLS = {
    "monster": [
        {
            "name": "Reed Stalker",
            "source": "home",
            "size": ["M"],
            "type": {"type": "fey", "tags": ["hag"]},
            "alignment": ["C", "E"],
            "ac": [
                {"ac": 13, "from": ["{@item hide armor|phb}"]},
                {"ac": 15, "condition": "in reeds"},
            ],
            "hp": {"average": 30, "formula": "4d8 + 8"},
            "speed": {"walk": 30, "fly": {"number": 20, "condition": "(hover)"}},
            **SCORES,
            "initiative": {"proficiency": 1},
            "resist": ["cold", {"resist": ["piercing"], "note": "from nonmagical attacks"}],
            "cr": {"cr": "1", "lair": "2"},
            "action": [
                {
                    "name": "Sickle",
                    "entries": ["{@atkr m} {@hit 5}. {@h}6 ({@damage 1d6 + 3}) Slashing damage."],
                },
                {
                    "name": "Hiss {@recharge 5}",
                    "entries": [
                        "{@actSave wis} {@dc 12}. {@actSaveFail} 7 ({@damage 2d6}) Psychic damage."
                    ],
                },
            ],
        },
        {
            "name": "Old Reed Stalker",
            "source": "home",
            "hp": {"average": 50, "formula": "8d8 + 16"},
            "_copy": {
                "name": "Reed Stalker",
                "source": "home",
                "_mod": {"action": {"mode": "removeArr", "names": "Sickle"}},
            },
        },
        {"name": "Stranger", "source": "home", "_copy": {"name": "Nobody", "source": "other"}},
    ]
}

OPEN5E_V2 = {
    "name": "Tide Crab",
    "size": {"name": "Small"},
    "type": {"name": "Beast"},
    "armor_class": 15,
    "hit_points": 13,
    "hit_dice": "3d6+3",
    "challenge_rating": 0.25,
    "ability_scores": {
        "strength": 13,
        "dexterity": 12,
        "constitution": 12,
        "intelligence": 1,
        "wisdom": 9,
        "charisma": 3,
    },
    "resistances_and_immunities": {"damage_resistances": [{"key": "cold", "name": "Cold"}]},
    "actions": [
        {
            "name": "Pinch",
            "action_type": "ACTION",
            "usage_limits": {"type": "PER_DAY", "param": 2},
            "attacks": [{"to_hit_mod": 9, "damage_type": {"key": "thunder"}}],
            "desc": "_Melee Weapon Attack:_ +3 to hit. _Hit:_ 4 (1d6 + 1) bludgeoning damage.",
        }
    ],
}


def initiative_export():
    abilities = {ability.title(): score for ability, score in SCORES.items()}
    hero = {
        "Name": "Pell", "Player": "player", "Type": "Halfling Rogue", "Challenge": "3",
        "HP": {"Value": 21}, "AC": {"Value": 14}, "Abilities": abilities, "InitiativeModifier": 5,
    }  # fmt: skip
    rat = {
        "Name": "Cellar Rat", "Type": "Tiny beast, unaligned", "HP": {"Value": 3},
        "AC": {"Value": 11}, "Abilities": abilities,
        "DamageResistances": ["piercing", "and slashing from nonmagical weapons"],
    }  # fmt: skip
    fighting = [{"StatBlock": rat}, {"StatBlock": hero}, {"StatBlock": rat}]
    fighting.append({"StatBlock": rat, "Alias": "Big One", "MaxHP": 9, "Hidden": True})
    return {
        "Creatures": ["a"],
        "Creatures.a": rat,
        "PersistentCharacters.b": {"Name": "Pell", "CurrentHP": 12, "StatBlock": hero},
        "SavedEncounters.c": {"Name": "The cellar", "Combatants": fighting},
        "User.Settings": {"Rules": {}},
    }


def modifier(kind, subtype, value=None, **more):
    return {"type": kind, "subType": subtype, "value": value, **more}


def gear(name, equipped=True, attuned=False, **definition):
    return {"equipped": equipped, "isAttuned": attuned, "definition": {"name": name, **definition}}


def beyond_class(name, level, hit_die, first=True, features=(), **definition):
    return {
        "level": level,
        "isStartingClass": first,
        "definition": {"name": name, "hitDice": hit_die, **definition},
        "classFeatures": [
            {"definition": {"id": number, "name": title, "requiredLevel": needed}}
            for number, title, needed in features
        ],
    }


def beyond(**changes):
    """A level 4 fighter with 28 hit points from Hit Dice, and no equipment."""
    return {
        "name": "Hale",
        "baseHitPoints": 28,
        "stats": [{"id": n, "value": score} for n, score in enumerate(SCORES.values(), 1)],
        "race": {"fullName": "Human"},
        "classes": [beyond_class("Fighter", 4, 10)],
        "modifiers": {"class": [modifier("proficiency", "strength-saving-throws")]},
        **changes,
    }


def item(name, kind, effects=(), **system):
    return {"_id": name, "name": name, "type": kind, "system": system, "effects": list(effects)}


def effect(key, value, mode=2, **more):
    changes = [{"key": f"system.{key}", "mode": mode, "value": value}]
    return {"name": "Charm", "transfer": True, "changes": changes, **more}


def actor(kind, *items, **system):
    abilities = {ability: {"value": score} for ability, score in SCORES.items()}
    fields = {"abilities": abilities, "attributes": {"ac": {"calc": "default"}}, **system}
    return copy.deepcopy({"name": "Hale", "type": kind, "system": fields, "items": list(items)})


def foundry_hero(*items, **system):
    """A level 3 fighter, whose Hit Dice gave 10, 6 and 4."""
    rolls = [{"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 4}}]
    fighter = item("Fighter", "class", levels=3, hd={"denomination": "d10"}, advancement=rolls)
    return actor("character", fighter, *items, **system)


def foundry_monster(*items):
    attributes = {"ac": {"calc": "natural", "flat": 13}, "hp": {"max": 52, "formula": "8d8 + 16"}}
    return actor("npc", *items, attributes=attributes, details={"cr": 5}, source={"rules": "2024"})


GORE = item(
    "Gore",
    "weapon",
    description={"value": "<p>[[/attack extended]]. [[/damage average extended]].</p>"},
    damage={"base": {"number": 2, "denomination": 6, "types": ["piercing"]}},
    activities={"a": {"type": "attack", "activation": {"type": "action"}}},
)
BELLOW = item(
    "Bellow",
    "feat",
    description={
        "value": "<p><em>Constitution Saving Throw:</em> DC [[lookup @save.dc.value activity=b]]."
        "</p><p>Failure: [[/damage average]] damage, and the target has the "
        "&amp;Reference[Prone apply=false] condition. Success: Half damage.</p>"
    },
    uses={"max": "1", "recovery": [{"period": "recharge", "formula": "5"}]},
    activities={
        "b": {
            "_id": "b",
            "type": "save",
            "activation": {"type": "action"},
            "save": {"ability": ["con"], "dc": {"calculation": "con"}},
            "damage": {"parts": [{"number": 4, "denomination": 8, "types": ["thunder"]}]},
        }
    },
)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def read(content):
    if isinstance(content, bytes):
        return read_bytes(content)
    return read_text(content if isinstance(content, str) else json.dumps(content))


def only(content):
    [found] = read(content).found
    return found


def attacks(subject):
    creature = subject if hasattr(subject, "attacks") else creature_from(subject)
    return {a.name: (a.bonus, parts_text(a.parts)) for a in creature.attacks}
