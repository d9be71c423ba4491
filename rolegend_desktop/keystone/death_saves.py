"""Death saving throws, and the exact chance of coming through them."""

from collections import defaultdict
from fractions import Fraction
from functools import cache, lru_cache

from msgspec.structs import replace

from rolegend_desktop.dice.odds import distribution
from rolegend_desktop.keystone.d20 import Plan, plan_test, roll_test
from rolegend_desktop.keystone.endings import settle_due
from rolegend_desktop.keystone.hanging import Hanging
from rolegend_desktop.keystone.questions import View
from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.keystone.status import MARKS, settle_marks, wake
from rolegend_desktop.model.commands import DeathSave, RollOutDying
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import DeathSaveDue
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.events import DeathSaveRolled, Verdict
from rolegend_desktop.model.offers import Response
from rolegend_desktop.model.options import Options
from rolegend_desktop.model.rolls import D20Test
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import Status

_TAGS = frozenset({"death_save"})
# The successes and failures that each verdict adds. A natural 20 ends the count instead.
_MARKS: dict[Verdict, tuple[int, int]] = {
    "success": (1, 0),
    "failure": (0, 1),
    "natural_1": (0, 2),
    "natural_20": (0, 0),
}
_RULES: dict[Verdict, Rule] = {
    "natural_1": Rule.DEATH_SAVE_NATURAL_1,
    "natural_20": Rule.DEATH_SAVE_NATURAL_20,
}


def _judge(natural: int | None, total: int) -> Verdict:
    if natural == 1:
        return "natural_1"
    if natural == 20:
        return "natural_20"
    return "success" if total >= 10 else "failure"


def _passes(test: D20Test) -> bool:
    return _judge(test.natural, test.total) in ("success", "natural_20")


def _plan(view: View, creature: Creature, command: DeathSave) -> Plan:
    if not view.options.death_save_modifiers:
        return Plan(key=("save", creature.id))
    advantage, disadvantage = ["given"] * command.advantage, ["given"] * command.disadvantage
    plan = plan_test(view, creature, "save", 0, _TAGS, None, advantage, disadvantage)
    if command.modifier:
        return replace(plan, rolled=(("", command.modifier), *plan.rolled))
    return plan


def death_save(scene: Scene, command: DeathSave) -> None:
    creature = scene[command.target]
    if creature.status is not Status.DYING:
        raise Refused(
            f"{creature.name} is {creature.status}, and only the dying make death saves.",
            Rule.DEATH_SAVE,
        )
    who = creature.id
    plan = _plan(scene, creature, command)
    test = roll_test(scene, plan, command.natural)
    hanging = Hanging(lambda _, h: bool(h.test and _passes(h.test)), plan, test)
    scene.responses += [Response(by, name) for by, name in command.responses.items()]
    if (
        scene.options.death_save_modifiers
        and not _passes(test)
        and scene.awaits(creature, "about_to_fail_save")
    ):
        hanging.offer_to(scene, "about_to_fail_save", who, None, _TAGS | {"save"})
        hanging.release()
    test = hanging.test or test
    verdict = "success" if hanging.success else _judge(test.natural, test.total)
    successes = creature.successes + _MARKS[verdict][0]
    failures = min(MARKS, creature.failures + _MARKS[verdict][1])
    settle_due(scene, who, DeathSaveDue())
    scene.update(who, successes=successes, failures=failures)
    rule = _RULES.get(verdict, Rule.DEATH_SAVE)
    scene.report(DeathSaveRolled(rule, who, test, verdict, successes, failures))
    if verdict == "natural_20":
        wake(scene, who, 1, rule)
    else:
        settle_marks(scene, who)


def roll_out_dying(scene: Scene, _: RollOutDying) -> None:
    dying = [c.id for c in scene.creatures.values() if c.status is Status.DYING]
    if not dying:
        raise Refused("Nobody is dying.", Rule.UNATTENDED_SAVES)
    for who in dying:
        while scene[who].status is Status.DYING:
            death_save(scene, DeathSave(who))


def chance_to_live(creature: Creature, options: Options) -> Fraction:
    """The chance that a dying creature ends up stable or awake, if nobody helps or hits it."""
    plan = replace(_plan(View(options), creature, DeathSave(creature.id)), key=())
    return _chance(plan, creature.successes, creature.failures)


def verdicts_by_face(creature: Creature, options: Options) -> list[Verdict | None]:
    """What each face of the d20 would mean. None where that hangs on another die, as with Bless."""
    added = _additions(_plan(View(options), creature, DeathSave(creature.id)))
    ends = (
        {_judge(face, face + min(added)), _judge(face, face + max(added))} for face in range(1, 21)
    )
    return [found.pop() if len(found) == 1 else None for found in ends]


def _additions(plan: Plan) -> dict[int, Fraction]:
    flat = sum(bonus.value for bonus in plan.flat)
    if not plan.rolled:
        return {flat: Fraction(1)}
    extra = distribution("+".join(f"({notation})" for _, notation in plan.rolled))
    return {flat + added: chance for added, chance in extra.items()}


@lru_cache(maxsize=256)
def _chance(plan: Plan, successes: int, failures: int) -> Fraction:
    extra = _additions(plan)
    verdicts: dict[Verdict, Fraction] = defaultdict(Fraction)
    for natural, natural_chance in distribution(plan.d20).items():
        for added, added_chance in extra.items():
            verdicts[_judge(natural, natural + added)] += natural_chance * added_chance
    wakes = verdicts.pop("natural_20")

    @cache
    def lives(passed: int, failed: int) -> Fraction:
        if failed >= MARKS or passed >= MARKS:
            return Fraction(failed < MARKS)
        return wakes + sum(
            chance * lives(passed + _MARKS[verdict][0], failed + _MARKS[verdict][1])
            for verdict, chance in verdicts.items()
        )

    return lives(successes, failures)
