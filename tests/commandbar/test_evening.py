from random import Random

import pytest
from msgspec.structs import replace

from rolegend_desktop.commandbar.intent import Open
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.table import Encounter, Squad
from tests.commandbar.tables import CAMP, DRAGON, action, after, reading

HEROES = ("aria", "borin", "cael", "dara")
PIECES = '5 0 1,000 gp gold and , - + x for to each aria party a rope ( ) " 2d6 é ٣ ſp'
POTION = "Potion of Healing"
TABLE = replace(
    after(
        CAMP,
        c.EditCreature(replace(CAMP.creatures["aria"], level=1, xp=300)),
        c.EditCreature(replace(CAMP.creatures["borin"], classes={"fighter": 2, "rogue": 1})),
    ),
    purse={"gp": 100},
    loot={"Rope": 2, POTION: 2, "Rubies": 3},
    earned={"fallen": 400},
    waves=(Squad(DRAGON, arrives=3),),
    encounters=(Encounter("The Den", (Squad(DRAGON),)),),
)
LINES = {
    "xp": c.AwardXp(None, HEROES),
    "xp 1,200": c.AwardXp(1200, HEROES),
    "300 xp each": c.AwardXp(300, HEROES, each=True),
    "everyone gets 50 xp": c.AwardXp(50, HEROES, each=True),
    "give aria 300 xp": c.AwardXp(300, ("aria",)),
    "aria loses 50 xp": c.AwardXp(-50, ("aria",)),
    "level up": c.LevelUp("aria"),
    "aria gains a level": c.LevelUp("aria"),
    "level up borin as rogue": c.LevelUp("borin", "rogue"),
    "loot 1,200gp 30 sp": c.ChangeLoot({"gp": 1200, "sp": 30}),
    "party finds 30 sp and a potion of healing": c.ChangeLoot({"sp": 30}, {POTION: 1}),
    "we found two potions of healing, a ruby": c.ChangeLoot(items={POTION: 2, "Rubies": 1}),
    "loot a staff of thunder and lightning": c.ChangeLoot(
        items={"Staff of Thunder and Lightning": 1}
    ),
    "loot 2 gold rings and 5 gold": c.ChangeLoot({"gp": 5}, {"Gold rings": 2}),
    "loot a gem worth 50 gp": c.ChangeLoot(items={"Gem worth 50 gp": 1}),
    "loot 50 ft of chain": c.ChangeLoot(items={"50 ft of chain": 1}),
    "spend 15 gp on ale": c.ChangeLoot({"gp": -15}, reason="on ale"),
    "buy 2 torches for 2 cp": c.ChangeLoot({"cp": -2}, {"Torch": 2}),
    "sell a ruby for 50 gp": c.ChangeLoot({"gp": 50}, {"Rubies": -1}),
    "party uses rope": c.ChangeLoot(items={"Rope": -1}),
    "give aria a potion": c.ShareLoot(("aria",), items={POTION: 1}),
    "give aria and borin 10 gp each": c.ShareLoot(("aria", "borin"), {"gp": 20}),
    "split the gold": c.ShareLoot(HEROES),
    "note is the duke 5 ft tall? secret": c.KeepNote("is the duke 5 ft tall? secret"),
    "note on the ogre: fears fire": c.KeepNote("fears fire", creature="ogre"),
    "note den: dark": c.KeepNote("dark", encounter="The Den"),
    "note warning: a trap": c.KeepNote("warning: a trap"),
    "public note it rains": c.KeepNote("it rains", secret=False),
    "rule grappled": Open("look_up", "grappled"),
    "what is prone?": Open("look_up", "prone"),
    "what’s a bag of holding": Open("look_up", "bag of holding"),
    "how does grappling work": Open("look_up", "grappling"),
    "call wave": c.CallWave(),
    "call off the wave": c.CallWave(cancel=True),
    "recap": Open("recap"),
}


@pytest.mark.parametrize("line", LINES)
def test_a_line_means_what_it_says(line):
    assert action(line, TABLE) == LINES[line]


@pytest.mark.parametrize("line", ["120 gp", "aria borin 300 xp", "level up borin"])
def test_a_line_in_doubt_asks(line):
    assert reading(line.replace("120", "12"), TABLE).choices[1:]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("loot 2d6 gp", "whole number"),
        ("loot 120", "whole number"),
        ("loot 5 gp rope", "comma"),
        ("spend 900 gp", "only 100 gp"),
        ("spend -5 gp", "minus"),
        ("give ogre 5 gp", "who gets it"),
        ("aria 15 gp", "the party’s"),
        ("ogre 300 xp", "isn’t in the party"),
        ("what is aria’s ac", "question"),
    ],
)
def test_what_cant_be_done_says_why(line, words):
    assert words in str(reading(line, TABLE).problem)


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("ogre 9 silver", c.Damage),
        ("party loses 9", c.Damage),
        ("give aria 5 temp", c.GiveTempHp),
        ("add 2 gold dragon wyrmling", c.AddCreatures),
    ],
)
def test_words_for_coins_keep_their_other_meanings(line, kind):
    assert isinstance(action(line, TABLE), kind)


def test_any_line_about_treasure_is_read_or_refused():
    verbs = ("loot", "give", "spend", "split", "sell", "party finds", "+", "secret buy")
    words = PIECES.split()
    chooser = Random(1)
    lines = (" ".join((chooser.choice(verbs), *chooser.choices(words, k=4))) for _ in range(400))
    for line in (*lines, "loot " + "1 gp " * 200 + "x"):
        found = reading(line, TABLE)
        assert found.ready or found.problem or found.choices, line
