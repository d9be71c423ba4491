"""Passing the turn, what falls due as it passes, and the end of a fight."""

from collections.abc import Container

from rolegend_desktop.keystone import durations
from rolegend_desktop.keystone.counters import change_counter, refill
from rolegend_desktop.keystone.death_saves import death_save
from rolegend_desktop.keystone.endings import fall_due, shake_free
from rolegend_desktop.keystone.offers import (
    keep_legendary_actions,
    lapse_all,
    offer_lair_actions,
    offer_legendary_actions,
    reaches_lair_count,
)
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.model.abilities import REACTION
from rolegend_desktop.model.commands import DeathSave, NextTurn
from rolegend_desktop.model.effects import (
    DeathSaveDue,
    RechargeDue,
)
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import CombatEnded, RoundStarted, TurnStarted
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import Combat
from rolegend_desktop.model.vocabulary import ROUND_SECONDS, CreatureId, Status

_DYING = Status.DYING  # An enum's members are slow to reach.


def anyone_alive(scene: Scene, leaving: Container[CreatureId] = ()) -> bool:
    return any(not c.dead and c.id not in leaving for c in scene.creatures.values())


def check_anyone_alive(scene: Scene) -> None:
    if not anyone_alive(scene):
        raise Refused("Nobody is alive to take a turn.", Rule.NEXT_TURN)


def next_turn(scene: Scene, _: NextTurn) -> None:
    if scene[scene.fight().turn].dead:
        check_anyone_alive(scene)
    pass_turn(scene)


def pass_turn(scene: Scene, leaving: Container[CreatureId] = ()) -> None:
    combat = scene.fight()
    ending = combat.turn
    if scene.table.offers:
        lapse_all(scene)
    if combat.wounds:
        _count_wounds(scene, combat)
    if watching := durations.watchers(scene).get(ending):
        durations.on_turn_end(scene, ending, watching)
    if ending not in leaving:
        scene.fire("turn_ends", ending)
        scene.fire_from("source_turn_ends", ending)
    if scene.bystanders.between_turns:
        offer_legendary_actions(scene, ending)
    order = scene.fight().order
    give_turn(scene, order, combat.round, order.index(ending) + 1, leaving)


def _count_wounds(scene: Scene, combat: Combat) -> None:
    for who in dict.fromkeys(wound.creature for wound in combat.wounds):
        wounds = [wound for wound in combat.wounds if wound.creature == who]
        scene.fire("wounded_turn_ends", who, wounds=wounds)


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
        if scene.bystanders.between_turns and reaches_lair_count(scene, order, place):
            offer_lair_actions(scene)
        if place == len(order):
            place, round_number = 0, round_number + 1
            scene.report(RoundStarted(Rule.ROUND_TIME, None, round_number))
            durations.advance_clock(scene, ROUND_SECONDS)
            if scene.table.waves:
                order = _with_waves(scene, order, round_number)
            continue
        who = order[place]
        takes_it = not scene[who].dead and who not in leaving
        if takes_it:
            scene.update_table(combat=Combat(round_number, who, order))
            if scene.watched:
                scene.report(TurnStarted(Rule.NEXT_TURN, who, round_number))
        if who in watchers:
            durations.on_turn_start(scene, who, watchers[who])
        if takes_it:
            _begin_turn(scene, who)
            return
        if who in watchers:
            durations.on_turn_end(scene, who, watchers[who])
        place += 1


def _with_waves(
    scene: Scene, order: tuple[CreatureId, ...], round_number: int
) -> tuple[CreatureId, ...]:
    from rolegend_desktop.keystone.waves import bring_waves  # Joining a fight needs this module.

    scene.update_table(combat=Combat(round_number, order[-1], order))
    bring_waves(scene, round_number)
    return scene.fight().order


def _begin_turn(scene: Scene, who: CreatureId) -> None:
    creature = scene[who]
    if creature.concentrating_until is not None:
        durations.end_expired_spell(scene, who)
    if scene.table.offers:
        keep_legendary_actions(scene, who)
    refill(scene, who, "turn")
    if creature.used_this_round:
        scene.update(who, used_this_round=())
    for bystander in scene.bystanders.between_turns:
        other = scene[bystander]
        if "reaction_every_turn" in profile(other).modifiers and not other.dead:
            reaction = other.counter(REACTION.name)
            if reaction and reaction.used:
                change_counter(scene, other.id, reaction.name, -reaction.used, Rule.COUNTER)
    if scene[who].status is _DYING:
        fall_due(scene, who, DeathSaveDue(), Rule.DEATH_SAVE_DUE)
    scene.fire("turn_starts", who)
    scene.fire_from("source_turn_starts", who)
    creature = scene[who]
    for counter in creature.counters:
        spent = counter.used and counter.refill == "recharge" and not creature.dead
        if spent and (due := RechargeDue(counter.name)) not in creature.due:
            fall_due(scene, who, due, Rule.RECHARGE)
    if creature.status is _DYING and scene.options.roll_death_saves_at_once:
        death_save(scene, DeathSave(who))


def close_fight(scene: Scene) -> None:
    scene.report(CombatEnded(Rule.END_COMBAT, None, scene.fight().round))
    scene.update_table(combat=None)
    lapse_all(scene)
    durations.leave_turns_behind(scene)
    for creature in list(scene.creatures.values()):
        scene.update(creature.id, initiative=None, falls=0)
        if not creature.dead:
            refill(scene, creature.id, "turn")
            shake_free(scene, creature.id, Rule.END_COMBAT)
