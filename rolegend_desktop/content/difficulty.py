"""How hard an encounter is for a party, by each edition's own method."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from rolegend_desktop.content.challenge import xp_of
from rolegend_desktop.model.table import Squad, Table
from rolegend_desktop.model.vocabulary import Edition

# For one character, by level.
_TABLES: dict[Edition, dict[str, tuple[int, ...]]] = {
    "2024": {
        "Low": (50, 100, 150, 250, 500, 600, 750, 1000, 1300, 1600,
                1900, 2200, 2600, 2900, 3300, 3800, 4500, 5000, 5500, 6400),
        "Moderate": (75, 150, 225, 375, 750, 1000, 1300, 1700, 2000, 2300,
                     2900, 3700, 4200, 4900, 5400, 6100, 7200, 8700, 10700, 13200),
        "High": (100, 200, 400, 500, 1100, 1400, 1700, 2100, 2600, 3100,
                 4100, 4700, 5400, 6200, 7800, 9800, 11700, 14200, 17200, 22000),
    },
    "2014": {
        "Easy": (25, 50, 75, 125, 250, 300, 350, 450, 550, 600,
                 800, 1000, 1100, 1250, 1400, 1600, 2000, 2100, 2400, 2800),
        "Medium": (50, 100, 150, 250, 500, 600, 750, 900, 1100, 1200,
                   1600, 2000, 2200, 2500, 2800, 3200, 3900, 4200, 4900, 5700),
        "Hard": (75, 150, 225, 375, 750, 900, 1100, 1400, 1600, 1900,
                 2400, 3000, 3400, 3800, 4300, 4800, 5900, 6300, 7300, 8500),
        "Deadly": (100, 200, 400, 500, 1100, 1400, 1700, 2100, 2400, 2800,
                   3600, 4500, 5100, 5700, 6400, 7200, 8800, 9500, 10900, 12700),
    },
}  # fmt: skip
_MULTIPLIERS = (0.5, 1, 1.5, 2, 2.5, 3, 4, 5)
_CROWDS = (1, 2, 3, 7, 11, 15)  # The numbers of monsters at which the multiplier steps up.
MAX_LEVEL = 20


class Difficulty(NamedTuple):
    name: str  # Empty without monsters or without a party.
    xp: int  # What the party earns.
    multiplier: float  # The 2014 method's, for the number of monsters.
    marks: dict[str, int]  # The party's budgets (2024) or thresholds (2014).

    @property
    def weighed_xp(self) -> int:
        return int(self.xp * self.multiplier)


def difficulty(squads: Sequence[Squad], levels: Sequence[int], edition: Edition) -> Difficulty:
    xp = sum(xp_of(squad.creature) * squad.count for squad in squads)
    monsters = sum(squad.count for squad in squads)
    marks = {
        name: sum(by_level[min(max(level, 1), MAX_LEVEL) - 1] for level in levels)
        for name, by_level in _TABLES[edition].items()
    }
    if not monsters or not levels:
        return Difficulty("", xp, 1, marks)
    if edition == "2024":
        # A budget is spent without going over, so the smallest one that covers the XP names it.
        name = (*marks, "Beyond High")[bisect_left(list(marks.values()), xp)]
        return Difficulty(name, xp, 1, marks)
    multiplier = _MULTIPLIERS[
        bisect_right(_CROWDS, monsters) + (len(levels) < 3) - (len(levels) > 5)
    ]
    name = ("Trivial", *marks)[bisect_right(list(marks.values()), xp * multiplier)]
    return Difficulty(name, xp, multiplier, marks)


def party_levels(table: Table) -> list[int]:
    """Of the living characters; 0 where none is given."""
    return [c.level for c in table.creatures.values() if c.kind == "character" and not c.dead]
