"""The tree that notation is read into, and the totals that each branch can reach."""

import operator
from collections.abc import Callable, Iterator
from typing import Literal

import msgspec

from rolegend_desktop.model.errors import TextError

MAX_DICE = 10_000
MAX_SIDES = 1_000_000
MAX_LENGTH = 1_000
MAX_NESTING = 50
MAX_TOTAL = 10**12
MAX_REROLLS = 100_000  # On average, for one expression.
EXPLOSION_DEPTH = 20  # Rolling stops where the odds do, so the odds stay exact.

Operator = Literal["+", "-", "*", "/"]
OPERATIONS: dict[Operator, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
Span = tuple[int, int]
NO_FACES = range(0)


class NotationError(TextError):
    """The text isn't dice notation, or is past one of its limits."""


class Node(msgspec.Struct, frozen=True):
    span: Span  # Where it stands in the text that was typed.


class Number(Node, frozen=True):
    value: int


class Pool(Node, frozen=True):
    """Dice of one size. Each is rerolled, explodes and is clamped; then some are dropped."""

    count: int
    sides: int
    suffix: str  # All that follows the count: "d6kh3".
    bare: bool = False  # Written without its count of 1.
    reroll: range = NO_FACES
    reroll_again: bool = False
    explode: range = NO_FACES
    at_least: int = 0
    at_most: int = MAX_TOTAL
    drop_lowest: int = 0
    drop_highest: int = 0

    @property
    def text(self) -> str:
        return self.suffix if self.bare else f"{self.count}{self.suffix}"

    @property
    def kept(self) -> int:
        return self.count - self.drop_lowest - self.drop_highest

    @property
    def clamped(self) -> bool:
        return self.at_least > 1 or self.at_most < MAX_TOTAL

    @property
    def plain_dice(self) -> bool:
        """Whether each die counts for the first face that it shows."""
        return not (self.reroll or self.explode or self.clamped)

    def clamp(self, value: int) -> int:
        return min(max(value, self.at_least), self.at_most)

    def edge_faces(self) -> list[int]:
        """The faces that can stand after rerolls and lie where some modifier begins or ends."""
        edges = {1, self.sides}
        for faces in (self.reroll, self.explode):
            edges |= {faces.start - 1, faces.start, faces.stop - 1, faces.stop}
        banned = self.reroll if self.reroll_again else NO_FACES
        return sorted(face for face in edges if 1 <= face <= self.sides and face not in banned)

    def die_bounds(self) -> Span:
        """The least and most that one die can count for."""
        faces = self.edge_faces()
        values = [face for face in faces if face not in self.explode]
        for face in faces:
            if face in self.explode:
                values += [face * EXPLOSION_DEPTH + last for last in (faces[0], faces[-1])]
        return self.clamp(min(values)), self.clamp(max(values))


class Negative(Node, frozen=True):
    inner: "Term"


class Bracket(Node, frozen=True):
    inner: "Term"


class Chain(Node, frozen=True):
    """Terms worked from left to right. It is flat, so that a long sum is not a deep tree."""

    first: "Term"
    rest: "tuple[tuple[Operator, Term], ...]"


Term = Number | Pool | Negative | Bracket | Chain


def pools(term: Term) -> Iterator[Pool]:
    if isinstance(term, Pool):
        yield term
    elif isinstance(term, Chain):
        yield from pools(term.first)
        for _, operand in term.rest:
            yield from pools(operand)
    elif not isinstance(term, Number):
        yield from pools(term.inner)


def write(term: Term) -> str:
    """Notation without spaces, which is never longer than what was typed."""
    match term:
        case Number():
            return str(term.value)
        case Pool():
            return term.text
        case Negative():
            return f"-{write(term.inner)}"
        case Bracket():
            return f"({write(term.inner)})"
        case Chain():
            return write(term.first) + "".join(sign + write(each) for sign, each in term.rest)


def bounds(term: Term) -> Span:
    """The lowest and highest total. Refuses a term that could divide by zero or overflow."""
    match term:
        case Number():
            return _within_limit(term.value, term.value, term)
        case Pool():
            low, high = term.die_bounds()
            return _within_limit(low * term.kept, high * term.kept, term)
        case Negative():
            low, high = bounds(term.inner)
            return -high, -low
        case Bracket():
            return bounds(term.inner)
        case Chain():
            reach = bounds(term.first)
            for sign, operand in term.rest:
                low, high = bounds(operand)
                if sign == "/" and low <= 0 <= high:
                    raise _division_by_zero(operand, low, high)
                reach = _within_limit(*joined_bounds(reach, sign, (low, high)), operand)
            return reach


def joined_bounds(left: Span, sign: Operator, right: Span) -> Span:
    corners = [OPERATIONS[sign](one, other) for one in left for other in right]
    return min(corners), max(corners)


def _within_limit(low: int, high: int, culprit: Term) -> Span:
    if max(-low, high) > MAX_TOTAL:
        raise NotationError(f"The total could pass the limit of {MAX_TOTAL:,}.", *culprit.span)
    return low, high


def _division_by_zero(divisor: Term, low: int, high: int) -> NotationError:
    if low == high:
        return NotationError("Division by zero has no answer.", *divisor.span)
    return NotationError(
        f"This risks division by zero: {write(divisor)} runs from {low} to {high}.", *divisor.span
    )
