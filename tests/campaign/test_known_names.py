"""Numbers in names must not hint at a creature that players can't see."""

import re
from itertools import combinations

import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign.known_names import known_name, outdated, renumbering
from rolegend_desktop.campaign.players import table_view
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.creature import new_creature
from tests.campaign.test_players import ARIA, seen
from tests.rowan.playing import hit, monster, table_of


def goblins(count, *hidden):
    return table_of(
        ARIA, *(monster(f"Goblin {n}", hidden=n in hidden) for n in range(1, count + 1))
    )


def names(table):
    return [row.name for row in table_view(table).rows if not row.in_party]


@pytest.mark.parametrize(
    "hidden", [h for size in range(4) for h in combinations(range(1, 6), size)]
)
def test_no_gap_is_left_and_no_number_means_two_goblins_in_sight(hidden):
    table = goblins(5, *hidden)
    assert names(table) == [f"Goblin {n + 1}" for n in range(5 - len(hidden))]
    for number in set(range(1, 6)) - set(hidden):
        known = known_name(table.creatures[f"Goblin {number}"], renumbering(table))
        assert int(known[-1]) in (number, *hidden)


@pytest.mark.parametrize(
    ("creatures", "shown"),
    [
        ([monster("Goblin 1"), monster("Goblin 2", hidden=True)], ["Goblin"]),
        ([monster("Goblin 1", hidden=True), monster("Goblin 2")], ["Goblin"]),
        ([monster("Goblin", hidden=True), monster("goblin 2")], ["goblin"]),
        ([monster("Goblin 1")], ["Goblin"]),
        ([monster("Unit 7")], ["Unit 7"]),
        # Players saw the second leave, so the third keeps the name that they know it by.
        ([monster("Goblin 1"), monster("Goblin 3")], ["Goblin 1", "Goblin 3"]),
        (
            [monster("Goblin 1"), monster("Goblin 2", alias="Child"), monster("Goblin 3")],
            ["Goblin 1", "Child", "Goblin 2"],
        ),
        (
            [monster(f"Wight {n}", alias=f"Monk {n}", hidden=n == 1) for n in (1, 2, 3)],
            ["Monk 1", "Monk 2"],
        ),
    ],
)
def test_rows(creatures, shown):
    assert names(table_of(*creatures)) == shown


@pytest.mark.parametrize(
    "command",
    [
        hit("Goblin 3", 5),
        hit(("Goblin 2", "Goblin 3"), 5, "fire"),
        c.MakeAttack("Goblin 3", "Aria", 9, (Part(3),), natural=2),
        c.Remove(("Goblin 3",)),
    ],
)
def test_rowan_uses_the_players_numbers(command):
    start = c.StartCombat({"Aria": 20, "Goblin 1": 3, "Goblin 2": 2, "Goblin 3": 1})
    line = seen(goblins(3, 2), start, command)[1].line
    assert set(re.findall(r"Goblin \d", line)) == {"Goblin 2"}


def test_a_newcomer_takes_the_next_number_in_sight():
    start = c.StartCombat({"Aria": 20, "Goblin 1": 3, "Goblin 2": 2})
    arrival = c.AddCreatures((new_creature("Goblin", 7, "monster"),))
    view, happened = seen(goblins(2, 2), start, arrival)
    assert {row.name for row in view.rows} == {"Aria", "Goblin 1", "Goblin 2"}
    assert "Goblin 2" in happened.line and "3" not in happened.line


def test_the_dms_own_words_are_renumbered_too():
    table, blow = replace(goblins(3, 2), name="Goblin 3’s day"), hit("Aria", 3)
    effect = c.SetCondition(("Aria",), "Held by Goblin 3")
    view, happened = seen(table, effect, blow, line="goblin 3 shoves Goblin 1 at Goblin 30.")
    assert (view.title, view.rows[0].conditions) == ("Goblin 2’s day", ("Held by Goblin 2",))
    assert happened.line == "Goblin 2 shoves Goblin 1 at Goblin 30."
    assert "Goblin" not in seen(table, blow, line="Goblin 2 creeps closer.")[1].line


@pytest.mark.parametrize(
    ("told", "before", "after", "stale"),
    [
        ("Goblin 2 reels.", goblins(3, 2), goblins(3, 2), False),
        ("Goblin 1 reels.", goblins(3), goblins(3, 2), False),
        ("Goblin 2 reels.", goblins(3), goblins(3, 2), True),
        ("Goblin 3 reels.", goblins(3), goblins(3, 2), True),
        ("Goblin 2 reels.", goblins(3, 2), goblins(3), True),
        ("Goblin 2 leaves.", goblins(2), goblins(1), False),
    ],
)
def test_a_line_goes_once_its_name_is_hidden_or_anothers(told, before, after, stale):
    assert outdated(told, before, after) == stale
