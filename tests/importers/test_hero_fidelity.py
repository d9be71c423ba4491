"""Whatever a hero's file says is on their sheet, or flagged.

Everyone here has Str +3, Dex +2, Con +2, Int −1, Wis +1 and Cha +0.
"""

import pytest
from msgspec.structs import replace

from rolegend_desktop.importers.plan import corrected, updated
from rolegend_desktop.model.abilities import parts_text
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import DAMAGE_TYPES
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

TRAINED = {"class": [modifier("proficiency", "simple-weapons")]}


def extras(attack):
    return {extra.when: parts_text(extra.parts) for extra in attack.extras}


def weapon(name="Sword", effects=(), formula="", types=("slashing",), **system):
    base = {"number": 1, "denomination": 8, "types": list(types)}
    base["custom"] = {"enabled": bool(formula), "formula": formula}
    usual = {"damage": {"base": base}, "activities": {"a": {"type": "attack"}}, "proficient": 1}
    return item(name, "weapon", effects, **usual | system)


def changing(changes, **more):
    listed = [{"key": key, "mode": mode, "value": value} for key, mode, value in changes]
    return {"name": "Charm", "transfer": True, "changes": listed, **more}


def enchantment(*changes, **more):
    return changing(changes, **{"type": "enchantment", "origin": "Item.other", **more})


def mail(*effects, **system):
    worn = {"equipped": True, "type": {"value": "heavy"}, "armor": {"value": 16}}
    return item("Mail", "equipment", effects, **worn, **system)


def dagger(*properties, **definition):
    usual = {"damage": {"diceString": "1d4"}, "damageType": "Piercing", "type": "Dagger"}
    named = [{"name": name} for name in properties]
    return gear("Dagger", properties=named, **usual | definition) | {"id": 7}


@pytest.mark.parametrize("mode", [2, 4, 5])
def test_foundry_enchanted_armour(mode):
    plus_two = enchantment(("system.armor.magicalBonus", mode, "2"))
    assert only(foundry_hero(mail(plus_two))).item.ac == 18


def test_foundry_enchantments_that_are_off_or_only_on_offer_do_nothing():
    plus_two = ("system.armor.magicalBonus", 5, "2")
    offer = {"a": {"type": "enchant", "effects": [{"_id": "e"}]}}
    for armour in (
        mail(enchantment(plus_two, disabled=True)),
        mail(enchantment(plus_two, _id="e"), activities=offer),
        mail(enchantment(plus_two, ("system.attunement", 5, "required"))),
    ):
        assert only(foundry_hero(armour)).item.ac == 16


def test_foundry_enchanted_weapons():
    flaming = enchantment(
        ("name", 5, "{} +1"),
        ("system.magicalBonus", 4, "1"),
        ("system.damage.parts", 2, '[["2d6", "fire"]]'),
        ("activities[attack].attack.ability", 5, "wis"),
    )
    hale = only(foundry_hero(weapon(effects=[flaming]))).item
    assert attacks(hale) == {"Sword +1": (4, "1d8+2 slashing + 2d6 fire")}


@pytest.mark.parametrize(("mode", "value"), [(5, "19"), (3, "19"), (2, "-1")])
def test_foundry_effects_that_set_flags(mode, value):
    flags = [
        ("flags.dnd5e.weaponCriticalThreshold", mode, value),
        ("flags.dnd5e.initiativeAlert", 2, "true"),
    ]
    hale = only(foundry_hero(weapon(), item("Keen", "feat", [changing(flags)]))).item
    assert (hale.attacks[0].critical_on, hale.initiative_bonus) == (19, 2 + 5)


def test_foundry_flags_effects_and_conditions_that_it_cant_apply():
    module = changing([("flags.midi-qol.advantage.all", 0, "1")])
    found = only(foundry_hero() | {"effects": [module, {"statuses": ["poisoned"]}]})
    assert ["Charm" in found.flags[0], "poisoned" in found.flags[1]] == [True, True]


def test_foundry_damage_modification_is_damage_reduction_or_flagged():
    every = only(foundry_hero(traits={"dm": {"amount": dict.fromkeys(DAMAGE_TYPES, "-@prof")}}))
    assert (every.item.damage_reduction, every.flags) == (2, ())
    some = only(foundry_hero(traits={"dm": {"amount": {"slashing": "-3"}}}))
    assert (some.item.damage_reduction, "slashing -3" in some.flags[0]) == (0, True)


