"""Ability checks."""

from collections.abc import Iterable

from rolegend_desktop.keystone.d20 import plan_test, roll_test
from rolegend_desktop.keystone.hanging import Hanging
from rolegend_desktop.keystone.questions import NO_TAGS, Tags
from rolegend_desktop.keystone.scene import Scene, in_range, signed_in_range
from rolegend_desktop.model.commands import MakeCheck
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import CheckRolled
from rolegend_desktop.model.offers import Response
from rolegend_desktop.model.rolls import D20Test
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import (
    ABILITIES,
    SKILLS,
    Ability,
    CreatureId,
    ability_modifier,
)


def ability_of(skill: str) -> Ability:
    """A bare ability stands for itself."""
    found = SKILLS.get(skill) or next((each for each in ABILITIES if each == skill), None)
    if found is None:
        raise Refused(f"There is no skill named {skill}.", Rule.CHECK)
    return found


def check_bonus(creature: Creature, skill: str, ability: Ability | None = None) -> int:
    """`ability` is for a skill used with another than its own, such as Strength (Intimidation)."""
    usual = ability_of(skill)
    own, used = (ability_modifier(creature.scores.get(a, 10)) for a in (usual, ability or usual))
    if skill in creature.skills:
        return creature.skills[skill] - own + used
    if skill == "medicine" and creature.medicine_bonus:
        return creature.medicine_bonus - own + used
    return used


def best_skill(creature: Creature, skills: Iterable[str]) -> str:
    return max(skills, key=lambda skill: check_bonus(creature, skill))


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
    tags = tags | {skill, ability or ability_of(skill), "check"}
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
    test = hanging.test or test
    success = hanging.success if dc is None or hanging.success is not None else test.total >= dc
    event = CheckRolled(rule, who, skill, test, dc, success, name)
    scene.report(event)
    hanging.release()
    scene.fire("checks", who, None, tags)
    return event


def check(scene: Scene, command: MakeCheck) -> None:
    skill = " ".join(command.skill.lower().replace("_", " ").split()) or command.ability
    if not skill:
        raise Refused("Say which skill or ability is checked.", Rule.CHECK)
    scene.given = command.given
    scene.responses += [Response(who, name) for who, name in command.responses.items()]
    for who in scene.living(command.targets):
        make_check(
            scene,
            who,
            skill,
            None if command.dc is None else in_range(command.dc, "A DC"),
            ability=command.ability,
            total=command.totals.get(who),
            advantage=["given"] * command.advantage,
            disadvantage=["given"] * command.disadvantage,
        )
