"""Ability checks."""

from collections.abc import Iterable

from rolegend_desktop.keystone.d20 import plan_test, roll_test
from rolegend_desktop.keystone.hanging import Hanging
from rolegend_desktop.keystone.noticing import note_who_notices
from rolegend_desktop.keystone.questions import NO_TAGS, Tags
from rolegend_desktop.keystone.scene import Scene, in_range, signed_in_range
from rolegend_desktop.keystone.skills import check_bonus, check_tags
from rolegend_desktop.model.commands import MakeCheck
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import CheckRolled, Noted
from rolegend_desktop.model.offers import Response
from rolegend_desktop.model.rolls import D20Test
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import (
    Ability,
    CreatureId,
)


def make_check(
    scene: Scene,
    who: CreatureId,
    skill: str,
    dc: int | None,
    *,
    ability: Ability | None = None,
    bonus: int | None = None,
    total: int | None = None,
    tags: Tags = NO_TAGS,
    name: str = "",
    rule: Rule = Rule.CHECK,
    advantage: Iterable[str] = (),
    disadvantage: Iterable[str] = (),
) -> CheckRolled:
    creature = scene[who]
    tags = tags | check_tags(creature, skill, ability)
    bonus = check_bonus(creature, skill, ability) if bonus is None else bonus
    plan = plan_test(scene, creature, "check", bonus, tags, None, advantage, disadvantage)
    if total is None:
        test = roll_test(scene, plan)
    else:
        test = D20Test(signed_in_range(total, "A check's total"))
    hanging = Hanging(lambda _, h: bool(h.test and dc and h.test.total >= dc), plan, test)
    if plan.automatic:
        hanging.success = plan.automatic[0]
    # With no DC only the DM knows whether it failed, so a response is taken but never offered.
    if not hanging.verdict(scene) and scene.awaits(creature, "about_to_fail_check"):
        hanging.offer_to(scene, "about_to_fail_check", who, None, tags)
    if hanging.verdict(scene) and scene.awaits(creature, "about_to_pass_check"):
        hanging.offer_to(scene, "about_to_pass_check", who, None, tags)
    test = hanging.test or test
    success = hanging.success if dc is None or hanging.success is not None else test.total >= dc
    event = CheckRolled(rule, who, skill, test, dc, success, name)
    scene.report(event)
    hanging.release(frozenset({"failure" if success is False else "success"}))
    scene.fire("checks", who, None, tags)
    return event


def check(scene: Scene, command: MakeCheck) -> None:
    skill = " ".join(command.skill.lower().replace("_", " ").split()) or command.ability
    if not skill:
        raise Refused("Say which skill or ability is checked.", Rule.CHECK)
    scene.given = command.given
    scene.responses += [Response(who, name) for who, name in command.responses.items()]
    passed = []
    for who in scene.living(command.targets):
        rolled = make_check(
            scene,
            who,
            skill,
            None if command.dc is None else in_range(command.dc, "A DC"),
            ability=command.ability,
            total=command.totals.get(who),
            advantage=["given"] * command.advantage,
            disadvantage=["given"] * command.disadvantage,
        )
        passed.append(bool(rolled.success))
        if skill == "stealth" and command.dc is None:
            note_who_notices(scene, who, rolled.test.total)
    if command.dc is not None and passed[1:]:
        verdict = "succeeds" if sum(passed) * 2 >= len(passed) else "fails"
        text = f"The group {verdict}: {sum(passed)} of {len(passed)} made it"
        scene.report(Noted(Rule.GROUP_CHECK, None, text))
