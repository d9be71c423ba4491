"""Which solids stand for the dice of a roll, and what is written on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import NamedTuple

from PySide6.QtGui import QQuaternion

from rolegend_desktop.model.rolls import Die, Roll
from rolegend_desktop.model.vocabulary import DamageType
from rolegend_desktop.ui.kit.dice.solids import SOLIDS, Solid, solid

MAX_PIECES = 40

_TENS = ("10", "20", "30", "40", "50", "60", "70", "80", "90", "00")
_UNITS = ("1", "2", "3", "4", "5", "6", "7", "8", "9", "0")
_PAIR_COLOURS: tuple[DamageType | None, ...] = (None, "lightning", "piercing", "force", "thunder")


@dataclass(frozen=True)
class Piece:
    labels: tuple[str, ...]  # One for each result of its solid.
    result: int  # The label that must end on top.
    colour: DamageType | None = None
    kept: bool = True
    natural: int | None = None  # A d20's 1 or 20.

    @property
    def solid(self) -> Solid:
        return solid(len(self.labels))


class Pose(NamedTuple):
    x: float
    y: float
    z: float
    turn: QQuaternion


def pieces_for(die: Die, damage_type: DamageType | None = None) -> list[Piece]:
    sides, face = die.sides, die.face
    if sides == 100:
        tens, units = divmod(face, 10)
        return [
            Piece(_TENS, (tens - 1) % 10, damage_type, die.kept),
            Piece(_UNITS, (units - 1) % 10, damage_type, die.kept),
        ]
    # A die outside the set borrows a solid: a d3 is a cube numbered twice.
    fitting = [size for size in SOLIDS if size >= sides] or [SOLIDS[-1]]
    size = next((size for size in fitting if size % sides == 0), fitting[0])
    result = (face - 1) % size
    step = max(1, sides // size)
    labels = tuple(str((face - 1 + (index - result) * step) % sides + 1) for index in range(size))
    natural = face if sides == 20 and face in (1, 20) and die.kept and not damage_type else None
    return [Piece(labels, result, damage_type, die.kept, natural)]


def handful(rolls: Sequence[Roll]) -> tuple[list[Piece], list[Die]]:
    """The pieces to throw, and the dice for which the tray has no room."""
    pieces: list[Piece] = []
    rest: list[Die] = []
    for die, damage_type in _dice(rolls):
        if rest or len(pieces) + (2 if die.sides == 100 else 1) > MAX_PIECES:
            rest.append(die)
        else:
            pieces += pieces_for(die, damage_type)
    return pieces, rest


def _dice(rolls: Sequence[Roll]) -> Iterator[tuple[Die, DamageType | None]]:
    """Each with its colour. Percentile pairs differ, to show which two belong together."""
    pairs = cycle(_PAIR_COLOURS)
    for roll in rolls:
        for die in roll.dice:
            yield die, roll.type or (next(pairs) if die.sides == 100 else None)
