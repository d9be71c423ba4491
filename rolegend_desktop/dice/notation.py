"""Dice notation, read and checked."""

from functools import lru_cache
from math import prod

import msgspec

from rolegend_desktop.dice.critical import make_critical
from rolegend_desktop.dice.terms import (
    MAX_DICE,
    MAX_LENGTH,
    MAX_REROLLS,
    NotationError,
    Term,
    bounds,
    pools,
    write,
)
from rolegend_desktop.model.abilities import Part, parts_text
from rolegend_desktop.model.options import CriticalRule
from rolegend_desktop.model.rolls import Roll
from rolegend_desktop.model.vocabulary import DamageType

_MOST_WAYS = 600


class Expression(msgspec.Struct, frozen=True):
    notation: str  # Tidied, with its types: "2d6+3 slashing + 1d6 fire".
    term: Term
    parts: tuple[Part, ...]
    has_dice: bool
    minimum: int
    maximum: int
    # Where it has only a few plain dice: each pool's count and sides, and each way they fell.
    few: tuple[tuple[int, int], ...] = ()
    worked: dict[tuple[int, ...], Roll] = {}


@lru_cache(maxsize=2048)
def parse(text: str, critical: CriticalRule | None = None) -> Expression:
    """With `critical`, the term and its bounds are a critical hit's; the rest is as typed."""
    if critical:
        plain = parse(text)
        term = make_critical(plain.term, critical)
        return Expression(
            plain.notation, term, plain.parts, plain.has_dice, *bounds(term), _few(term)
        )
    if len(text) > MAX_LENGTH:
        raise NotationError(
            f"That is past the limit of {MAX_LENGTH:,} characters.", MAX_LENGTH, len(text)
        )
    from rolegend_desktop.dice.grammar import Addend, add_up, read

    addends = read(text)
    term = add_up(addends)
    _check_dice_count(term)
    low, high = bounds(term)

    # A type covers the terms back to the type before it; what is left joins the first.
    covering = next((addend.type for addend in addends if addend.type), None)
    types = []
    for addend in reversed(addends):
        covering = addend.type or covering
        types.append(covering)
    by_type: dict[DamageType | None, list[Addend]] = {}
    for addend, damage_type in zip(addends, reversed(types), strict=True):
        by_type.setdefault(damage_type, []).append(addend)
    parts = tuple(_part(add_up(group), damage_type) for damage_type, group in by_type.items())
    return Expression(parts_text(parts), term, parts, _has_dice(term), low, high, _few(term))


def split_parts(text: str) -> tuple[Part, ...]:
    """One part for each damage type, in the order written."""
    return parse(text).parts


def _few(term: Term) -> tuple[tuple[int, int], ...]:
    found = list(pools(term))
    if sum(pool.count for pool in found) > 4 or not all(pool.plain_dice for pool in found):
        return ()
    few = prod(pool.sides**pool.count for pool in found) <= _MOST_WAYS
    return tuple((pool.count, pool.sides) for pool in found) if few else ()


def _has_dice(term: Term) -> bool:
    return any(pool.count for pool in pools(term))


def _part(term: Term, damage_type: DamageType | None) -> Part:
    if _has_dice(term):
        return Part(roll=write(term), type=damage_type)
    return Part(amount=bounds(term)[0], type=damage_type)


def _check_dice_count(term: Term) -> None:
    dice = rerolls = 0
    for pool in pools(term):
        dice += pool.count
        if dice > MAX_DICE:
            raise NotationError(
                f"That is past the limit of {MAX_DICE:,} dice in one expression.", *pool.span
            )
        if pool.reroll_again:
            rerolls += pool.count * len(pool.reroll) // (pool.sides - len(pool.reroll))
            if rerolls > MAX_REROLLS:
                raise NotationError(
                    f"{pool.text} would pass the limit of {MAX_REROLLS:,} rerolls.", *pool.span
                )
