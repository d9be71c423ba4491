"""Dealing damage: the roll that all targets share, their saves, and what each then takes."""

from msgspec.structs import replace

from rolegend_desktop.keystone.concentration import shake_concentration
from rolegend_desktop.keystone.effects import set_condition
from rolegend_desktop.keystone.pools import Dealt, Relief, pool_damage
from rolegend_desktop.keystone.saves import make_save
from rolegend_desktop.keystone.scene import Scene, in_range
from rolegend_desktop.keystone.sheets import check_parts
from rolegend_desktop.keystone.standing import bloodied, conditions_among, maximum
from rolegend_desktop.keystone.zero import Blow, damage_at_zero, reach_zero
from rolegend_desktop.model.abilities import Part, Save
from rolegend_desktop.model.commands import Damage
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import DamageRolled, DamageTaken, MadeCritical, Noted, Pool
from rolegend_desktop.model.options import CriticalRule
from rolegend_desktop.model.rolls import Roll
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId, DamageType, Reach


def is_near(attack: Reach | None, within_5_ft: bool | None) -> bool:
    return attack == "melee" if within_5_ft is None else within_5_ft


def check_knock_out(knock_out: bool, attack: Reach | None) -> None:
    if knock_out and attack != "melee":
        raise Refused("Only a melee attack can knock a creature out.", Rule.KNOCK_OUT_WHEN)


def roll_part(scene: Scene, part: Part, critical: CriticalRule | None = None) -> Roll:
    """A typed amount is final. Dice never come to less than 0."""
    check_parts([part])
    if part.roll is None:
        return Roll(str(part.amount), part.amount or 0, type=part.type)
    roll = scene.dice.roll(part.roll, critical)
    total = in_range(max(0, roll.total), "A roll")
    return Roll(roll.notation, total, roll.dice, roll.working, part.type)


def deal_damage(scene: Scene, command: Damage, rule: Rule = Rule.DAMAGE_ROLL) -> None:
    _check(scene, command)
    targets = scene.living(command.targets)
    critical = command.critical or _automatic_critical(scene, command, targets[0])
    if critical:
        doubled = scene.options.critical == "double_dice"
        rule = Rule.CRITICAL_DICE if doubled else Rule.CRITICAL_OPTIONS
    rolls = tuple(
        roll_part(scene, part, scene.options.critical if critical else None)
        for part in command.parts
    )
    total = sum(roll.total for roll in rolls)
    on_save = _success(command.save).of(total) if command.save else None
    scene.report(
        DamageRolled(rule, command.attacker, rolls, total, command.name, critical, on_save)
    )
    parts = [Dealt(r.total, p.type, p.tags) for r, p in zip(rolls, command.parts, strict=True)]
    saves = {who: _saves(scene, command, command.save, who) for who in targets if command.save}
    reliefs = {who: _relief(scene, command.save, who, saves.get(who, False)) for who in targets}
    for who in targets:
        _take(scene, command, who, parts, reliefs[who], critical)
    failed = tuple(who for who, saved in saves.items() if not (saved or scene[who].dead))
    if failed and command.on_failure:
        set_condition(scene, replace(command.on_failure, targets=failed))


def _check(scene: Scene, command: Damage) -> None:
    if not command.parts:
        raise Refused("Say how much damage.")
    if command.attack and len(set(command.targets)) > 1:
        raise Refused("An attack hits one target at a time.", Rule.ATTACK_HIT)
    if command.saved and not command.save:
        raise Refused("Nobody can save against damage that allows no saving throw.")
    check_knock_out(command.knock_out, command.attack)
    if command.attacker:
        scene.chosen([command.attacker])


def _automatic_critical(scene: Scene, command: Damage, target: CreatureId) -> bool:
    if not (command.attack and is_near(command.attack, command.within_5_ft)):
        return False
    reasons = conditions_among(scene[target], "unconscious", "paralyzed")
    if reasons:
        scene.report(MadeCritical(Rule.AUTOMATIC_CRITICAL, target, reasons[0]))
    return bool(reasons)


def _success(save: Save) -> Relief:
    return Relief(Rule.SAVE_FOR_DAMAGE, cancels=save.on_success == "none")


def _saves(scene: Scene, command: Damage, save: Save, who: CreatureId) -> bool:
    return make_save(
        scene,
        who,
        "damage",
        save.ability,
        save.dc,
        total=command.totals.get(who),
        declared=None if command.saved is None or who in command.rolling else who in command.saved,
        legendary=who in command.legendary,
        magical=any("magical" in part.tags for part in command.parts),
        name=command.name,
    )


def _relief(scene: Scene, save: Save | None, who: CreatureId, success: bool) -> Relief | None:
    if save is None:
        return None
    creature = scene[who]
    evades = "evasion" in creature.features and (save.ability, save.on_success) == ("dex", "half")
    if evades and not (scene.options.edition == "2024" and creature.incapacitated):
        return Relief(Rule.EVASION, cancels=success)
    return _success(save) if success else None


def _main_type(pools: tuple[Pool, ...], parts: list[Dealt]) -> DamageType | None:
    types = max(pools, key=lambda pool: pool.taken).types
    candidates = [part for part in parts if part.type in types]
    return max(candidates, key=lambda part: part.amount).type if candidates else None


def _take(
    scene: Scene,
    command: Damage,
    who: CreatureId,
    parts: list[Dealt],
    relief: Relief | None,
    critical: bool,
) -> None:
    before, options = scene[who], scene.options
    pools = pool_damage(before, options, parts, relief)
    taken = sum(pool.taken for pool in pools)
    absorbed = min(taken, before.temp_hp)
    lost = min(taken - absorbed, before.hp)
    after = before
    if taken:
        stoppers = before.regeneration.stopped_by if before.regeneration else ()
        stopped = any(pool.taken and not set(stoppers).isdisjoint(pool.types) for pool in pools)
        after = scene.update(
            who,
            hp=before.hp - lost,
            temp_hp=before.temp_hp - absorbed,
            regeneration_stopped=before.regeneration_stopped or stopped,
        )
    scene.report(
        DamageTaken(
            Rule.DAMAGE_ORDER if taken else Rule.ZERO_DAMAGE,
            who,
            pools,
            taken,
            before.hp,
            after.hp,
            maximum(before, options),
            absorbed=absorbed,
            type=_main_type(pools, parts),
            critical=critical,
            bloodied=after.hp > 0 and bloodied(after, options) and not bloodied(before, options),
            reach=command.attack,
            attacker=command.attacker,
            name=command.name,
        )
    )
    if not taken:
        return
    if after.regeneration_stopped and not before.regeneration_stopped:
        scene.report(Noted(Rule.REGENERATION, who, "won’t regenerate on its next turn"))
    if after.hp == 0:
        radiant = any(part.type == "radiant" for part in parts)
        blow = Blow(taken, taken - absorbed - lost, critical, radiant, command.knock_out)
        (damage_at_zero if before.down else reach_zero)(scene, who, blow)
    shake_concentration(scene, who, taken)
