from rolegend_desktop.keystone import attack_command, cleave_command
from rolegend_desktop.model.abilities import Attack, Defence, Extra, Part
from tests.keystone.playing import foe, hero, seated

SNEAK = Extra("Sneak Attack", (Part(roll="2d6"),))
DAGGER = Attack("Dagger", 5, (Part(roll="1d4+3", type="piercing", tags=("magical",)),))


def lost(command, faces, **ogre):
    campaign = seated(hero("Aria"), foe("Ogre", 100, **ogre))
    campaign.perform(command, faces)
    return 100 - campaign.table.creatures["Ogre"].hp


def test_a_natural_20_doubles_extra_dice_and_no_modifier():
    command = attack_command("Aria", DAGGER, "Ogre", [SNEAK])
    assert lost(command, [20, 1, 2, 3, 4, 5, 6]) == 1 + 2 + 3 + 3 + 4 + 5 + 6


def test_extra_dice_are_as_magical_as_the_weapon():
    smite = Extra("Smite", (Part(roll="1d8", type="radiant"),))
    command = attack_command("Aria", DAGGER, "Ogre", [SNEAK, smite])
    warded = (Defence("all", unless=("magical",)),)
    assert lost(command, [15, 4, 6, 6, 8], resistances=warded) == 4 + 3 + 6 + 6 + 8


def test_two_hands_replace_the_weapons_die_and_keep_the_extras():
    both = Extra("in two hands", (Part(roll="1d10+3", type="piercing"),), replaces_first=True)
    command = attack_command("Aria", DAGGER, "Ogre", [SNEAK, both])
    assert lost(command, [15, 10, 1, 1]) == 10 + 3 + 1 + 1


def test_cleave_drops_a_positive_ability_modifier_and_keeps_a_magic_bonus():
    axe = Attack("Greataxe", 6, (Part(roll="1d12+4"),), mastery="cleave", ability_modifier=3)
    assert lost(cleave_command("Aria", axe, "Ogre"), [15, 7]) == 7 + 1
