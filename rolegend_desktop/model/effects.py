"""Conditions and other effects on a creature, and the rolls that the rules are owed."""

from typing import Literal

from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Defence, Part, parts_text
from rolegend_desktop.model.modifiers import ImmuneTo
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.vocabulary import CONDITIONS, Ability, CreatureId, D20Kind

OWN_TURN: CreatureId = ""  # In a command's `Until`: each target's own next turn.
NO_RULES = d.EffectRules()


class Until(Record, frozen=True):
    creature: CreatureId
    turn: Literal["start", "end"]


class SaveEnds(Record, frozen=True):
    ability: Ability
    dc: int


class Traits(Record, frozen=True):
    """The short way to say what the DM's own effect does. It is turned into `EffectRules`."""

    resistances: tuple[Defence, ...] = ()
    d20_bonus: str | None = None  # Dice notation: "1d4" for Bless, "-1d4" for Bane.
    d20_kinds: tuple[D20Kind, ...] = ("attack", "save")
    ac_bonus: int = 0
    ongoing: tuple[Part, ...] = ()  # Damage at the start of each of the bearer's turns.
    ends_when_incapacitated: bool = False  # As Rage does; in 2014, only when Unconscious.


class Effect(Record, frozen=True):
    name: str  # A condition in lower case, or the DM's own word.
    rules: d.EffectRules = NO_RULES
    rounds: int | None = None
    counted_on: CreatureId | None = None  # Whose turn counts `rounds` down; None: each new round.
    until: Until | None = None
    last_turn_begun: bool = False  # The turn that `until` waits to see end is in progress.
    caster: CreatureId | None = None  # It ends with this creature's concentration.
    source: CreatureId | None = None
    origin: str = ""  # The ability that applied it.
    tags: tuple[str, ...] = ()  # That ability's, for the saves that it calls for later.
    since: int = 0  # On the table's clock, if it has a trigger for each day.
    tally: int = 0
    choice: tuple[str, ...] = ()  # As it was cast, for what it grants.

    @property
    def conditions(self) -> tuple[str, ...]:
        own = (self.name,) if self.name in CONDITIONS else ()
        return own + self.rules.conditions

    @property
    def save_ends(self) -> SaveEnds | None:
        """The save that it lets its bearer repeat."""
        steps = (trigger.steps[0] for trigger in self.rules.triggers if trigger.steps)
        save = next((step for step in steps if is_save_to_end(step)), None)
        return SaveEnds(save.abilities[0], save.dc) if isinstance(save, d.Save) else None

    secret: bool = False  # Players are never told of it.
    veiled: bool = False  # Its source was hidden or disguised, so they aren't told its name.

    @property
    def is_marker(self) -> bool:
        """An ability's reminder to itself, such as that a creature is now immune to it."""
        if not self.origin or self.name == self.origin or self.conditions:
            return False
        rules = self.rules
        felt = rules.triggers or rules.grants or rules.way_out or rules.note
        return not felt and all(isinstance(each, ImmuneTo) for each in rules.modifiers)

    @property
    def title(self) -> str:
        return effect_title(self.name)


def is_save_to_end(step: d.Step) -> bool:
    return isinstance(step, d.Save) and d.End() in step.success


def effect_title(name: str) -> str:
    return name.capitalize() if name in CONDITIONS else name


class Owed(Record, frozen=True, tag_field="due"):
    pass


class DeathSaveDue(Owed, frozen=True, tag="death_save"):
    @property
    def title(self) -> str:
        return "Death save"


class ConcentrationDue(Owed, frozen=True, tag="concentration"):
    dc: int

    @property
    def title(self) -> str:
        return f"Concentration save, DC {self.dc}"


class EffectDue(Owed, frozen=True, tag="effect"):
    """What an effect or a trait has set off, and needs dice for."""

    effect: str
    steps: d.Steps
    source: CreatureId | None = None

    @property
    def first(self) -> d.Step:
        """The first step that rolls or changes hit points."""
        return next((s for s in d.walk(self.steps) if isinstance(s, ROLLING)), self.steps[0])

    @property
    def takes_total(self) -> bool:
        if isinstance(first := self.first, d.Damage):
            return len(first.parts) < 2
        return not isinstance(first, d.Attack | d.Chance)

    @property
    def title(self) -> str:
        name = effect_title(self.effect)
        match step := self.first:
            case d.Save():
                aim = "to end" if is_save_to_end(step) else "against"
                return f"{step.abilities[0].capitalize()} save, DC {step.dc}, {aim} {name}"
            case d.Damage() if step.parts:
                return f"{name}: {parts_text(step.parts)}"
            case d.Heal(amount=str(amount)):
                return f"Regenerate {amount}" if amount.isdigit() else f"{name}: regain {amount}"
        return name


class RechargeDue(Owed, frozen=True, tag="recharge"):
    counter: str

    @property
    def title(self) -> str:
        return f"Recharge {self.counter}"


Due = DeathSaveDue | ConcentrationDue | EffectDue | RechargeDue
ROLLING = (d.Attack, d.Save, d.Check, d.Damage, d.Heal, d.Drain, d.Chance)


def is_save(due: Due) -> bool:
    if isinstance(due, EffectDue):
        return isinstance(due.first, d.Save)
    return isinstance(due, DeathSaveDue | ConcentrationDue)
