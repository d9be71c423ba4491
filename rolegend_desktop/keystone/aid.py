"""Healing, temporary hit points, stabilising and revival."""

from rolegend_desktop.dice import parse
from rolegend_desktop.keystone.d20 import plan_test, roll_test
from rolegend_desktop.keystone.endings import fall_prone
from rolegend_desktop.keystone.harm import roll_part
from rolegend_desktop.keystone.questions import NO_TAGS, Tags, maximum, quality
from rolegend_desktop.keystone.scene import Scene, in_range, signed_in_range
from rolegend_desktop.keystone.skills import check_bonus
from rolegend_desktop.keystone.status import clear_marks, make_stable, wake
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.commands import GiveTempHp, Heal, Revive, Stabilize
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import (
    AmountRolled,
    Healed,
    MedicineChecked,
    Noted,
    Revived,
    TempHpGiven,
)
from rolegend_desktop.model.rolls import D20Test
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId, Status

_MEDICINE_DC = 10


def roll_amount(scene: Scene, part: Part, rule: Rule, who: CreatureId | None = None) -> int:
    roll = roll_part(scene, part, ("amount", who or ""))
    if part.roll is not None:
        scene.report(AmountRolled(rule, who, (roll,), roll.total))
    return roll.total


def regain(
    scene: Scene, who: CreatureId, amount: int, rule: Rule, name: str = "", tags: Tags = NO_TAGS
) -> None:
    creature = scene[who]
    if cause := quality(scene, creature, "no_healing"):
        scene.report(Noted(Rule.NO_HEALING, who, f"can’t regain hit points ({cause.title})"))
        return
    limit = maximum(creature, scene.options)
    hp = min(limit, creature.hp + amount)
    scene.report(Healed(rule, who, amount, hp - creature.hp, creature.hp, hp, limit, name))
    if hp == creature.hp:
        return
    if creature.down or creature.knocked_out:
        wake(scene, who, hp, Rule.HEALING_AT_ZERO if creature.down else Rule.KNOCK_OUT_ONE_HP)
    else:
        scene.update(who, hp=hp)
    scene.fire("healed", who, None, tags)


def heal(scene: Scene, command: Heal) -> None:
    targets = scene.living(command.targets, ", so healing has no effect. Use Revive instead")
    amount = roll_amount(scene, Part(command.amount, command.roll), Rule.HEALING)
    for who in targets:
        best = quality(scene, scene[who], "maximum_healing")
        most = parse(command.roll).maximum if best and command.roll else amount
        regain(scene, who, most, Rule.HEALING, command.name)


def give_temp_hp(scene: Scene, command: GiveTempHp) -> None:
    targets = scene.living(command.targets)
    amount = roll_amount(scene, Part(command.amount, command.roll), Rule.TEMP_HP_DO_NOT_STACK)
    for who in targets:
        gain_temp_hp(scene, who, amount, command.replace)


def gain_temp_hp(
    scene: Scene, who: CreatureId, amount: int, replace: bool = False, during: str = ""
) -> None:
    if cause := quality(scene, scene[who], "no_temp_hp"):
        scene.report(
            Noted(Rule.NO_HEALING, who, f"can’t gain temporary hit points ({cause.title})")
        )
        return
    before = scene[who].temp_hp
    after = scene.update(who, temp_hp=amount if replace else max(before, amount))
    if replace or amount >= before:
        scene.update(who, temp_hp_during=during)
    rule = Rule.TEMP_HP_NOT_HEALING if after.down else Rule.TEMP_HP_DO_NOT_STACK
    scene.report(TempHpGiven(rule, who, amount, before, after.temp_hp))


def stabilize(scene: Scene, command: Stabilize) -> None:
    target = scene.alive(command.target)
    roused = target.knocked_out and command.by == "medicine"
    if target.status is not Status.DYING and not roused:
        raise Refused(f"{target.name} is not dying, so needs no stabilising.", Rule.MEDICINE)
    helper = scene.able(command.helper, "help") if command.helper else None
    if command.by == "spell":
        make_stable(scene, target.id, Rule.SPARE_THE_DYING, command.helper)
    elif helper is None:
        raise Refused(f"Say who helps {target.name}.")
    elif command.by == "healers_kit":
        _use_kit(scene, helper, target)
    elif _medicine(scene, helper, target, command.total):
        if roused:
            wake(scene, target.id, target.hp, Rule.KNOCK_OUT_ONE_HP)
        else:
            make_stable(scene, target.id, Rule.MEDICINE, helper.id)


def _use_kit(scene: Scene, helper: Creature, target: Creature) -> None:
    if helper.healers_kit_uses < 1:
        raise Refused(f"{helper.name} has no healer's kit uses left.", Rule.HEALERS_KIT)
    make_stable(scene, target.id, Rule.HEALERS_KIT, helper.id)
    left = scene.update(helper.id, healers_kit_uses=helper.healers_kit_uses - 1).healers_kit_uses
    scene.report(Noted(Rule.HEALERS_KIT, helper.id, f"spends a use of the kit: {left} left"))


def _medicine(scene: Scene, helper: Creature, target: Creature, total: int | None) -> bool:
    if total is None:
        bonus, tags = check_bonus(helper, "medicine"), frozenset({"medicine", "wis"})
        test = roll_test(scene, plan_test(scene, helper, "check", bonus, tags))
    else:
        test = D20Test(signed_in_range(total, "A check's total"))
    success = test.total >= _MEDICINE_DC
    scene.report(MedicineChecked(Rule.MEDICINE, target.id, helper.id, test, _MEDICINE_DC, success))
    return success


def revive(scene: Scene, command: Revive) -> None:
    creature = scene[command.target]
    if not creature.dead:
        raise Refused(f"{creature.name} is not dead. Heal instead.", Rule.REVIVE)
    who = creature.id
    limit = maximum(scene.update(who, exhaustion=max(0, creature.exhaustion - 1)), scene.options)
    if limit == 0:
        raise Refused(f"{creature.name}'s hit point maximum is 0. Raise it first.", Rule.REVIVE)
    hp = min(limit, in_range(command.hp, "Hit points on revival", 1))
    scene.update(who, status=Status.UP, hp=hp, died_of=None)
    clear_marks(scene, who)
    fall_prone(scene, who)
    scene.report(Revived(Rule.REVIVE, who, hp))
