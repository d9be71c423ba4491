"""What a dealer's features do to the dice of its damage: floors, rerolls and second tries."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rolegend_desktop.keystone.costs import mark_this_turn, used_this_turn
from rolegend_desktop.keystone.play import Play
from rolegend_desktop.keystone.profile import Held
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.rolls import Die, Roll

_POOL = re.compile(r"(\d*)d(\d+)(?![\w!])")


def reshaped(play: Play, part: Part, first: bool, held: Sequence[Held]) -> Part:
    """Before it is rolled."""
    for _, change in held:
        if isinstance(change, m.LeastFace) and part.roll:
            part = replace(part, roll=_floored(part.roll, change.face))
        elif isinstance(change, m.Retype) and (part.type in change.only if change.only else first):
            wishes = [wish.lower() for wish in play.scene.choices.get(play.me, ())]
            part = replace(part, type=next((t for t in change.to if t in wishes), part.type))
    return part


def _floored(notation: str, face: int) -> str:
    return _POOL.sub(lambda pool: f"{pool[0]}mi{min(face, int(pool[2]))}", notation)


def improved(
    play: Play, roll: Roll, weapon: Part | None, critical: bool, held: Sequence[Held]
) -> Roll:
    """After it is rolled. `weapon` is the attack's own part, if this roll begins with it."""
    pool = _POOL.search(weapon.roll or "") if weapon else None
    floor = max((x.face for _, x in held if isinstance(x, m.LeastFace)), default=1)
    for effect, change in held:
        key = ("damage", play.me, effect.name, str(play.order.rolls))
        if isinstance(change, m.Reroll):
            low = [die for die in roll.dice if die.face <= (change.up_to or die.sides // 2)]
            low.sort(key=lambda die: die.face - die.sides / 2)
            for place, die in enumerate(low[: change.most or None]):
                again = play.scene.roll(f"1d{die.sides}", (*key, str(place)))
                roll = _swapped(roll, [die], again.dice, floor)
        elif isinstance(change, m.CriticalDice) and critical and pool:
            more = play.scene.roll(f"{change.count}d{pool[2]}", key)
            working = f"{roll.working} + {more.working}"
            roll = replace(
                roll, total=roll.total + more.total, dice=roll.dice + more.dice, working=working
            )
        elif (
            isinstance(change, m.BetterOfTwo)
            and pool
            and not used_this_turn(play.scene, play.me, effect.name)
        ):
            mark_this_turn(play.scene, play.me, effect.name)
            doubled = critical and play.scene.options.critical == "double_dice"
            count = int(pool[1] or 1) * (2 if doubled else 1)
            own = [die for die in roll.dice if die.kept and die.sides == int(pool[2])][:count]
            second = play.scene.roll(f"{count}d{pool[2]}", key).dice
            if _worth(second, floor) > _worth(own, floor):
                roll = _swapped(roll, own, second, floor)
    return roll


def _worth(dice: Sequence[Die], floor: int) -> int:
    return sum(max(die.face, min(floor, die.sides)) for die in dice)


def _swapped(roll: Roll, old: Sequence[Die], new: Sequence[Die], floor: int) -> Roll:
    dice = (replace(d, kept=False) if any(d is each for each in old) else d for d in roll.dice)
    was, now = (" + ".join(str(die.face) for die in each) for each in (old, new))
    return replace(
        roll,
        total=max(0, roll.total + _worth(new, floor) - _worth(old, floor)),
        dice=(*dice, *new),
        working=f"{roll.working}, {was} rerolled as {now}",
    )


def without_dice(part: Part, count: int) -> Part:
    def fewer(pool: re.Match[str]) -> str:
        left = int(pool[1] or 1) - count
        return f"{left}d{pool[2]}" if left > 0 else "0"

    return replace(part, roll=_POOL.sub(fewer, part.roll, count=1)) if part.roll else part
