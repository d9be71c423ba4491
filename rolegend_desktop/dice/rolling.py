"""Rolls notation, with the app's dice, a player's real ones, or the best or worst possible."""

import random
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Protocol

from msgspec.structs import replace

from rolegend_desktop.dice.notation import Expression, parse
from rolegend_desktop.dice.terms import (
    EXPLOSION_DEPTH,
    OPERATIONS,
    Bracket,
    Chain,
    Number,
    Pool,
    Term,
    write,
)
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.options import CriticalRule
from rolegend_desktop.model.rolls import Die, Roll
from rolegend_desktop.model.vocabulary import DamageType

MAX_LISTED = 40  # Dice of one term that its working spells out.
_SIGNS = {"+": " + ", "-": " − ", "*": " × ", "/": " ÷ "}

# What dice are for: "attack", "save" or "check" for a d20, else any word; then whose they are.
Key = tuple[str, ...]
FaceSource = Callable[[int, int], list[int]]


class Dice(Protocol):
    def roll(self, notation: str, critical: CriticalRule | None = None, key: Key = ()) -> Roll: ...


class RandomDice:
    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed).random

    def roll(self, notation: str, critical: CriticalRule | None = None, key: Key = ()) -> Roll:
        return _throw(parse(notation, critical) if critical else parse(notation), self.faces)

    def faces(self, count: int, sides: int) -> list[int]:
        # random() alone is promised to repeat for a seed on every version of Python.
        draw = self._random
        if count == 1:
            return [int(draw() * sides) + 1]
        return [int(draw() * sides) + 1 for _ in range(count)]


class GivenDice:
    """Real dice: the faces in the order thrown, and then `rest` for any more."""

    def __init__(self, faces: Iterable[int], rest: RandomDice) -> None:
        self._given = deque(faces)
        self._rest = rest
        self._thrown: list[int] = []

    @property
    def left_over(self) -> tuple[int, ...]:
        return tuple(self._given)

    @property
    def thrown(self) -> tuple[int, ...]:
        return tuple(self._thrown)

    def roll(self, notation: str, critical: CriticalRule | None = None, key: Key = ()) -> Roll:
        if self._given:
            return _throw(parse(notation, critical), self._faces)
        roll = self._rest.roll(notation, critical, key)
        self._thrown += [die.face for die in roll.dice]
        return roll

    def _faces(self, count: int, sides: int) -> list[int]:
        faces = [self._given.popleft() for _ in range(min(count, len(self._given)))]
        for face in faces:
            if not 1 <= face <= sides:
                raise Refused(f"A d{sides} can't show {face}: its faces are 1 to {sides}.")
        faces += self._rest.faces(count - len(faces), sides)
        self._thrown += faces
        return faces


class KeptDice:
    """Dice that were thrown before come up the same for the same key; `rest` throws any others."""

    def __init__(self, thrown: Iterable[tuple[Key, Iterable[Die]]], rest: Dice) -> None:
        self._kept: dict[Key, list[Die]] = {}
        self._rest = rest
        for key, dice in thrown:
            self._kept.setdefault(key, []).extend(dice)

    def roll(self, notation: str, critical: CriticalRule | None = None, key: Key = ()) -> Roll:
        if not self._kept.get(key):
            return self._rest.roll(notation, critical, key)
        return _throw(parse(notation, critical), partial(self._faces, key))

    def _faces(self, key: Key, count: int, sides: int) -> list[int]:
        kept = self._kept[key]
        taken = [die for die in kept if die.sides == sides][:count]
        for die in taken:
            kept.remove(die)
        fresh = (self._rest.roll(f"1d{sides}", None, key) for _ in range(count - len(taken)))
        return [die.face for die in taken] + [roll.total for roll in fresh]


class ExtremeDice:
    """Throws nothing, and answers with the highest or lowest possible total."""

    def __init__(self, high: bool) -> None:
        self._high = high
        self.asked = False

    def roll(self, notation: str, critical: CriticalRule | None = None, key: Key = ()) -> Roll:
        expression = parse(notation, critical)
        self.asked |= expression.has_dice
        total = expression.maximum if self._high else expression.minimum
        return Roll(expression.notation, total, (), write(expression.term), _sole_type(expression))


def roll_parts(
    dice: Dice, parts: Iterable[Part], critical: CriticalRule | None = None
) -> tuple[Roll, ...]:
    """One roll for each part, with its type."""
    return tuple(
        replace(dice.roll(part.roll, critical), type=part.type)
        if part.roll
        else Roll(str(part.amount), part.amount or 0, type=part.type)
        for part in parts
    )


