"""Judges, before any sum is begun, whether exact odds are within reach."""

from math import log2
from typing import NamedTuple

from rolegend_desktop.dice.terms import (
    EXPLOSION_DEPTH,
    Chain,
    Number,
    Pool,
    Term,
    bounds,
    joined_bounds,
)
from rolegend_desktop.model.errors import UserError

MAX_TOTALS = 20_000
MAX_STEPS = 10_000_000  # A step is about one product of two small numbers.
MAX_RANKED = 250  # Values of a die that is kept or dropped; icepool recurses once for each.
MAX_DIGITS = 2_000  # Of the number of throws, and so of any chance as a fraction.


class TooHeavy(UserError):
    """Exact odds would take too long."""


class _Effort(NamedTuple):
    totals: int
    bits: float
    steps: float


def check_effort(term: Term) -> int:
    """The most different totals that the term can have, if its odds are within reach."""
    effort = _effort(term)
    if effort.steps > MAX_STEPS:
        raise _too_heavy(f"{MAX_STEPS:,} steps of arithmetic")
    return effort.totals


def _too_heavy(limit: str) -> TooHeavy:
    return TooHeavy(f"That is past the limit for exact odds of {limit}. It can still be rolled.")


def _checked(effort: _Effort) -> _Effort:
    if effort.totals > MAX_TOTALS:
        raise _too_heavy(f"{MAX_TOTALS:,} different totals")
    if effort.bits > MAX_DIGITS * log2(10):
        raise _too_heavy(f"fractions {MAX_DIGITS:,} digits long")
    return effort


def _effort(term: Term) -> _Effort:
    if isinstance(term, Number):
        return _Effort(1, 0, 0)
    if isinstance(term, Pool):
        return _checked(_pool_effort(term))
    if not isinstance(term, Chain):
        return _effort(term.inner)
    left, reach = _effort(term.first), bounds(term.first)
    for sign, operand in term.rest:
        right = _effort(operand)
        reach = joined_bounds(reach, sign, bounds(operand))
        pairs = left.totals * right.totals
        steps = left.steps + right.steps + pairs * _product_cost(left.bits, right.bits)
        left = _checked(_Effort(min(pairs, reach[1] - reach[0] + 1), left.bits + right.bits, steps))
    return left


def _pool_effort(pool: Pool) -> _Effort:
    throws = EXPLOSION_DEPTH + 1 if pool.explode else 1
    die_bits = log2(pool.sides) * throws * (2 if pool.reroll and not pool.reroll_again else 1)
    bits = pool.count * die_bits
    low, high = pool.die_bounds()
    values = high - low + 1
    totals = pool.kept * (values - 1) + 1
    steps: float = pool.sides * (1 if pool.plain_dice else 200 * throws)
    if pool.explode:
        steps += 15 * len(pool.explode) * pool.sides * throws**2
    if pool.kept < pool.count:
        if values > MAX_RANKED:
            raise _too_heavy(f"{MAX_RANKED} values on a die that is kept or dropped")
        # For each value, each number of dice still to place and each running total.
        placing = pool.count if pool.drop_lowest and pool.drop_highest else pool.kept
        steps += values * (placing**2 * totals + 100 * pool.count) * _product_cost(bits, bits)
    elif pool.count > 1:
        steps += totals * values * _product_cost(bits, die_bits)
    return _Effort(totals, bits, steps)


def _product_cost(bits: float, other_bits: float) -> float:
    return 1 + (bits + other_bits) / 1_000 + bits * other_bits / 100_000
