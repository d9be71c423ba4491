"""What an effect or a trait changes for as long as it lasts."""

from typing import Literal

from rolegend_desktop.model.abilities import Defence
from rolegend_desktop.model.predicates import When
from rolegend_desktop.model.record import Record
from rolegend_desktop.model.vocabulary import Ability, DamageType, Size

# "attacked" is an attack roll against the bearer. Initiative is a check.
# "resisted" is the first save against a spell of the bearer's, and "dc" that of any save it forces.
D20 = Literal["attack", "attacked", "save", "check", "resisted"]
Figure = Literal[
    "attack", "attacked", "save", "check", "damage", "healing", "ac", "max_hp", "dc", "resisted"
]
Rolled = Literal["attack", "save", "check", "damage"]
Quality = Literal[
    "evasion",  # A save for half takes nothing, and a failure half.
    "critical_when_hit",
    "half_damage_anyway",  # Its miss, or a save against it, still deals half.
    "half_damage_dealt",
    "half_damage_taken",  # On top of any Resistance.
    "larger",  # By one size.
    "later_saves_resisted",  # Its spell's first target has Disadvantage on every save against it.
    "longer_spells",  # Those of a minute or more last twice as long, up to a day.
    "magical_attacks",
    "maximum_healing",  # Dice that heal it show their highest faces.
    "maximum_healing_given",
    "maximum_stays_down",  # A long rest doesn't restore a drained maximum.
    "maximum_stays_up",  # It can't be drained.
    "no_attacks",
    "no_healing",
    "no_long_rest",
    "no_reactions",
    "no_short_rest",
    "no_spells",
    "no_temp_hp",
    "off_hand_modifier",  # An off-hand attack keeps the ability modifier in its damage.
    "other_masteries",  # It may choose Push, Sap or Slow in place of a weapon's own.
    "reaction_every_turn",
    "rises_again",  # At 0 hit points it is only down, until something kills it.
    "sees_invisible",
    "smaller",
    "speed_zero",
    "truesight",
    "unseen_casting",  # Nobody can answer its casting.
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
    once: bool = False  # To one damage roll of a use.
    least: int = 0  # Dice taken off damage leave at least this.


class NoAdvantage(Changing, frozen=True, tag="no_advantage"):
    on: tuple[D20, ...]


class Reroll(Changing, frozen=True, tag="reroll"):
    """Low dice are rolled once more, and the new faces stand. Of two d20s, only one is."""

    on: tuple[Rolled, ...]
    up_to: int = 1  # 0: any face below the die's average.
    most: int = 0  # How many dice; 0 is all.


class LeastFace(Changing, frozen=True, tag="least_face"):
    on: tuple[Rolled, ...]
    face: int


class LeastTotal(Changing, frozen=True, tag="least_total"):
    on: tuple[D20, ...]
    total: int


class BetterOfTwo(Changing, frozen=True, tag="better_of_two"):
    """Once a turn, the attack's own damage dice are rolled twice."""


class CriticalDice(Changing, frozen=True, tag="critical_dice"):
    """A critical hit rolls more of the attack's own die."""

    count: int


class Retype(Changing, frozen=True, tag="retype"):
    """If the user's choice is one of these, the first part of its damage is of that type."""

    to: tuple[DamageType, ...]
    only: tuple[DamageType, ...] = ()  # In place of the first part, all of these types.


class Spare(Changing, frozen=True, tag="spare"):
    """The first allies among its targets make their saves with no roll."""

    count: int
    plus_level: bool = False  # And as many more as the spell's level.
    unharmed: bool = False


class CriticalOn(Changing, frozen=True, tag="critical_on"):
    face: int


class LeastAc(Changing, frozen=True, tag="least_ac"):
    """Its AC before bonuses is at least this."""

    ac: int
    plus: Ability | None = None  # Its modifier.
    exactly: bool = False  # Neither more nor less, and with no bonuses.


class Sized(Changing, frozen=True, tag="sized"):
    size: Size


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
    """It can't use these abilities; with no names, those that `when` holds of."""

    names: tuple[str, ...]


class Grant(Changing, frozen=True, tag="grant"):
    quality: Quality


Modifier = (
    Advantage | Disadvantage | Automatic | Add | CriticalOn | LeastAc | Defend | ImmuneTo
    | Suppress | Forbid | Grant | Sized
    | NoAdvantage | Reroll | LeastFace | LeastTotal | BetterOfTwo | CriticalDice | Retype | Spare
)  # fmt: skip


def is_fixed(modifier: Add) -> bool:
    """AC and the maximum hold still, so dice for them are rolled once, as the effect begins."""
    return "ac" in modifier.on or "max_hp" in modifier.on
