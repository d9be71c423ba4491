"""What each kind of line means."""

import pytest
from msgspec.structs import replace

from rolegend_desktop.keystone import armour_class
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Attack, Defence, Part, Save
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.effects import SaveEnds, Traits, Until
from rolegend_desktop.model.table import SavedRoll
from tests.commandbar.tables import (
    CAMP,
    DRAGON,
    FIGHT,
    GOBLINS,
    PARTY,
    action,
    after,
    creature,
    hurt,
    played,
    reading,
    table_of,
)

ARIA, OGRE = ("aria",), ("ogre",)
FIRE = (Part(14, type="fire"),)
DYING = after(FIGHT, hurt("cael", 22), hurt("g4", 7), c.AddCreatures((DRAGON,)))
CLUB = c.UseAbility(OGRE, "Greatclub", ARIA)


def five(**fields):
    return c.Damage(ARIA, (Part(5),), **fields)


def ogre_is(name, **fields):
    return c.SetCondition(OGRE, name, **fields)


MEANINGS = {
    "aria 14 fire": c.Damage(ARIA, FIRE),
    "ARIA 14, Fire": c.Damage(ARIA, FIRE),
    "  aria,14 fire damage ": c.Damage(ARIA, FIRE),
    "a14fi": c.Damage(ARIA, FIRE),
    "g2 7fi": c.Damage(("g2",), (Part(7, type="fire"),)),
    "aria 5": five(),
    "aria -5": five(),
    "aria −5": five(),
    "aria 2+3": five(),
    "aria and borin 5": c.Damage(("aria", "borin"), (Part(5),)),
    "ogre 2d6+3 slashing + 1d6 fire crit magical": c.Damage(
        OGRE,
        (
            Part(roll="2d6+3", type="slashing", tags=("magical",)),
            Part(roll="1d6", type="fire", tags=("magical",)),
        ),
        critical=True,
    ),
    "ogre 1d8[slashing]+2d6[fire]+3": c.Damage(
        OGRE, (Part(roll="1d8+3", type="slashing"), Part(roll="2d6", type="fire"))
    ),
    "ogre 13 (2d8 + 4) cold": c.Damage(OGRE, (Part(roll="2d8+4", type="cold"),)),
    "o 2d6ro<3s": c.Damage(OGRE, (Part(roll="2d6ro<3", type="slashing"),)),
    "ogre d8": c.Damage(OGRE, (Part(roll="d8"),)),
    "aria 5 silvered adamantine": c.Damage(ARIA, (Part(5, tags=("silvered", "adamantine")),)),
    "aria 14 crit fire": c.Damage(ARIA, FIRE, critical=True),
    "aria 5 melee": five(attack="melee"),
    "aria 5 ranged": five(attack="ranged"),
    "aria 5 other": five(),
    "aria 5 ranged near": five(attack="ranged", within_5_ft=True),
    "aria 5 melee far": five(attack="melee", within_5_ft=False),
    "aria 5 melee ko": five(attack="melee", knock_out=True),
    "aria 5 ko": five(attack="melee", knock_out=True),
    "aria 5 by ogre": five(attacker="ogre"),
    "aria 5 half": five(save=Save(), saved=ARIA),
    "aria 5 dex dc 12 none rolled 9": five(save=Save("dex", 12, "none"), totals={"aria": 9}),
    "party 14 fire half borin dara": c.Damage(PARTY, FIRE, save=Save(), saved=("borin", "dara")),
    "goblins 14 fire half all": c.Damage(GOBLINS, FIRE, save=Save(), saved=GOBLINS),
    "goblins 14 fire half g1, g3": c.Damage(GOBLINS, FIRE, save=Save(), saved=("g1", "g3")),
    "goblins 14 fire dex dc 15": c.Damage(GOBLINS, FIRE, save=Save("dex", 15)),
    "goblins 14 fire DC 15 Dexterity save": c.Damage(GOBLINS, FIRE, save=Save("dex", 15)),
    "party 14 fire dex dc 15 half aria 17 dara 3": c.Damage(
        PARTY, FIRE, save=Save("dex", 15), totals={"aria": 17, "dara": 3}
    ),
    "ogre dragon 14 fire dex 15 leg": c.Damage(
        ("ogre", "dragon"), FIRE, save=Save("dex", 15), legendary=("dragon",)
    ),
    "aria heal 7": c.Heal(ARIA, 7),
    "aria +7": c.Heal(ARIA, 7),
    "aria +2d4+2": c.Heal(ARIA, roll="2d4+2"),
    "aria temp 5": c.GiveTempHp(ARIA, 5),
    "aria temp 3 replace": c.GiveTempHp(ARIA, 3, replace=True),
    "cael save": c.DeathSave("cael"),
    "cael save 13": c.DeathSave("cael", natural=13),
    "cael stable": c.Stabilize("cael", "spell"),
    "cael kit borin": c.Stabilize("cael", "healers_kit", "borin"),
    "cael medicine borin 12": c.Stabilize("cael", "medicine", "borin", 12),
    "cael medicine goblin 2": c.Stabilize("cael", "medicine", "g2"),
    "g4 revive 5": c.Revive("g4", 5),
    "aria set hp 9": c.Correct("aria", hp=9),
    "cael set failures 1 successes 2": c.Correct("cael", successes=2, failures=1),
    "aria max -4": c.SetMaxHp("aria", 11),
    "aria exhaustion +1": c.SetExhaustion("aria", 1),
    "ogre attacks aria greatclub adv": replace(CLUB, advantage=True),
    "ogre attacks aria with great dis cover": replace(CLUB, disadvantage=True, ac_bonus=2),
    "ogre attacks aria greatclub d20 17 for 9": replace(
        CLUB, naturals=(17,), amounts=((Part(9),),)
    ),
    "attacks ogre sneak": c.UseAbility(ARIA, "Rapier", OGRE, extras=("Sneak Attack",)),
    "g1 attacks aria +4 1d6+2 pi": c.MakeAttack(
        "g1", "aria", 4, (Part(roll="1d6+2", type="piercing"),)
    ),
    "aria init 17": c.SetInitiative(ARIA, 17),
    "goblins init -1": c.SetInitiative(GOBLINS, -1),
    "g2 hide": c.SetHidden(("g2",)),
    "g2 show": c.SetHidden(("g2",), hidden=False),
    "g2 remove": c.Remove(("g2",)),
    "g2 copy": c.Duplicate(("g2",)),
    "ogre poisoned until borin end": ogre_is("poisoned", until=Until("borin", "end")),
    "ogre blinded for 3 rounds": ogre_is("blinded", rounds=3),
    "ogre charmed 10 mins": ogre_is("charmed", rounds=100),
    "ogre paralyzed wis dc 14 ends by dara": ogre_is(
        "paralyzed", save_ends=SaveEnds("wis", 14), caster="dara", source="dara"
    ),
    "ogre stunned save ends con 12": ogre_is("stunned", save_ends=SaveEnds("con", 12)),
    "ogre hunters mark 1h": ogre_is("Hunter's Mark", rounds=600),
    "ogre effect curse of the moon bonus -1d4 ac -1": ogre_is(
        "Curse of the Moon", traits=Traits(d20_bonus="-1d4", ac_bonus=-1)
    ),
    "ogre effect Ward resists fire cold ongoing 1d6 acid": ogre_is(
        "Ward",
        traits=Traits((Defence("fire"), Defence("cold")), ongoing=(Part(roll="1d6", type="acid"),)),
    ),
    "ogre -poisoned": c.SetCondition(OGRE, remove="poisoned"),
    "dara conc bless": c.Concentrate("dara", "Bless", rounds=10),
    "aria takes 14 fire damage": c.Damage(ARIA, FIRE),
    "dara heals aria 5": c.Heal(ARIA, 5, name="by Dara"),
    "kill ogre": c.Correct("ogre", dead=True),
    "ogre dead": c.Correct("ogre", dead=True),
    "dara conc hex": c.Concentrate("dara", "Hex"),  # A higher slot makes it last longer.
    "dara conc on hold p": c.Concentrate("dara", "Hold Person", rounds=10),
    "dara conc song of the deep": c.Concentrate("dara", "Song of the Deep"),
    'dara conc "Hold"': c.Concentrate("dara", "Hold"),
    "goblins wis dc 13 g2 17 or frightened 1m": c.SavingThrow(
        GOBLINS, "wis", 13, {"g2": 17}, on_failure=c.SetCondition(add="frightened", rounds=10)
    ),
    "aria save con dc 10": c.SavingThrow(ARIA, "con", 10),
    "dragon spend leg act 2": c.Spend("dragon", "Legendary Actions", 2),
    "aria regain reaction": c.Spend("aria", "Reaction", -1),
    "borin hd": c.SpendHitDie("borin"),
    "next": c.NextTurn(),
    "end": c.EndCombat(clear_foes=True),
    "end keep": c.EndCombat(),
    "roll 4d6kh3": c.RollDice("4d6kh3"),
    "add Aria 15": c.AddCreatures((new_creature("Aria", 15),)),
    "add Old Hobb 44 ac 19": c.AddCreatures((new_creature("Old Hobb", 44, ac=19),)),
    "add Guard 2, 11": c.AddCreatures((new_creature("Guard 2", 11),)),
    "add monster Thug 32": c.AddCreatures((new_creature("Thug", 32, "monster"),)),
    'add "Rock and Roll" 9': c.AddCreatures((new_creature("Rock and Roll", 9),)),
    "undo": "undo",
    "redo": "redo",
    "help": "help",
}


