"""What a line is read against, and what it turns out to ask for."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import Literal, NamedTuple

from rolegend_desktop.commandbar.repertoire import names_for, owners
from rolegend_desktop.commandbar.roster import Roster
from rolegend_desktop.commandbar.things import Things, Words, things_at
from rolegend_desktop.keystone import defences
from rolegend_desktop.model.abilities import Defence
from rolegend_desktop.model.commands import AnyCommand, Batch, Targets, UseAbility
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId, Feature

MISS = "A miss changes nothing. To log it, add whom"


class Quirks(NamedTuple):
    exceptions: tuple[Defence, ...]  # Defences that some weapons get past.
    features: tuple[Feature, ...]
    conditions: frozenset[str]


@dataclass(frozen=True)
class Context:
    table: Table
    selection: Targets = ()
    homebrew: Callable[[], Iterable[StatBlock]] = tuple
    card: UseAbility | None = None  # The one that is aimed on the Stage, for `17 to hit for 9`.

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.table)

    @cached_property
    def things(self) -> Things:
        return things_at(self.table)

    @cached_property
    def _meant(self) -> dict[tuple[CreatureId, Words], list[str]]:
        return {}

    def names_for(self, creature: Creature, words: Words) -> list[str]:
        """The abilities that those words could mean for it."""
        if (creature.id, words) not in self._meant:
            self._meant[creature.id, words] = names_for(self.table, creature, words)
        return self._meant[creature.id, words]

    @cached_property
    def owners(self) -> Callable[[Words], Targets]:
        return cache(partial(owners, self.table))

    @cached_property
    def quirks(self) -> dict[CreatureId, Quirks]:
        """Of those for whom a detail of the damage could matter. Previews say whether it does."""
        found = {}
        for creature in self.table.creatures.values():
            lists = defences(creature, self.table.options)
            exceptions = tuple(entry for entries in lists for entry in entries if entry.unless)
            conditions = creature.conditions
            if exceptions or creature.features or conditions:
                found[creature.id] = Quirks(exceptions, creature.features, conditions)
        return found


class Select(NamedTuple):
    targets: Targets


class Open(NamedTuple):
    """A part of the window, by its name in the registry."""

    feature: str
    text: str = ""


Chore = Literal["undo", "redo", "help"]


class Answer(NamedTuple):
    word: str  # What to type for it.
    caption: str
    command: AnyCommand


class Detail(NamedTuple):
    """Something that the line leaves out. It is asked for if its answers end differently."""

    question: str
    answers: Sequence[Answer]
    telling: Answer | None = None  # If even this one changes nothing, none of them does.
    insist: bool = False  # Ask, whatever the answers come to.
    at: int | None = None  # Where its word goes in the line, if not at the end.


class Click(NamedTuple):
    """What a click on a row adds to the line."""

    hint: str
    write: Callable[[Creature], str | None]  # The new line; None to just select.


@dataclass(frozen=True)
class Intent:
    action: AnyCommand | Select | Open | Chore
    secret: bool = False
    gist: str = field(default="", compare=False)  # Said in place of a working that is all noise.
    details: Sequence[Detail] = field(default=(), compare=False)
    click: Click | None = field(default=None, compare=False)

    @property
    def command(self) -> AnyCommand | None:
        return None if isinstance(self.action, Select | Open | str) else self.action


def for_each(targets: Targets, what: str, make: Callable[[CreatureId], AnyCommand]) -> Intent:
    """One action, from a command that takes one creature at a time."""
    commands = tuple(map(make, targets))
    if len(commands) == 1:
        return Intent(commands[0])
    return Intent(Batch(f"{what} of {len(commands)} creatures", commands))
