"""The ways between up, dying, stable and dead. Every rule that changes status goes through here."""

from rolegend_desktop.keystone.endings import (
    drop_dues,
    end_concentration,
    end_form,
    succumb,
    without,
)
from rolegend_desktop.keystone.questions import maximum
from rolegend_desktop.keystone.rewards import note_defeat
from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.model.definitions import Heal
from rolegend_desktop.model.effects import DeathSaveDue, Effect, EffectDue
from rolegend_desktop.model.events import Died, FigureSet, Stabilized, Woke
from rolegend_desktop.model.rolls import Roll
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId, Status

MARKS = 3


def kill(scene: Scene, who: CreatureId, rule: Rule, left_over: int = 0) -> None:
    end_form(scene, who)
    drop_dues(scene, who, lambda _: True)
    creature = scene[who]
    scene.update(
        who,
        status=Status.DEAD,
        died_of=rule,
        hp=0,
        temp_hp=0,
        wakes_in=None,
        effects=creature.effects and _on_a_body(creature.effects),
    )
    if scene.watched:
        if scene.table.combat:
            note_defeat(scene, creature)
        scene.report(Died(rule, who, left_over, maximum(creature, scene.options)))
    end_concentration(scene, who)
    scene.fire_from("source_dies", who)
    scene.fire("dies", who)


def _on_a_body(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    lying = ("prone", "unconscious")
    kept = (effect for effect in effects if effect.name not in lying)
    return tuple(without(e, lying) if e.rules.conditions else e for e in kept)


def go_down(scene: Scene, who: CreatureId, status: Status, wakes_in: int | None = None) -> None:
    scene.update(who, status=status, hp=0, wakes_in=wakes_in, died_of=None)
    drop_dues(scene, who, lambda due: isinstance(due, EffectDue) and isinstance(due.first, Heal))
    succumb(scene, who)


def clear_marks(scene: Scene, who: CreatureId) -> None:
    scene.update(who, successes=0, failures=0)
    drop_dues(scene, who, lambda due: isinstance(due, DeathSaveDue))


def wake(scene: Scene, who: CreatureId, hp: int, rule: Rule) -> None:
    clear_marks(scene, who)
    creature = scene.update(who, status=Status.UP, hp=hp, wakes_in=None)
    scene.report(Woke(rule, who, hp, "unconscious" in creature.conditions))


def roll_recovery(scene: Scene, who: CreatureId) -> tuple[Roll, int]:
    """The d4, and the minutes that it means."""
    roll = scene.roll("1d4", ("recovery", who))
    return roll, roll.total * (60 if scene.options.stable_recovery == "1d4 hours" else 10)


def make_stable(
    scene: Scene, who: CreatureId, rule: Rule, helper: CreatureId | None = None
) -> None:
    roll, minutes = roll_recovery(scene, who)
    clear_marks(scene, who)
    scene.update(who, status=Status.STABLE, wakes_in=minutes * 60)
    scene.report(Stabilized(rule, who, roll, minutes, helper))


def settle_marks(scene: Scene, who: CreatureId) -> None:
    if scene[who].failures >= MARKS:
        kill(scene, who, Rule.THREE_MARKS)
    elif scene[who].successes >= MARKS:
        make_stable(scene, who, Rule.THREE_MARKS)


def fit_to_maximum(scene: Scene, who: CreatureId) -> None:
    creature = scene[who]
    limit = maximum(creature, scene.options)
    if limit == 0 and not creature.dead:
        kill(scene, who, Rule.MAXIMUM)
    elif creature.hp > limit:
        scene.update(who, hp=limit)


def drain(scene: Scene, who: CreatureId, amount: int) -> None:
    """It is kept apart from the sheet's maximum, so that a rest can give it back."""
    before = scene[who]
    after = scene.update(who, drained=before.drained + amount)
    old, new = (maximum(creature, scene.options) for creature in (before, after))
    scene.report(FigureSet(Rule.DRAIN, who, "max_hp", old, new))
    fit_to_maximum(scene, who)
