"""Errors, completions, clicks and short forms: what the DM sees on the way to Enter."""

import random
from contextlib import suppress

import pytest

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.commandbar.forms import SECTIONS
from rolegend_desktop.commandbar.intent import Context
from rolegend_desktop.commandbar.reading import read
from rolegend_desktop.commandbar.shortening import short_form
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model.effects import Until
from rolegend_desktop.model.errors import Refused
from tests.commandbar.tables import CAMP, FIGHT, action, after, hurt, reading

EXAMPLES = [e for forms in SECTIONS.values() for form in forms for e in form.examples]


@pytest.mark.parametrize(
    ("line", "culprit", "told"),
    [
        ("aria 14 fyre", "fyre", "Did you mean fire?"),
        ("aira 14", "aira", "Did you mean Aria?"),
        ("ogre poisend", "poisend", "Did you mean poisoned?"),
        ("aria 14 fire, banana 3", "banana", "isn’t a name or a word"),
        ("aria 1,000", "1,000", "doesn’t fit"),
        ("aria 7.5", "7.5", "doesn’t fit"),
        ("aria 4d6k3 fire", "4d6k3", "kh3"),
        ("aria 5 melee ranged", "ranged", "both melee and ranged"),
        ("aria 99999999", "99999999", "limit"),
        ("aria +7 fire", "fire", "doesn’t fit"),
        ("party 27 half ogre", "ogre", "not one of the targets"),
        ("aria doesn't take 5", "doesn't", "didn’t happen"),
        ("is the ogre prone", "is", "question"),
        ("aria 12?", "?", "question"),
        ("5 to g7", "g7", "Goblin 7 has left"),
        ("next 5", "5", "doesn’t fit"),
        ("add 5000 rats", "rats", "2,000"),
        ("🐉 aria 5", "🐉", "doesn’t fit"),
        ("aria " * 401, "aria ", "limit of 2,000"),
    ],
    ids=lambda value: value[:30],
)
def test_an_error_points_at_its_cause(line, culprit, told):
    problem = reading(line).problem
    assert line[problem.start : problem.end] == culprit
    assert told in str(problem) and not problem.unfinished


@pytest.mark.parametrize(
    "line",
    [
        "7",
        "aria heal",
        "aria 2d",
        "aria 2d6+",
        "aria 5 fire d",
        "aria rest",
        "wait 30",
        "add gobiln",
    ],
)
def test_an_unfinished_line_is_no_error_and_does_nothing(line):
    found = reading(line)
    assert found.problem.unfinished and not found.ready


def test_a_refusal_is_keystones_own():
    assert "Use Revive" in str(reading("g1 +5", after(FIGHT, hurt("g1", 7))).problem)


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("bor", ["Borin"]),
        ("aria 14 f", ["fire", "force"]),
        ("ogre attacks aria gr", ["Greatclub", "Grapple"]),
        ("ra", ["Rapier"]),
        ("rest ", ["short", "long"]),
        ("ogre ", ["Greatclub", "Javelin"]),
        ("aria 5 by ", ["Aria", "Borin"]),
    ],
)
def test_completions(line, offered):
    found = [each.text for each in reading(line).completions]
    assert found[: len(offered)] == offered


def clicked(line, *creatures, table=FIGHT, selection=()):
    for who in creatures:
        line = reading(line, table, selection).clicked(table.creatures[who])
    return line


def test_clicks_say_who_saved_and_take_it_back():
    assert clicked("p27fi", "borin", "dara") == "p27fi half Borin Dara"
    assert clicked("p27fi", "borin", "dara", "borin") == "p27fi half Dara"
    assert clicked("p27fi", "borin", "borin") == "p27fi"
    assert clicked("p27fi half b crit", "dara") == "p27fi crit half Borin Dara"
    assert clicked("p27fi half", "cael") == "p27fi half Cael"


def test_a_click_says_whose_turn_ends_a_condition():
    assert clicked("po", "borin", selection=("ogre",)) == "po until Borin end"
    assert action(clicked("o po", "borin", "borin")).until == Until("borin", "start")
    assert clicked("o po", "borin", "g2") == "o po until Goblin 2 end"


def test_a_click_supplies_a_name_that_is_wanted():
    assert clicked("ogre at", "aria") == "ogre at Aria"


@pytest.mark.parametrize("line", ["7s", "aria 5", "aria +5", "goblins 9", "po", "nonsense"])
def test_otherwise_a_click_only_selects(line):
    assert clicked(line, "borin") is None
    assert clicked("ogre po", "borin", table=CAMP) is None


def test_the_short_form_is_taught():
    assert short_form(reading("goblin 2 7 fire"), Context(FIGHT)) == "g2 7fi"
    assert short_form(reading("party 27 fire"), Context(FIGHT)) == "p27fi"
    assert short_form(reading("g2 7fi"), Context(FIGHT)) == ""


def test_no_prefix_of_an_example_rolls_or_breaks():
    context = Context(after(FIGHT, hurt("cael", 22)), ("ogre",))
    for line in EXAMPLES:
        for end in range(1, len(line) + 1):
            found = read(line[:end], context)
            assert found.ready or found.choices or found.problem


@pytest.mark.parametrize("seed", range(4))
def test_fuzz(seed):
    """Whatever is typed is read without a crash, and what is previewed can be done."""
    chance = random.Random(seed)
    words = [word for line in EXAMPLES for word in line.split()]
    noise = [*"\"“”'+-−,.()[]!<>%/*?=\t", "🐉", "ë", "\u0301", "²", "٣", "\x00", "d", "0", "9" * 30]
    applied = 0
    with Campaign.in_memory(FIGHT, RandomDice(seed)) as campaign:
        for _ in range(700):
            pieces = chance.choice(EXAMPLES).split()
            for _ in range(chance.randrange(3)):
                place = chance.randrange(len(pieces))
                piece = chance.choice([chance.choice(words), chance.choice(noise), ""])
                pieces[place : place + chance.randrange(2)] = [piece or pieces[place][:2]]
            line = "".join(piece + chance.choice("   ,") for piece in pieces)[
                : chance.choice((-1, 99))
            ]
            ids = list(campaign.table.creatures)
            context = Context(campaign.table, tuple(chance.sample(ids, min(len(ids), seed % 3))))
            found = read(line, context)
            assert all(0 <= mark.start <= mark.end <= len(line) for mark in found.marks), line
            if found.problem:
                assert 0 <= found.problem.start <= found.problem.end <= len(line), line
            if short := short_form(found, context):
                assert read(short, context).intent == found.intent, line
            if found.ready and found.intent.command:
                with suppress(Refused):  # The dice may yet bring a refusal; nothing else may.
                    campaign.perform(found.intent.command)
                    applied += 1
                    whole = not (found.intent.gist or found.forecast.left_out)
                    if whole and found.forecast.preview.exact:
                        assert campaign.table == found.forecast.preview.outcomes[0].table, line
                    if chance.random() < 0.7 or "Remove" in campaign.undo_label:
                        campaign.undo()
    assert applied > 50
