"""A player's own spells and features, read from their words."""

import pytest

from rolegend_desktop.content.heroes.features import Hero
from rolegend_desktop.content.heroes.homebrew import read
from rolegend_desktop.dice import parse
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.hero import Homebrew

CLERIC = Hero("2024", (("cleric", 5),), (), (10, 10, 10, 10, 16, 10), 5)
BURST = (
    "The target must succeed on a Wisdom saving throw or take 2d6 cold damage plus 1d4 fire damage."
)


def reading(text, kind="spell"):
    return read(Homebrew("Gleam", text, kind), CLERIC, CLERIC.casting("wis"))


def most(found, higher=0):
    steps = d.walk(found.abilities[0].steps[0].written[higher].steps)
    parts = (part for step in steps if isinstance(step, d.Damage) for part in step.parts)
    return {part.type: parse(part.roll).maximum for part in parts}


@pytest.mark.parametrize(
    ("growth", "status", "damage"),
    [
        ("The fire damage increases by 1d4 for each slot level above 1st.", "played", (12, 12)),
        ("The damage increases by 1d6 for each spell slot level above 1.", "played", (24, 4)),
        ("The acid damage increases by 1d6 for each slot level above 1st.", "partly", (12, 4)),
        ("The damage increases by 1d6 for each slot level above 1st. It slows.", "partly", (24, 4)),
        ("You can target one additional creature for each slot level above 1.", "played", (12, 4)),
    ],
)
def test_a_higher_slot_grows_the_damage_that_is_named(growth, status, damage):
    found = reading(f"1st-level evocation\n{BURST}\nAt Higher Levels. {growth}")
    assert (found.status, tuple(most(found, -1 if "target" in growth else 2).values())) == (
        status,
        damage,
    )


@pytest.mark.parametrize(
    ("growth", "cold"),
    [
        (
            "At Higher Levels. This spell's damage increases by 1d6 when you reach 5th level.",
            18,
        ),
        ("The spell's damage increases by one die when you reach levels 3, 5, and 11.", 24),
        ("Cantrip Upgrade. The damage increases by 1d6 when you reach levels 6 and 12.", 12),
    ],
)
def test_a_cantrip_grows_at_the_levels_that_it_names(growth, cold):
    found = reading(f"Evocation cantrip\n{BURST}\n{growth}")
    assert (found.status, most(found)["cold"]) == ("played", cold)


def test_a_spell_may_give_its_caster_a_trait_for_its_duration():
    found = reading("Level 2\nDuration: 1 Hour\nYou have resistance to cold damage.")
    (on_self,) = found.abilities[0].steps[0].written[0].steps
    assert (found.status, on_self.who, on_self.steps[0].rounds) == ("played", "self", 600)


@pytest.mark.parametrize(
    ("amount", "healed"),
    [("twice your cleric level", "10"), ("half your cleric level (rounded up)", "3")],
)
def test_a_level_is_multiplied_and_rounded_as_written(amount, healed):
    found = reading(f"As a bonus action, you regain hit points equal to {amount}.", "feature")
    assert d.Heal(healed) in d.walk(found.abilities[0].steps)


def test_a_short_rest_may_bring_back_only_one_use():
    text = (
        "As a bonus action, you regain 5 hit points. You can use this feature twice. You regain one"
        " use when you finish a Short Rest, and all when you finish a Long Rest."
    )
    (counter,) = reading(text, "feature").counters
    assert (counter.maximum, counter.refill, counter.regains) == (2, "long_rest", 1)