@pytest.mark.parametrize("line", MEANINGS)
def test_a_line_means_what_it_says(line):
    assert action(line, DYING) == MEANINGS[line]


@pytest.mark.parametrize("line", MEANINGS)
def test_a_line_spelt_out_means_the_same(line):
    assert action(reading(line, DYING).spelt_out, DYING) == MEANINGS[line]


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("start", c.StartCombat(grouped=True)),
        ("wait 30m", c.PassTime(30)),
        ("wait 1h 30 minutes", c.PassTime(90)),
        ("rest long", c.Rest("long")),
        ("aria rest short", c.Rest("short", ARIA)),
    ],
)
def test_lines_out_of_a_fight(line, meaning):
    assert action(line, CAMP) == meaning


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("7s", c.Damage(OGRE, (Part(7, type="slashing"),))),
        ("+7", c.Heal(OGRE, 7)),
        ("po", ogre_is("poisoned")),
        ("attacks aria greatclub", CLUB),
        ("aria 5", five()),
    ],
)
def test_the_selection_stands_in_for_names(line, meaning):
    assert action(line, selection=OGRE) == meaning


def test_monsters_come_from_the_bestiary():
    table = played(table_of(), "add 4 goblin warrior, 2 wolves and an ogre hidden")
    added = [(each.group, each.max_hp) for each in table.creatures.values()]
    assert added == [("Goblin Warrior", 10)] * 4 + [("Wolf", 11)] * 2 + [("Ogre", 68)]
    assert all(each.hidden for each in table.creatures.values())


