"""What an ability costs: uses, the Reaction, slots, and its once in a turn or a round."""

from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from rolegend_desktop.content import spellbook
from rolegend_desktop.keystone.counters import change_counter
from rolegend_desktop.keystone.profile import profile
from rolegend_desktop.keystone.questions import quality
from rolegend_desktop.keystone.scene import Scene, in_range
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import REACTION, spell_slots_name
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId

_COUNTER, _A_REACTION = attrgetter("counter"), d.Cost(REACTION.name)
_HIGHEST_SLOT = 9
_SLOT_LEVELS = {spell_slots_name(n).casefold(): n for n in range(1, _HIGHEST_SLOT + 1)}


def costs_of(ability: d.Ability) -> tuple[d.Cost, ...]:
    if ability.timing != "reaction" or REACTION.name in map(_COUNTER, ability.costs):
        return ability.costs
    return (*ability.costs, _A_REACTION)


def is_free(ability: d.Ability) -> bool:
    if ability.costs or ability.once or ability.timing == "reaction":
        return False
    for step in ability.steps:  # noqa: SIM110
        if type(step) is d.Cast:
            return False
    return True


def used_this_turn(scene: Scene, who: CreatureId, name: str) -> bool:
    combat = scene.table.combat
    return bool(combat and (who, name) in combat.used)


def mark_this_turn(scene: Scene, who: CreatureId, name: str) -> None:
    """Once a turn counts only in a fight."""
    if combat := scene.table.combat:
        scene.update_table(combat=replace(combat, used=(*combat.used, (who, name))))


def shortfall(
    scene: Scene,
    creature: Creature,
    ability: d.Ability,
    number: int | None = None,
    level: int | None = None,
) -> str | None:
    """Why it can't pay, if it can't."""
    if is_free(ability):
        return None
    for cost in costs_of(ability):
        counter = creature.counter(cost.counter)
        if counter and counter.left < ((number or 1) if cost.amount is None else cost.amount):
            left = f"only {counter.left}" if counter.left else "no"
            waits = counter.refill == "recharge"
            if waits:
                return f"{creature.name}’s {counter.name} hasn’t recharged."
            return f"{creature.name} has {left} {counter.name} left."
    if ability.timing == "reaction" and (cause := quality(scene, creature, "no_reactions")):
        return f"{creature.name} can’t take Reactions ({cause.title})."
    if ability.once == "round" and ability.name in creature.used_this_round:
        return f"{creature.name} can’t use {ability.name} again until its next turn."
    if ability.once == "turn" and used_this_turn(scene, creature.id, ability.name):
        return f"{creature.name} has used {ability.name} in this turn already."
    for step in ability.steps:
        try:
            if type(step) is d.Cast:
                slot_for(scene, creature.id, step, level)
            elif type(step) is d.Tiers and step.by == "slot":
                slot_to_spend(creature, 1, level)
        except Refused as refusal:
            return str(refusal)
    return None


def pay(scene: Scene, who: CreatureId, ability: d.Ability, number: int | None) -> None:
    """As far as it can, since the DM may have overruled a shortfall."""
    for cost in costs_of(ability):
        counter = scene[who].counter(cost.counter)
        amount = (number or 0) if cost.amount is None else cost.amount
        if counter and (spent := min(amount, counter.left)):
            change_counter(scene, who, counter.name, spent, Rule.COSTS)
    if ability.once == "round":
        scene.update(who, used_this_round=(*scene[who].used_this_round, ability.name))
    elif ability.once == "turn":
        mark_this_turn(scene, who, ability.name)


@lru_cache(maxsize=512)
def _slot_level(counter: str) -> int | None:
    return _SLOT_LEVELS.get(counter.casefold())


def slots_left(creature: Creature) -> dict[int, int]:
    """By level."""
    found = {}
    for counter in creature.counters:
        if level := _slot_level(counter.name):
            found[level] = counter.maximum - counter.used
    return found


def slot_for(
    scene: Scene, who: CreatureId, step: d.Cast, wanted: int | None, overrule: bool = False
) -> int | None:
    """The slot that it would spend: the one wanted, or the lowest that is left and will do."""
    creature = scene[who]
    if "no_spells" in profile(creature).modifiers and not overrule:
        spell = spellbook.spell(step.spell, scene.options.edition, step.casting)
        tags = frozenset(spell.tags if spell else ())
        cause = quality(scene, creature, "no_spells")
        if cause := cause and quality(scene, creature, "no_spells", None, tags):
            raise Refused(f"{creature.name} can’t cast spells ({cause.title}).", Rule.COSTS)
    own = spellbook.spell_level(step.spell, scene.options.edition)
    lowest = (step.level or 0) if own is None or step.written else own
    if wanted is not None and lowest and in_range(wanted, "A slot's level", 1, 9) < lowest:
        raise Refused(f"{step.spell} needs a slot of level {lowest} or higher.", Rule.COSTS)
    if not (step.slots and lowest):
        return None
    if not scene.table.combat and wanted in (None, lowest) and _is_ritual(scene, step):
        return None
    return slot_to_spend(
        creature, max(lowest, step.level) if step.level else lowest, wanted, overrule
    )


def _is_ritual(scene: Scene, step: d.Cast) -> bool:
    spell = spellbook.spell(step.spell, scene.options.edition, step.casting)
    return bool(spell and "ritual" in spell.tags and scene.fact("ritual"))


def slot_to_spend(
    creature: Creature, lowest: int, wanted: int | None, overrule: bool = False
) -> int | None:
    slots = slots_left(creature)
    for slot in (wanted,) if wanted else range(lowest, _HIGHEST_SLOT + 1):
        if slots.get(slot):
            return slot
    if overrule or not slots:
        return None
    level = f"level {wanted}" if wanted else f"level {lowest} or higher"
    raise Refused(f"{creature.name} has no slot of {level} left.", Rule.COSTS)


def spend_slot(scene: Scene, who: CreatureId, level: int) -> None:
    change_counter(scene, who, spell_slots_name(level), 1, Rule.COSTS)
