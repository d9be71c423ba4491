"""Odds as people read them, for the text chart and the painted one alike."""

from bisect import bisect_left
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate
from math import lcm
from typing import NamedTuple

from rolegend_desktop.dice.notation import Expression
from rolegend_desktop.dice.odds import average
from rolegend_desktop.dice.terms import EXPLOSION_DEPTH, pools

_RARE = 10_000  # A tail with less than one chance in this many is left off a long chart.


class Band(NamedTuple):
    """Neighbouring totals that a chart shows as one bar."""

    low: int
    high: int

    @property
    def label(self) -> str:
        return f"{self.low:,}" if self.low == self.high else f"{self.low:,} to {self.high:,}"


class Summary:
    def __init__(self, weights: Mapping[int, int | Fraction]) -> None:
        """`weights` holds each possible total, from low to high."""
        scale = lcm(*(weight.denominator for weight in weights.values()))
        counts = {total: int(weight * scale) for total, weight in weights.items()}
        self.totals = list(counts)
        self.minimum, self.maximum = self.totals[0], self.totals[-1]
        self.mean = average(counts)
        self._below = list(accumulate(counts.values(), initial=0))
        self._throws = self._below[-1]

    def at_least(self, total: int) -> Fraction:
        return Fraction(self._throws - self._count_below(total), self._throws)

    def within(self, band: Band) -> Fraction:
        count = self._count_below(band.high + 1) - self._count_below(band.low)
        return Fraction(count, self._throws)

    def describe(self, band: Band) -> tuple[str, str]:
        return (
            f"{band.label}: {rounded_percent(self.within(band))}",
            f"{band.low:,} or more: {rounded_percent(self.at_least(band.low))}",
        )

    def likely(self) -> Band:
        """All but its very rare tails."""
        rare = self._throws // _RARE
        low = bisect_left(self._below, rare + 1) - 1
        high = bisect_left(self._below, self._throws - rare) - 1
        return Band(self.totals[low], self.totals[high])

    def _count_below(self, total: int) -> int:
        return self._below[bisect_left(self.totals, total)]


def bands(summaries: list[Summary], most: int) -> list[Band]:
    """At most this many bars, of one width, that cover what the summaries are likely to show."""
    low, high = min(each.minimum for each in summaries), max(each.maximum for each in summaries)
    if high - low >= most:
        likely = [each.likely() for each in summaries]
        low, high = min(band.low for band in likely), max(band.high for band in likely)
    width = (high - low) // most + 1
    return [Band(start, start + width - 1) for start in range(low, high + 1, width)]


def percent(chance: Fraction, places: int = 2) -> str:
    """Only the impossible reads 0%, and only the certain 100%."""
    least = Fraction(1, 10**places)
    if 0 < chance * 100 < least:
        return f"<{decimal(least, places)}%"
    if 100 - least < chance * 100 < 100:
        return f">{decimal(100 - least, places)}%"
    return f"{decimal(chance * 100, places)}%"


def rounded_percent(chance: Fraction) -> str:
    """To read at a glance: whole, but for a tenth where it is small."""
    return percent(chance, 1 if chance < Fraction(1, 10) else 0)


def decimal(value: Fraction, places: int = 2) -> str:
    """Halves round away from zero, as people expect: 13.825 is 13.83."""
    whole, rest = divmod(int(abs(value) * 10**places + Fraction(1, 2)), 10**places)
    sign = "-" if value < 0 and (whole or rest) else ""
    return f"{sign}{whole:,}.{rest:0{places}}".rstrip("0").rstrip(".")


def explosion_note(expression: Expression) -> str:
    if any(pool.explode for pool in pools(expression.term)):
        return f"A die explodes at most {EXPLOSION_DEPTH} times, in these odds and when rolled."
    return ""
