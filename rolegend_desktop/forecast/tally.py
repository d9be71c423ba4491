"""Counts of how fights went. They add up in any order, so any number of jobs gives one answer."""

from collections import Counter
from math import sqrt

from msgspec import Struct, field

from rolegend_desktop.model.vocabulary import CreatureId


class Tally(Struct):
    fights: int = 0
    wins: int = 0
    unfinished: int = 0
    anyone_drops: int = 0
    anyone_dies: int = 0
    rounds: int = 0
    hit_points: int = 0  # Lost by the heroes, and not regained by the end.
    slots: int = 0
    drops: dict[CreatureId, int] = field(default_factory=dict)
    deaths: dict[CreatureId, int] = field(default_factory=dict)
    unplayed: tuple[str, ...] = ()

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.fights + other.fights,
            self.wins + other.wins,
            self.unfinished + other.unfinished,
            self.anyone_drops + other.anyone_drops,
            self.anyone_dies + other.anyone_dies,
            self.rounds + other.rounds,
            self.hit_points + other.hit_points,
            self.slots + other.slots,
            dict(Counter(self.drops) + Counter(other.drops)),
            dict(Counter(self.deaths) + Counter(other.deaths)),
            tuple(sorted({*self.unplayed, *other.unplayed})),
        )

    def mean(self, count: int) -> float:
        return count / (self.fights or 1)

    def percent(self, count: int) -> int:
        """Whole, and never 0 or 100 unless it never or always happened."""
        rounded = round(100 * self.mean(count))
        return min(max(rounded, int(count > 0)), 100 - int(count < self.fights))

    def margin(self, count: int) -> int:
        """In whole points, 19 times in 20. Agresti and Coull's interval holds near 0 and 1 too."""
        share = (count + 2) / (self.fights + 4)
        return max(1, round(196 * sqrt(share * (1 - share) / (self.fights + 4))))

    @property
    def most_at_risk(self) -> CreatureId | None:
        return max(sorted(self.drops), key=self.drops.__getitem__, default=None)
