"""Answering any roll that the rules are owed."""

from rolegend_desktop.keystone.concentration import keep_concentration
from rolegend_desktop.keystone.counters import roll_recharge
from rolegend_desktop.keystone.death_saves import death_save
from rolegend_desktop.keystone.endings import settle_due
from rolegend_desktop.keystone.play import NO_ORDER, Order
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.keystone.triggers import effect_play, run_effect
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.commands import AnswerDue, DeathSave, Settle, UseAbility
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import ConcentrationDue, DeathSaveDue, Effect, EffectDue
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import Noted
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import longest_waiting
from rolegend_desktop.model.vocabulary import CreatureId


def answer_due(scene: Scene, command: AnswerDue) -> None:
    creature = scene.alive(command.target)
    if not 0 <= command.index < len(creature.due):
        raise Refused(f"{creature.name} has no such roll due.")
    who, due, called = creature.id, creature.due[command.index], command.called
    if command.dismiss:
        settle_due(scene, who, due)
        scene.report(Noted(Rule.CORRECTION, who, f"is let off: {due.title}"))
    elif isinstance(due, DeathSaveDue):
        death_save(scene, DeathSave(who, natural=called))
    elif isinstance(due, ConcentrationDue):
        keep_concentration(scene, who, due, called)
    elif isinstance(due, EffectDue):
        settle_due(scene, who, due)
        order = Order(NO_ORDER if called is None else _as_called(who, due, called))
        if command.saved is not None:
            order = Order(UseAbility((), "", saved={who: command.saved}))
        run_effect(effect_play(scene, who, _effect_of(scene, who, due), order), due.steps, who)
    else:
        settle_due(scene, who, due)
        roll_recharge(scene, who, due.counter, called)


def _effect_of(scene: Scene, who: CreatureId, due: EffectDue) -> Effect:
    alike = [
        e for e in profile(scene[who]).effects if (e.name, e.source) == (due.effect, due.source)
    ]
    exact = (e for e in alike if any(trigger.steps == due.steps for trigger in e.rules.triggers))
    return next(exact, alike[0] if alike else Effect(due.effect, source=due.source))


def _as_called(who: CreatureId, due: EffectDue, called: int) -> UseAbility:
    first = due.first
    if isinstance(first, d.Save | d.Check):
        return UseAbility((), "", totals={who: called})
    if not due.takes_total:
        several = isinstance(first, d.Damage)
        why = "has several types, so one total won't do" if several else "takes no total"
        raise Refused(f"{due.title} {why}. Roll it.")
    return UseAbility((), "", amounts=((Part(called),),))


def settle(scene: Scene, command: Settle) -> None:
    def owing() -> dict[CreatureId, Creature]:
        whose = scene.creatures if command.targets is None else command.targets
        return {who: scene[who] for who in whose if who in scene.creatures}

    while waiting := longest_waiting(scene.table.waiting, owing()):
        answer_due(scene, AnswerDue(waiting))
        scene.work += 1
        if scene.work > scene.most_work:
            raise Refused("The rolls that are due keep bringing more.", Rule.TRIGGER)