@pytest.mark.parametrize(
    ("formula", "damage"),
    [
        ("2d6min3", "2d6min3+3 slashing"),
        ("2d6r<3", "2d6ro<3+3 slashing"),
        ("1d8[slashing] + @mod + 1d6[fire] - 1", "1d8+2 slashing + 1d6 fire"),
        ("1 + @abilities.str.mod", "4 slashing"),
    ],
)
def test_foundry_damage_formulas(formula, damage):
    found = only(foundry_hero(weapon(formula=formula)))
    assert (attacks(found.item), found.flags) == ({"Sword": (5, damage)}, ())


def test_foundry_keeps_the_rest_of_a_formula_with_a_term_that_it_cant_read():
    found = only(foundry_hero(weapon(formula="1d8 + @flags.rage")))
    assert attacks(found.item) == {"Sword": (5, "1d8+3 slashing")}
    assert "@flags.rage" in found.flags[0]


def test_foundry_typed_bonus_is_damage_of_its_own():
    radiant = item("Dawn", "feat", [effect("bonuses.mwak.damage", "1d8[radiant]")])
    hale = only(foundry_hero(weapon(), radiant)).item
    assert attacks(hale) == {"Sword": (5, "1d8+3 slashing + 1d8 radiant")}


def test_foundry_weapons_with_a_choice():
    found = only(foundry_hero(weapon(types=["slashing", "piercing"], properties=["ver", "sil"])))
    [sword] = found.item.attacks
    assert (parts_text(sword.parts), sword.parts[0].tags) == ("1d8+3 slashing", ("silvered",))
    assert extras(sword) == {"in two hands": "1d10+3 slashing", "as piercing": "1d8+3 piercing"}
    assert "other types" in found.flags[0]


def test_two_weapons_of_one_name_are_both_kept_if_they_differ():
    hale = only(foundry_hero(weapon(), weapon(), weapon(magicalBonus=1))).item
    assert attacks(hale) == {"Sword": (5, "1d8+3 slashing"), "Sword (2)": (6, "1d8+4 slashing")}


def test_foundry_export_in_an_envelope():
    assert only({"actor": foundry_hero()}).item.max_hp == 26


def test_foundry_resources_are_counters():
    resources = {"primary": {"label": "Grit", "max": 3, "value": 1, "sr": True}}
    grit = only(foundry_hero(resources=resources)).item.counter("Grit")
    assert (grit.left, grit.maximum, grit.refill) == (1, 3, "short_rest")


@pytest.mark.parametrize(
    "system",
    [
        {
            "actionType": "rsak",
            "damage": {"parts": [["1d10", "fire"]]},
            "scaling": {"mode": "cantrip"},
        },
        {
            "activities": {
                "a": {
                    "type": "attack",
                    "attack": {"type": {"value": "ranged"}},
                    "damage": {
                        "parts": [
                            {
                                "number": 1,
                                "denomination": 10,
                                "types": ["fire"],
                                "scaling": {"mode": "whole", "number": 1},
                            }
                        ]
                    },
                }
            }
        },
    ],
)
def test_foundry_cantrips_grow_with_level(system):
    druid = item("Druid", "class", levels=8, spellcasting={"ability": "wis"})
    hale = only(foundry_hero(druid, item("Spark", "spell", level=0, **system))).item
    assert attacks(hale) == {"Spark": (1 + 4, "3d10 fire")}
    assert (hale.attacks[0].reach, hale.attacks[0].parts[0].tags) == ("ranged", ("magical",))


def test_foundry_sneak_attack_goes_with_finesse_and_ranged_weapons():
    rogue, sneak = item("Rogue", "class", levels=3), item("Sneak Attack", "feat")
    arms = weapon(), weapon("Foil", properties=["fin"]), weapon("Bow", type={"value": "simpleR"})
    hale = only(foundry_hero(rogue, sneak, *arms)).item
    assert list(map(extras, hale.attacks)) == [{}, *[{"Sneak Attack": "2d6 slashing"}] * 2]


def test_foundry_unarmed_strike_as_a_feature():
    strike = {"actionType": "mwak", "damage": {"parts": [["1d4 + @mod", "bludgeoning"]]}}
    hale = only(foundry_hero(item("Unarmed Strike", "feat", **strike))).item
    assert attacks(hale) == {"Unarmed Strike": (5, "1d4+3 bludgeoning")}


