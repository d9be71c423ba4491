"""Format 1 kept no record of which foes the players had seen."""

import pytest

from rolegend_desktop.store.upgrade import format_1

GOBLIN = {"name": "Goblin 2", "kind": "monster", "hp": 7, "max_hp": 7}


@pytest.mark.parametrize(
    ("fields", "flags"),
    [
        ({}, {"provisional"}),
        ({"hp": 3}, {"seen"}),
        ({"initiative": 12}, set()),
        ({"initiative": 12, "hidden": True, "hp": 3}, {"provisional"}),
        ({"name": "Sentry 2"}, set()),
        ({"ally": True, "hp": 3}, set()),
    ],
)
def test_a_hurt_foe_was_seen_and_a_waiting_one_may_yet_be_renumbered(fields, flags):
    upgraded = format_1.creature(GOBLIN | fields, {"name": "Goblin", "ac": 15, "max_hp": 7}, {})
    assert {flag for flag in ("seen", "provisional") if upgraded.get(flag)} == flags
