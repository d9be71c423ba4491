import pytest
from msgspec.structs import replace

from rolegend_desktop.content.classes import with_hit_dice
from tests.keystone.playing import hero


def pools(creature):
    return [(c.maximum, c.hit_die) for c in with_hit_dice(creature).counters if c.hit_die]


@pytest.mark.parametrize(
    ("role", "level", "expected"),
    [("Human Paladin", 5, [(5, 10)]), ("wizard", 0, []), ("Fighter/Wizard", 4, []), ("", 3, [])],
)
def test_a_class_and_a_level_give_hit_dice(role, level, expected):
    assert pools(hero("Aria", character_class=role, level=level)) == expected


def test_a_new_level_adds_a_die():
    rogue = with_hit_dice(hero("Aria", character_class="Rogue", level=2))
    assert pools(replace(rogue, level=3)) == [(3, 8)]
