import re

import pytest

from rolegend_desktop.importers import Unreadable
from rolegend_desktop.model.abilities import parts_text
from tests.importers.samples import attacks, only, read


def xml(tag, *inner, **fields):
    own = "".join(f"<{name}>{value}</{name}>" for name, value in fields.items())
    return f"<{tag}>{own}{''.join(inner)}</{tag}>"


def fighter(*inner, **fields):
    usual = {"name": "Fighter", "level": 5, "hd": 3, "hdCurrent": 3, "weapons": "simple, martial"}
    trained = "".join(f"<proficiency>{code}</proficiency>" for code in (0, 2, 111))
    return xml("class", trained, *inner, **usual | fields)


def hero(*inner, classes=None, **fields):
    """Strength 16 and Dexterity 16, with the race's bonuses."""
    race = xml(
        "race", xml("mod", category=1, value=1), xml("mod", category=1, type=1, value=2), name="Elf"
    )
    usual = {
        "uid": 1,
        "name": "Ысольда",
        "abilities": "15,14,14,8,12,10,",
        "hpMax": 44,
        "hpCurrent": 30,
    }
    character = xml("character", race, classes or fighter(), *inner, **usual | fields)
    return f'<pc version="5">{character}</pc>'


def uses(creature):
    return {each.name: (each.maximum, each.used) for each in creature.counters}


SWORD = {"name": "Longsword", "type": 5, "damage1H": "1d8", "damageType": 3, "ac": -1}
SHIELD = xml("item", name="Shield", type=4, slot=4, ac=2)
EQUIPPED = hero(SHIELD, xml("item", **SWORD), slots="3,4,2,")


def test_the_sheet_is_worked_out():
    later = xml("autolevel", xml("feat", xml("mod", category=1, value=4), name="Evasion"), level=7)
    she = only(hero(classes=fighter(later))).item
    assert (she.name, she.character_class, she.level) == ("Ысольда", "Elf Fighter", 5)
    assert (she.hp, she.max_hp, she.initiative_bonus, she.passive_perception) == (30, 44, 3, 14)
    assert she.saves == {"str": 6, "dex": 3, "con": 5, "int": -1, "wis": 1, "cha": 0}
    assert [(c.maximum, c.used) for c in she.counters if c.hit_die == 10] == [(5, 2)]
    assert she.features == ()


@pytest.mark.parametrize(
    ("gear", "ac"),
    [
        ("", 13),
        (xml("item", name="Leather", type=1, slot=5, ac=11), 14),
        (xml("item", name="Scale", type=2, slot=5, ac=14), 16),
        (xml("item", name="Plate", type=3, slot=5, ac=18) + SHIELD, 20),
        (xml("item", name="Plate", type=3, ac=18), 13),
        (xml("item", xml("mod", type=10, value=1), name="Plate", type=3, slot=5, ac=18), 19),
        (
            xml("item", name="Plate", type=3, slot=5, ac=18)
            + xml("feat", name="Fighting Style: Defense"),
            19,
        ),
        (xml("feat", xml("mod", type=10, value=1), name="Fighting Style: Defense"), 13),
    ],
)
def test_ac_comes_from_what_is_worn(gear, ac):
    assert only(hero(gear)).item.ac == ac


def test_unarmored_defense():
    assert only(hero(SHIELD, classes=fighter(name="Barbarian"))).item.ac == 17
    assert only(hero(classes=fighter(name="Monk"))).item.ac == 14
    assert only(hero(SHIELD, classes=fighter(name="Monk"))).item.ac == 15


def test_a_weapons_bonus_is_its_own():
    magic = xml("mod", type=1, value=1), xml("mod", type=2, value=1)
    bow = xml("item", name="Longbow", type=6, damage1H="1d8", damageType=2)
    blade = xml("item", *magic, **SWORD | {"name": "Dawn", "slot": 2, "damage2H": "1d10"})
    she = only(
        hero(xml("item", **SWORD), blade, bow, xml("feat", name="Fighting Style: Archery"))
    ).item
    assert [(each.name, each.bonus) for each in she.attacks] == [
        ("Dawn", 7),
        ("Longsword", 6),
        ("Longbow", 8),
    ]
    assert attacks(she)["Longsword"][1] == "1d8+3 slashing"
    assert (she.attacks[0].parts[0].roll, she.attacks[0].parts[0].tags) == ("1d8+4", ("magical",))
    assert she.attacks[0].extras[0].parts[0].roll == "1d10+4"


def test_weapon_proficiency_is_read_or_flagged():
    for listed, bonus, flag in (("daggers", 3, "no proficiency"), ("оружие", 6, "taken as held")):
        found = only(hero(xml("item", **SWORD), classes=fighter(weapons=listed)))
        assert attacks(found.item)["Longsword"][0] == bonus
        assert flag in " ".join(found.flags)


def test_a_monk_strikes_and_a_rogue_sneaks():
    monk = only(hero(classes=fighter(xml("feat", name="Martial Arts"), name="Monk"))).item
    assert attacks(monk) == {"Unarmed Strike": (6, "1d6+3 bludgeoning")}
    dagger = xml("item", name="Dagger", type=5, damage1H="1d4", damageType=2, weaponProperty=138)
    rogue = fighter(xml("feat", name="Sneak Attack"), name="Rogue")
    [attack] = only(hero(dagger, dagger, classes=rogue)).item.attacks
    assert parts_text(attack.extras[0].parts) == "3d6 piercing"


