"""How things stand with a creature that is down, or has just been."""

from typing import NamedTuple

from rolegend_desktop import keystone
from rolegend_desktop.dice.summary import rounded_percent
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.options import Options
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import Status
from rolegend_desktop.wording.describe import waking
from rolegend_desktop.wording.phrases import THEIR, THEM, count
from rolegend_desktop.wording.spans import Tone

_CAUSES: dict[Rule | None, str] = {
    Rule.MASSIVE_DAMAGE: "Killed outright: the damage left over reached {} hit point maximum",
    Rule.THREE_MARKS: "Three failed death saves",
    Rule.MONSTER_DEATH: "Dropped to 0 hit points",
    Rule.EXHAUSTION_DEATH: "Six levels of Exhaustion",
    Rule.MAXIMUM: "A hit point maximum of 0",
    Rule.DRAIN: "Drained to nothing",
    Rule.REGENERATION: "At 0 hit points, with no regeneration",
    Rule.CORRECTION: "By the DM’s word",
    None: "",
}


class Plight(NamedTuple):
    title: str
    line: str
    tone: Tone


def plight(creature: Creature, options: Options) -> Plight:
    name = creature.name
    if creature.dead:
        cause = _CAUSES.get(creature.died_of, "Killed outright")
        return Plight(f"{name} is dead", cause.format(THEIR[creature.pronouns]), "muted")
    if creature.status is Status.DYING:
        chance = rounded_percent(keystone.chance_to_live(creature, options))
        line = f"{chance} to live, if nobody helps or hits {THEM[creature.pronouns]}"
        return Plight(f"{name} is dying", line, "bad")
    if creature.knocked_out:
        return Plight(f"{name} is knocked out", waking(creature).capitalize(), "warn")
    if creature.down and creature.wakes_in:
        return Plight(f"{name} is stable", waking(creature).capitalize(), "good")
    if creature.down:
        return Plight(f"{name} is down", "At 0 hit points, but not yet dead", "bad")
    return Plight(f"{name} is awake", f"Back with {count(creature.hp, 'hit point')}", "good")