def rolls_text(rolls: tuple[Roll, ...]) -> str:
    """Such as "2d6 (6, 5) + 3 = 14 slashing; 1d6 (2) = 2 fire; 16 in all"."""
    lines = []
    for roll in rolls:
        result = f"{roll.total} {roll.type or ''}".strip()
        lines.append(f"{roll.working} = {result}" if roll.dice else result)
    if len(rolls) > 1:
        lines.append(f"{sum(roll.total for roll in rolls)} in all")
    return "; ".join(lines)


def _sole_type(expression: Expression) -> DamageType | None:
    return expression.parts[0].type if len(expression.parts) == 1 else None


def _throw(expression: Expression, faces: FaceSource) -> Roll:
    if not expression.few:
        return _Throw(faces).roll(expression)
    shown: tuple[int, ...] = ()
    for count, sides in expression.few:
        shown += tuple(faces(count, sides))
    roll = expression.worked.get(shown)
    if roll is None:
        roll = expression.worked[shown] = _Throw(partial(_take, iter(shown))).roll(expression)
    return roll


def _take(shown: Iterator[int], count: int, sides: int) -> list[int]:
    return list(islice(shown, count))


class _Throw:
    """Works a term out from left to right, and collects its dice."""

    def __init__(self, faces: FaceSource) -> None:
        self._faces = faces
        self._dice: list[Die] = []

    def roll(self, expression: Expression) -> Roll:
        total, working = self._work(expression.term)
        return Roll(expression.notation, total, tuple(self._dice), working, _sole_type(expression))

    def _work(self, term: Term) -> tuple[int, str]:
        if isinstance(term, Pool):
            return self._pool(term)
        if isinstance(term, Number):
            return term.value, str(term.value)
        if isinstance(term, Chain):
            total, working = self._work(term.first)
            for sign, operand in term.rest:
                value, text = self._work(operand)
                total = OPERATIONS[sign](total, value)
                working += _SIGNS[sign] + text
            return total, working
        total, working = self._work(term.inner)
        return (total, f"({working})") if isinstance(term, Bracket) else (-total, f"−{working}")

    def _pool(self, pool: Pool) -> tuple[int, str]:
        """All its dice are thrown together; then each in turn is rerolled or explodes."""
        sides, first = pool.sides, len(self._dice)
        values = self._faces(pool.count, sides)
        self._dice += [Die(sides, face) for face in values]
        texts = [str(face) for face in values[:MAX_LISTED]]
        places: dict[int, list[int]] = {}
        if not pool.plain_dice:
            for index in range(pool.count):
                places[index] = [first + index]
                values[index], text = self._follow(pool, places[index])
                if index < MAX_LISTED:
                    texts[index] = text
        total = sum(values)
        if pool.kept < pool.count:
            ranked = sorted(range(pool.count), key=values.__getitem__)
            for index in ranked[: pool.drop_lowest] + ranked[pool.count - pool.drop_highest :]:
                total -= values[index]
                for place in places.get(index, (first + index,)):
                    self._discard(place)
                if index < MAX_LISTED:
                    texts[index] += " dropped"
        if pool.count > MAX_LISTED:
            listed = MAX_LISTED // 4
            texts[listed:] = [f"and {pool.count - listed:,} more: {total:,}"]
        return total, f"{pool.text} ({', '.join(texts) or 0})"

    def _follow(self, pool: Pool, places: list[int]) -> tuple[int, str]:
        """What one die comes to. `places` says where it lies, and gains its further throws."""
        face, text = self._reroll(pool, places)
        value = face
        for _ in range(EXPLOSION_DEPTH):
            if face not in pool.explode:
                break
            self._again(pool, places)
            face, more = self._reroll(pool, places)
            value += face
            text += f"!+{more}"
        clamped = pool.clamp(value)
        return clamped, text if clamped == value else f"{text} as {clamped}"

    def _reroll(self, pool: Pool, places: list[int]) -> tuple[int, str]:
        faces = [self._dice[places[-1]].face]
        while faces[-1] in pool.reroll and (pool.reroll_again or len(faces) == 1):
            self._discard(places[-1])
            faces.append(self._again(pool, places))
        shown = faces if len(faces) <= 4 else [faces[0], "…", faces[-1]]
        return faces[-1], "→".join(map(str, shown))

    def _again(self, pool: Pool, places: list[int]) -> int:
        (face,) = self._faces(1, pool.sides)
        places.append(len(self._dice))
        self._dice.append(Die(pool.sides, face))
        return face

    def _discard(self, place: int) -> None:
        die = self._dice[place]
        self._dice[place] = Die(die.sides, die.face, kept=False)
