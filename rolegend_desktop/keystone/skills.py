"""A creature's bonus in a skill or an ability."""

from collections.abc import Iterable

from rolegend_desktop.keystone.questions import Tags
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import ABILITIES, SKILLS, Ability, ability_modifier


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


def check_tags(creature: Creature, skill: str, ability: Ability | None = None) -> Tags:
    trained = check_bonus(creature, skill) > check_bonus(creature, ability_of(skill))
    words = ["skill"] * (skill in SKILLS) + ["proficient"] * trained
    return frozenset((skill, ability or ability_of(skill), "check", *words))
