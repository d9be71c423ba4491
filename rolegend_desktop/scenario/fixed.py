"""Dice that a step fixes by what they are for, whatever the order in which they are rolled."""

from collections import Counter
from typing import Literal

from msgspec.structs import replace

from rolegend_desktop.dice import GivenDice, Key, RandomDice, parse
from rolegend_desktop.dice.odds import distribution
from rolegend_desktop.model.options import CriticalRule
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.rolls import Roll

Faces = int | tuple[int, ...] | None  # One for each roll in turn; the last goes on.


class Fixed(Record, frozen=True):
    attack: Faces = None
    save: Faces = None
    check: Faces = None
    other: Literal["min", "max", "average"] | None = None


class _Showing(RandomDice):
    def __init__(self, face: Literal["min", "max", "average"]) -> None:
        self._face = face

    def faces(self, count: int, sides: int) -> list[int]:
        return [{"min": 1, "max": sides, "average": (sides + 1) // 2}[self._face]] * count


class FixedDice(RandomDice):
    def __init__(self, fixed: Fixed, rest: RandomDice) -> None:
        self._fixed = fixed
        self._rest = rest
        self._rolled: Counter[str] = Counter()

    def faces(self, count: int, sides: int) -> list[int]:
        return self._rest.faces(count, sides)

    def roll(self, notation: str, critical: CriticalRule | None = None, key: Key = ()) -> Roll:
        kind = key[0] if key and key[0] in ("attack", "save", "check") else "other"
        faces = getattr(self._fixed, kind)
        if faces is None or faces == ():
            return self._rest.roll(notation, critical, key)
        if kind == "other":
            return _amount(notation, critical, faces)
        if not isinstance(faces, int):
            faces = faces[min(self._rolled[kind], len(faces) - 1)]
        self._rolled[kind] += 1
        return GivenDice([faces] * 4, self._rest).roll(notation)


def _amount(
    notation: str, critical: CriticalRule | None, face: Literal["min", "max", "average"]
) -> Roll:
    roll = _Showing(face).roll(notation, critical)
    if face != "average" or not parse(notation).has_dice:
        return roll
    mean = sum(total * chance for total, chance in distribution(notation, critical).items())
    # A penalty such as Bane's is the average of its die, taken off.
    total = int(mean) if notation.startswith("-") else int(mean // 1)
    return replace(roll, total=total)
