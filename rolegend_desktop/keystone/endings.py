"""The end of effects and of concentration, which can each bring about the other."""

from collections.abc import Callable

from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.model.effects import ConcentrationDue, Due, Effect, OngoingDue, SaveEndsDue
from rolegend_desktop.model.events import ConcentrationEnded, EffectEnded
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId


def drop_dues(scene: Scene, who: CreatureId, gone: Callable[[Due], bool]) -> None:
    owed = scene[who].due
    kept = tuple(due for due in owed if not gone(due))
    if len(kept) != len(owed):
        scene.update(who, due=kept)


def settle_due(scene: Scene, who: CreatureId, due: Due) -> None:
    """Take the oldest roll of this description off the list."""
    owed = list(scene[who].due)
    if due in owed:
        owed.remove(due)
        scene.update(who, due=tuple(owed))


def end_effects(scene: Scene, who: CreatureId, ends: Callable[[Effect], bool], rule: Rule) -> None:
    before = scene[who].effects
    kept = tuple(effect for effect in before if not ends(effect))
    if len(kept) == len(before):
        return
    scene.update(who, effects=kept)
    remaining = {effect.name for effect in kept}
    for name in dict.fromkeys(effect.name for effect in before if effect.name not in remaining):
        scene.report(EffectEnded(rule, who, name))
    drop_dues(
        scene,
        who,
        lambda due: isinstance(due, OngoingDue | SaveEndsDue) and due.effect not in remaining,
    )


def bearers(scene: Scene) -> list[CreatureId]:
    return [creature.id for creature in scene.creatures.values() if creature.effects]


def end_concentration(scene: Scene, who: CreatureId, rule: Rule = Rule.CONCENTRATION_END) -> None:
    spell = scene[who].concentrating
    if spell is None:
        return
    scene.update(who, concentrating=None, concentrating_until=None, concentrating_secretly=False)
    drop_dues(scene, who, lambda due: isinstance(due, ConcentrationDue))
    scene.report(ConcentrationEnded(rule, who, spell))
    for bearer in bearers(scene):
        end_effects(scene, bearer, lambda effect: effect.caster == who, Rule.TIED_EFFECT)


def fall_prone(scene: Scene, who: CreatureId) -> None:
    creature, prone = scene[who], Effect("prone")
    if "prone" not in creature.condition_immunities and prone not in creature.effects:
        scene.update(who, effects=(*creature.effects, prone))


def succumb(scene: Scene, who: CreatureId) -> None:
    """Whatever follows from having just become Incapacitated or Unconscious."""
    unconscious = "unconscious" in scene[who].conditions
    if unconscious:
        fall_prone(scene, who)
    if unconscious or scene.options.edition == "2024":
        end_effects(scene, who, lambda e: e.traits.ends_when_incapacitated, Rule.CUSTOM_EFFECT)
    end_concentration(scene, who)
