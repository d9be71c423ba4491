"""Conditions and other effects on a creature, and the rolls that the rules are owed."""

from typing import Literal

from rolegend_desktop.model.abilities import Defence, Part, parts_text
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.vocabulary import CONDITIONS, Ability, CreatureId, D20Kind

OWN_TURN: CreatureId = ""  # In a command's `Until`: each target's own next turn.


class Until(Record, frozen=True):
    creature: CreatureId
    turn: Literal["start", "end"]


class SaveEnds(Record, frozen=True):
    ability: Ability
    dc: int


class Traits(Record, frozen=True):
    """What an effect does, beyond whatever its name means as a condition."""

    resistances: tuple[Defence, ...] = ()
    d20_bonus: str | None = None  # Dice notation: "1d4" for Bless, "-1d4" for Bane.
    d20_kinds: tuple[D20Kind, ...] = ("attack", "save")
    ac_bonus: int = 0
    ongoing: tuple[Part, ...] = ()  # Damage at the start of each of the bearer's turns.
    ends_when_incapacitated: bool = False  # As Rage does; in 2014, only when Unconscious.


class Effect(Record, frozen=True):
    name: str  # A condition in lower case, or the DM's own word.
    traits: Traits = Traits()
    rounds: int | None = None
    counted_on: CreatureId | None = None  # Whose turn counts `rounds` down; None: each new round.
    until: Until | None = None
    last_turn_begun: bool = False  # The turn that `until` waits to see end is in progress.
    save_ends: SaveEnds | None = None
    caster: CreatureId | None = None  # It ends with this creature's concentration.
    secret: bool = False  # Players are never told of it.

    @property
    def title(self) -> str:
        return effect_title(self.name)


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


class SaveEndsDue(Owed, frozen=True, tag="save_ends"):
    effect: str
    save: SaveEnds

    @property
    def title(self) -> str:
        ability = self.save.ability.capitalize()
        return f"{ability} save, DC {self.save.dc}, to end {effect_title(self.effect)}"


class OngoingDue(Owed, frozen=True, tag="ongoing"):
    effect: str
    parts: tuple[Part, ...]

    @property
    def title(self) -> str:
        return f"{effect_title(self.effect)}: {parts_text(self.parts)}"


class RegenerationDue(Owed, frozen=True, tag="regeneration"):
    amount: int

    @property
    def title(self) -> str:
        return f"Regenerate {self.amount}"


class RechargeDue(Owed, frozen=True, tag="recharge"):
    counter: str

    @property
    def title(self) -> str:
        return f"Recharge {self.counter}"


Due = DeathSaveDue | ConcentrationDue | SaveEndsDue | OngoingDue | RegenerationDue | RechargeDue
SAVES_DUE = (DeathSaveDue, ConcentrationDue, SaveEndsDue)
