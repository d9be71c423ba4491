"""What a hit does to a creature that it brings to 0 hit points, or finds there."""

from typing import NamedTuple

from rolegend_desktop.keystone.endings import succumb
from rolegend_desktop.keystone.saves import make_save
from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.keystone.standing import maximum
from rolegend_desktop.keystone.status import MARKS, go_down, kill, roll_recovery, settle_marks
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.events import DeathSavesFailed, Fell, KnockedOut, Spared
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId, Feature, Status

_KNOCK_OUT_MINUTES = 60


class Blow(NamedTuple):
    taken: int
    left_over: int  # Past temporary hit points and hit points both.
    critical: bool
    radiant: bool
    knock_out: bool


def rises_again(creature: Creature) -> bool:
    return bool(creature.regeneration and creature.regeneration.from_zero)


def reach_zero(scene: Scene, who: CreatureId, blow: Blow) -> None:
    creature = scene[who]
    limit = maximum(creature, scene.options)
    massive = blow.left_over >= limit
    if _last_chance(scene, who, blow, massive):
        return
    if blow.knock_out:
        _knock_out(scene, who)
    elif rises_again(creature):
        _fall(scene, who, Status.STABLE, Rule.REGENERATION, blow.left_over)
    elif not creature.death_saves:
        kill(scene, who, Rule.MONSTER_DEATH, blow.left_over)
    elif massive:
        kill(scene, who, Rule.MASSIVE_DAMAGE, blow.left_over)
    else:
        _fall(scene, who, Status.DYING, Rule.DROP_TO_ZERO, blow.left_over)


def damage_at_zero(scene: Scene, who: CreatureId, blow: Blow) -> None:
    creature = scene[who]
    if rises_again(creature):
        return
    if not creature.death_saves:
        kill(scene, who, Rule.MONSTER_DEATH, blow.left_over)
    elif blow.left_over >= maximum(creature, scene.options):
        kill(scene, who, Rule.MASSIVE_DAMAGE, blow.left_over)
    else:
        added = 2 if blow.critical else 1
        total = min(MARKS, creature.failures + added)
        stable = creature.status is Status.STABLE
        scene.update(who, status=Status.DYING, wakes_in=None, failures=total)
        rule = Rule.DAMAGE_WHILE_STABLE if stable else Rule.DAMAGE_AT_ZERO
        scene.report(DeathSavesFailed(rule, who, added, total, creature.successes))
        settle_marks(scene, who)


def _last_chance(scene: Scene, who: CreatureId, blow: Blow, massive: bool) -> bool:
    creature = scene[who]
    ready = [feature for feature in creature.features if feature not in creature.spent]
    if "death_ward" in ready:
        # The spell ends; it is not a use that a rest brings back.
        scene.update(who, features=tuple(f for f in creature.features if f != "death_ward"))
        return _spare(scene, who, "death_ward", Rule.DEATH_WARD)
    if (
        "undead_fortitude" in ready
        and not (blow.critical or blow.radiant)
        and make_save(scene, who, "undead_fortitude", "con", 5 + blow.taken)
    ):
        return _spare(scene, who, "undead_fortitude", Rule.UNDEAD_FORTITUDE)
    if "relentless_endurance" in ready and not massive:
        scene.update(who, spent=(*creature.spent, "relentless_endurance"))
        return _spare(scene, who, "relentless_endurance", Rule.RELENTLESS_ENDURANCE)
    return False


def _spare(scene: Scene, who: CreatureId, feature: Feature, rule: Rule) -> bool:
    scene.update(who, hp=1)
    scene.report(Spared(rule, who, feature))
    return True


def _fall(scene: Scene, who: CreatureId, status: Status, rule: Rule, left_over: int) -> None:
    creature = scene.update(who, falls=scene[who].falls + 1)
    scene.report(Fell(rule, who, left_over, maximum(creature, scene.options), creature.falls))
    go_down(scene, who, status)


def _knock_out(scene: Scene, who: CreatureId) -> None:
    if scene.options.knock_out == "one_hp":
        scene.update(who, hp=1, wakes_in=_KNOCK_OUT_MINUTES * 60)
        scene.report(KnockedOut(Rule.KNOCK_OUT_ONE_HP, who, 1, _KNOCK_OUT_MINUTES))
        succumb(scene, who)
    else:
        roll, minutes = roll_recovery(scene)
        scene.report(KnockedOut(Rule.KNOCK_OUT_STABLE, who, 0, minutes, roll))
        go_down(scene, who, Status.STABLE, minutes * 60)
