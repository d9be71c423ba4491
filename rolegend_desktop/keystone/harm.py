"""One creature takes one blow, however it was dealt."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rolegend_desktop.dice import Key
from rolegend_desktop.keystone.concentration import shake_concentration
from rolegend_desktop.keystone.endings import end_form
from rolegend_desktop.keystone.hanging import Hanging
from rolegend_desktop.keystone.pools import Dealt, Relief, pool_damage
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.questions import NO_TAGS, Tags, maximum, quality, tagged
from rolegend_desktop.keystone.scene import Scene, in_range
from rolegend_desktop.keystone.sheets import check_parts
from rolegend_desktop.keystone.standing import defences_against
from rolegend_desktop.keystone.zero import Overflow, damage_at_zero, reach_zero
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import DamageTaken, FigureSet, MadeCritical, Pool
from rolegend_desktop.model.options import CriticalRule
from rolegend_desktop.model.record import Value
from rolegend_desktop.model.rolls import Roll
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import Wound
from rolegend_desktop.model.vocabulary import Ability, CreatureId, Reach

Pooled = Sequence[tuple[Pool, Sequence[Dealt]]]


class Blow(Value, frozen=True):
    attacker: CreatureId | None = None
    name: str = ""
    tags: Tags = NO_TAGS
    critical: bool = False
    reach: Reach | None = None
    knock_out: bool = False
    spares: bool = False


def is_near(attack: Reach | None, within_5_ft: bool | None) -> bool:
    return attack == "melee" if within_5_ft is None else within_5_ft


def check_knock_out(knock_out: bool, attack: Reach | None) -> None:
    if knock_out and attack != "melee":
        raise Refused("Only a melee attack can knock a creature out.", Rule.KNOCK_OUT_WHEN)


def roll_part(scene: Scene, part: Part, key: Key, critical: CriticalRule | None = None) -> Roll:
    """A typed amount is final. Dice never come to less than 0."""
    if part.roll is None or part.amount is not None:
        check_parts([part])
        return Roll(str(part.amount), part.amount or 0, type=part.type)
    roll = scene.roll(part.roll, key, critical)
    total = in_range(roll.total, "A roll") if roll.total > 0 else 0
    return Roll(roll.notation, total, roll.dice, roll.working, part.type)


def critical_rule(scene: Scene) -> Rule:
    return Rule.CRITICAL_DICE if scene.options.critical == "double_dice" else Rule.CRITICAL_OPTIONS


def made_critical(scene: Scene, target: CreatureId, by: CreatureId | None, tags: Tags) -> bool:
    """Whether the target's state makes this hit critical."""
    cause = quality(scene, scene[target], "critical_when_hit", scene.creatures.get(by or ""), tags)
    if cause:
        scene.report(MadeCritical(Rule.AUTOMATIC_CRITICAL, target, cause.title))
    return cause is not None


def relief_for(
    scene: Scene, who: CreatureId, ability: Ability | None, half: bool, success: bool
) -> Relief | None:
    if half and quality(scene, scene[who], "evasion", None, frozenset({ability or ""})):
        return Relief(Rule.EVASION, cancels=success)
    return Relief(Rule.SAVE_FOR_DAMAGE, cancels=not half) if success else None


