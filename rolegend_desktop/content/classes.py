"""What a character's class says about its Hit Dice."""

from msgspec.structs import replace

from rolegend_desktop.content.names import words_of
from rolegend_desktop.model.abilities import Counter
from rolegend_desktop.model.creature import Creature

HIT_DIE_OF = {
    "artificer": 8, "barbarian": 12, "bard": 8, "cleric": 8, "druid": 8, "fighter": 10, "monk": 8,
    "paladin": 10, "ranger": 10, "rogue": 8, "sorcerer": 6, "warlock": 8, "wizard": 6,
}  # fmt: skip


def hit_dice_name(sides: int) -> str:
    return f"Hit Dice (d{sides})"


def levelled(before: Creature, after: Creature) -> Creature:
    """Its Hit Dice follow a new class or level."""
    same = (before.character_class, before.level) == (after.character_class, after.level)
    return after if same else with_hit_dice(after)


def with_hit_dice(creature: Creature) -> Creature:
    """One for each level, if its class names one size of die and it has no other size."""
    sizes = {HIT_DIE_OF[word] for word in words_of(creature.character_class) if word in HIT_DIE_OF}
    pools = [counter for counter in creature.counters if counter.hit_die]
    if (
        not creature.level
        or len(sizes | {pool.hit_die for pool in pools}) != 1
        or not sizes
        or pools[1:]
    ):
        return creature
    sides = sizes.pop()
    old = pools[0] if pools else Counter(hit_dice_name(sides), hit_die=sides)
    new = replace(old, maximum=creature.level, used=min(old.used, creature.level))
    if pools:
        return replace(creature, counters=tuple(new if c is old else c for c in creature.counters))
    return (
        creature
        if creature.counter(new.name)
        else replace(creature, counters=(*creature.counters, new))
    )
