"""From a stat block to a creature that Keystone can run. Everything is read from the text."""

import re
from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.abilities import Attack, Counter
from rolegend_desktop.model.creature import Creature, new_creature
from rolegend_desktop.model.statblock import Entry, StatBlock
from rolegend_desktop.model.vocabulary import ABILITIES, SIZES, Ability, Size, ability_modifier

_Named = TypeVar("_Named", d.Ability, Attack, Counter)


def full_saves(scores: Mapping[Ability, int], listed: Mapping[Ability, int]) -> dict[Ability, int]:
    """All six: the listed bonus, or else the ability's modifier."""
    return {a: listed.get(a, ability_modifier(scores.get(a, 10))) for a in ABILITIES}


def creature_from(block: StatBlock) -> Creature:
    # The grammar takes time to compile, and start-up reads no block.
    from rolegend_desktop.content.reader.blocks import read_block
    from rolegend_desktop.content.reader.figures import attack_line

    reading = read_block(block)
    skills = {name.lower(): bonus for name, bonus in block.skills.items()}
    lines = [attack_line(ability.name, ability.steps) for ability in reading.abilities]
    return replace(
        new_creature(block.name, block.max_hp, "monster", block.ac),
        resistances=block.resistances,
        vulnerabilities=block.vulnerabilities,
        immunities=block.immunities,
        condition_immunities=block.condition_immunities,
        scores=dict(block.scores),
        saves=full_saves(block.scores, block.saves),
        initiative_bonus=block.initiative_bonus,
        medicine_bonus=skills.get("medicine", ability_modifier(block.scores.get("wis", 10))),
        passive_perception=block.passive_perception,
        attacks=tuple(filter(None, lines)),
        counters=reading.counters,
        block=block,
        abilities=reading.abilities,
        skills=skills,
        size=_size(block.size),
        type=block.type.lower() or "humanoid",
    )


def block_of(creature: Creature) -> StatBlock:
    """Its own, or else one made of its figures."""
    return creature.block or StatBlock(
        creature.name,
        creature.ac,
        creature.max_hp,
        size=creature.size.capitalize(),
        type=creature.type.title(),
        scores=creature.scores,
        saves=full_saves(creature.scores, creature.saves),
        initiative_bonus=creature.initiative_bonus,
        passive_perception=creature.passive_perception,
    )


def reworded(creature: Creature, entries: tuple[Entry, ...]) -> Creature:
    """With these traits and actions. Spent uses stay, and so do the DM's changes to the rest."""
    old = block_of(creature)
    if entries == old.entries:
        return creature
    before, after = creature_from(old), creature_from(replace(old, entries=entries))
    counters = []
    for counter in _followed(creature.counters, before.counters, after.counters):
        if counter not in creature.counters:
            most = counter.maximum + counter.in_lair * creature.in_lair
            spent = same.used if (same := creature.counter(counter.name)) else 0
            counter = replace(counter, maximum=most, used=min(spent, most))
        counters.append(counter)
    return replace(
        creature,
        block=after.block,
        abilities=_followed(creature.abilities, before.abilities, after.abilities),
        attacks=_followed(creature.attacks, before.attacks, after.attacks),
        counters=tuple(counters),
    )


def _followed(
    now: tuple[_Named, ...], old: tuple[_Named, ...], new: tuple[_Named, ...]
) -> tuple[_Named, ...]:
    """Whatever the text has changed is as the text has it. Nothing else is touched."""
    changed = {each.name.casefold() for each in {*old} ^ {*new}}
    places = {each.name: place for place, each in enumerate(new)}
    found: list[_Named] = [each for each in now if each.name.casefold() not in changed]
    found += (each for each in new if each.name.casefold() in changed)
    return tuple(sorted(found, key=lambda each: places.get(each.name, len(new))))


def _size(printed: str) -> Size:
    """Of "Medium or Small", the first."""
    named = (size for word in re.findall(r"\w+", printed.lower()) for size in SIZES if size == word)
    return next(named, "medium")
