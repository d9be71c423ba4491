"""D20 tests: what applies to one, and rolling it."""

from collections.abc import Iterable
from typing import NamedTuple

from rolegend_desktop.keystone.scene import Scene, in_range
from rolegend_desktop.keystone.standing import conditions_among
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.options import Options
from rolegend_desktop.model.rolls import Bonus, D20Test, Die, Roll
from rolegend_desktop.model.vocabulary import D20Kind


class Plan(NamedTuple):
    """A test before its dice are thrown."""

    flat: tuple[Bonus, ...] = ()
    rolled: tuple[tuple[str, str], ...] = ()  # Name and notation.
    advantage: tuple[str, ...] = ()
    disadvantage: tuple[str, ...] = ()

    @property
    def d20(self) -> str:
        if bool(self.advantage) == bool(self.disadvantage):
            return "1d20"
        return "2d20kh1" if self.advantage else "2d20kl1"


def plan_test(
    creature: Creature,
    options: Options,
    kind: D20Kind,
    bonus: int = 0,
    advantage: Iterable[str] = (),
    disadvantage: Iterable[str] = (),
) -> Plan:
    flat = [Bonus("", bonus)] if bonus else []
    hindrances = list(disadvantage)
    if kind == "check":
        hindrances += conditions_among(creature, "poisoned", "frightened")
    if creature.exhaustion and options.edition == "2024":
        flat.append(Bonus("Exhaustion", -2 * creature.exhaustion))
    elif creature.exhaustion >= (1 if kind == "check" else 3):
        hindrances.append("Exhaustion")
    # Keyed by name, since the same effect twice counts once.
    rolled = {
        effect.name: effect.traits.d20_bonus
        for effect in creature.effects
        if effect.traits.d20_bonus and kind in effect.traits.d20_kinds
    }
    return Plan(tuple(flat), tuple(rolled.items()), tuple(advantage), tuple(hindrances))


def called_die(sides: int, face: int) -> Roll:
    """A player's real die."""
    in_range(face, f"The face of a d{sides}", 1, sides)
    return Roll(f"1d{sides}", face, (Die(sides, face),), f"1d{sides} ({face})")


def roll_test(scene: Scene, plan: Plan, natural: int | None = None) -> D20Test:
    d20 = scene.dice.roll(plan.d20) if natural is None else called_die(20, natural)
    bonuses = list(plan.flat)
    for name, notation in plan.rolled:
        roll = scene.dice.roll(notation)
        bonuses.append(Bonus(name, roll.total, roll))
    total = d20.total + sum(bonus.value for bonus in bonuses)
    return D20Test(total, d20, tuple(bonuses), plan.advantage, plan.disadvantage)