def test_beyond_base_armour_stands_for_dexterity_too():
    shield = gear("Shield", armorClass=2, armorTypeId=4)
    values = [{"typeId": 4, "value": 15}, {"typeId": 3, "value": 1}]
    assert only(beyond(characterValues=values, inventory=[shield])).item.ac == 18


@pytest.mark.parametrize(
    ("granted", "mastery"), [("nick-dagger", "nick"), ("dagger", "nick"), ("sap-spear", None)]
)
def test_beyond_masteries(granted, mastery):
    modifiers = {"feat": [modifier("weapon-mastery", granted)]}
    hale = only(beyond(inventory=[dagger("Nick")], modifiers=modifiers)).item
    assert hale.attacks[0].mastery == mastery


def test_beyond_sneak_attack_and_improved_critical():
    features = [(1, "Sneak Attack", 1), (2, "Improved Critical", 3)]
    rogue = beyond_class("Rogue", 5, 8, features=features)
    [attack] = only(beyond(classes=[rogue], inventory=[dagger("Finesse")])).item.attacks
    assert (extras(attack), attack.critical_on) == ({"Sneak Attack": "3d6 piercing"}, 19)


def test_beyond_weapons_take_their_own_extra_damage_and_the_players_adjustments():
    fire = modifier("damage", "fire", dice={"diceString": "1d6"})
    bane = modifier("damage", "radiant", dice={"diceString": "2d6"}, restriction="against undead")
    values = [{"typeId": 12, "value": 1, "valueId": "7"}, {"typeId": 10, "value": 2, "valueId": 7}]
    blade = dagger(grantedModifiers=[fire, bane])
    found = only(beyond(inventory=[blade], characterValues=values, modifiers=TRAINED))
    assert attacks(found.item) == {"Dagger": (6, "1d4+5 piercing + 1d6 fire")}
    assert (extras(found.item.attacks[0]), found.flags) == ({"against undead": "2d6 radiant"}, ())


def test_beyond_flags_the_adjustments_that_it_does_not_follow():
    values = [{"typeId": 30, "value": 8, "valueId": 7}, {"typeId": 12, "value": 1, "valueId": 99}]
    flags = only(beyond(inventory=[dagger()], characterValues=values)).flags
    assert ["for dice" in flags[0], "a spell or an action" in flags[1]] == [True, True]


def test_beyond_dueling_counts_in_one_hand_only():
    staff = dagger(damage={"diceString": "1d6"})
    staff["definition"]["properties"] = [{"name": "Versatile", "notes": "1d8"}]
    style = {"class": [modifier("damage", "one-handed-melee-attacks", 2)]}
    [attack] = only(beyond(inventory=[staff], modifiers=style)).item.attacks
    assert parts_text(attack.parts) == "1d6+5 piercing"
    assert extras(attack) == {"in two hands": "1d8+3 piercing"}


@pytest.mark.parametrize(("properties", "damage"), [((), "3 piercing"), (("Vex",), "1 piercing")])
def test_beyond_blowguns_follow_their_edition(properties, damage):
    blowgun = dagger(*properties, damage=None, fixedDamage=1, attackType=2)
    assert attacks(only(beyond(inventory=[blowgun])).item) == {"Dagger": (2, damage)}


def test_beyond_unarmed_strike_uses_the_martial_arts_die():
    monk = beyond_class("Monk", 4, 8, features=[(1, "Martial Arts", 1)])
    monk["classFeatures"][0]["levelScale"] = {"dice": {"diceValue": 6}}
    strike = {
        "name": "Unarmed Strike", "attackTypeRange": 1, "attackSubtype": 3, "value": 1,
        "damageTypeId": 1, "isMartialArts": True, "isProficient": True,
    }  # fmt: skip
    hale = only(beyond(classes=[monk], actions={"class": [strike]})).item
    assert attacks(hale) == {"Unarmed Strike": (5, "1d6+3 bludgeoning")}


