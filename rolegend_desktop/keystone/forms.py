"""A creature in another form has that form's sheet, and keeps its own aside."""

from msgspec.structs import replace

from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.creature import Creature, Form
from rolegend_desktop.model.vocabulary import ABILITIES, SKILLS, Ability, ability_modifier

_BODY = (
    "ac", "resistances", "vulnerabilities", "immunities", "condition_immunities",
    "damage_reduction", "scores", "saves", "skills", "initiative_bonus", "medicine_bonus",
    "passive_perception", "features", "regeneration", "attacks", "abilities", "block", "size",
    "type", "attacks_per_action",
)  # fmt: skip
_MIND: tuple[Ability, ...] = ("int", "wis", "cha")


def in_form(creature: Creature, beast: Creature, step: d.Transform) -> Creature:
    true = Creature(creature.name, creature.max_hp, creature.hp, counters=creature.counters)
    true = replace(true, drained=creature.drained, **_body(creature))
    beast = _with_what_it_keeps(beast, creature, step)
    added = tuple(counter for counter in beast.counters if not creature.counter(counter.name))
    changed = replace(
        creature,
        form=Form(step.during, true, step.hit_points != "form"),
        counters=creature.counters + added,
        **_body(beast),
    )
    if step.hit_points == "form":
        return replace(changed, max_hp=beast.max_hp, hp=beast.max_hp, drained=0)
    return changed


def true_form(creature: Creature) -> Creature:
    if creature.form is None:
        return creature
    true = creature.form.true
    counters = tuple(counter for counter in creature.counters if true.counter(counter.name))
    back = replace(creature, form=None, counters=counters, **_body(true))
    if creature.form.own_hit_points:
        return back
    return replace(
        back,
        max_hp=true.max_hp,
        hp=0 if back.down else true.hp,
        drained=true.drained,
    )


def edits_the_form(old: Creature, new: Creature) -> bool:
    """Such an edit would be lost as it changed back."""
    if old.form is None:
        return False
    pool = not old.form.own_hit_points and old.max_hp != new.max_hp
    return pool or _body(old) != _body(new)


def _body(creature: Creature) -> dict[str, object]:
    return {field: getattr(creature, field) for field in _BODY}


def _with_what_it_keeps(beast: Creature, own: Creature, step: d.Transform) -> Creature:
    scores = dict(beast.scores)
    if "mind" in step.keeps:
        scores |= {ability: own.scores.get(ability, 10) for ability in _MIND}

    def moved(bonus: int, ability: Ability, of: Creature) -> int:
        """The same training, on the score that it has now."""
        now, then = (ability_modifier(each.get(ability, 10)) for each in (scores, of.scores))
        return bonus - then + now

    saves: dict[Ability, int] = {}
    skills: dict[str, int] = {}
    for each in (beast, own) if "proficiencies" in step.keeps else (beast,):
        for ability in filter(each.saves.__contains__, ABILITIES):
            bonus = moved(each.saves[ability], ability, each)
            saves[ability] = max(bonus, saves.get(ability, bonus))
        for skill in filter(each.skills.__contains__, SKILLS):
            bonus = moved(each.skills[skill], SKILLS[skill], each)
            skills[skill] = max(bonus, skills.get(skill, bonus))
    beast = replace(beast, scores=scores, saves=saves, skills=skills)
    if "type" in step.keeps:
        beast = replace(beast, type=own.type)
    if "features" in step.keeps:
        weapons = {line.name for line in own.attacks}
        kept = tuple(ability for ability in own.abilities if ability.name not in weapons)
        features = tuple(dict.fromkeys(beast.features + own.features))
        beast = replace(beast, abilities=beast.abilities + kept, features=features)
    return beast
