"""Adding and removing conditions and other effects, and Exhaustion."""

from msgspec.structs import replace

from rolegend_desktop.content.named_effects import (
    KNOWN_EFFECTS,
    known_traits,
    rules_from,
    usual_rounds,
    with_save,
)
from rolegend_desktop.dice import parse
from rolegend_desktop.keystone.concentration import concentrate
from rolegend_desktop.keystone.d20 import from_auras
from rolegend_desktop.keystone.endings import end_named, succumb, without
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.questions import NO_TAGS, has, naming
from rolegend_desktop.keystone.saves import MAGICAL, make_save
from rolegend_desktop.keystone.scene import Scene, in_range, signed_in_range
from rolegend_desktop.keystone.sheets import check_parts, clean_name
from rolegend_desktop.keystone.status import fit_to_maximum, kill, wake
from rolegend_desktop.model.commands import Concentrate, SavingThrow, SetCondition, SetExhaustion
from rolegend_desktop.model.definitions import Damage, EffectRules, WayOut, walk_rules
from rolegend_desktop.model.effects import OWN_TURN, Effect, Until, effect_title
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import EffectAdded, EffectResisted, FigureSet, Noted
from rolegend_desktop.model.folding import fold
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CONDITIONS, COVER_EFFECTS, CreatureId

FATAL_EXHAUSTION = 6

_SPELLINGS = {fold(name): name for name in (*CONDITIONS, *KNOWN_EFFECTS, *COVER_EFFECTS)}


def spell_behind(effect_name: str) -> str:
    """What its caster is taken to concentrate on. A condition doesn't say which spell it was."""
    return "a spell" if effect_name in CONDITIONS else effect_name


def with_usual_length(command: SetCondition, table: Table) -> SetCondition:
    """A known effect that is given no end lasts as long as its rule allows."""
    if command.rounds or command.until or command.caster or command.save_ends:
        return command
    if command.add == "Shield" and table.combat:
        return replace(command, until=Until(OWN_TURN, "start"))
    return replace(command, rounds=usual_rounds(command.add or "", table.options.edition))


def set_condition(scene: Scene, command: SetCondition) -> None:
    if (command.add is None) == (command.remove is None):
        raise Refused("Name one condition, to add or to remove.")
    name = clean_name(command.add or command.remove or "", "An effect")
    name = _SPELLINGS.get(fold(name), name)
    if name.casefold() == "exhaustion":
        raise Refused("Exhaustion has levels. Set one from 0 to 6.")
    targets = scene.living(command.targets)
    if command.remove is not None:
        for who in targets:
            _remove(scene, who, name, command.source)
        return
    effect = _effect(scene, name, command)
    caster = effect.caster
    if caster and scene[caster].concentrating is None:
        concentrate(scene, Concentrate(caster, spell_behind(name)))
    # The caster goes last: if the effect breaks its concentration, it ends on all alike.
    for who in sorted(targets, key=lambda who: who == caster):
        if command.amends is None:
            add_effect(scene, who, effect)
        else:
            _amend(scene, who, command.amends, effect)


def _amend(scene: Scene, who: CreatureId, place: int, asked: Effect) -> None:
    effects = list(scene[who].effects)
    if not 0 <= place < len(effects) or effects[place].name != asked.name:
        raise Refused(f"{scene[who].name} no longer has {asked.title}.")
    old = effects[place]
    rules = old.rules if asked.save_ends == old.save_ends else with_save(old.rules, asked.save_ends)
    new = replace(asked, rules=rules, origin=old.origin, tags=old.tags, since=old.since)
    if (asked.rounds, asked.until) == (old.rounds, old.until):  # Its count goes on as it was.
        new = replace(new, counted_on=old.counted_on, last_turn_begun=old.last_turn_begun)
    effects[place] = new = _on_own_turn(new, who)
    scene.update(who, effects=tuple(effects))
    scene.report(EffectAdded(_rule_of(new), who, new))


def _on_own_turn(effect: Effect, who: CreatureId) -> Effect:
    if effect.until and effect.until.creature == OWN_TURN:
        return replace(effect, until=Until(who, effect.until.turn))
    return effect


def _effect(scene: Scene, name: str, command: SetCondition) -> Effect:
    traits = command.traits or known_traits(name)
    check_parts(traits.ongoing)
    signed_in_range(traits.ac_bonus, "A bonus to AC")
    if traits.d20_bonus:
        parse(traits.d20_bonus)
    if command.rounds is not None:
        in_range(command.rounds, "The number of rounds", 1)
    if command.save_ends:
        in_range(command.save_ends.dc, "A DC")
    rules = rules_from(name, traits, command.save_ends)
    if command.escape_dc is not None:
        rules = replace(rules, way_out=WayOut(in_range(command.escape_dc, "A DC")))
    combat = scene.table.combat
    if command.until:
        if command.until.creature != OWN_TURN:
            scene.chosen([command.until.creature])
        if not combat:
            raise Refused("There are no turns outside a fight. Give rounds.", Rule.DURATION_UNTIL)
    return Effect(
        name,
        rules,
        command.rounds,
        combat.turn if combat and command.rounds else None,
        command.until,
        caster=command.caster,
        source=scene[command.source].id if command.source else None,
        secret=scene.secret,
    )


