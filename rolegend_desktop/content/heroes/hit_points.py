"""The hit point maximum that the class tables give, where no dice are rolled."""

from msgspec.structs import replace

from rolegend_desktop.content.classes import HIT_DIE_OF
from rolegend_desktop.content.heroes.features import features_of
from rolegend_desktop.content.heroes.sheet import hero_of
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.vocabulary import Edition


def usual_hit_points(creature: Creature, edition: Edition) -> int | None:
    """The whole die at level 1, and half of it and 1 after. None without a class that has one."""
    hero = hero_of(replace(creature, level=sum(creature.classes.values())), edition)
    if not hero.classes or any(name not in HIT_DIE_OF for name, _ in hero.classes):
        return None
    first, *later = (HIT_DIE_OF[name] for name, level in hero.classes for _ in range(level))
    gains = (first, *(sides // 2 + 1 for sides in later))
    more = sum(int(feature.sheet.get("hp", 0)) for feature in features_of(hero))
    return sum(max(1, gain + hero.modifier("con")) for gain in gains) + more


def hit_points_gained(before: Creature, after: Creature, edition: Edition) -> int:
    """A first Constitution score is taken to be in the old maximum already."""
    before = replace(before, scores=after.scores | before.scores)
    old, new = usual_hit_points(before, edition), usual_hit_points(after, edition)
    return new - old if old and new else 0
