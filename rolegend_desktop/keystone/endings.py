"""The end of effects and of concentration, which can each bring about the other."""

from collections.abc import Callable, Sequence
from itertools import count, filterfalse

from msgspec.structs import replace

from rolegend_desktop.keystone.forms import true_form
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.questions import is_named, maximum
from rolegend_desktop.keystone.scene import Occasion, Scene
from rolegend_desktop.model.effects import ConcentrationDue, Due, Effect, EffectDue
from rolegend_desktop.model.events import ConcentrationEnded, EffectEnded, FellDue, FigureSet
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CONDITIONS, CreatureId

_PRONE = Effect("prone")


def fall_due(scene: Scene, who: CreatureId, due: Due, rule: Rule) -> None:
    scene.update(who, due=(*scene[who].due, due))
    scene.update_table(waiting=(*scene.table.waiting, who))
    scene.report(FellDue(rule, who, due))


def drop_dues(scene: Scene, who: CreatureId, gone: Callable[[Due], bool]) -> None:
    if owed := scene[who].due:
        _strike_off(scene, who, {place for place, due in enumerate(owed) if gone(due)})


def settle_due(scene: Scene, who: CreatureId, due: Due) -> None:
    """Take the oldest roll of this description off the list."""
    if due in scene[who].due:
        _strike_off(scene, who, {scene[who].due.index(due)})


def _strike_off(scene: Scene, who: CreatureId, places: set[int]) -> None:
    if places:
        own = count()
        scene.update(who, due=tuple(d for n, d in enumerate(scene[who].due) if n not in places))
        waiting = (each for each in scene.table.waiting if each != who or next(own) not in places)
        scene.update_table(waiting=tuple(waiting))


def end_effects(scene: Scene, who: CreatureId, ends: Callable[[Effect], bool], rule: Rule) -> None:
    if ended := list(filter(ends, scene[who].effects)):
        _end(scene, who, ended, tuple(filterfalse(ends, scene[who].effects)), rule)


def _end(
    scene: Scene, who: CreatureId, ended: list[Effect], kept: tuple[Effect, ...], rule: Rule
) -> None:
    creature = scene.update(who, effects=kept)
    remaining = {effect.name for effect in kept}
    if creature.form or creature.temp_hp_during:
        _take_back(scene, who, {e.name for e in ended} - remaining, rule)
    creature = scene[who]
    if creature.hp > (limit := maximum(creature, scene.options)):
        scene.update(who, hp=max(1, limit))
    if scene.watched:
        for name, last in {each.name: each for each in ended if each.name not in remaining}.items():
            scene.report(EffectEnded(rule, who, name, last.veiled or last.is_marker))
    if creature.due:
        gone = {(e.name, e.source) for e in ended} - {(e.name, e.source) for e in kept}
        drop_dues(scene, who, lambda d: isinstance(d, EffectDue) and (d.effect, d.source) in gone)
    if kept:
        _end_dependants(scene, who, ended)
    for effect in ended:
        if any(trigger.on == "ends" for trigger in effect.rules.triggers):
            scene.react(scene, Occasion("ends", who, only=effect))


def _take_back(scene: Scene, who: CreatureId, gone: set[str], rule: Rule) -> None:
    """The form and the temporary hit points that these effects gave."""
    creature = scene[who]
    if creature.form and creature.form.during in gone:
        scene.put(true_form(creature))
    if creature.temp_hp_during in gone:
        scene.update(who, temp_hp=0, temp_hp_during="")
        if creature.temp_hp:
            scene.report(FigureSet(rule, who, "temp_hp", creature.temp_hp, 0))


def end_form(scene: Scene, who: CreatureId) -> None:
    if form := scene[who].form:
        holding = [effect for effect in scene[who].effects if effect.name == form.during]
        end_effects(scene, who, holding.__contains__, Rule.EFFECT_SOURCE)
        for effect in holding:
            end_idle_spell(scene, effect)


def _end_dependants(scene: Scene, who: CreatureId, ended: Sequence[Effect]) -> None:
    kept = scene[who].effects

    def orphaned(effect: Effect) -> bool:
        lost, left = (
            any(e.source == effect.source and is_named(e, (effect.rules.during,)) for e in group)
            for group in (ended, kept)
        )
        return lost and not left

    end_effects(scene, who, lambda e: bool(e.rules.during) and orphaned(e), Rule.EFFECT_SOURCE)


def end_named(
    scene: Scene, who: CreatureId, names: Sequence[str], rule: Rule, by: CreatureId | None = None
) -> None:
    """A condition that is only one part of an effect is lifted from it, and the rest goes on."""

    def meant(effect: Effect) -> bool:
        return by in (None, effect.source) and is_named(effect, names)

    def only_a_part(effect: Effect) -> bool:
        rules, bare = effect.rules, Effect(effect.name)
        others = effect.name in CONDITIONS or set(rules.conditions) - set(names)
        return not (is_named(bare, names) or rules.through in names) and bool(others)

    end_effects(scene, who, lambda effect: meant(effect) and not only_a_part(effect), rule)
    before = scene[who]
    if any(map(meant, before.effects)):
        effects = (without(e, names) if meant(e) else e for e in before.effects)
        after = scene.update(who, effects=tuple(effects))
        for name in sorted(before.conditions - after.conditions):
            scene.report(EffectEnded(rule, who, name))


def without(effect: Effect, conditions: Sequence[str]) -> Effect:
    kept = tuple(name for name in effect.rules.conditions if name not in conditions)
    return replace(effect, rules=replace(effect.rules, conditions=kept))


def end_concentration(scene: Scene, who: CreatureId, rule: Rule = Rule.CONCENTRATION_END) -> None:
    spell = scene[who].concentrating
    if spell is None:
        return
    scene.update(who, concentrating=None, concentrating_until=None, concentrating_secretly=False)
    drop_dues(scene, who, lambda due: isinstance(due, ConcentrationDue))
    scene.report(ConcentrationEnded(rule, who, spell))
    for bearer in scene.bearers:
        if bearer in scene.creatures:
            end_effects(scene, bearer, lambda effect: effect.caster == who, Rule.TIED_EFFECT)


def end_idle_spell(scene: Scene, effect: Effect) -> None:
    """A spell that has ended on all whom it held needs no more concentration."""
    if effect.origin and (caster := effect.caster) in scene.creatures:
        held = (e.caster == caster for c in scene.creatures.values() for e in c.effects)
        if caster and scene[caster].concentrating == effect.origin and not any(held):
            end_concentration(scene, caster)


def fall_prone(scene: Scene, who: CreatureId) -> None:
    creature = scene[who]
    if "prone" not in creature.condition_immunities and _PRONE not in creature.effects:
        scene.update(who, effects=(*creature.effects, _PRONE))


def succumb(scene: Scene, who: CreatureId) -> None:
    """Whatever follows from having just become Incapacitated or Unconscious."""
    if "unconscious" in profile(scene[who]).conditions:
        fall_prone(scene, who)
    scene.fire("incapacitated", who)
    end_concentration(scene, who)
    scene.fire_from("source_incapacitated", who)


def shake_free(scene: Scene, who: CreatureId, rule: Rule) -> None:
    """With time to spare, anyone who is awake breaks a hold and stands up."""
    if not scene[who].dead:
        end_named(scene, who, ("grappled",), rule)
        if "unconscious" not in scene[who].conditions:
            end_named(scene, who, ("prone",), rule)
