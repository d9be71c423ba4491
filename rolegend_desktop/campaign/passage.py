"""A wait or a rest as it is being planned, with the Hit Dice that are spent one by one."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from rolegend_desktop.campaign.preview import preview, rehearse
from rolegend_desktop.dice import RandomDice
from rolegend_desktop.model import commands as c
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId, Status
from rolegend_desktop.wording.clauses import clause
from rolegend_desktop.wording.labels import label
from rolegend_desktop.wording.spans import Span, joined

Length = Literal["short", "long"]


@dataclass
class Passage:
    length: Length | None = None  # None is a wait.
    minutes: int = 0
    resting: c.Targets = ()
    spent: list[tuple[c.SpendHitDie, int]] = field(default_factory=list)  # Each with its face.
    recoveries: list[c.UseAbility] = field(default_factory=list)

    def _dice(self) -> list[tuple[c.SpendHitDie, int]]:
        """Those of someone who stops resting are kept, in case they start again."""
        return [
            die for die in self.spent if self.length == "short" and die[0].target in self.resting
        ]

    @property
    def faces(self) -> list[int]:
        return [face for _, face in self._dice()]

    def command(self, table: Table, *more: c.SpendHitDie) -> c.AnyCommand:
        """Time can't pass in a fight, so it ends one first."""
        if self.length and not self.resting:
            raise Refused("Tick those who rest.")
        if not (self.length or self.minutes):
            raise Refused("Say how long.")
        main = c.Rest(self.length, self.resting) if self.length else c.PassTime(self.minutes)
        ending = [c.EndCombat()] if table.combat else []
        dice = [spend for spend, _ in self._dice()]
        short = self.resting if self.length == "short" else ()
        slots = [use for use in self.recoveries if use.actors[0] in short]
        return c.as_one([*ending, main, *slots, *dice, *more], label(main, Outcome(table, (), {})))

    def spend(self, table: Table, die: c.SpendHitDie, face: int | None, dice: RandomDice) -> None:
        given = self.faces if face is None else [*self.faces, face]
        self.spent.append((die, rehearse(table, self.command(table, die), dice, given)[1][-1]))

    def take_back(self, who: CreatureId) -> None:
        del self.spent[max(n for n, (die, _) in enumerate(self.spent) if die.target == who)]


def recovery(table: Table, creature: Creature) -> c.UseAbility | None:
    """Such as Arcane Recovery, if it would bring a slot back at the end of a short rest."""
    for ability in creature.abilities:
        if any(isinstance(step, d.RegainSlots) for step in d.walk(ability.steps)):
            use = c.UseAbility((creature.id,), ability.name)
            with suppress(Refused):
                preview(table, Passage("short", 0, use.actors, [], [use]).command(table))
                return use
    return None


def dying(table: Table) -> list[Creature]:
    return [each for each in table.creatures.values() if each.status is Status.DYING]


def longest_sleep(table: Table) -> int:
    """In minutes."""
    return max((each.wakes_in_minutes or 0 for each in table.creatures.values()), default=0)


def rest_working(outcome: Outcome, who: CreatureId, short: bool) -> list[Span]:
    """Less the Hit Dice that are left and the hit points, which have places of their own."""

    def told(event: e.AnyEvent) -> bool:
        tally = event.rule is Rule.HIT_DICE and isinstance(event, e.Healed | e.CounterChanged)
        return event.creature == who and not (
            isinstance(event, e.Rested | e.AbilityUsed) or (short and tally)
        )

    return joined(clause(event, outcome.cast) for event in outcome.events if told(event))
