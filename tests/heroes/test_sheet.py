"""A sheet follows its classes and scores, and keeps what the DM has done to it."""

import msgspec
import pytest
from msgspec.structs import replace

from rolegend_desktop.assets import resource
from rolegend_desktop.campaign.library import Library
from rolegend_desktop.content.heroes.sheet import worked_out
from rolegend_desktop.dice import GivenDice, RandomDice
from rolegend_desktop.importers.characters import character_from
from rolegend_desktop.importers.hero_choices import spell_text, with_choices
from rolegend_desktop.keystone import resolve
from rolegend_desktop.keystone.noticing import passive_score
from rolegend_desktop.keystone.questions import View
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Attack, Counter, Part
from rolegend_desktop.model.creature import Creature, new_creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import Noted
from rolegend_desktop.model.hero import Homebrew
from rolegend_desktop.model.options import Options
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.table import Table

FROST = """Frost Snare
2nd-level evocation
Casting Time: 1 action
Duration: Concentration, up to 1 minute
The target must succeed on a Strength saving throw or take 2d6 cold damage and be restrained for \
the duration.
At Higher Levels. The damage increases by 1d6 for each slot level above 2nd."""


def hero(edition="2024", **fields):
    return worked_out(replace(new_creature("Aria", 40), id="Aria", **fields), edition)


def changed(creature, **fields):
    return worked_out(replace(creature, **fields), "2024")


def spent(creature, name, used):
    return tuple(replace(x, used=used) if x.name == name else x for x in creature.counters)


def play(aria, command, *faces):
    foe = replace(new_creature("Foe", 100, "monster"), id="Foe", passive_perception=13)
    table = Table(creatures={"Aria": aria, "Foe": foe})
    return resolve(table, command, GivenDice(list(faces), RandomDice(1)))


def test_levelling_up_keeps_uses_spent_and_the_dms_own_figures():
    aria = hero(classes={"barbarian": 4}, scores={"str": 16}, has=("Greataxe",))
    bite = Attack("Bite", 1, (Part(2),))
    aria = changed(
        aria,
        saves=aria.saves | {"con": 9},
        attacks=(*aria.attacks, bite),
        counters=(*spent(aria, "Rage", 2), Counter("Wand", 7)),
    )
    aria = changed(aria, classes={"barbarian": 6}, scores={"str": 18})
    assert (aria.saves["str"], aria.saves["con"], aria.attacks_per_action) == (7, 9, 2)
    assert [(line.name, line.bonus) for line in aria.attacks] == [("Greataxe", 7), ("Bite", 1)]
    assert (aria.counter("Rage").left, aria.counter("Wand").left) == (2, 7)
    assert aria.counter("Hit Dice (d12)").maximum == 6


def test_a_pact_slot_stays_spent_as_its_level_rises():
    aria = hero(classes={"warlock": 2})
    aria = changed(aria, classes={"warlock": 3}, counters=spent(aria, "Level 1 slots", 1))
    assert (aria.counter("Level 1 slots"), aria.counter("Level 2 slots").left) == (None, 1)


@pytest.mark.parametrize(("edition", "slots"), [("2024", [4, 2]), ("2014", [3])])
def test_each_edition_rounds_a_half_casters_levels_its_own_way(edition, slots):
    aria = hero(edition, classes={"paladin": 3, "wizard": 1})
    assert [x.maximum for x in aria.counters if x.name.endswith("slots")] == slots


def test_a_sheet_with_a_class_only_in_words_is_left_alone():
    aria = replace(new_creature("Aria", 15), character_class="Elf rogue", level=5)
    assert worked_out(aria, "2024") is aria


def test_the_sample_party_is_of_level_5():
    party = msgspec.json.decode(resource("sample-party.json").read_bytes(), type=list[Creature])
    aria, borin, cael, dara = (worked_out(each, "2024") for each in party)
    assert {each.level for each in (aria, borin, cael, dara)} == {5}
    assert (aria.skills["stealth"], borin.attacks[0].bonus, cael.casting.dc) == (10, 7, 15)
    assert dara.counter("Level 3 slots").maximum == 2


