"""Dice that stay as they fell while the DM changes the command around them."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator

from rolegend_desktop.dice import RandomDice
from rolegend_desktop.keystone import resolve
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.commands import AnyCommand
from rolegend_desktop.model.options import CriticalRule
from rolegend_desktop.model.rolls import Roll
from rolegend_desktop.model.table import Table


class HeldDice(RandomDice):
    """Each face is kept by its die and by the purpose that it was thrown for."""

    def __init__(self, source: RandomDice) -> None:
        self._source = source
        self._held: dict[tuple[Hashable, int], list[int]] = defaultdict(list)
        self._taken: Counter[tuple[Hashable, int]] = Counter()
        self._purposes: Iterator[Hashable] = iter(())
        self._purpose: Hashable = None
        self._used: list[int] = []

    def rehearse(
        self, table: Table, command: AnyCommand, purposes: Iterable[Hashable] = ()
    ) -> tuple[Outcome, tuple[int, ...]]:
        """The outcome, and the faces that give it. `purposes` names its first rolls, in order."""
        self._purposes, self._used = iter(purposes), []
        self._taken.clear()
        return resolve(table, command, self), tuple(self._used)

    def roll(self, notation: str, critical: CriticalRule | None = None) -> Roll:
        self._purpose = next(self._purposes, None)
        return super().roll(notation, critical)

    def faces(self, count: int, sides: int) -> list[int]:
        key = self._purpose, sides
        held, start = self._held[key], self._taken[key]
        held += self._source.faces(max(0, start + count - len(held)), sides)
        self._taken[key] += count
        faces = held[start : start + count]
        self._used += faces
        return faces
