"""Passing the turn, what falls due as it passes, and the end of a fight."""

from collections.abc import Container

from rolegend_desktop.keystone import durations
from rolegend_desktop.keystone.concentration import fall_due
from rolegend_desktop.keystone.counters import refill
from rolegend_desktop.keystone.death_saves import death_save
from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.keystone.standing import maximum
from rolegend_desktop.keystone.status import kill
from rolegend_desktop.keystone.zero import rises_again
from rolegend_desktop.model.commands import DeathSave, NextTurn
from rolegend_desktop.model.effects import (
    DeathSaveDue,
    OngoingDue,
    RechargeDue,
    RegenerationDue,
    SaveEndsDue,
)
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import CombatEnded, Noted, RoundStarted, TurnStarted
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import Combat
from rolegend_desktop.model.vocabulary import ROUND_SECONDS, CreatureId, Status


def anyone_alive(scene: Scene, leaving: Container[CreatureId] = ()) -> bool:
    return any(not c.dead and c.id not in leaving for c in scene.creatures.values())


def check_anyone_alive(scene: Scene) -> None:
    if not anyone_alive(scene):
        raise Refused("Nobody is alive to take a turn.", Rule.NEXT_TURN)


def next_turn(scene: Scene, _: NextTurn) -> None:
    scene.fight()
    check_anyone_alive(scene)
    pass_turn(scene)


def pass_turn(scene: Scene, leaving: Container[CreatureId] = ()) -> None:
    combat = scene.fight()
    durations.on_turn_end(scene, combat.turn, durations.watchers(scene).get(combat.turn, ()))
    if combat.turn not in leaving:
        _prompt_saves(scene, combat.turn)
    give_turn(scene, combat.order, combat.round, combat.order.index(combat.turn) + 1, leaving)


def give_turn(
    scene: Scene,
    order: tuple[CreatureId, ...],
    round_number: int,
    place: int,
    leaving: Container[CreatureId] = (),
) -> None:
    """Start the turn of the first living creature from `place` on. Skipped turns still count."""
    watchers = durations.watchers(scene)
    while True:
        if place == len(order):
            place, round_number = 0, round_number + 1
            scene.report(RoundStarted(Rule.ROUND_TIME, None, round_number))
            durations.advance_clock(scene, ROUND_SECONDS)
        who = order[place]
        takes_it = not scene[who].dead and who not in leaving
        if takes_it:
            scene.update_table(combat=Combat(round_number, who, order))
            scene.report(TurnStarted(Rule.NEXT_TURN, who, round_number))
        durations.on_turn_start(scene, who, watchers.get(who, ()))
        if takes_it:
            _begin_turn(scene, who)
            return
        durations.on_turn_end(scene, who, watchers.get(who, ()))
        place += 1


def _begin_turn(scene: Scene, who: CreatureId) -> None:
    durations.end_expired_spell(scene, who)
    refill(scene, who, "turn")
    _regenerate(scene, who)
    creature = scene[who]
    if creature.dead:
        return
    if creature.status is Status.DYING:
        fall_due(scene, who, DeathSaveDue(), Rule.DEATH_SAVE_DUE)
    ongoing = {e.name: e.traits.ongoing for e in creature.effects if e.traits.ongoing}
    for name, parts in ongoing.items():
        fall_due(scene, who, OngoingDue(name, parts), Rule.ONGOING_DAMAGE)
    for counter in creature.counters:
        due = RechargeDue(counter.name)
        if counter.refill == "recharge" and counter.used and due not in creature.due:
            fall_due(scene, who, due, Rule.RECHARGE)
    if creature.status is Status.DYING and scene.options.roll_death_saves_at_once:
        death_save(scene, DeathSave(who))


def _regenerate(scene: Scene, who: CreatureId) -> None:
    creature = scene[who]
    if creature.regeneration is None:
        return
    if creature.regeneration_stopped:
        scene.update(who, regeneration_stopped=False)
        scene.report(Noted(Rule.REGENERATION, who, "does not regenerate this turn"))
        if creature.down and rises_again(creature):
            kill(scene, who, Rule.REGENERATION)
    elif (creature.hp or rises_again(creature)) and creature.hp < maximum(creature, scene.options):
        fall_due(scene, who, RegenerationDue(creature.regeneration.amount), Rule.REGENERATION)


def _prompt_saves(scene: Scene, who: CreatureId) -> None:
    creature = scene[who]
    if creature.dead:
        return
    dues = (SaveEndsDue(e.name, e.save_ends) for e in creature.effects if e.save_ends)
    for due in dict.fromkeys(dues):
        fall_due(scene, who, due, Rule.SAVE_ENDS)


def close_fight(scene: Scene) -> None:
    scene.report(CombatEnded(Rule.END_COMBAT, None, scene.fight().round))
    scene.update_table(combat=None)
    durations.on_combat_end(scene)
    for creature in list(scene.creatures.values()):
        scene.update(creature.id, initiative=None, falls=0)
        if not creature.dead:
            refill(scene, creature.id, "turn")
