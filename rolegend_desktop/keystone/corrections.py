"""Setting figures outright. No damage rule follows, but the state stays one the rules allow."""

from rolegend_desktop.keystone.effects import FATAL_EXHAUSTION
from rolegend_desktop.keystone.questions import maximum
from rolegend_desktop.keystone.scene import Scene, in_range
from rolegend_desktop.keystone.status import (
    MARKS,
    fit_to_maximum,
    go_down,
    kill,
    settle_marks,
    wake,
)
from rolegend_desktop.model.commands import Correct, SetMaxHp
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import Fell, FigureSet, Revived
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId, Status

_RULE = Rule.CORRECTION


def set_max_hp(scene: Scene, command: SetMaxHp) -> None:
    creature = scene[command.target]
    scene.update(creature.id, max_hp=in_range(command.value, "The hit point maximum"))
    scene.report(FigureSet(Rule.MAXIMUM, creature.id, "max_hp", creature.max_hp, command.value))
    fit_to_maximum(scene, creature.id)


def correct(scene: Scene, command: Correct) -> None:
    who = scene[command.target].id
    if command == Correct(who):
        raise Refused("Say what to set: hit points, temporary hit points, successes or failures.")
    if command.hp is not None:
        _set_hp(scene, who, command.hp)
    if command.successes is not None or command.failures is not None:
        _set_marks(scene, who, command.successes, command.failures)
    if command.temp_hp is not None:
        before = scene.alive(who).temp_hp
        scene.update(who, temp_hp=in_range(command.temp_hp, "Temporary hit points"))
        scene.report(FigureSet(_RULE, who, "temp_hp", before, command.temp_hp))
    if command.dead:
        kill(scene, scene.alive(who).id, _RULE)


def _check_can_live(scene: Scene, who: CreatureId) -> None:
    creature = scene[who]
    if creature.exhaustion >= FATAL_EXHAUSTION:
        raise Refused(f"{creature.name} died of Exhaustion. Use Revive, or Undo.", _RULE)
    if maximum(creature, scene.options) == 0:
        raise Refused(f"{creature.name}'s hit point maximum is 0. Raise it first.", _RULE)


def _start_dying(scene: Scene, who: CreatureId) -> None:
    creature = scene[who]
    scene.report(Fell(_RULE, who, 0, maximum(creature, scene.options), max(1, creature.falls)))
    go_down(scene, who, Status.DYING)


def _set_hp(scene: Scene, who: CreatureId, hp: int) -> None:
    creature = scene[who]
    in_range(hp, f"{creature.name}'s hit points", 0, maximum(creature, scene.options))
    scene.report(FigureSet(_RULE, who, "hp", creature.hp, hp))
    if hp == creature.hp:
        return
    if creature.dead:
        _check_can_live(scene, who)
        scene.update(who, status=Status.UP, hp=hp, successes=0, failures=0, died_of=None)
        scene.report(Revived(_RULE, who, hp))
    elif hp and (creature.down or creature.knocked_out):
        wake(scene, who, hp, _RULE)
    elif hp:
        scene.update(who, hp=hp)
    elif creature.death_saves:
        _start_dying(scene, who)
    else:
        kill(scene, who, _RULE)


def _set_marks(scene: Scene, who: CreatureId, successes: int | None, failures: int | None) -> None:
    before = scene[who]
    if before.hp or not before.death_saves:
        raise Refused(f"{before.name} is making no death saves, so has no marks to set.", _RULE)
    if successes is not None:
        scene.update(who, successes=in_range(successes, "Successes", 0, MARKS))
        scene.report(FigureSet(_RULE, who, "successes", before.successes, successes))
    if failures is not None:
        scene.update(who, failures=in_range(failures, "Failures", 0, MARKS))
        scene.report(FigureSet(_RULE, who, "failures", before.failures, failures))
    after = scene[who]
    if after.successes == after.failures == MARKS:
        raise Refused(
            "Three of either mark ends the count, so there can't be three of both.", _RULE
        )
    if before.dead:
        if failures is None or failures == MARKS:
            return
        _check_can_live(scene, who)
        scene.update(who, successes=min(after.successes, MARKS - 1))
        _start_dying(scene, who)
    elif before.status is Status.STABLE and (after.successes or after.failures):
        _start_dying(scene, who)
    settle_marks(scene, who)
