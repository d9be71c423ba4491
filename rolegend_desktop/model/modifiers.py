"""What an effect or a trait changes for as long as it lasts."""

from typing import Literal

from rolegend_desktop.model.abilities import Defence
from rolegend_desktop.model.predicates import When
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.vocabulary import Ability

# "attacked" is an attack roll against the bearer. Initiative is a check.
D20 = Literal["attack", "attacked", "save", "check"]
Figure = Literal["attack", "attacked", "save", "check", "damage", "healing", "ac", "max_hp"]
Quality = Literal[
    "evasion",  # A save for half takes nothing, and a failure half.
    "critical_when_hit",
    "half_damage_dealt",
    "half_damage_taken",  # On top of any Resistance.
    "magical_attacks",
    "maximum_healing",  # Dice that heal it show their highest faces.
    "maximum_stays_down",  # A long rest doesn't restore a drained maximum.
    "maximum_stays_up",  # It can't be drained.
    "no_attacks",
    "no_healing",
    "no_long_rest",
    "no_reactions",
    "no_short_rest",
    "no_spells",
    "no_temp_hp",
    "reaction_every_turn",
    "rises_again",  # At 0 hit points it is only down, until something kills it.
    "sees_invisible",
    "speed_zero",
    "truesight",
]


class Changing(Record, frozen=True, kw_only=True, tag_field="change"):
    when: When = ()


class Advantage(Changing, frozen=True, tag="advantage"):
    on: tuple[D20, ...]


class Disadvantage(Changing, frozen=True, tag="disadvantage"):
    on: tuple[D20, ...]


class Automatic(Changing, frozen=True, tag="automatic"):
    """No die is rolled. For "attacked", success is the attack's."""

    on: tuple[D20, ...]
    success: bool


class Add(Changing, frozen=True, tag="add"):
    """Damage and healing are what the bearer deals. Dice that add damage go in a trigger."""

    on: tuple[Figure, ...]
    amount: str  # A number or dice, with any sign: "2", "1d4", "-1d4".
    least: int = 0  # Dice taken off damage leave at least this.


class CriticalOn(Changing, frozen=True, tag="critical_on"):
    face: int


class LeastAc(Changing, frozen=True, tag="least_ac"):
    """Its AC before bonuses is at least this."""

    ac: int
    plus: Ability | None = None  # Its modifier.
    exactly: bool = False  # Neither more nor less, and with no bonuses.


class Defend(Changing, frozen=True, tag="defend"):
    kind: Literal["resistance", "vulnerability", "immunity"]
    against: tuple[Defence, ...]


class ImmuneTo(Changing, frozen=True, tag="immune_to"):
    """Conditions, effects or whole abilities, by name. "target" is who would cause it.

    With no names, it is whatever `when` holds of.
    """

    names: tuple[str, ...]


class Suppress(Changing, frozen=True, tag="suppress"):
    """It keeps these conditions, but they do nothing."""

    names: tuple[str, ...]


class Forbid(Changing, frozen=True, tag="forbid"):
    """It can't use these abilities."""

    names: tuple[str, ...]


class Grant(Changing, frozen=True, tag="grant"):
    quality: Quality


Modifier = (
    Advantage | Disadvantage | Automatic | Add | CriticalOn | LeastAc | Defend | ImmuneTo
    | Suppress | Forbid | Grant
)  # fmt: skip


def is_fixed(modifier: Add) -> bool:
    """AC and the maximum hold still, so dice for them are rolled once, as the effect begins."""
    return "ac" in modifier.on or "max_hp" in modifier.on
