"""What can be checked of the written lines without reading them."""

import re

import pytest

from rolegend_desktop.model.action import Portrait
from rolegend_desktop.model.vocabulary import CONDITIONS, DAMAGE_TYPES
from rolegend_desktop.rowan import TONES, people
from rolegend_desktop.rowan.book import book

LINES = [(topic, line) for topic, lines in book().items() for line in lines]
BODIES = {"flesh", "person", "bone", "corpse", "spirit", "construct", "ooze", "plant", "swarm"}
MANNERS = {"physical", "close", "shot", "cut", "stab", "crush", "bite", "claw", "energy"}
OTHERS = {"hero", "monster", "alert", "many", "figurative"}
PLACES = "flagstones?|floor|grass|dungeon|cave|mud|snow|deck|armour|helm|sword"
DEATH = r"\b(dead|dies?)\b(?! will)"


def worded(line, pronouns="she"):
    slots = people.subject_slots(Portrait("Aria", pronouns=pronouns), None, line.pieces[1::2])
    values = {"thing": "axe", "blow": "the axe", **people.agent_slots(Portrait("Borin"))}
    return line.fill(slots | values, slots["they"] == "they")


def offenders(pattern, lines):
    return [text for _, line in lines if re.search(pattern, text := worded(line), re.IGNORECASE)]


def test_no_line_is_written_twice_or_has_an_unknown_tag():
    known = {*TONES, *DAMAGE_TYPES} | BODIES | MANNERS | OTHERS
    assert {tag for _, line in LINES for tag in line.tags} <= known
    assert len(set(LINES)) == len(LINES)


@pytest.mark.parametrize("pronouns", ["they", "she", "he", "it"])
def test_every_line_is_a_sentence_whose_verb_agrees(pronouns):
    plural_verb = r"\b(she|he) (are|were|have|do)\b"
    singular_verb = r"\bthey (?!always)(is|was|has|does|\w+[^s\W]s)\b"
    for _, line in LINES:
        text = worded(line, pronouns)
        assert re.fullmatch(r"[A-Z][^{}\d]*[.?]", text), text
        assert not re.search(r"\. [a-z]|  ", text), text
        assert not re.search(f"{plural_verb}|{singular_verb}", text, re.IGNORECASE), text


def test_every_verb_that_follows_a_pronoun_has_both_forms():
    invariable = r" (barely |nearly )?(\w*$|(will|cannot|can|could|had|fought|wanted)\b)"
    for _, line in LINES:
        for slot, after in zip(line.pieces[1::2], line.pieces[2::2], strict=True):
            assert slot != "they" or re.match(invariable, after), worded(line)


def test_lines_assume_no_body_and_no_place():
    anyone = [(topic, line) for topic, line in LINES if not line.tags & BODIES]
    anatomy = r"\bblood\b|bleed|her (breath|eyes|jaw|knees|teeth|hands?)|\b(ribs|veins|pulse)\b"
    assert offenders(anatomy, anyone) == []
    assert offenders(rf"\b({PLACES})\b", LINES) == []


@pytest.mark.parametrize(
    ("topics", "word"),
    [
        (r"die(\.|$)|now.dead", DEATH),
        (r"fall(\.twice|\.often|$)|now.dying|dying.again", r"\bdying\b"),
        (r"stable\.|now.stable", r"\bstable\b"),
        (r"wake\.(?!not)", r"\bawake\b"),
        (r"revived|knocked-out", r"\balive\b"),
    ],
)
def test_a_change_of_status_names_the_creature_and_the_status(topics, word):
    lines = [line for topic, line in LINES if re.match(topics, topic)]
    assert lines
    for line in lines:
        assert "Aria" in worded(line)
        assert re.search(word, worded(line)), worded(line)


def test_only_a_death_speaks_of_one():
    living = [(topic, line) for topic, line in LINES if not re.match(r"die(\.|$)|now.dead", topic)]
    assert offenders(DEATH, living) == []


def test_every_topic_has_a_line_that_assumes_nothing():
    for topic, lines in book().items():
        manners = [{"physical"}, {"energy"}] if topic.startswith("blow") else [set()]
        given = {"by"} if "medicine" in topic or "kit" in topic else set()
        for manner in manners:
            assert any(line.tags <= manner and "by" not in line.slots - given for line in lines), (
                topic
            )


def test_every_condition_has_lines_of_its_own():
    assert {f"{verb}.{name}" for verb in ("gain", "lose") for name in CONDITIONS} <= book().keys()
