"""What a command would do: `resolve`, with the result thrown away. Previews never roll."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple

from rolegend_desktop.dice import ExtremeDice, GivenDice, Key, RandomDice
from rolegend_desktop.keystone import resolve, rises_again
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.commands import AnyCommand
from rolegend_desktop.model.events import (
    AnyEvent,
    AttackRolled,
    DamageTaken,
    DeathSaveRolled,
    Event,
)
from rolegend_desktop.model.options import CriticalRule
from rolegend_desktop.model.rolls import Roll
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId, Status
from rolegend_desktop.wording import working
from rolegend_desktop.wording.spans import DOT, Line, Span, Tone, joined

_D20_TESTS = ("1d20", "2d20kh1", "2d20kl1")
_NUMBER = re.compile(r"-?\d+")
_PLURAL = re.compile(r"(?<=# hour)s")
_FATES: dict[Status, Span] = {
    Status.UP: Span("up", "good"),
    Status.STABLE: Span("stable", "good"),
    Status.DYING: Span("dying", "bad"),
    Status.DEAD: Span("dead", "bad"),
}
_REGENERATING = {Status.STABLE: Span("down", "bad")}


class _OutOfFaces(Exception):
    pass


class _NoMoreDice(RandomDice):
    def __init__(self) -> None:
        """Seeds nothing, since it throws nothing."""

    def faces(self, count: int, sides: int) -> list[int]:
        if count:
            raise _OutOfFaces
        return []


class _Supposed:
    """The faces known so far; past them, d20 tests go to one extreme and other dice to another."""

    def __init__(self, faces: Sequence[int], high_tests: bool, high_amounts: bool) -> None:
        self.known = GivenDice(faces, _NoMoreDice())
        self.tests, self.amounts = ExtremeDice(high_tests), ExtremeDice(high_amounts)

    def roll(self, notation: str, critical: CriticalRule | None = None, key: Key = ()) -> Roll:
        try:
            return self.known.roll(notation, critical)
        except _OutOfFaces:
            return (self.tests if notation in _D20_TESTS else self.amounts).roll(notation, critical)


class Range(NamedTuple):
    low: int
    high: int

    @staticmethod
    def of(values: Iterable[int]) -> "Range":
        ordered = sorted(values)
        return Range(ordered[0], ordered[-1])

    def __str__(self) -> str:
        if self.low == self.high:
            return str(self.low)
        return f"{self.low} to {self.high}" if self.low < 0 else f"{self.low}–{self.high}"


_Key = tuple[CreatureId | None, int]
_Shape = tuple[str, Tone]


@dataclass(frozen=True)
class Preview:
    before: Table
    outcomes: tuple[Outcome, ...]  # One if no die is still to be thrown; else the extremes.
    faces: tuple[int, ...]  # Those of the given faces that the command has a use for.
    _worded: dict[_Key, Line] = field(default_factory=dict, init=False, compare=False)

    @property
    def exact(self) -> bool:
        return len(self.outcomes) == 1

    def hp(self, who: CreatureId) -> Range:
        return Range.of(outcome.table.creatures[who].hp for outcome in self.outcomes)

    def taken(self, who: CreatureId) -> Range:
        return Range.of(
            sum(event.taken for event in events if isinstance(event, DamageTaken))
            for events in self._events_of(who)
        )

    def statuses(self, who: CreatureId) -> list[Status]:
        found = {outcome.table.creatures[who].status for outcome in self.outcomes}
        if {Status.UP, Status.DEAD} <= found and self.before.creatures[who].death_saves:
            found.add(Status.DYING)  # It lies between the extremes.
        return [status for status in _FATES if status in found]

    def gained(self, who: CreatureId) -> Range:
        """Hit points and temporary hit points together."""
        before = self.before.creatures[who]
        afters = (outcome.table.creatures[who] for outcome in self.outcomes)
        return Range.of(after.hp + after.temp_hp - before.hp - before.temp_hp for after in afters)

    def certain(self, who: CreatureId) -> list[AnyEvent]:
        """What happens to one creature, as far as it hangs on no die still to be thrown."""
        steps = zip(*self._events_of(who), strict=False)
        return [same[0] for same in takewhile(lambda step: step.count(step[0]) == len(step), steps)]

    def settled(self, who: CreatureId) -> bool:
        first, *others = self._events_of(who)
        return all(other == first for other in others)

    def lines(self, at_most: int | None = None) -> list[Line]:
        """The working as the log would give it, with ranges for what is not yet rolled."""
        return [self._line(key) for key in islice(self._keys, at_most)]

    def lines_unlike(self, others: Sequence["Preview"]) -> Iterator[Line]:
        """Those that are not the same in all of the others."""
        for key in self._keys:
            if not all(self._agrees(other, key) for other in others):
                yield self._line(key)

    @property
    def line_count(self) -> int:
        return len(self._keys)

    def fates(self, who: CreatureId) -> list[Span]:
        """ "dying or dead"; nothing if the creature will stay as it is."""
        statuses = self.statuses(who)
        if statuses == [self.before.creatures[who].status]:
            return []
        words = _FATES | (_REGENERATING if rises_again(self.before.creatures[who]) else {})
        *others, last = ([words[status]] for status in statuses)
        return joined([joined(others, Span(", ")), last], Span(" or "))

    @cached_property
    def _groups(self) -> list[dict[_Key, list[AnyEvent]]]:
        """For each outcome, the events of each line, keyed so that outcomes can be compared."""
        found = []
        for outcome in self.outcomes:
            groups: dict[_Key, list[AnyEvent]] = {}
            for events in working.group(outcome.events):
                subject, nth = working.subject(events[0]), 0
                while (subject, nth) in groups:
                    nth += 1
                groups[subject, nth] = events
            found.append(groups)
        return found

    @cached_property
    def _keys(self) -> list[_Key]:
        return list(dict.fromkeys(key for groups in self._groups for key in groups))

    def _events_of(self, who: CreatureId) -> list[list[AnyEvent]]:
        return self._events_at((who, 0))

    def _events_at(self, key: _Key) -> list[list[AnyEvent]]:
        return [groups.get(key, []) for groups in self._groups]

    def _agrees(self, other: "Preview", key: _Key) -> bool:
        if self._events_at(key) == other._events_at(key):  # Far quicker than wording them.
            return True
        return key in other._keys and self._line(key) == other._line(key)

    def _line(self, key: _Key) -> Line:
        if key not in self._worded:
            self._worded[key] = self._word(key)
        return self._worded[key]

    def _word(self, key: _Key) -> Line:
        found = [
            (groups[key], outcome.cast)
            for groups, outcome in zip(self._groups, self.outcomes, strict=True)
            if key in groups
        ]
        variants = [working.line(events, cast) for events, cast in found]
        first, who = variants[0], key[0]
        shared = _merge([variant.spans for variant in variants])
        alike = all(len(variant.spans) == len(shared) for variant in variants)
        if alike and len(variants) == len(self.outcomes):
            return first._replace(spans=tuple(shared))
        events = [event for group, _ in found for event in group]
        if who is None or who not in self.before.creatures:
            shared = shared or list(first.spans)  # Other dice bring another line in its place.
            if isinstance(events[0], AttackRolled) and shared[-1].text.endswith(", "):
                shared[-1] = Span(shared[-1].text.removesuffix(", "))
            return first._replace(spans=tuple(shared))
        if any(isinstance(event, DamageTaken | DeathSaveRolled) for event in events) or (
            self.hp(who).low != self.hp(who).high
        ):
            return first._replace(spans=(*first.spans[:2], *self._forecast(who, events)))
        endings: dict[tuple[_Shape, ...], list[Sequence[Span]]] = {}
        for ending in (variant.spans[len(shared) :] for variant in reversed(variants)):
            endings.setdefault(tuple(map(_shape, ending)), []).append(ending)
        either = joined(map(_merge, endings.values()), Span(", or ", "muted"))
        return first._replace(spans=(*shared, *either))

    def _forecast(self, who: CreatureId, events: Sequence[AnyEvent]) -> list[Span]:
        before, hp, taken = self.before.creatures[who], self.hp(who), self.taken(who)
        failures = Range.of(outcome.table.creatures[who].failures for outcome in self.outcomes)
        rolls = any(isinstance(event, DeathSaveRolled) for event in events)
        clauses: list[list[Span]] = [[Span("rolls a death save")] if rolls else []]
        if taken.high:
            clauses.append([Span("takes "), Span(str(taken), "strong")])
        if hp != (before.hp, before.hp) and not rolls:
            clauses.append([Span(f"{before.hp} → "), Span(str(hp), "strong")])
        if failures.high > before.failures and not rolls:
            clauses.append([Span(f"{failures} failures", "bad")])
        return joined([*clauses, [] if rolls else self.fates(who)], DOT)


def _shape(span: Span) -> _Shape:
    return _PLURAL.sub("", _NUMBER.sub("#", span.text)), span.tone


def _merge(variants: Sequence[Sequence[Span]]) -> list[Span]:
    """Their common start, with a range wherever only a number differs."""
    merged = []
    for spans in zip(*variants, strict=False):
        if len(set(map(_shape, spans))) > 1:
            break
        columns = zip(*(map(int, _NUMBER.findall(span.text)) for span in spans), strict=True)
        text = max((span.text for span in spans), key=len)
        if any(span.text != text for span in spans):
            ranges = [str(Range.of(column)) for column in columns]
            pieces = zip(_NUMBER.split(text), [*ranges, ""], strict=True)
            text = "".join(words + number for words, number in pieces)
        merged.append(Span(text, spans[0].tone))
    return merged


def preview(table: Table, command: AnyCommand, faces: Sequence[int] = ()) -> Preview:
    """Raises whatever refusal `Campaign.perform` would."""
    outcomes: list[Outcome] = []
    used: tuple[int, ...] = ()
    tests = amounts = False
    for high_tests, high_amounts in ((False, False), (True, False), (False, True), (True, True)):
        if (high_tests and not tests) or (high_amounts and not amounts):
            continue
        dice = _Supposed(faces, high_tests, high_amounts)
        outcomes.append(resolve(table, command, dice))
        tests, amounts = tests or dice.tests.asked, amounts or dice.amounts.asked
        used = max(used, dice.known.thrown, key=len)
    return Preview(table, tuple(outcomes), used)


def rehearse(
    table: Table, command: AnyCommand, dice: RandomDice, faces: Sequence[int] = ()
) -> tuple[Outcome, tuple[int, ...]]:
    """Throw the command's dice, after any given faces, without applying it.

    Performing it with the faces returned gives exactly this outcome.
    """
    given = GivenDice(faces, dice)
    return resolve(table, command, given), given.thrown


def faces_of(event: Event) -> tuple[int, ...]:
    return tuple(die.face for roll in event.rolls for die in roll.dice)
