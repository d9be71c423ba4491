import pytest

from rolegend_desktop.content import slots
from rolegend_desktop.model.abilities import Counter


@pytest.mark.parametrize(
    ("counters", "expected"),
    [
        (slots.full_caster(1), [2]),
        (slots.full_caster(9), [4, 3, 3, 3, 1]),
        (slots.full_caster(20), [4, 3, 3, 3, 3, 2, 2, 1, 1]),
        (slots.half_caster(1, "2024"), [2]),
        (slots.half_caster(1, "2014"), []),
        (slots.half_caster(5, "2014"), [4, 2]),
        (slots.half_caster(20, "2024"), [4, 3, 3, 3, 2]),
    ],
)
def test_slots_match_the_class_tables(counters, expected):
    assert [counter.maximum for counter in counters] == expected


def test_pact_slots_are_of_one_level_and_back_after_a_short_rest():
    assert slots.pact_magic(11) == [Counter("Level 5 slots", 3, "short_rest")]