def test_a_saved_roll_is_rolled_by_name():
    table = replace(CAMP, saved_rolls=(SavedRoll("Wild Surge", "1d100"),))
    assert action("roll wild", table) == c.RollDice("1d100", "Wild Surge")


@pytest.mark.parametrize("line", ["secret roll d20", "roll d20 secret", "ogre 5 secret fire"])
def test_any_line_can_be_secret(line):
    assert reading(line).intent.secret
    assert not reading(line.replace("secret", "")).intent.secret


def test_a_command_for_one_creature_is_one_action_for_many():
    table = played(CAMP, "party exhaustion 2")
    assert [table.creatures[who].exhaustion for who in PARTY] == [2] * 4


def test_ending_concentration_and_effects_of_any_name():
    table = played(CAMP, "aria borin bless by cael", "dara effect Blur")
    assert not played(table, "cael -conc").creatures["aria"].effects
    assert played(table, "cael conc off").creatures["cael"].concentrating is None
    assert not played(table, "dara -bl").creatures["dara"].effects


def test_a_new_spell_ends_the_old_but_a_condition_joins_it():
    table = played(CAMP, "cael concentration hold person", "ogre paralyzed by cael")
    assert table.creatures["cael"].concentrating == "Hold Person"
    table = played(table, "aria bless by cael")
    assert table.creatures["cael"].concentrating == "Bless"
    assert not table.creatures["ogre"].effects


def test_shield_spends_the_reaction_and_turns_a_hit():
    aria = played(FIGHT, "ogre attacks aria greatclub nat 12 shield").creatures["aria"]
    assert (aria.hp, armour_class(aria), aria.counter("Reaction").left) == (15, 19, 0)


def test_cleave_leaves_out_the_ability_modifier():
    parts = (Part(roll="1d12+3", type="slashing"),)
    axe = Attack("Greataxe", 5, parts, mastery="cleave", ability_modifier=3)
    table = table_of(creature("Borin", attacks=(axe,)), creature("Ogre", 68))
    table = played(table, "borin attacks ogre cleave", faces=[15, 6])
    assert table.creatures["ogre"].hp == 62