def _immunity(scene: Scene, who: CreatureId, name: str, effect: Effect) -> Rule | None:
    creature, source = scene[who], scene.creatures.get(effect.source or "")
    if name in creature.condition_immunities:
        return Rule.CONDITION_IMMUNITY
    cause = None
    if "immune_to" in profile(creature).modifiers:
        cause = naming(scene, creature, "immune_to", name, source, frozenset(effect.tags))
    if not cause and scene.bystanders.auras:
        wards = from_auras(scene, creature, "immune_to", source, frozenset(effect.tags), name)
        cause = wards[0][0] if wards else None
    if cause:
        return Rule.PETRIFIED if cause.name == "petrified" else Rule.CONDITION_IMMUNITY
    return None


def add_effect(scene: Scene, who: CreatureId, effect: Effect) -> None:
    effect = _on_own_turn(effect, who)
    rules = effect.rules
    for name in (effect.name, *rules.conditions):
        if rule := _immunity(scene, who, name, effect):
            scene.report(EffectResisted(rule, who, name))
            effect = without(effect, (name,))
            hollow = not (effect.conditions or rules.modifiers or _harms(rules))
            if name in (effect.name, rules.through) or hollow:
                return
    if rules.during and not has(scene[who], (rules.during,), effect.source):
        return
    creature = scene[who]
    if effect not in creature.effects:
        # From the same ability of the same creature, the new one takes the place of the old.
        same = effect.name, effect.source, effect.origin
        others = [
            e for e in creature.effects if not e.origin or (e.name, e.source, e.origin) != same
        ]
        creature = scene.update(who, effects=(*others, effect))
    if scene.watched:
        scene.report(EffectAdded(_rule_of(effect), who, effect))
    own = profile(creature)
    if "halted" in own.moments and "speed_zero" in own.modifiers:
        scene.fire("halted", who)
    if own.incapacitated:
        succumb(scene, who)


def _harms(rules: EffectRules) -> bool:
    return any(isinstance(step, Damage) for step in walk_rules(rules))


def _rule_of(effect: Effect) -> Rule:
    if effect.until:
        return Rule.DURATION_UNTIL
    if effect.rounds:
        return Rule.DURATION_ROUNDS
    return Rule.CONDITIONS_DO_NOT_STACK if effect.name in CONDITIONS else Rule.CUSTOM_EFFECT


def _remove(scene: Scene, who: CreatureId, name: str, source: CreatureId | None) -> None:
    creature = scene[who]
    if name == "unconscious" and creature.down:
        raise Refused(f"{creature.name} is at 0 hit points. Healing wakes.", Rule.UNCONSCIOUS)
    if name == "prone" and "unconscious" in creature.conditions:
        raise Refused(f"{creature.name} can't stand up while Unconscious.", Rule.UNCONSCIOUS)
    rule = Rule.CONDITIONS_DO_NOT_STACK
    end_named(scene, who, (name,), rule, source)
    if name == "unconscious" and creature.knocked_out:
        wake(scene, who, creature.hp, Rule.KNOCK_OUT_ONE_HP)
    if scene[who] is creature:
        scene.report(Noted(rule, who, f"has no {effect_title(name)} to remove"))


def saving_throw(scene: Scene, command: SavingThrow) -> None:
    if command.dc is None and (command.on_failure or command.legendary):
        raise Refused("Give the save's DC.", Rule.SAVING_THROW)
    brought = {(command.on_failure.add or "").lower()} if command.on_failure else set()
    failed = tuple(
        who
        for who in scene.living(command.targets)
        if not make_save(
            scene,
            who,
            "effect",
            command.ability,
            command.dc,
            total=command.totals.get(who),
            legendary=who in command.legendary,
            tags=(MAGICAL if command.magical else NO_TAGS) | brought,
            name=command.name,
            advantage=["given"] * command.advantage,
            disadvantage=["given"] * command.disadvantage,
        ).success
    )
    if failed and command.on_failure:
        set_condition(scene, replace(command.on_failure, targets=failed))


def set_exhaustion(scene: Scene, command: SetExhaustion) -> None:
    creature = scene.alive(command.target)
    who, level = creature.id, in_range(command.level, "Exhaustion", 0, FATAL_EXHAUSTION)
    if level > creature.exhaustion and "exhaustion" in creature.condition_immunities:
        scene.report(EffectResisted(Rule.CONDITION_IMMUNITY, who, "Exhaustion"))
        return
    rule = Rule.EXHAUSTION_2024 if scene.options.edition == "2024" else Rule.EXHAUSTION_2014
    scene.update(who, exhaustion=level)
    scene.report(FigureSet(rule, who, "exhaustion", creature.exhaustion, level))
    if level == FATAL_EXHAUSTION:
        kill(scene, who, Rule.EXHAUSTION_DEATH)
    fit_to_maximum(scene, who)
