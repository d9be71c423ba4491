"""Dice that stay as they fell while the DM changes the command around them."""

from collections import Counter, defaultdict

from rolegend_desktop.dice import Key, RandomDice
from rolegend_desktop.keystone import resolve
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.commands import AnyCommand
from rolegend_desktop.model.options import CriticalRule
from rolegend_desktop.model.rolls import Roll
from rolegend_desktop.model.table import Table


class HeldDice(RandomDice):
    """Each face is kept by its die and by what it was thrown for."""

    def __init__(self, source: RandomDice) -> None:
        self._source = source
        self._held: dict[tuple[Key, int], list[int]] = defaultdict(list)
        self._taken: Counter[tuple[Key, int]] = Counter()
        self._key: Key = ()
        self._used: list[int] = []

    def rehearse(self, table: Table, command: AnyCommand) -> tuple[Outcome, tuple[int, ...]]:
        """The outcome, and the faces that give it."""
        self._used = []
        self._taken.clear()
        return resolve(table, command, self), tuple(self._used)

    def roll(self, notation: str, critical: CriticalRule | None = None, key: Key = ()) -> Roll:
        self._key = key
        return super().roll(notation, critical)

    def faces(self, count: int, sides: int) -> list[int]:
        key = self._key, sides
        held, start = self._held[key], self._taken[key]
        held += self._source.faces(max(0, start + count - len(held)), sides)
        self._taken[key] += count
        faces = held[start : start + count]
        self._used += faces
        return faces
