"""From a stat block to a creature that Keystone can run. Everything is read from the text."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from rolegend_desktop.model.creature import Creature, new_creature
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.vocabulary import ABILITIES, SIZES, Ability, Size, ability_modifier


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


def _size(printed: str) -> Size:
    """Of "Medium or Small", the first."""
    named = (size for word in re.findall(r"\w+", printed.lower()) for size in SIZES if size == word)
    return next(named, "medium")
