"""The exact chances of an attack or of damage, found by resolving it for each way the dice fall.

No rule is written here. To stay affordable it takes one target at a time, and follows only one
throw of a d20 test for each verdict, since what comes after depends on the verdict alone.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from rolegend_desktop.dice import Key, parse
from rolegend_desktop.dice.effort import TooHeavy, check_effort
from rolegend_desktop.dice.odds import Checkpoint, carry_on, distribution
from rolegend_desktop.keystone.resolution import resolve
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.commands import Damage, MakeAttack
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.events import AttackRolled, DamageRolled, DamageTaken, SaveRolled
from rolegend_desktop.model.options import CriticalRule, Options
from rolegend_desktop.model.rolls import Roll
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import MAX_NUMBER, CreatureId

MAX_CASES = 50_000  # Combinations of damage totals, over all targets that differ.

Totals = tuple[int, ...]
Branches = list[tuple[Totals, Fraction]]


class Ending(NamedTuple):
    hit: bool
    critical: bool
    dropped: bool  # It was up, and is now down, knocked out or dead.
    killed: bool
    taken: int


class Chances:
    """How a command can end for one target."""

    def __init__(self, endings: dict[Ending, Fraction]) -> None:
        self._endings = endings
        self.hit = self._chance(lambda ending: ending.hit)
        self.critical = self._chance(lambda ending: ending.critical)
        self.drop = self._chance(lambda ending: ending.dropped)
        self.kill = self._chance(lambda ending: ending.killed)
        self.average = self.average_when(lambda _: True)

    def average_when(self, holds: Callable[[Ending], bool]) -> Fraction:
        """The average damage taken in those endings, or 0 if there are none."""
        taken = sum(each.taken * chance for each, chance in self._endings.items() if holds(each))
        return taken / (self._chance(holds) or Fraction(1))

    def damage(self) -> dict[int, Fraction]:
        """The chance of each amount taken, from low to high."""
        taken: dict[int, Fraction] = defaultdict(Fraction)
        for ending, chance in self._endings.items():
            taken[ending.taken] += chance
        return dict(sorted(taken.items()))

    def _chance(self, holds: Callable[[Ending], bool]) -> Fraction:
        return sum((chance for each, chance in self._endings.items() if holds(each)), Fraction())


def chances(
    table: Table, command: Damage | MakeAttack, checkpoint: Checkpoint = carry_on
) -> dict[CreatureId, Chances]:
    """For each living target. Raises what `resolve` would, and `TooHeavy` past the limit."""
    if isinstance(command, MakeAttack):
        groups = [[command.target]]
    else:
        groups = _alike(table, command, resolve(table, command, _ScriptedDice(())))
    _check_cases(table, command, len(groups))
    found = {}
    for group in groups:
        alone = replace(command, targets=(group[0],)) if isinstance(command, Damage) else command
        result = _Explorer(table, alone, group[0], checkpoint).run()
        found.update(dict.fromkeys(group, result))
    return found


def attack_chances(
    parts: tuple[Part, ...],
    bonus: int,
    ac: int,
    options: Options,
    *,
    advantage: bool = False,
    disadvantage: bool = False,
    critical_on: int = 20,
    checkpoint: Checkpoint = carry_on,
) -> Chances:
    """Against nobody in particular: a target with this Armor Class and no defences."""
    pair = {who: replace(new_creature(who, MAX_NUMBER, ac=ac), id=who) for who in ("a", "b")}
    attack = MakeAttack(
        "a",
        "b",
        bonus,
        parts,
        advantage=advantage,
        disadvantage=disadvantage,
        critical_on=critical_on,
    )
    return chances(Table(options=options, creatures=pair), attack, checkpoint)["b"]


def _alike(table: Table, command: Damage, trial: Outcome) -> list[list[CreatureId]]:
    """The targets that the command reaches, with those that must fare alike together."""
    groups: dict[str, list[CreatureId]] = defaultdict(list)
    for event in trial.events:
        if isinstance(event, DamageTaken) and (who := event.creature):
            sheet = replace(table.creatures[who], id="", name="", initiative=None, block=None)
            lists = command.saved or (), command.rolling, command.legendary
            key = sheet, command.totals.get(who), [who in each for each in lists]
            groups[repr(key)].append(who)
    return list(groups.values())


def _check_cases(table: Table, command: Damage | MakeAttack, targets: int) -> None:
    may_be_critical = isinstance(command, MakeAttack) or command.critical or command.attack
    critical = table.options.critical if may_be_critical else None
    totals = [check_effort(parse(part.roll, critical).term) for part in command.parts if part.roll]
    if targets * prod(totals) > MAX_CASES:
        raise TooHeavy(f"That is past the limit for exact chances of {MAX_CASES:,} cases.")


class _ScriptedDice:
    """Gives the totals of its script and then the lowest, and notes what it was asked."""

    def __init__(self, script: Totals) -> None:
        self._script = script
        self.asked: list[tuple[str, CriticalRule | None]] = []
        self.rolls: list[Roll] = []

    def roll(self, notation: str, critical: CriticalRule | None = None, key: Key = ()) -> Roll:
        place = len(self.rolls)
        scripted = place < len(self._script)
        roll = Roll(
            notation, self._script[place] if scripted else parse(notation, critical).minimum
        )
        self.asked.append((notation, critical))
        self.rolls.append(roll)
        return roll


class _Explorer:
    def __init__(
        self, table: Table, command: Damage | MakeAttack, target: CreatureId, checkpoint: Checkpoint
    ) -> None:
        self._table = table
        self._command = command
        self._target = target
        self._checkpoint = checkpoint
        self._verdicts: dict[Hashable, Branches] = {}
        self._endings: dict[Ending, Fraction] = defaultdict(Fraction)

    def run(self) -> Chances:
        self._follow((), Fraction(1))
        return Chances(self._endings)

    def _resolve(self, script: Totals) -> tuple[Outcome, _ScriptedDice]:
        self._checkpoint()
        dice = _ScriptedDice(script)
        return resolve(self._table, self._command, dice), dice

    def _follow(self, script: Totals, chance: Fraction) -> None:
        outcome, dice = self._resolve(script)
        if len(dice.rolls) == len(script):
            self._endings[self._ending(outcome)] += chance
            return
        for totals, share in self._branches(script, outcome, dice):
            self._follow(script + totals, chance * share)

    def _branches(self, script: Totals, outcome: Outcome, dice: _ScriptedDice) -> Branches:
        """The ways in which the first roll past the script can go."""
        place = len(script)
        test = _test_of(outcome, dice.rolls[place])
        if test is None:
            return [((total,), share) for total, share in distribution(*dice.asked[place]).items()]
        asked = tuple(dice.asked[place : place + len(test.rolls)])
        key = (asked, test.purpose, test.dc) if isinstance(test, SaveRolled) else asked
        if key not in self._verdicts:
            found: dict[Hashable, tuple[Totals, Fraction]] = {}
            for throw in product(*(distribution(*each).items() for each in asked)):
                totals = tuple(total for total, _ in throw)
                outcome, dice = self._resolve(script + totals)
                verdict = _verdict(_test_of(outcome, dice.rolls[place]))
                example, share = found.get(verdict, (totals, Fraction()))
                found[verdict] = example, share + prod(each for _, each in throw)
            self._verdicts[key] = list(found.values())
        return self._verdicts[key]

    def _ending(self, outcome: Outcome) -> Ending:
        hit, critical, taken = True, False, 0
        for event in outcome.events:
            if isinstance(event, AttackRolled):
                hit, critical = event.hit, event.critical
            elif isinstance(event, DamageRolled):
                critical = event.critical
            elif isinstance(event, DamageTaken):
                taken += event.taken
        before, after = self._table.creatures[self._target], outcome.table.creatures[self._target]
        felled = after.down or after.dead or (after.knocked_out and not before.knocked_out)
        return Ending(hit, critical, felled and not before.down, after.dead, taken)


def _test_of(outcome: Outcome, d20: Roll) -> AttackRolled | SaveRolled | None:
    for event in outcome.events:
        if isinstance(event, AttackRolled | SaveRolled) and event.test and event.test.d20 is d20:
            return event
    return None


def _verdict(test: AttackRolled | SaveRolled | None) -> Hashable:
    if isinstance(test, AttackRolled):
        return test.hit, test.critical
    return test and (test.success, test.rule)
