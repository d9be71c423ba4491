import pytest
from msgspec.structs import replace

from rolegend_desktop.model.abilities import Attack, Counter, Defence, Extra, Part, Regeneration
from rolegend_desktop.model.commands import Damage, EditCreature
from rolegend_desktop.model.vocabulary import Status
from tests.ui.editor.editing import editing, named, turn_to
from tests.ui.fight.table import (
    CTRL,
    Key,
    choose,
    click,
    fill,
    pick,
    press,
    shown,
    tab_stops,
    type_in,
)


@pytest.mark.parametrize("keys", ["Cael\t22\n", "Cael\n22\n"])
def test_a_name_hit_points_and_enter_are_enough(desk, keys):
    desk.open("add_creature", "character")
    shown(desk)
    type_in(keys)
    cael = named(desk, "Cael")
    assert (cael.hp, cael.max_hp, cael.ac, cael.death_saves) == (22, 22, 10, True)
    assert shown(desk) is None


def test_quick_monsters_are_numbered(desk):
    desk.open("add_creature", "monster")
    shown(desk)
    type_in("Thug\t32\t11\t3\n")
    thugs = [(c.name, c.ac, c.death_saves) for c in desk.table.creatures.values() if c.hp == 32]
    assert thugs == [(f"Thug {n}", 11, False) for n in (1, 2, 3)]


def test_add_another_starts_from_a_blank_sheet(desk):
    desk.open("add_creature", "character")
    dialog = shown(desk)
    type_in("Cael\t22\t18")
    fill(dialog.pages.made["Hero"].player, "Jo")
    press(Key.Key_Return, CTRL)
    type_in("Dara\t18\n")
    found = [(c.ac, c.player) for c in (named(desk, "Cael"), named(desk, "Dara"))]
    assert found == [(18, "Jo"), (10, "")]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("\n", "Give a name."),
        ("Thug\t\n", "Give the hit point maximum."),
        ("Thug\t0\n", "Thug needs a hit point maximum of at least 1."),
        ("Thug\t5\t\t9999999\n", "Add from 1 to 2,000 at a time."),
    ],
)
def test_a_bad_sheet_is_refused_and_stays_open(desk, keys, message):
    desk.open("add_creature", "monster")
    dialog = shown(desk)
    type_in(keys)
    assert (dialog.error.text(), shown(desk)) == (message, dialog)


def test_typed_hit_points_wake_the_dying(desk):
    desk.perform(Damage(("aria",), (Part(15),)))
    dialog = editing(desk, "aria")
    fill(dialog.hp, "4")
    assert "awake" in dialog.news.text
    type_in("\n")
    assert named(desk, "Aria").status is Status.UP


@pytest.mark.parametrize(("damage", "hp"), [(0, 22), (5, 10)])
def test_only_the_unhurt_follow_a_new_maximum(desk, damage, hp):
    desk.perform(Damage(("aria",), (Part(damage),)))
    fill(editing(desk, "aria").max_hp, "22\n")
    assert named(desk, "Aria").hp == hp


def test_bonuses_follow_scores_until_typed_over(desk):
    dialog = editing(desk, "aria")
    dialog.calling.level.setValue(5)
    page = turn_to(dialog, "Sheet")
    fill(page.saves["wis"], "7")
    click(page.proficient["dex"])
    for field, text in ((page.scores["dex"], "18"), (page.scores["wis"], "14")):
        fill(field, text)
    type_in("\n")
    aria = named(desk, "Aria")
    assert aria.saves == {"dex": 4 + 3, "wis": 7}
    assert (aria.passive_perception, aria.medicine_bonus, aria.initiative_bonus) == (12, 2, 3)


def test_defences_features_and_regeneration(desk):
    dialog = editing(desk, "borin")
    page = turn_to(dialog, "Defences")
    click(page.resistances.chips[Defence("fire")])
    choose(page.vulnerabilities.add_button, "Thunder")
    choose(page.immunities.add_button, "Unless magical or silvered", "Slashing")
    click(page.conditions.buttons["charmed"])
    click(page.features.buttons["relentless_endurance"])
    click(page.spent.buttons["relentless_endurance"])
    fill(page.reduction, "3")
    fill(page.regeneration, "10")
    click(page.from_zero)
    choose(page.stopped_by.add_button, "Acid")
    click(dialog.apply_button)
    borin = named(desk, "Borin")
    assert (borin.resistances, borin.vulnerabilities) == ((), (Defence("thunder"),))
    assert borin.immunities == (Defence("slashing", ("magical", "silvered")),)
    assert (borin.condition_immunities, borin.damage_reduction) == (("charmed",), 3)
    assert borin.features == borin.spent == ("relentless_endurance",)
    assert borin.regeneration == Regeneration(10, ("acid",), from_zero=True)


