"""Saving throws."""

from rolegend_desktop.keystone.counters import change_counter
from rolegend_desktop.keystone.d20 import plan_test, roll_test
from rolegend_desktop.keystone.scene import Scene, in_range, signed_in_range
from rolegend_desktop.keystone.standing import conditions_among
from rolegend_desktop.model.abilities import LEGENDARY_RESISTANCE
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import Purpose, SaveRolled
from rolegend_desktop.model.rolls import Bonus, D20Test
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import Ability, CreatureId

_RULES: dict[Purpose, Rule] = {
    "concentration": Rule.CONCENTRATION_SAVE,
    "undead_fortitude": Rule.UNDEAD_FORTITUDE,
    "save_ends": Rule.SAVE_ENDS,
}
_ADVANTAGES: dict[str, Ability] = {"Haste": "dex", "Rage": "str"}  # By the effect's name.


def make_save(
    scene: Scene,
    who: CreatureId,
    purpose: Purpose,
    ability: Ability | None,
    dc: int | None,
    *,
    total: int | None = None,
    declared: bool | None = None,
    legendary: bool = False,
    magical: bool = False,
    name: str = "",
) -> bool:
    """A called `total` comes before a `declared` result; with neither, the save is rolled."""
    creature = scene[who]
    rule, test, reason = _RULES.get(purpose, Rule.SAVING_THROW), None, ""
    helpless = conditions_among(creature, "paralyzed", "petrified", "stunned", "unconscious")
    if helpless and ability in ("str", "dex"):
        success, rule, reason = False, Rule.AUTOMATIC_FAILURE, helpless[0]
    elif total is None and declared is not None:
        success = declared
    elif dc is None:
        raise Refused("Give the save's DC, or say who saved.", Rule.SAVING_THROW)
    else:
        warded = magical and total is None and "magic_resistance" in creature.features
        rule = Rule.MAGIC_RESISTANCE if warded else rule
        test = _test(scene, who, ability, total, warded)
        success = test.total >= in_range(dc, "A DC")
        if total is None and ability not in creature.saves:
            reason = "no bonus on its sheet"
    resists = legendary and not success
    if resists:
        success, rule, reason = True, Rule.LEGENDARY_RESISTANCE, LEGENDARY_RESISTANCE
    scene.report(SaveRolled(rule, who, purpose, success, ability, dc, test, reason, name))
    if resists:
        change_counter(scene, who, LEGENDARY_RESISTANCE, 1, Rule.LEGENDARY_RESISTANCE)
    return success


def _test(
    scene: Scene, who: CreatureId, ability: Ability | None, total: int | None, warded: bool
) -> D20Test:
    if total is not None:
        return D20Test(signed_in_range(total, "A save's total"))
    if ability is None:
        raise Refused("Say which ability the save uses.", Rule.SAVING_THROW)
    creature = scene[who]
    hindrances = conditions_among(creature, "restrained") if ability == "dex" else []
    borne = {effect.name for effect in creature.effects}
    helps = ["Magic Resistance"] * warded
    helps += [name for name in borne & _ADVANTAGES.keys() if _ADVANTAGES[name] == ability]
    bonus = creature.saves.get(ability, 0)
    plan = plan_test(creature, scene.options, "save", bonus, helps, hindrances)
    if ability == "dex" and "Slow" in borne:
        plan = plan._replace(flat=(*plan.flat, Bonus("Slow", -2)))
    return roll_test(scene, plan)