def test_beyond_cantrips_grow_with_level():
    steps = [{"level": n, "dice": {"diceString": dice}} for n, dice in ((5, "2d8"), (11, "3d8"))]
    cold = modifier("damage", "cold", die={"diceString": "1d8"})
    cold["atHigherLevels"] = {"higherLevelDefinitions": steps}
    frost = {"name": "Frost", "level": 0, "requiresAttackRoll": True, "modifiers": [cold]}
    druid = beyond_class("Druid", 5, 8, spellCastingAbilityId=5)
    hale = only(beyond(classes=[druid], classSpells=[{"spells": [{"definition": frost}]}])).item
    assert attacks(hale) == {"Frost": (4, "2d8 cold")}


def initiative_hero(**changes):
    hero = initiative_export()["PersistentCharacters.b"]
    return hero | {"StatBlock": hero["StatBlock"] | changes}


@pytest.mark.parametrize(
    "hero",
    [
        foundry_hero(item("Lucky", "feat"), item("Evasion", "feat")),
        beyond(feats=[{"definition": {"name": "Lucky"}}, {"definition": {"name": "Evasion"}}]),
        initiative_hero(Traits=[{"Name": "Lucky"}, {"Name": "Evasion"}]),
        'Name,HP,AC,Features\nPell,9,12,"Evasion, Lucky"',
    ],
)
def test_a_feature_with_no_place_on_the_sheet_is_flagged_and_kept(hero):
    found = only(hero)
    assert (found.item.features, found.item.notes) == (("evasion",), "Imported features: Lucky")
    assert found.flags == ("Features kept by name in their notes: Lucky.",)


def test_an_update_replaces_the_imported_lists_and_keeps_the_dms_notes():
    old = only(foundry_hero(item("Doze", "spell", level=1))).item
    old = replace(old, id="c1", notes=f"Owes the guild.\n{old.notes}\nHates geese.")
    new = only(foundry_hero(item("Net", "spell", level=2), item("Orb", "loot", rarity="rare")))
    assert updated(new.item, new.stated, Table(creatures={"c1": old})).notes == (
        "Owes the guild.\nHates geese.\nImported spells: Net\nImported items: Orb"
    )


@pytest.mark.parametrize("written", ["Fighter 5", "Level 5", "Rogue 3 / Fighter 2"])
def test_improved_initiative_levels_in_words(written):
    assert only(initiative_hero(Challenge=written)).item.level == 5


def test_improved_initiative_flags_a_level_that_is_no_number():
    assert "“high”" in only(initiative_hero(Challenge="high")).flags[0]


def test_current_hit_points_are_never_the_maximum():
    found = only("Name,Current HP,AC\nPell,12,14")
    assert (found.lacks_hp, "max_hp" in found.stated) == (True, False)
    for typed in (1, 12, 120):
        found = corrected(found, "max_hp", typed)
    assert (found.item.hp, found.item.max_hp) == (12, 120)


@pytest.mark.parametrize("sheet", ["HP,Current HP\nPell,30,12", "Current HP,HP\nPell,12,30"])
def test_hp_beside_current_hp_is_the_maximum(sheet):
    pell = only(f"Name,{sheet}").item
    assert (pell.hp, pell.max_hp) == (12, 30)


@pytest.mark.parametrize(
    ("cells", "scores"),
    [("3,1,2", [16, 12, 14]), ("+3,-1,0", [16, 8, 10]), ("3,0,2", [16, 10, 14])],
)
def test_ability_columns_that_hold_modifiers(cells, scores):
    pell, ox = read(f"Name,HP,AC,STR,DEX,CON\nPell,9,12,{cells}\nOx,9,12,18,3,14").found
    assert (list(pell.item.scores.values()), "modifiers" in pell.flags[0]) == (scores, True)
    assert (list(ox.item.scores.values()), ox.flags) == ([18, 3, 14], ())


@pytest.mark.parametrize("heading", ["initiative_bonus", "Init Mod"])
def test_the_initiative_bonus_is_not_the_roll(heading):
    assert only(f"Name,HP,Initiative,{heading}\nPell,9,17,3").item.initiative_bonus == 3


def test_a_lone_initiative_that_looks_rolled_is_flagged():
    assert "a roll" in only("Name,HP,AC,Initiative\nPell,9,12,17").flags[0]


def test_a_minus_after_the_figure_is_flagged():
    assert "“1-” is read as 1" in only("Name,HP,AC,Init\nPell,9,12,1-").flags[0]


def test_a_column_with_no_heading_is_named():
    assert read("Name,HP,,AC\nPell,9,cursed,12").notes == ("Columns not used: column 3",)
