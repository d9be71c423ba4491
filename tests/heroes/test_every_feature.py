"""Every entry under resources/heroes/, built at every level and played with seeded dice."""

import contextlib

import pytest
from msgspec.structs import replace

from rolegend_desktop.content.common_actions import common_actions
from rolegend_desktop.content.heroes import choices
from rolegend_desktop.content.heroes.entries import CLASSES, FOR_ANY_CLASS, class_table, key_of
from rolegend_desktop.content.heroes.sheet import worked_out
from rolegend_desktop.content.heroes.statuses import statuses
from rolegend_desktop.content.spellbook import known, spell_names
from rolegend_desktop.content.srd.files import records_2024
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.keystone import resolve
from rolegend_desktop.keystone.repertoire import named
from rolegend_desktop.keystone.sheets import check_sheet
from rolegend_desktop.model import commands as c
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Attack, Part
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.options import PRESETS
from rolegend_desktop.model.table import Table

RULES = {"2024": PRESETS["srd-5.2.1"], "2014": PRESETS["srd-5.1"]}
SCORES = {"str": 16, "dex": 14, "con": 12, "int": 8, "wis": 18, "cha": 7}
CLAW = Attack("Claw", 9, (Part(roll="2d6", type="slashing"),))


def hero(name, level, edition, owners=()):
    has = [
        n
        for owner in (name, *owners)
        for ns in choices.options(owner, edition).values()
        for n in ns
    ]
    sheet = replace(new_creature("Aria", 90), id="Aria", hp=50, scores=SCORES)
    return worked_out(replace(sheet, classes={name: level}, has=("Dagger", *has)), edition)


@pytest.mark.parametrize("edition", RULES)
@pytest.mark.parametrize("name", CLASSES)
def test_levelling_up_gives_what_starting_at_that_level_does(name, edition):
    grown = hero(name, 1, edition)
    for level in (2, 3, 5, 9, 11, 14, 17, 20):
        grown = worked_out(replace(grown, classes={name: level}), edition)
        check_sheet(grown)
        fresh = hero(name, level, edition)
        assert set(grown.counters) == set(fresh.counters)
        assert replace(grown, counters=()) == replace(fresh, counters=())


@pytest.mark.parametrize("edition", RULES)
@pytest.mark.parametrize("name", CLASSES)
def test_every_ability_plays_or_is_refused_and_leaves_a_sound_sheet(name, edition):
    aria = hero(name, 20, edition, FOR_ANY_CLASS if name == "fighter" else ())
    foe = replace(new_creature("Foe", 500, "monster"), id="Foe", type="undead", attacks=(CLAW,))
    dice, played = RandomDice(7), 0
    table = Table(options=RULES[edition], creatures={"Aria": aria, "Foe": foe})
    start = resolve(table, c.StartCombat({"Aria": 20, "Foe": 1}), dice).table
    for ability in (*aria.abilities, *common_actions(aria, edition)):
        options = (
            s.options[-1][0] for s in d.walk(ability.steps) if isinstance(s, d.Choose) and s.options
        )
        choice, table = (next(options, "1"),), start
        for command in (
            c.UseAbility(("Aria",), ability.name, ("Foe",), choice=choice),
            c.UseAbility(("Aria",), "Dagger", ("Foe",), extras=(ability.name,), advantage=True),
            c.UseAbility(("Foe",), "Claw", ("Aria",), responses={"Aria": ability.name}),
            c.NextTurn(),
            c.Settle(),
        ):
            with contextlib.suppress(Refused):
                table = resolve(table, command, dice).table
                played += 1
            check_sheet(table.creatures["Aria"])
    assert played > 3 * len(aria.abilities)


def test_every_feature_of_the_srd_has_an_entry():
    listed = {(entry.owner, key_of(entry.name)) for entry, _ in statuses("2024")}
    general = ("Ability Score Improvement", "Epic Boon", "Subclass")
    for each in records_2024("classes"):
        names = [f["name"] for f in each["features"] + each["subclass_features"]]
        own = [name for name in names if not name.endswith(general)]
        assert [name for name in own if (each["name"].lower(), key_of(name)) not in listed] == []


@pytest.mark.parametrize("edition", RULES)
@pytest.mark.parametrize("name", CLASSES)
def test_a_class_holds_ready_each_spell_of_its_list_that_waits_for_a_moment(name, edition):
    waiting = [
        s for s in choices.spells(name, edition) if known(s, edition, d.Casting(13, 5, 3)).on
    ]
    assert sorted(class_table(name, edition).get("ready", [])) == sorted(waiting)


@pytest.mark.parametrize("edition", RULES)
@pytest.mark.parametrize("name", ["bard", "cleric", "druid", "paladin", "sorcerer", "warlock"])
def test_no_feature_answers_to_the_name_of_a_spell(name, edition):
    aria = hero(name, 20, edition, FOR_ANY_CLASS)
    for spell in spell_names(edition):
        for ability in named(aria, spell, edition):
            assert [step.spell for step in ability.steps if isinstance(step, d.Cast)] == [spell]
