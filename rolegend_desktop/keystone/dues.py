"""Answering any roll that the rules are owed."""

from msgspec.structs import replace

from rolegend_desktop.keystone.aid import regain
from rolegend_desktop.keystone.concentration import keep_concentration
from rolegend_desktop.keystone.counters import roll_recharge
from rolegend_desktop.keystone.damage import deal_damage
from rolegend_desktop.keystone.death_saves import death_save
from rolegend_desktop.keystone.endings import end_effects, settle_due
from rolegend_desktop.keystone.saves import make_save
from rolegend_desktop.keystone.scene import Scene, in_range
from rolegend_desktop.model.commands import AnswerDue, Damage, DeathSave
from rolegend_desktop.model.effects import (
    ConcentrationDue,
    DeathSaveDue,
    Due,
    OngoingDue,
    RechargeDue,
    RegenerationDue,
    SaveEndsDue,
    effect_title,
)
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import Noted
from rolegend_desktop.model.rules import Rule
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
    else:
        settle_due(scene, who, due)
        _answer_prompt(scene, who, due, called)


def _answer_prompt(scene: Scene, who: CreatureId, due: Due, called: int | None) -> None:
    match due:
        case SaveEndsDue(effect=name, save=save):
            title = effect_title(name)
            if make_save(scene, who, "save_ends", save.ability, save.dc, total=called, name=title):
                end_effects(
                    scene, who, lambda e: (e.name, e.save_ends) == (name, save), Rule.SAVE_ENDS
                )
        case OngoingDue(effect=name, parts=parts):
            if called is not None:
                if len(parts) > 1:
                    raise Refused(f"{due.title} has several types, so one total won't do. Roll it.")
                parts = (replace(parts[0], amount=called, roll=None),)
            damage = Damage((who,), parts, name=effect_title(name))
            deal_damage(scene, damage, Rule.ONGOING_DAMAGE)
        case RegenerationDue(amount=amount):
            amount = amount if called is None else in_range(called, "Regeneration")
            regain(scene, who, amount, Rule.REGENERATION, "Regeneration")
        case RechargeDue(counter=name):
            roll_recharge(scene, who, name, called)
