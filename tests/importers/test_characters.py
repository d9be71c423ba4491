import json

import pytest

from rolegend_desktop.importers.characters import ClassLevels, spell_slots
from rolegend_desktop.model.abilities import Defence
from tests.importers.samples import (
    attacks,
    beyond,
    beyond_class,
    effect,
    foundry_hero,
    gear,
    initiative_export,
    item,
    modifier,
    only,
    read,
)

# Everyone here has Str +3, Dex +2, Con +2, Int −1, Wis +1, Cha +0 and a Proficiency Bonus of +2.
PLATE = gear("Plate", armorClass=18, armorTypeId=3)
SHIELD = gear("Shield", armorClass=2, armorTypeId=4)
PLUS_ONE = [modifier("bonus", "armor-class", 1)]
MONK = {"class": [modifier("set", "unarmored-armor-class", statId=5)]}


@pytest.mark.parametrize("wrap", [lambda c: c, lambda c: {"data": c}, lambda c: {"character": c}])
def test_beyond_derives_what_it_does_not_store(wrap):
    hale = only(wrap(beyond(removedHitPoints=6))).item
    assert (hale.hp, hale.max_hp, hale.ac, hale.level) == (30, 36, 12, 4)
    assert (hale.saves["str"], hale.saves["int"], hale.initiative_bonus) == (5, -1, 2)
    assert (hale.medicine_bonus, hale.passive_perception) == (1, 11)
    assert hale.counter("Hit Dice (d10)").maximum == 4


@pytest.mark.parametrize(
    ("changes", "ac"),
    [
        ({"inventory": [PLATE, SHIELD]}, 20),
        ({"inventory": [{**PLATE, "equipped": False}]}, 12),
        ({"inventory": [gear("Old", armorClass=14, type="Medium Armor")]}, 16),
        (
            {
                "inventory": [
                    gear("Plate +1", armorClass=18, armorTypeId=3, grantedModifiers=PLUS_ONE)
                ]
            },
            19,
        ),
        ({"inventory": [gear("Ring", canAttune=True, grantedModifiers=PLUS_ONE)]}, 12),
        (
            {"inventory": [gear("Ring", attuned=True, canAttune=True, grantedModifiers=PLUS_ONE)]},
            13,
        ),
        ({"modifiers": MONK}, 13),
        ({"modifiers": MONK, "inventory": [SHIELD]}, 14),
        ({"modifiers": {"class": [modifier("bonus", "armored-armor-class", 1)]}}, 12),
        (
            {
                "modifiers": {"class": [modifier("bonus", "armored-armor-class", 1)]},
                "inventory": [PLATE],
            },
            19,
        ),
        ({"characterValues": [{"typeId": 1, "value": 21}]}, 21),
    ],
)
def test_beyond_armour_class(changes, ac):
    assert only(beyond(**changes)).item.ac == ac


def test_beyond_hit_points_follow_feats_items_and_overrides():
    tough = {"feat": [modifier("bonus", "hit-points-per-level", 2)]}
    amulet = gear("Amulet", grantedModifiers=[modifier("set", "constitution-score", 19)])
    assert only(beyond(modifiers=tough)).item.max_hp == 44
    assert only(beyond(inventory=[amulet])).item.max_hp == 44
    assert only(beyond(overrideHitPoints=50, modifiers=tough)).item.max_hp == 50


def test_beyond_gives_a_second_class_no_saves_and_no_features_above_its_level():
    rogue = beyond_class("Rogue", 1, 8, False, [(7, "Proficiencies", 1), (8, "Evasion", 7)])
    saves = {"class": [modifier("proficiency", "dexterity-saving-throws", componentId=7)]}
    hale = only(beyond(classes=[beyond_class("Fighter", 4, 10), rogue], modifiers=saves)).item
    assert (hale.saves["dex"], hale.features) == (2, ())
    assert hale.character_class == "Human Fighter / Rogue"


def test_beyond_flags_rage_and_does_not_make_it_permanent():
    barbarian = beyond_class("Barbarian", 4, 12, features=[(5, "Rage", 1)])
    modifiers = {
        "class": [modifier("resistance", "slashing", componentId=5)],
        "race": [modifier("resistance", "poison"), modifier("immunity", "charmed")],
    }
    added = [{"type": 2, "adjustmentId": 9}]
    found = only(beyond(classes=[barbarian], modifiers=modifiers, customDefenseAdjustments=added))
    assert found.item.resistances == (Defence("poison"), Defence("fire"))
    assert found.item.condition_immunities == ("charmed",)
    assert "while raging" in found.flags[0]


