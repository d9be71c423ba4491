"""Saving throws."""

from collections.abc import Iterable

from rolegend_desktop.keystone.counters import change_counter
from rolegend_desktop.keystone.d20 import plan_test, roll_test
from rolegend_desktop.keystone.hanging import Hanging
from rolegend_desktop.keystone.questions import NO_TAGS, Tags
from rolegend_desktop.keystone.scene import Scene, in_range, signed_in_range
from rolegend_desktop.keystone.standing import save_bonus
from rolegend_desktop.model.abilities import LEGENDARY_RESISTANCE
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import Purpose, SaveRolled
from rolegend_desktop.model.record import Value
from rolegend_desktop.model.rolls import D20Test
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import Ability, CreatureId

MAGICAL: Tags = frozenset({"magical"})
_RULES: dict[Purpose, Rule] = {
    "concentration": Rule.CONCENTRATION_SAVE,
    "save_ends": Rule.SAVE_ENDS,
}


class Saved(Value, frozen=True):
    success: bool
    short_by: int = 0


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
    tags: Tags = NO_TAGS,
    against: CreatureId | None = None,
    name: str = "",
    rule: Rule | None = None,
    advantage: Iterable[str] = (),
    disadvantage: Iterable[str] = (),
) -> Saved:
    """A called `total` comes before a `declared` result; with neither, the save is rolled."""
    creature = scene[who]
    rule, test, reason = rule or _RULES.get(purpose, Rule.SAVING_THROW), None, ""
    tags = tags | {ability or "", "save"}
    bonus = save_bonus(creature, ability) if ability else 0
    other = scene.creatures.get(against or "")
    plan = plan_test(scene, creature, "save", bonus, tags, other, advantage, disadvantage)
    if plan.automatic:
        (success, reason), rule = plan.automatic, Rule.AUTOMATIC_FAILURE
    elif total is None and declared is not None:
        success = declared
    elif dc is None and purpose != "effect":
        raise Refused("Give the save's DC, or say who saved.", Rule.SAVING_THROW)
    else:
        if total is not None:
            test = D20Test(signed_in_range(total, "A save's total"))
        elif ability is None:
            raise Refused("Say which ability the save uses.", Rule.SAVING_THROW)
        else:
            test, rule = roll_test(scene, plan), plan.rule or rule
            if ability not in creature.saves and ability not in creature.scores:
                reason = "no bonus on its sheet"
        if dc is None:
            scene.report(SaveRolled(rule, who, purpose, None, ability, dc, test, reason, name))
            scene.fire("saves", who, against, tags)
            return Saved(True)
        success = test.total >= in_range(dc, "A DC")
    hanging = None
    resists = legendary and not success
    if resists:
        success, reason = True, LEGENDARY_RESISTANCE
    elif not success and scene.awaits(creature, "about_to_fail_save"):
        hanging = Hanging(lambda _, h: bool(h.test and dc and h.test.total >= dc), plan, test)
        hanging.offer_to(scene, "about_to_fail_save", who, against, tags)
        success, test = bool(hanging.verdict(scene)), hanging.test
        reason = hanging.reason if hanging.success else reason
    if reason == LEGENDARY_RESISTANCE:
        rule = Rule.LEGENDARY_RESISTANCE
    if scene.watched:
        scene.report(SaveRolled(rule, who, purpose, success, ability, dc, test, reason, name))
    if resists:
        change_counter(scene, who, LEGENDARY_RESISTANCE, 1, Rule.LEGENDARY_RESISTANCE)
    if hanging:
        hanging.release(frozenset({"success" if success else "failure"}))
    scene.fire("saves", who, against, tags)
    return Saved(success, 0 if success or not (test and dc) else dc - test.total)
