from pathlib import Path

import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.commandbar.forms import SECTIONS, as_markdown
from rolegend_desktop.model import commands as c
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import REACTION, Counter, Part
from rolegend_desktop.model.table import Encounter, Squad
from tests.commandbar.tables import CAMP, DRAGON, after, hurt, in_a_fight, played, reading

EXAMPLES = [e for forms in SECTIONS.values() for form in forms for e in form.examples]
BURN = d.Save(("dex",), 17, (d.Damage((Part(roll="4d6", type="fire"),)),), half=True)
BREATHER = replace(DRAGON, abilities=(d.Ability("Fire Breath", steps=(BURN,), area=True),))
WIZARD = replace(
    CAMP.creatures["aria"],
    level=5,
    casting=d.Casting(15, 7, 4, 7),
    counters=(REACTION, *(Counter(f"Level {n} slots", 2) for n in range(1, 5))),
)
PEACE = replace(
    after(CAMP, c.AddCreatures((BREATHER,)), c.EditCreature(WIZARD)),
    encounters=(Encounter("Web Ambush", (Squad(DRAGON, 2),)),),
    waves=(Squad(DRAGON, arrives=9),),
    earned={"fallen": 400},
    purse={"gp": 100},
    loot={"Rope": 1},
)
BATTLE = after(
    played(in_a_fight(PEACE), "dara conc web", "dara prone"),
    hurt("cael", 22),
    hurt("g4", 7),
    c.NextTurn(),
    c.NextTurn(),
)


@pytest.mark.parametrize("line", EXAMPLES)
def test_every_example_works(line):
    table = PEACE if {"start", "wait", "rest", "surprised"} & set(line.split()) else BATTLE
    found = reading(line, table)
    assert found.ready, found.problem or found.question
    if found.intent.command:
        with Campaign.in_memory(table) as campaign:
            assert campaign.perform(found.intent.command).events


def test_the_manual_has_the_same_tables_as_help():
    manual = Path(__file__).parents[2] / "docs" / "commands.md"
    assert as_markdown() in manual.read_text(encoding="utf-8")