def test_anyone_can_have_an_unarmed_strike():
    assert attacks(only(hero(unarmed=1)).item) == {"Unarmed Strike": (6, "4 bludgeoning")}


def test_an_unknown_field_or_code_is_flagged():
    flags = " ".join(only(hero(xml("proficiency", "211"), meleeAbility=5)).flags)
    assert "“meleeability”" in flags
    assert "“211”" in flags


def test_an_attack_kept_as_two_fields():
    action = xml("action", xml("attack", atk=4, dmg="1d6+2"), name="Club")
    pc = xml("pc", action, label="Tam", ac=12, hp="9/9")
    assert attacks(only(pc).item) == {"Club": (4, "1d6+2")}


def test_an_attack_that_the_player_typed():
    horns = xml("attack", name="Horns", attackBonus="%8+%1", damage="1d6+%1", damageType=2)
    assert attacks(only(hero(horns)).item) == {"Horns": (6, "1d6+3 piercing")}


def test_slots_and_trackers_keep_what_is_spent():
    wind = xml("tracker", label="Second Wind", formula=1, resetType=1)
    luck = xml("tracker", label="Luck", formula="%8", value=2)
    she = only(hero(wind, luck, slots="3,4,2,0,", slotsCurrent="3,1,2,0,")).item
    counted = uses(she)
    assert (counted["Second Wind"], counted["Luck"]) == ((1, 1), (3, 1))
    assert [counts for name, counts in counted.items() if "slot" in name] == [(4, 3), (2, 0)]


def test_a_warlocks_slots_are_pact_slots():
    warlock = fighter(name="Warlock", slots="3,0,0,2,")
    she = only(hero(classes=warlock, slots="3,0,0,2,", slotsCurrent="3,0,0,1,")).item
    assert {name: n for name, n in uses(she).items() if "slot" in name} == {"Pact slots": (2, 1)}


def test_what_has_no_place_is_flagged_and_noted():
    odd = xml("item", xml("mod", type=77, value=1), name="Odd Ring", slot=6)
    known = fighter(xml("feat", name="Action Surge"), xml("spell", name="Shield"))
    found = only(
        hero(odd, xml("feat", name="Lucky"), xml("note", name="Debt", text="5 gp"), classes=known)
    )
    assert "Shield" in found.item.has and "Action Surge" not in found.item.notes
    for name in ("Lucky", "Odd Ring"):
        assert name in found.item.notes
        assert name in " ".join(found.flags)
    assert "Debt: 5 gp" in found.item.notes
    assert "The +1 of “Odd Ring” is not counted" in " ".join(found.flags)


def test_a_races_resistance():
    blood = xml("feat", name="Blood", text="You have resistance to fire damage.")
    she = only(hero().replace("</race>", f"{blood}</race>")).item
    assert [defence.type for defence in she.resistances] == ["fire"]


def test_a_backup_brings_characters_and_their_companions():
    save = xml("savingThrow", ability=1, modifier=5)
    owl = xml(
        "monster", save, label="Pip", name="Owl", abilities="3,13,8,2,12,7,", hpMax=4, armor=11
    )
    one = hero(owl).removeprefix('<pc version="5">').removesuffix("</pc>")
    pip, she = (found.item for found in read(f"<data><version>37</version>{one}</data>").found)
    assert (pip.name, pip.max_hp, pip.ac, pip.saves["dex"], she.max_hp) == ("Pip", 4, 11, 5, 44)


AXE = "Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: 7 (1d8 + 3) slashing damage."
SCORES = {"str": 16, "dex": 12, "con": 14, "int": 8, "wis": 10, "cha": 14}
GAME_MASTER = xml(
    "characters",
    xml(
        "pc",
        xml("action", name="Axe", text=AXE, attack="Axe|+3|1d8+1"),
        xml("trait", name="Divine Sense", text="She senses fiends."),
        label="Brenna", name="Dwarf (Hill) Paladin 3", level=3, ac="18 (chain mail, shield)",
        hp="23/30 (3d10)", init=1, save="Wisdom 2", resist="poison", slots="3,0,0,",
        spells="Bless, Command", **SCORES,
    ),
    xml("npc", label="Old Tam", name="Commoner", ac=10, hp="4/4 (1d8)", **SCORES),
)  # fmt: skip


def test_game_masters_characters():
    found, tam = read(GAME_MASTER).found
    she = found.item
    assert (found.kind, she.name, she.level) == ("character", "Brenna", 3)
    assert (she.character_class, she.hp, she.max_hp, she.ac) == ("Dwarf (Hill) Paladin", 23, 30, 18)
    assert (she.saves["wis"], she.resistances[0].type, she.death_saves) == (2, "poison", True)
    assert attacks(she) == {"Axe": (5, "1d8+3 slashing")}
    assert [counts for name, counts in uses(she).items() if name != "Reaction"] == [(3, 0), (3, 0)]
    assert all(words in she.notes for words in ("She senses fiends.", "Bless, Command"))
    assert (tam.kind, tam.item.name, tam.item.max_hp) == ("monster", "Old Tam", 4)


@pytest.mark.parametrize("file", [EQUIPPED, GAME_MASTER])
def test_the_case_of_tags_and_the_encoding_make_no_difference(file):
    shouted = re.sub(r"</?\w+", lambda tag: tag[0].upper(), file).replace("><", ">\r\n<")
    assert read(shouted.encode("utf-16")) == read(file)


def test_another_programs_character_is_refused():
    with pytest.raises(Unreadable, match="XML with no"):
        read(xml("data", xml("character", xml("abilities", str=9))))
