"""A typed amount, as the command that changes hit points in the way that was chosen."""

from typing import Literal

from rolegend_desktop.dice import split_parts
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused

Mode = Literal["damage", "heal", "temp"]
Way = Literal[Mode, "set", "set_max", "set_temp"]

_SIGNS: dict[str, Way] = {"-": "damage", "−": "damage", "+": "heal", "=": "set"}


def signed_way(text: str) -> tuple[Way | None, str]:
    """What a leading sign asks for, and the amount without it."""
    text = text.strip()
    way = _SIGNS.get(text[:1])
    return way, text[1:].strip() if way else text


def untyped(notation: str) -> Part:
    parts = split_parts(notation)
    if len(parts) > 1 or parts[0].type:
        raise Refused("Only damage has a type. Give a number or dice.")
    return parts[0]


def change_of(way: Way, who: Creature, notation: str) -> c.AnyCommand:
    if way == "damage":
        return c.Damage((who.id,), tuple(split_parts(notation)))
    part = untyped(notation)
    if way in ("heal", "temp"):
        return (c.Heal if way == "heal" else c.GiveTempHp)((who.id,), part.amount, part.roll)
    if part.amount is None:
        raise Refused("A figure is set to a number, not to dice.")
    if way == "set_max":
        return c.SetMaxHp(who.id, part.amount)
    if way == "set_temp":
        return c.Correct(who.id, temp_hp=part.amount)
    return c.Correct(who.id, hp=part.amount)


def delivery_matters(creature: Creature) -> bool:
    """At 0 hit points, a hit from close by costs two failures and other damage one."""
    return creature.down
