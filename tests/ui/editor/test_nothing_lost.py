"""Every bestiary monster comes out of the editor as it went in.

Building a page takes milliseconds, so a page is tried once for each content that it can be given.
"""

from functools import cache, partial
from operator import attrgetter

import pytest
from msgspec.structs import replace

from rolegend_desktop.content.catalogue import search
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.heroes.choices import classes
from rolegend_desktop.model.commands import AddCreatures, SetOptions
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.hero import Homebrew
from rolegend_desktop.ui.features.editor.attack_sheet import AttackSheet
from rolegend_desktop.ui.features.editor.counters_page import CountersPage
from rolegend_desktop.ui.features.editor.defences_page import DefencesPage
from rolegend_desktop.ui.features.editor.sheet_page import SheetPage
from rolegend_desktop.ui.features.editor.table_page import TablePage
from tests.ui.fight.table import click, shown

PAGES = {
    SheetPage: "player character_class size type attacks_per_action xp casting skills "
    "pronouns scores saves initiative_bonus "
    "passive_perception medicine_bonus healers_kit_uses",
    DefencesPage: "resistances vulnerabilities immunities condition_immunities damage_reduction "
    "features spent regeneration",
    partial(CountersPage, edition="2024"): "counters",
    TablePage: "kind death_saves ally hidden alias exhaustion notes",
}
ELSEWHERE = (
    "name max_hp hp temp_hp ac picture level classes has masteries rolls_own homebrew block attacks"
)
NOT_ON_A_SHEET = (
    "id abilities derived species status successes failures died_of wakes_in effects concentrating "
    "concentrating_until due used_this_round drained temp_hp_during form in_lair initiative falls "
    "concentrating_secretly seen provisional"
)


@cache
def monsters():
    listings = [
        listing
        for edition in ("2024", "2014")
        for listing in search("", edition)
        if listing.edition == edition
    ]
    assert len(listings) >= 330 + 334
    return [creature_from(listing.block) for listing in listings]


def test_every_field_of_a_creature_has_its_place():
    placed = " ".join((*PAGES.values(), ELSEWHERE, NOT_ON_A_SHEET)).split()
    assert sorted(placed) == sorted(Creature.__struct_fields__)


@pytest.mark.parametrize("make_page", PAGES, ids=["sheet", "defences", "counters", "table"])
def test_a_page_left_alone_changes_no_monster(qapp, make_page):
    content = attrgetter(*PAGES[make_page].split())
    pages = {}
    for monster in monsters():
        key = repr(content(monster))
        if key not in pages:
            pages[key] = make_page(monster, None)
            pages[key].deleteLater()
        assert pages[key].written(monster) == monster


def test_an_attack_left_alone_is_the_same_attack(qapp):
    for attack in {attack for monster in monsters() for attack in monster.attacks}:
        sheet = AttackSheet(attack)
        assert sheet.attack() == attack
        sheet.deleteLater()


def test_applying_after_a_look_at_every_page_is_no_action(desk):
    desk.perform(AddCreatures(tuple(monsters()[::50])))
    before = desk.table
    for who in before.order:
        desk.open("edit_creature", who)
        dialog = shown(desk)
        for place in range(dialog.pages.tabs.count()):
            dialog.pages.tabs.setCurrentIndex(place)
        click(dialog.apply_button)
        assert shown(desk) is None
    assert desk.table is before


@pytest.mark.parametrize("edition", ["2024", "2014"])
def test_a_hero_of_any_class_is_the_same_after_a_look_at_every_page(desk, edition):
    desk.perform(SetOptions(replace(desk.table.options, edition=edition)))
    has = ("Elf", "Longsword +1", "Stealth Expertise", "Potion of Healing", "Bless", "Unheard of")
    brew = Homebrew("Luck", "You have\N{NO-BREAK SPACE}Advantage on Initiative rolls.", "feat")
    for name in classes():
        levels = {name: 7} | {"warlock": 2}
        hero = Creature(name, 40, 31, classes=levels, has=has, homebrew=(brew,), xp=9, ac=17)
        desk.perform(AddCreatures((replace(hero, scores={"wis": 16}, masteries=("Longsword",)),)))
        before = desk.table
        dialog = desk.open("edit_creature", before.order[-1])
        for place in range(dialog.pages.tabs.count()):
            dialog.pages.tabs.setCurrentIndex(place)
        dialog.apply()
        assert shown(desk) is None
        assert desk.table is before
