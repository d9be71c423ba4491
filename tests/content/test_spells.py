import re

import pytest
from msgspec.structs import replace

from rolegend_desktop.content.casting import (
    Caster,
    caster_numbers,
    casting_cost,
    missiles_at,
    parts_at,
)
from rolegend_desktop.content.catalogue import search
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.spell_effects import read_spell
from rolegend_desktop.content.spells import find_spell, search_spells, spell_listings
from rolegend_desktop.dice import parse
from rolegend_desktop.model.abilities import parts_text
from rolegend_desktop.model.commands import Concentrate, Spend
from rolegend_desktop.model.creature import new_creature


@pytest.mark.parametrize(
    ("name", "edition", "level", "notation", "how"),
    [
        ("Fireball", "2024", 3, "8d6 fire", "dex half"),
        ("Fireball", "2014", 5, "10d6 fire", "dex half"),
        ("Disintegrate", "2024", 7, "13d6+40 force", "dex none"),
        ("Ice Storm", "2024", 5, "3d10 bludgeoning + 4d6 cold", "dex half"),
        ("Flame Strike", "2024", 6, "6d6 fire + 6d6 radiant", "dex half"),
        ("Flame Strike", "2014", 6, "5d6 fire + 4d6 radiant", "dex half"),
        ("Thunderwave", "2024", 1, "2d8 thunder", "con half"),
        ("Moonbeam", "2014", 3, "3d10 radiant", "con half"),
        ("Guardian of Faith", "2024", 4, "20 radiant", "dex half"),
        ("Acid Arrow", "2014", 2, "4d4 acid", "ranged"),
        ("Spiritual Weapon", "2014", 5, "2d8+3 force", "melee"),
        ("Spiritual Weapon", "2024", 3, "2d8+3 force", "melee"),
        ("Fire Bolt", "2024", 4, "1d10 fire", "ranged"),
        ("Fire Bolt", "2014", 11, "3d10 fire", "ranged"),
        ("Sacred Flame", "2024", 5, "2d8 radiant", "dex none"),
        ("Divine Smite", "2024", 2, "3d8 radiant", "damage"),
        ("Cure Wounds", "2024", 2, "4d8+3", "heal"),
        ("Cure Wounds", "2014", 2, "2d8+3", "heal"),
        ("Prayer of Healing", "2024", 2, "2d8", "heal"),
        ("Prayer of Healing", "2014", 2, "2d8+3", "heal"),
        ("Heal", "2024", 7, "80", "heal"),
        ("False Life", "2024", 2, "2d4+9", "temp"),
    ],
)
def test_a_casting_with_a_modifier_of_three(name, edition, level, notation, how):
    spell = find_spell(name, edition)
    effect = read_spell(spell)
    assert parts_text(parts_at(spell, effect, level, 3)) == notation
    saved = effect.save and f"{effect.save.ability} {effect.save.on_success}"
    assert (saved or effect.attack or effect.mode) == how


@pytest.mark.parametrize("edition", ["2024", "2014"])
def test_darts_rays_and_beams(edition):
    def count(name, level):
        spell = find_spell(name, edition)
        return missiles_at(spell, read_spell(spell), level)

    assert [count("Magic Missile", 2), count("Scorching Ray", 2)] == [4, 3]
    assert [count("Eldritch Blast", level) for level in (4, 5, 17)] == [1, 2, 4]
    missile = find_spell("Magic Missile", edition)
    assert parts_text(parts_at(missile, read_spell(missile), 1, missiles=3)) == "3d4+3 force"


def test_the_caster_picks_the_type():
    guardians = find_spell("Spirit Guardians", "2024")
    effect = read_spell(guardians)
    assert effect.types == ("radiant", "necrotic")
    assert parts_text(parts_at(guardians, effect, 3, chosen="necrotic")) == "3d8 necrotic"


@pytest.mark.parametrize(
    "name",
    ["Bless", "Wish", "Teleport", "Prismatic Spray", "Dimension Door", "Web", "Find Steed",
     "Symbol", "Contact Other Plane", "Delayed Blast Fireball", "Sleep", "Animate Objects"],
)  # fmt: skip
@pytest.mark.parametrize("edition", ["2024", "2014"])
def test_in_doubt_nothing_is_filled(name, edition):
    assert read_spell(find_spell(name, edition)) is None


@pytest.mark.parametrize(("edition", "count"), [("2024", 339), ("2014", 319)])
def test_every_spell_is_clean_and_rolls(edition, count):
    assert len(spell_listings(edition)) == count
    for name, listing in spell_listings(edition).items():
        spell = listing.read()
        assert name == spell.name
        assert not re.search(r"[*#|_<>]|MOD SAVE|[A-Za-z]{18}|^- |  ", spell.text, re.M), name
        if edition == "2024":
            assert not re.search(r"(?<!ft)\. [a-z]", spell.text), name
            assert ("\nAC " in spell.text) == (
                " stat block" in spell.text and "\nCR " in spell.text
            )
        if effect := read_spell(spell):
            assert parse(parts_text(parts_at(spell, effect, 9))).maximum > 0


@pytest.mark.parametrize(
    ("name", "holds", "ends"),
    [
        ("Fireball", "8d6", "level above 3."),
        ("Find Steed", "Otherworldly Slam", "the spell’s level."),
        ("Find the Path", "Whenever you face a choice", "most direct."),
        ("Antilife Shell", "cast spells or make attacks", "the spell ends."),
        ("Antipathy/Sympathy", "can make a Wisdom saving throw", "affected again."),
        ("Animate Objects", "\nAnimated Object. Huge", "(Huge)."),
        ("Teleport", "\nVery familiar\t01–05\t06–13\t14–24\t25–00\n", "you intended."),
        ("True Polymorph", "the spell ends and it returns", "."),
        ("Water Walk", "quicksand, or lava", "."),
    ],
)
def test_text_is_back_where_it_belongs(name, holds, ends):
    text = find_spell(name, "2024").text
    assert holds in text and text.endswith(ends)


def test_search_forgives_a_typo():
    assert search_spells("firebal", "2024")[0].name == "Fireball"
    assert search_spells("majic misile", "2014")[0].name == "Magic Missile"


def test_a_casters_numbers():
    sheet = replace(new_creature("Cael", 22), level=5, scores={"wis": 16, "cha": 18})
    assert caster_numbers(replace(sheet, character_class="Human cleric")) == Caster(3, 14, 6, 5)
    assert caster_numbers(new_creature("Aria", 15)) == Caster(None, None, None, 1)
    assert caster_numbers(creature_from(search("mage", "2014")[0].block)) == Caster(3, 14, 6, 9)


def test_casting_takes_a_slot_and_concentration():
    mage = replace(creature_from(search("mage", "2014")[0].block), id="m")
    assert casting_cost(mage, find_spell("Fly", "2014"), 4) == (
        Spend("m", "Level 4 slots"),
        Concentrate("m", "Fly", rounds=100),
    )
    assert casting_cost(mage, find_spell("Fire Bolt", "2014"), 5) == ()
