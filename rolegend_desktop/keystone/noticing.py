"""Passive scores, who notices whom, and surprise."""

from rolegend_desktop.keystone.d20 import plan_test
from rolegend_desktop.keystone.questions import View
from rolegend_desktop.keystone.scene import Scene
from rolegend_desktop.keystone.skills import check_bonus, check_tags
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.events import Noted
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId

_EDGE = 5


def passive_score(view: View, creature: Creature, skill: str = "perception") -> int:
    """With 5 more for Advantage, or 5 less for Disadvantage. Added dice don't count."""
    stated = skill == "perception" and (creature.passive_perception != 10 or creature.block)
    base = creature.passive_perception if stated else 10 + check_bonus(creature, skill)
    plan = plan_test(view, creature, "check", 0, check_tags(creature, skill))
    edge = bool(plan.advantage) - bool(plan.disadvantage)
    return base + sum(bonus.value for bonus in plan.flat) + _EDGE * edge


def watchers(scene: Scene, who: CreatureId) -> dict[CreatureId, int]:
    """The passive Perception of each of its foes that is aware of its surroundings."""
    side = scene[who].in_party
    foes = (c for c in scene.creatures.values() if c.in_party != side and not c.dead)
    aware = (c for c in foes if c.conditions.isdisjoint(("unconscious", "petrified")))
    return {creature.id: passive_score(scene, creature) for creature in aware}


def note_who_notices(scene: Scene, who: CreatureId, stealth: int) -> None:
    """Stealth that equals a passive Perception beats it, as it would a DC."""
    scores = watchers(scene, who)
    sharp = [f"{scene[foe].name} ({score})" for foe, score in scores.items() if score > stealth]
    if sharp:
        scene.report(Noted(Rule.PASSIVE, who, f"is noticed by {', '.join(sharp)}"))
    elif scores:
        text = f"goes unnoticed: the best passive Perception is {max(scores.values())}"
        scene.report(Noted(Rule.PASSIVE, who, text))
