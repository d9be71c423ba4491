import pytest
from msgspec.structs import replace

from rolegend_desktop.content.weapons import weapon_attack, weapons
from rolegend_desktop.model.abilities import parts_text
from rolegend_desktop.model.creature import new_creature


def attack(name, edition="2024", strength=16, dexterity=14, level=5, **options):
    hero = replace(
        new_creature("Borin", 31), scores={"str": strength, "dex": dexterity}, level=level
    )
    [weapon] = [weapon for weapon in weapons(edition) if weapon.name == name]
    return weapon_attack(weapon, hero, **options)


def test_both_tables_are_whole():
    assert (len(weapons("2024")), len(weapons("2014"))) == (38, 37)


@pytest.mark.parametrize(
    ("name", "options", "bonus", "damage"),
    [
        ("Greatsword", {}, 6, "2d6+3 slashing"),
        ("Longbow", {}, 5, "1d8+2 piercing"),
        ("Javelin", {"dexterity": 20}, 6, "1d6+3 piercing"),
        ("Rapier", {"dexterity": 20}, 8, "1d8+5 piercing"),
        ("Dart", {}, 6, "1d4+3 piercing"),
        ("Mace", {"strength": 8, "level": 1}, 1, "1d6-1 bludgeoning"),
        ("Mace", {"strength": 10, "proficient": False}, 0, "1d6 bludgeoning"),
        ("Blowgun", {}, 5, "1 piercing"),
        ("Blowgun", {"dexterity": 6}, 1, "1 piercing"),
        ("Blowgun", {"magic_bonus": 1}, 6, "2 piercing"),
        ("Blowgun", {"edition": "2014"}, 5, "3 piercing"),
        ("Trident", {"edition": "2014"}, 6, "1d6+3 piercing"),
        ("Net", {"edition": "2014"}, 5, ""),
    ],
)
def test_one_modifier_goes_on_attack_and_damage(name, options, bonus, damage):
    made = attack(name, **options)
    assert (made.bonus, parts_text(made.parts)) == (bonus, damage)


def test_a_magic_longsword_in_two_hands():
    made = attack("Longsword", magic_bonus=2)
    [two_hands] = made.extras
    assert (made.name, made.bonus, made.ability_modifier) == ("Longsword +2", 8, 3)
    assert (parts_text(two_hands.parts), two_hands.replaces_first) == ("1d10+5 slashing", True)
    assert made.parts[0].tags == two_hands.parts[0].tags == ("magical",)


def test_mastery_is_for_2024_and_for_those_who_have_it():
    options = {}, {"mastered": False}, {"edition": "2014"}
    assert [attack("Greataxe", **each).mastery for each in options] == ["cleave", None, None]