def test_a_passive_score_has_5_less_for_disadvantage():
    aria = hero(classes={"rogue": 1}, scores={"wis": 14}, has=("Perception",))
    poisoned = play(aria, c.SetCondition(("Aria",), "poisoned")).table.creatures["Aria"]
    assert [passive_score(View(Options()), each) for each in (aria, poisoned)] == [14, 9]


@pytest.mark.parametrize(("total", "said"), [(12, "is noticed by Foe (13)"), (13, "goes unnot")])
def test_stealth_says_who_notices(total, said):
    outcome = play(hero(), c.MakeCheck(("Aria",), "stealth", totals={"Aria": total}))
    assert [e.text[: len(said)] for e in outcome.events if isinstance(e, Noted)] == [said]


def test_a_homebrew_spell_spends_its_slot_scales_and_concentrates():
    aria = hero(classes={"wizard": 5}, homebrew=(Homebrew("Frost Snare", FROST, "spell"),))
    cast = c.UseAbility(("Aria",), "Frost Snare", ("Foe",), level=3)
    aria, foe = play(aria, cast, 2, 4, 4, 4).table.creatures.values()
    assert (foe.hp, foe.conditions) == (88, {"restrained"})
    assert (aria.concentrating, aria.counter("Level 3 slots").left) == ("Frost Snare", 1)


def test_a_homebrew_spell_needs_its_level():
    with pytest.raises(Refused, match="Give Zap a level"):
        hero(homebrew=(Homebrew("Zap", "The target takes 1d6 fire damage.", "spell"),))


def test_a_homebrew_feature_follows_the_level():
    text = (
        "As a bonus action, you can regain hit points equal to 1d6 + your fighter level. You can "
        "use this feature a number of times equal to your proficiency bonus, and you regain all "
        "expended uses when you finish a long rest."
    )
    aria = hero(classes={"fighter": 1}, hp=1, homebrew=(Homebrew("Grit", text),))
    aria = changed(aria, classes={"fighter": 5})
    aria = play(aria, c.UseAbility(("Aria",), "Grit"), 4).table.creatures["Aria"]
    assert (aria.hp, aria.counter("Grit").left) == (10, 2)


def test_the_library_keeps_homebrew_for_heroes_beside_its_monsters(tmp_path):
    brew = Homebrew("Snare", FROST, "spell")
    with Library.open(tmp_path / "library") as library:
        library.change_for_heroes("Keep", [brew])
        library.change("Keep", [StatBlock("Snare", 10, 5)])
    with Library.open(tmp_path / "library") as library:
        assert (library.for_heroes, list(library.monsters)) == ({"Snare": brew}, ["Snare"])


def imported(classes, features=(), texts=(), **fields):
    found = character_from("Aria", [], max_hp=40, level=sum(classes.values()), **fields)
    found, placed = with_choices(found, classes.items(), "Mountain Dwarf", features, texts=texts)
    return worked_out(replace(found.item, id="Aria"), "2024"), placed


def test_an_import_places_what_the_srd_has_and_keeps_its_own_figures():
    snare = spell_text("Snare", 2, "Action", "1 minute", True, "<p>The target is prone.</p>")
    names = ["Fighting Style: Archery", "Second Wind", "Riposte"]
    aria, placed = imported({"Fighter": 3}, names, [snare], scores={"dex": 16}, initiative_bonus=0)
    assert (aria.has, placed) == (("Dwarf", "Archery"), set(names[:2]))
    assert (aria.initiative_bonus, [brew.name for brew in aria.homebrew]) == (0, ["Snare"])


def test_imported_pact_slots_are_the_ones_that_spells_spend():
    aria, _ = imported({"Warlock": 3}, counters=(Counter("Pact slots", 2, "short_rest", 1),))
    assert [(x.name, x.left) for x in aria.counters if "slots" in x.name] == [("Level 2 slots", 1)]


def test_an_aura_that_a_files_saves_include_counts_once():
    saves = {"str": 3, "dex": 3, "con": 3, "int": 3, "wis": 6, "cha": 9}
    aria, _ = imported({"Paladin": 6}, scores={"cha": 16}, saves=saves)
    assert aria.saves["dex"] == 0