def test_beyond_weapons():
    sword = gear(
        "Sword +1",
        damage={"diceString": "1d8"},
        damageType="Slashing",
        categoryId=2,
        grantedModifiers=[modifier("bonus", "magic", 1)],
    )
    trained = {"class": [modifier("proficiency", "martial-weapons")]}
    hale = only(beyond(inventory=[sword], modifiers=trained)).item
    assert attacks(hale) == {"Sword +1": (6, "1d8+4 slashing")}


@pytest.mark.parametrize(
    ("classes", "slots"),
    [
        ([(5, 1)], [4, 3, 2]),
        ([(20, 1)], [4, 3, 3, 3, 3, 2, 2, 1, 1]),
        ([(1, 2)], []),
        ([(5, 2)], [4, 2]),
        ([(7, 3)], [4, 2]),
        ([(5, 2), (1, 1)], [4, 2]),
    ],
)
def test_spell_slots(classes, slots):
    taken = [ClassLevels("", levels, caster_share=share) for levels, share in classes]
    assert list(spell_slots(taken).values()) == slots


def test_foundry_derives_hit_points_and_armour_class():
    mail = item(
        "Mail", "equipment", equipped=True, type={"value": "medium"}, armor={"value": 14, "dex": 1}
    )
    shield = item(
        "Shield", "equipment", equipped=True, type={"value": "shield"}, armor={"value": 2}
    )
    tough = item("Tough", "feat", [effect("attributes.hp.bonuses.level", "2")])
    hale = only(foundry_hero(mail, shield, tough, item("Evasion", "feat"))).item
    assert (hale.max_hp, hale.ac, hale.features) == (10 + 6 + 4 + 3 * 2 + 3 * 2, 17, ("evasion",))


@pytest.mark.parametrize(
    ("state", "ac"),
    [
        ({"equipped": True, "attunement": "required", "attuned": True}, 13),
        ({"equipped": True, "attunement": "required"}, 12),
        ({"equipped": False}, 12),
    ],
)
def test_foundry_items_work_only_when_worn_and_attuned(state, ac):
    cloak = item("Cloak", "equipment", [effect("attributes.ac.bonus", "+1")], **state)
    assert only(foundry_hero(cloak)).item.ac == ac


def test_foundry_flags_a_passing_effect_and_an_unknown_formula():
    haste = effect("attributes.ac.bonus", "2", duration={"seconds": 60})
    hero = foundry_hero(bonuses={"abilities": {"save": "1d4"}}) | {"effects": [haste]}
    found = only(hero)
    assert (found.item.ac, found.item.saves["dex"]) == (12, 2)
    assert ["passing effect" in found.flags[0], "1d4" in found.flags[1]] == [True, True]


@pytest.mark.parametrize("old", [False, True])
def test_improved_initiative_exports_bring_characters_monsters_and_encounters(old):
    export = initiative_export()
    if old:
        export = {f"ImprovedInitiative.{key}": json.dumps(value) for key, value in export.items()}
    rat, pell, cellar = (found.item for found in read(export).found)
    assert rat.resistances == (Defence("piercing", ("magical",)), Defence("slashing", ("magical",)))
    assert (pell.kind, pell.hp, pell.max_hp, pell.initiative_bonus) == ("character", 12, 21, 7)
    squads = [
        (s.creature.name, s.creature.max_hp, s.creature.hidden, s.count) for s in cellar.squads
    ]
    assert squads == [("Cellar Rat", 3, False, 2), ("Big One", 9, True, 1)]


def test_a_damaged_record_is_named_and_the_rest_of_an_export_is_read():
    findings = read(initiative_export() | {"Creatures.z": '{"Name": "Ra'})
    assert len(findings.found) == 3
    assert "Creatures.z" in findings.notes[0]


def test_accents_stored_apart_from_their_letters_give_the_same_name():
    assert only(beyond(name="Zoe\u0308")).item.name == "Zo\xeb"