def test_a_magic_finesse_weapon_uses_the_scores_just_typed(desk):
    dialog = editing(desk, "g1")
    fill(dialog.pages.made["Sheet"].scores["dex"], "16")
    page = turn_to(dialog, "Attacks")
    pick(page.weapon, "rap")
    pick(page.magic, "+")
    click(page.mastered)
    click(page.give_button)
    click(dialog.apply_button)
    damage = (Part(roll="1d8+4", type="piercing", tags=("magical",)),)
    wanted = Attack("Rapier +1", 2 + 3 + 1, damage, mastery="vex", ability_modifier=3)
    assert named(desk, "Goblin 1").attacks == (
        replace(wanted, tags=("dex", "melee weapon", "finesse")),
    )


def test_an_attack_typed_by_hand_with_an_extra(desk):
    dialog = editing(desk, "ogre")
    page = turn_to(dialog, "Attacks")
    click(page.remove_button)
    click(page.add_button)
    type_in("Knife\t4\t1d4+2 piercing\t\t ")
    click(page.sheet.add_extra)
    type_in("Sneak Attack\t2d6\n")
    damage = (Part(roll="1d4+2", type="piercing", tags=("silvered",)),)
    extra = Extra("Sneak Attack", (Part(roll="2d6"),))
    assert named(desk, "Ogre").attacks == (Attack("Knife", 4, damage, extras=(extra,)),)


def test_a_fault_holds_its_page_and_turns_to_its_field(desk):
    dialog = editing(desk, "borin")
    page = turn_to(dialog, "Attacks")
    field = page.sheet.damage.notation
    fill(field, "1d12 slushing")
    page.list.setCurrentRow(1)
    dialog.pages.turn(1)
    assert dialog.error.text().startswith("Greataxe: ")
    assert field.isVisible() and field.hasFocus()


def test_quick_counters(desk):
    dialog = editing(desk, "aria")
    dialog.calling.level.setValue(3)
    page = turn_to(dialog, "Counters")
    click(page.rows[0].remove_button)
    choose(page.adders["Spell slots…"], "Full caster at level 3")
    choose(page.adders["Spell slots…"], "Full caster at level 3")
    choose(page.adders["Hit Dice…"], "3d8")
    click(page.adders["Legendary actions"])
    type_in("2")
    click(page.adders["A recharge"])
    type_in("Breath\n")
    assert named(desk, "Aria").counters == (
        Counter("Level 1 slots", 4),
        Counter("Level 2 slots", 2),
        Counter("Hit Dice (d8)", 3, hit_die=8),
        Counter("Legendary Actions", 2, "turn"),
        Counter("Breath", refill="recharge", recharge_on=5),
    )


def test_a_monsters_part_at_the_table(desk):
    dialog = editing(desk, "ogre")
    page = turn_to(dialog, "At the table")
    for control in (page.death_saves, page.ally, page.hidden, page.exhaustion.buttons[2]):
        click(control)
    fill(page.alias, "A shape")
    fill(page.notes, "Owes <b>Aria</b>\n5 gp")
    press(Key.Key_Return, CTRL)
    ogre = named(desk, "Ogre")
    assert ogre.death_saves and ogre.ally and ogre.hidden
    assert (ogre.exhaustion, ogre.alias, ogre.notes) == (2, "A shape", "Owes <b>Aria</b>\n5 gp")


def test_notes_keep_their_odd_spaces(desk):
    notes = "10\N{NO-BREAK SPACE}ft.\r\nof rope"
    desk.perform(EditCreature(replace(named(desk, "Aria"), notes=notes)))
    dialog = editing(desk, "aria")
    turn_to(dialog, "At the table")
    assert dialog.sheet().notes == notes


def test_the_keyboard_reaches_every_page_and_each_control_is_named(desk):
    dialog = editing(desk, "aria")
    for _ in range(7):
        press(Key.Key_PageDown, CTRL)
        stops = tab_stops(dialog)
        assert all(stop.accessibleName() for stop in stops)
        page = dialog.pages.made[dialog.pages.tabs.tabText(dialog.pages.tabs.currentIndex())]
        assert page.isAncestorOf(stops[1])
    assert len(dialog.pages.made) == 7
