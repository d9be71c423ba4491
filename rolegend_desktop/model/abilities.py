"""What a creature brings to a fight: defences, attacks, counters, regeneration."""

from collections.abc import Iterable
from typing import Literal

from rolegend_desktop.model.record import Record
from rolegend_desktop.model.vocabulary import Ability, DamageType, Mastery, Reach, Tag


class Defence(Record, frozen=True):
    """One entry of a list of resistances, vulnerabilities or immunities."""

    type: DamageType | Literal["all"]
    unless: tuple[Tag, ...] = ()


def defences_text(entries: Iterable[Defence]) -> str:
    """As in "fire, cold; slashing unless magical or silvered"."""
    groups: dict[tuple[Tag, ...], dict[str, None]] = {}
    for entry in sorted(entries, key=lambda entry: entry.unless):
        groups.setdefault(entry.unless, {})[entry.type] = None
    return "; ".join(
        ", ".join(types) + (f" unless {' or '.join(unless)}" if unless else "")
        for unless, types in groups.items()
    )


class Part(Record, frozen=True):
    """Damage of one type: a final `amount`, or a `roll` in dice notation without types."""

    amount: int | None = None
    roll: str | None = None
    type: DamageType | None = None
    tags: tuple[Tag, ...] = ()


def parts_text(parts: Iterable[Part]) -> str:
    """As dice notation: "2d6+3 slashing + 1d6 fire"."""
    return " + ".join(f"{part.roll or part.amount} {part.type or ''}".strip() for part in parts)


class Save(Record, frozen=True):
    ability: Ability | None = None  # None when the DM only says who saved.
    dc: int | None = None
    on_success: Literal["half", "none"] = "half"


class Extra(Record, frozen=True):
    """Damage that an attack deals only sometimes, so the DM switches it on."""

    when: str  # "Sneak Attack", "with Advantage", "in two hands"
    parts: tuple[Part, ...]
    replaces_first: bool = False  # In place of the attack's first part, not on top.


class Attack(Record, frozen=True):
    name: str
    bonus: int
    parts: tuple[Part, ...] = ()
    reach: Reach = "melee"
    either_reach: bool = False  # It can be thrown too.
    critical_on: int = 20
    extras: tuple[Extra, ...] = ()
    mastery: Mastery | None = None
    ability_modifier: int = 0  # Already in `bonus` and `parts`; Graze and Cleave need it alone.
    rider: str = ""  # What else a hit does, in the stat block's words, as a reminder.
    tags: tuple[str, ...] = ()  # For features to ask about: "str", "finesse", "spell".


Refill = Literal["turn", "short_rest", "long_rest", "recharge", "never"]


class Counter(Record, frozen=True):
    name: str
    maximum: int = 1
    refill: Refill = "long_rest"
    used: int = 0
    recharge_on: int = 6  # With "recharge": the lowest d6 that refills it.
    hit_die: int | None = None  # Its sides, when this counts Hit Dice.
    in_lair: int = 0  # Further uses in its lair. While it is there, `maximum` includes them.
    regains: int = 0  # Uses that a short rest brings back, where it doesn't bring all.
    extra: int = 0  # Uses made beyond the usual. `maximum` includes them until a long rest.

    @property
    def left(self) -> int:
        return self.maximum - self.used


REACTION = Counter("Reaction", refill="turn")
LEGENDARY_ACTIONS = "Legendary Actions"
LEGENDARY_RESISTANCE = "Legendary Resistance"


def spell_slots_name(level: int) -> str:
    return f"Level {level} slots"


class Regeneration(Record, frozen=True):
    amount: int
    stopped_by: tuple[DamageType, ...] = ()
    from_zero: bool = False  # Like a troll: dies only on starting a turn at 0 and not regenerating.
