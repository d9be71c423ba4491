"""What a hit does to a creature that it brings to 0 hit points, or finds there."""

from rolegend_desktop.keystone.endings import succumb
from rolegend_desktop.keystone.hanging import Hanging
from rolegend_desktop.keystone.questions import NO_TAGS, Tags, maximum
from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.keystone.standing import rises_again
from rolegend_desktop.keystone.status import MARKS, go_down, kill, roll_recovery, settle_marks
from rolegend_desktop.model.events import DeathSavesFailed, Fell, KnockedOut
from rolegend_desktop.model.record import Value
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import Wound
from rolegend_desktop.model.vocabulary import CreatureId, Status

_KNOCK_OUT_MINUTES = 60


class Overflow(Value, frozen=True):
    left_over: int  # Past temporary hit points and hit points both.
    critical: bool = False
    knock_out: bool = False
    attacker: CreatureId | None = None
    tags: Tags = NO_TAGS
    wounds: tuple[Wound, ...] = ()


def reach_zero(scene: Scene, who: CreatureId, blow: Overflow) -> None:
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


def damage_at_zero(scene: Scene, who: CreatureId, blow: Overflow) -> None:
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


def _last_chance(scene: Scene, who: CreatureId, blow: Overflow, massive: bool) -> bool:
    if not (blow.wounds and scene.awaits(scene[who], "about_to_drop")):
        return False
    hanging = Hanging(lambda now, _: now[who].hp > 0)
    tags = blow.tags | {"massive"} if massive else blow.tags
    hanging.offer_to(scene, "about_to_drop", who, blow.attacker, tags, blow.wounds)
    hanging.release()
    return scene[who].hp > 0 or scene[who].dead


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
        roll, minutes = roll_recovery(scene, who)
        scene.report(KnockedOut(Rule.KNOCK_OUT_STABLE, who, 0, minutes, roll))
        go_down(scene, who, Status.STABLE, minutes * 60)
