"""The spells as data, held against the SRD's own text."""

import re

import msgspec
import pytest

from rolegend_desktop.content import spellbook
from rolegend_desktop.content.names import words_of
from rolegend_desktop.content.spells import spell_listings
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.vocabulary import ABILITY_NAMES

CASTER = d.Casting(dc=15, attack=7, modifier=4)
ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14400}

editions = pytest.mark.parametrize("edition", ["2024", "2014"])


def printed_and_played(edition):
    for name, listing in spell_listings(edition).items():
        yield listing.read(), spellbook.spell(name, edition, CASTER)


def of_kind(kind, ability):
    return [step for step in d.walk(ability.steps, later=True) if isinstance(step, kind)]


@editions
def test_it_has_exactly_the_spells_of_the_edition_at_their_levels(edition):
    ours = {words_of(n): spellbook.spell_level(n, edition) for n in spellbook.spell_names(edition)}
    assert ours == {words_of(name): each.level for name, each in spell_listings(edition).items()}


@editions
def test_timing_and_concentration_are_as_printed(edition):
    for printed, played in printed_and_played(edition):
        time = printed.casting_time.lower()
        timing = "bonus_action" if "bonus" in time else "reaction" if "react" in time else "action"
        assert played.timing == timing, printed.name
        assert ("ritual" in played.tags) == ("ritual" in time), printed.name
        assert bool(of_kind(d.Concentrate, played)) == printed.concentration, printed.name
        if printed.concentration and (printed.name, edition) != ("True Strike", "2014"):
            number, unit = re.search(r"(\d+) (round|minute|hour|day)", printed.duration).groups()
            assert played.steps[0].rounds == int(number) * ROUNDS[unit], printed.name


@editions
def test_every_save_and_every_die_of_damage_is_in_the_text(edition):
    for printed, played in printed_and_played(edition):
        text = printed.text.lower().replace("d 10", "d10")
        for save in of_kind(d.Save, played):
            assert ABILITY_NAMES[save.abilities[0]].lower() in text, printed.name
        if printed.name in ("Divine Smite", "Call Lightning", "Delayed Blast Fireball", "Tsunami"):
            continue  # Their texts give a die to add or take away, and not the sum.
        for part in (part for damage in of_kind(d.Damage, played) for part in damage.parts):
            assert (part.type or "") in text or "quarterstaff" in text, printed.name
            for dice in re.findall(r"\d+d\d+", part.roll or ""):
                assert dice.removeprefix("1") in text, printed.name


@editions
def test_damage_grows_with_the_slot_exactly_where_the_text_says_so(edition):
    for printed, played in printed_and_played(edition):
        if not 0 < printed.level < 8 or not of_kind(d.Damage, played):
            continue
        higher = spellbook.spell(printed.name, edition, CASTER, printed.level + 2)
        grows = of_kind(d.Damage, higher) != of_kind(d.Damage, played)
        says = bool(re.search(r"damage|stat block", printed.higher_levels))
        assert grows == says, printed.name


@editions
def test_every_spell_builds_at_every_level_and_can_be_saved(edition):
    for name in spellbook.spell_names(edition):
        for level in {spellbook.spell_level(name, edition), 9}:
            ability = spellbook.spell(name, edition, d.Casting(8, -1, -1, 17), level)
            assert msgspec.json.decode(msgspec.json.encode(ability), type=d.Ability) == ability
            assert {"spell", "magical"} <= set(ability.tags)


@pytest.mark.parametrize(
    ("asked", "edition", "found"),
    [
        ("hunter's mark", "2024", "Hunter’s Mark"),
        ("BLINDNESS/DEAFNESS", "2014", "Blindness/Deafness"),
        ("Feeblemind", "2024", "Befuddlement"),
        ("Shining Smite", "2014", "Branding Smite"),
        ("hex", "2014", "Hex"),
    ],
)
def test_a_name_is_found_however_it_is_written(asked, edition, found):
    assert spellbook.known(asked, edition, CASTER).name == found


def test_a_spell_from_outside_the_srd_can_be_known_but_has_no_definition():
    assert spellbook.spell_level("Toll the Bell", "2024") is None
    assert spellbook.spell("Toll the Bell", "2024", CASTER) is None
    assert spellbook.known("Toll the Bell", "2024", CASTER).steps == (
        d.Cast("Toll the Bell", CASTER),
    )


def test_a_known_reaction_is_offered_at_its_moment():
    shield = spellbook.known("shield", "2024", CASTER, slots=True)
    assert (shield.timing, shield.on) == ("reaction", "about_to_be_hit")
    assert shield.steps == (d.Cast("Shield", CASTER, slots=True),)


def test_statuses_follow_from_the_definitions():
    statuses = spellbook.statuses("2024")
    assert statuses["Fireball"] == "played"
    assert statuses["Wish"] == "partly"
    assert statuses["Simulacrum"] == "reminder"
    assert statuses["Identify"] == "not_in_a_fight"