def take(scene: Scene, who: CreatureId, parts: Sequence[Dealt], blow: Blow) -> tuple[Wound, ...]:
    """Gives what got through, type by type."""
    before, by = scene[who], blow.attacker
    tags = tagged(blow.tags, "critical") if blow.critical else blow.tags
    for part in parts:
        tags = tagged(tags, part.type) if part.type else tags
    other = scene.creatures.get(by) if by else None
    heeded = scene.heeds(before, other)
    hanging = None
    if "about_to_be_damaged" in heeded and any(_coming(who, by, parts)):
        hanging = Hanging()
        coming = tuple(_coming(who, by, parts))
        hanging.offer_to(scene, "about_to_be_damaged", who, by, tags, coming)
        before = scene[who]
    reduction = before.damage_reduction + (hanging.reduce if hanging else 0)
    halved = bool(hanging and hanging.halve)
    if "half_damage_taken" in profile(before).modifiers:
        halved |= bool(quality(scene, before, "half_damage_taken", other, tags))
    pooled = pool_damage(defences_against(scene, before, other, tags), parts, reduction, halved)
    wounds, taken = _wounds(who, by, pooled)
    absorbed = before.temp_hp and min(taken, before.temp_hp)
    hp = before.hp - taken + absorbed
    if hp < 1:
        hp = min(before.hp, int(blow.spares))
    if taken:
        scene.update(who, hp=hp, temp_hp=before.temp_hp - absorbed)
    if scene.watched:
        scene.report(_taken(scene, before, pooled, taken, absorbed, hp, blow))
    if taken:
        if hp == 0:
            left_over = taken - absorbed - before.hp
            overflow = Overflow(left_over, blow.critical, blow.knock_out, by, tags, wounds)
            if before.form and not before.form.own_hit_points:
                _carry_over(scene, who, overflow)
            else:
                (damage_at_zero if before.down else reach_zero)(scene, who, overflow)
        if before.concentrating:
            shake_concentration(scene, who, taken)
        if "wounded_turn_ends" in heeded:
            _tally(scene, who, wounds)
    if hanging:
        hanging.release(NO_TAGS if taken else frozenset({"unharmed"}))
    if "subjected" in heeded:
        scene.fire("subjected", who, by, tags, tuple(_coming(who, by, parts)))
    if taken and heeded:
        scene.fire("damaged", who, by, tags, wounds)
        if by and by != who:
            scene.fire("deals_damage", by, who, tags, wounds)
            if before.hp and who in scene.creatures and not scene[who].hp:
                scene.fire("drops_another", by, who, tags, wounds)
    return wounds


def _taken(
    scene: Scene, before: Creature, pooled: Pooled, taken: int, absorbed: int, hp: int, blow: Blow
) -> DamageTaken:
    limit = maximum(before, scene.options)
    return DamageTaken(
        Rule.DAMAGE_ORDER if taken else Rule.ZERO_DAMAGE,
        before.id,
        tuple([pool for pool, _ in pooled]),
        taken,
        before.hp,
        hp,
        limit,
        absorbed,
        _main(pooled).type,
        blow.critical,
        0 < hp * 2 <= limit < before.hp * 2,
        blow.reach,
        blow.attacker,
        blow.name,
    )


def _carry_over(scene: Scene, who: CreatureId, overflow: Overflow) -> None:
    """The form's hit points are gone, so the true form takes the rest."""
    end_form(scene, who)
    had = scene[who].hp
    if overflow.left_over:
        hp = scene.update(who, hp=max(0, had - overflow.left_over)).hp
        scene.report(FigureSet(Rule.DAMAGE_ORDER, who, "hp", had, hp))
        if not hp:
            reach_zero(scene, who, replace(overflow, left_over=overflow.left_over - had))


def _coming(who: CreatureId, by: CreatureId | None, parts: Sequence[Dealt]) -> Iterator[Wound]:
    """After any save, and before any defence."""
    for part in parts:
        if amount := part.relief.of(part.amount) if part.relief else part.amount:
            yield Wound(who, by, part.type, amount)


def _wounds(
    who: CreatureId, by: CreatureId | None, pooled: Pooled
) -> tuple[tuple[Wound, ...], int]:
    """With their sum. A pool of several types is shared out, and its last has what is left."""
    wounds, taken = [], 0
    for pool, members in pooled:
        left = whole = pool.taken
        taken += whole
        for part in members[:-1]:
            if share := part.amount * whole // (pool.rolled or 1):
                left -= share
                wounds.append(Wound(who, by, part.type, share))
        if left:
            wounds.append(Wound(who, by, members[-1].type, left))
    return tuple(wounds), taken


def _main(pooled: Pooled) -> Dealt:
    """The largest part of the pool of which most got through."""
    members = pooled[0][1] if len(pooled) == 1 else max(pooled, key=lambda each: each[0].taken)[1]
    if len(members) == 1:
        return members[0]
    return max(members, key=lambda part: (part.type is not None, part.amount))


def _tally(scene: Scene, who: CreatureId, wounds: tuple[Wound, ...]) -> None:
    combat = scene.table.combat
    if combat and who in scene.creatures and "wounded_turn_ends" in profile(scene[who]).moments:
        scene.update_table(combat=replace(combat, wounds=combat.wounds + wounds))
