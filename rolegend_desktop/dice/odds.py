"""Exact odds: every total of an expression, with the number of ways to roll it."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from rolegend_desktop.dice.effort import check_effort
from rolegend_desktop.dice.notation import parse
from rolegend_desktop.dice.terms import (
    EXPLOSION_DEPTH,
    OPERATIONS,
    Bracket,
    Chain,
    Negative,
    Number,
    Operator,
    Pool,
    Term,
)
from rolegend_desktop.model.options import CriticalRule

Ways = dict[int, int]
Checkpoint = Callable[[], object]
"""Called often during a long sum, which it can cancel by raising."""


def carry_on() -> None:
    """The checkpoint of a sum that nobody will cancel."""


def ways(
    notation: str, critical: CriticalRule | None = None, checkpoint: Checkpoint = carry_on
) -> Ways:
    """Each possible total, from low to high, with how many equally likely throws give it."""
    term = parse(notation, critical).term
    check_effort(term)
    return dict(sorted(_ways(term, checkpoint).items()))


@lru_cache(maxsize=32)
def distribution(notation: str, critical: CriticalRule | None = None) -> dict[int, Fraction]:
    """Each possible total, from low to high, with its chance. It is shared: don't change it."""
    counts = ways(notation, critical)
    throws = sum(counts.values())
    return {total: Fraction(count, throws) for total, count in counts.items()}


def mean(notation: str, critical: CriticalRule | None = None) -> Fraction:
    """The average, which unlike a chart is within reach for any number of plain dice."""
    return _mean(parse(notation, critical).term)


def average(counts: Ways) -> Fraction:
    return Fraction(sum(total * count for total, count in counts.items()), sum(counts.values()))


def _mean(term: Term) -> Fraction:
    match term:
        case Bracket():
            return _mean(term.inner)
        case Negative():
            return -_mean(term.inner)
        case Pool() if term.kept == term.count and term.plain_dice:
            return Fraction(term.count * (term.sides + 1), 2)
        case Chain() if all(sign != "/" for sign, _ in term.rest):
            result = _mean(term.first)
            for sign, operand in term.rest:
                value = _mean(operand)
                result = result * value if sign == "*" else result + OPERATIONS[sign](0, 1) * value
            return result
    check_effort(term)
    return average(_ways(term, carry_on))


def _ways(term: Term, checkpoint: Checkpoint) -> Ways:
    match term:
        case Number():
            return {term.value: 1}
        case Pool():
            return _pool_ways(term, checkpoint)
        case Bracket():
            return _ways(term.inner, checkpoint)
        case Negative():
            return {-total: count for total, count in _ways(term.inner, checkpoint).items()}
        case Chain():
            counts = _ways(term.first, checkpoint)
            for sign, operand in term.rest:
                counts = _join(counts, sign, _ways(operand, checkpoint), checkpoint)
            return counts


def _join(left: Ways, sign: Operator, right: Ways, checkpoint: Checkpoint) -> Ways:
    operation = OPERATIONS[sign]
    joined: Ways = defaultdict(int)
    for one, count in left.items():
        checkpoint()
        for other, times in right.items():
            joined[operation(one, other)] += count * times
    return joined


def _pool_ways(pool: Pool, checkpoint: Checkpoint) -> Ways:
    if pool.kept == 0:
        return {0: 1}
    die = dict.fromkeys(range(1, pool.sides + 1), 1) if pool.plain_dice else _modified_die(pool)
    if pool.kept == pool.count:
        return _sum_of(pool.count, die, checkpoint)
    import icepool

    kept = icepool.Die(die).pool(pool.count)[pool.drop_lowest : pool.count - pool.drop_highest]
    return dict(kept.sum().items())


def _modified_die(pool: Pool) -> Ways:
    import icepool

    die = icepool.d(pool.sides)
    if pool.reroll:
        die = die.reroll(set(pool.reroll), depth="inf" if pool.reroll_again else 1)
    if pool.explode:
        die = die.explode(set(pool.explode), depth=EXPLOSION_DEPTH)
    return dict(die.map(pool.clamp).simplify().items())


def _sum_of(count: int, die: Ways, checkpoint: Checkpoint) -> Ways:
    """Raises the die's polynomial to a power, each coefficient from the few before it.

    This is J. C. P. Miller's recurrence. Unlike adding die after die, it takes time in step with
    the number of totals, and can be cancelled part way.
    """
    if count == 1:
        return die
    lowest = min(die)
    steps = [(value - lowest, weight) for value, weight in die.items() if value != lowest]
    counts = [die[lowest] ** count]
    for above in range(1, count * (max(die) - lowest) + 1):
        checkpoint()
        scaled = sum(
            ((count + 1) * step - above) * weight * counts[above - step]
            for step, weight in steps
            if step <= above
        )
        counts.append(scaled // (above * die[lowest]))
    return {count * lowest + above: found for above, found in enumerate(counts) if found}
