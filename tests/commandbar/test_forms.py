from pathlib import Path

import pytest

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.commandbar.forms import SECTIONS, as_markdown
from rolegend_desktop.commandbar.grammar import VERBS
from rolegend_desktop.model import commands as c
from tests.commandbar.tables import CAMP, DRAGON, after, hurt, in_a_fight, played, reading

EXAMPLES = [e for forms in SECTIONS.values() for form in forms for e in form.examples]
PEACE = after(CAMP, c.AddCreatures((DRAGON,)))
BATTLE = after(
    played(in_a_fight(PEACE), "dara conc web", "dara prone"),
    hurt("cael", 22),
    hurt("g4", 7),
    c.NextTurn(),
    c.NextTurn(),
)


@pytest.mark.parametrize("line", EXAMPLES)
def test_every_example_works(line):
    table = PEACE if {"start", "wait", "rest"} & set(line.split()) else BATTLE
    found = reading(line, table)
    assert found.ready, found.problem or found.question
    if found.intent.command:
        with Campaign.in_memory(table) as campaign:
            assert campaign.perform(found.intent.command).events


def test_every_verb_has_an_example():
    shown = {mark.full for line in EXAMPLES for mark in reading(line, BATTLE).marks}
    assert shown >= set(VERBS)


def test_the_manual_has_the_same_tables_as_help():
    manual = Path(__file__).parents[2] / "docs" / "commands.md"
    assert as_markdown() in manual.read_text(encoding="utf-8")
