import pytest

from rolegend_desktop.commandbar.intent import Context, Select
from rolegend_desktop.commandbar.tokens import quote
from rolegend_desktop.model import commands as c
from tests.commandbar.tables import (
    FIGHT,
    GOBLINS,
    action,
    after,
    creature,
    hurt,
    in_a_fight,
    reading,
    table_of,
)

AWKWARD = [
    "<b>x</b>", "D&D", "=1+1", "Zoë", "🐉", "🧙‍♀️ Morgan", "שָׁלוֹם", "محمد علي", "ड्रैगन",
    "小龙", "x" * 200, "Fire", "Next", "Save", "Add", "Secret", "Half", "R2D2", "3rd Guard",
    "O'Malley", "Half-Orc", "Smith, John", 'Bob "the" Great', "İstanbul", "Straße",
]  # fmt: skip
ONLY_IN_QUOTES = ["7", "-5", "2d6", ",", "Party", '"', "“x”"]


def table_with(*names):
    return table_of(*(creature(name, id=name) for name in names))


CROWD = in_a_fight(table_with(*AWKWARD, *ONLY_IN_QUOTES))


def choices(line, table, selection=()):
    found = reading(line, table, selection)
    assert not found.ready
    return [choice.text for choice in found.choices]


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_name_can_be_typed_as_it_is(name):
    assert action(f"{name} 5", CROWD) == hurt(name, 5)
    assert action(f"{name} +5", CROWD) == c.Heal((name,), 5)


@pytest.mark.parametrize("name", AWKWARD + ONLY_IN_QUOTES)
def test_quotes_make_anything_a_name(name):
    assert action(f"{quote(name)} 5", CROWD) == hurt(name, 5)


@pytest.mark.parametrize("name", AWKWARD + ONLY_IN_QUOTES)
def test_a_click_can_write_any_name(name):
    line = reading("all 8 cold", CROWD).clicked(CROWD.creatures[name])
    assert action(line, CROWD).saved == (name,)


@pytest.mark.parametrize("name", AWKWARD + ONLY_IN_QUOTES)
def test_any_name_can_be_added(name):
    assert action(f"add {quote(name)} 9").creatures[0].name == name


def test_words_keep_their_meaning_beside_such_names():
    assert action("next", CROWD) == c.NextTurn()
    assert action("fire 5 fire", CROWD).parts[0].type == "fire"
    assert action("7", CROWD, ("Fire",)) == hurt("Fire", 7)
    assert choices("party 5", CROWD) == ['"Party" 5', "party 5"]


def test_accents_may_be_left_out_unless_they_tell_two_apart():
    assert action("zoe 5", table_with("Zoë")) == hurt("Zoë", 5)
    assert action("zoe 5", table_with("Zoë", "Zoe")) == hurt("Zoe", 5)
    assert action("zoë 5", table_with("Zoë", "Zoe")) == hurt("Zoë", 5)


def test_the_longest_name_wins():
    table = table_with("Goblin", "Goblin 2", "Goblin 21")
    assert action("goblin 2", table) == Select(("Goblin 2",))
    assert action("goblin 2 1", table) == hurt("Goblin 2", 1)
    assert action("goblin 30", table) == hurt("Goblin", 30)
    assert "Goblin 3 has left" in str(reading("goblin 3", table).problem)
    assert action('"goblin" 2', table) == hurt("Goblin", 2)
    assert reading("goblin 2 fire", table).problem


@pytest.mark.parametrize("typed", ["g2", "gw2", "gob war 2", "warrior 2", "Goblin Warrior 2"])
def test_words_of_a_name_can_be_cut_or_left_out(typed):
    table = table_with("Goblin Warrior 1", "Goblin Warrior 2", "Goblin Warrior 20")
    assert action(f"{typed} 5", table) == hurt("Goblin Warrior 2", 5)


def test_a_name_that_fits_several_lists_them():
    assert choices("ar 5", table_with("Aria", "Arn", "Borin")) == ["Aria 5", "Arn 5"]
    assert action("ogre 5", table_with("Ogre", "Ogre Zombie")) == hurt("Ogre", 5)


def test_a_letter_that_could_go_on_a_name_or_begin_a_word_is_asked_about():
    assert choices("aria h 7", table_with("Aria Hale")) == ["Aria Hale 7", "Aria Hale heal 7"]
    assert action("aria heal 7", table_with("Aria Healey")) == c.Heal(("Aria Healey",), 7)


def test_a_whole_word_is_never_the_start_of_a_name():
    assert not reading("heal 5", table_with("Healer")).ready
    assert action("heal 5", table_with("Healer"), ("Healer",)) == c.Heal(("Healer",), 5)


def test_the_dead_give_way_to_the_last_one_living():
    table = after(FIGHT, *(hurt(who, 7) for who in GOBLINS[:3]))
    assert action("g 5", table) == hurt("g4", 5)


def test_too_many_to_list_is_still_ambiguous():
    table = table_with(*(f"Rat {n}" for n in range(1, 30)))
    table = after(table, hurt("Rat 1", 20), hurt("Rat 29", 20))
    assert len(choices("rat 50", table)) == 9
    assert not reading("rat stable", table).ready


def test_groups():
    table = table_with("Wolf 1", "Wolf 2", "Dire Wolf", "Goblin Boss", "Goblin Warrior 1")
    assert action("wolves 5", table).targets == ("Wolf 1", "Wolf 2")
    assert action("goblins 1", table).targets == ("Goblin Boss", "Goblin Warrior 1")
    assert action("goblin warriors 1", table).targets == ("Goblin Warrior 1",)
    assert action("foes 5").targets == (*GOBLINS, "ogre")
    assert len(action("all 5").targets) == 9


def test_names_follow_a_rename():
    assert Context(table_with("Ann")).roster.spelt("Ann") == "Ann"
    assert reading("ann 5", table_with("Bea")).problem


@pytest.mark.parametrize(
    ("line", "targets"),
    [
        ("aria borin", ("aria", "borin")),
        ("ogre, aria and bo", ("ogre", "aria", "borin")),
        ("g1 g3", ("g1", "g3")),
        ("ogre goblins", ("ogre", *GOBLINS)),
    ],
)
def test_names_alone_select(line, targets):
    assert action(line) == Select(targets)


@pytest.mark.parametrize(("line", "condition"), [("ogre par", "paralyzed"), ("ogre c", "charmed")])
def test_a_short_condition_is_not_taken_for_one_more_name(line, condition):
    assert action(line) == c.SetCondition(("ogre",), condition)


def test_a_short_command_is_not_taken_for_a_numbered_name():
    table = table_with("Ann", "Hawk 2", "Troll 5")
    assert isinstance(action("ann h2", table), c.Heal)
    assert isinstance(action("ann t5", table), c.GiveTempHp)
    assert len(action("ann hawk 2", table).targets) == 2
