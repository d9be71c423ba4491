"""Dice as they fell."""

from rolegend_desktop.model.record import Record
from rolegend_desktop.model.vocabulary import DamageType


class Die(Record, frozen=True, array_like=True):
    sides: int
    face: int
    kept: bool = True  # False once dropped or rerolled.


class Roll(Record, frozen=True):
    notation: str
    total: int
    dice: tuple[Die, ...] = ()  # In the order thrown.
    working: str = ""  # "2d6 (6, 5) + 3", without the total.
    type: DamageType | None = None


class Bonus(Record, frozen=True):
    """One named addition to a d20: an attack bonus, Exhaustion, Bless."""

    name: str
    value: int
    roll: Roll | None = None


class D20Test(Record, frozen=True):
    total: int
    d20: Roll | None = None  # None when a player called out the total. Its total is the kept face.
    bonuses: tuple[Bonus, ...] = ()
    advantage: tuple[str, ...] = ()  # The reasons, even where they cancel.
    disadvantage: tuple[str, ...] = ()

    @property
    def natural(self) -> int | None:
        return self.d20.total if self.d20 else None

    @property
    def rolls(self) -> tuple[Roll, ...]:
        rolls = (self.d20, *(bonus.roll for bonus in self.bonuses))
        return tuple(roll for roll in rolls if roll)
