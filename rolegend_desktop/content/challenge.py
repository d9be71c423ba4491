"""Challenge Ratings, and what follows from one. Both editions agree on these."""

import re
from fractions import Fraction

from rolegend_desktop.content.srd.corrections import XP_2014
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.statblock import StatBlock

RATINGS = ("0", "1/8", "1/4", "1/2", *map(str, range(1, 31)))

_XP = (
    10, 25, 50, 100, 200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400,
    10_000, 11_500, 13_000, 15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000,
    75_000, 90_000, 105_000, 120_000, 135_000, 155_000,
)  # fmt: skip
_ATTACKS = re.compile(r"(?:melee|ranged)(?: weapon| spell)? attack(?: roll)?[:.]? ?[-+−–]?\d", re.I)
_RANKS = {rating: rank for rank, rating in enumerate(RATINGS)}


def rating_of(number: float) -> str:
    """0.25 is "1/4"."""
    return str(Fraction(number))


def rank_of(cr: str) -> int:
    """Its place in `RATINGS`; -1 for a creature without a rating."""
    return _RANKS.get(cr, -1)


def xp_for(cr: str) -> int:
    return _XP[_RANKS[cr]] if cr in _RANKS else 0


def xp_of_block(block: StatBlock) -> int:
    if (block.edition, block.cr) == ("2014", "0") and block.name in XP_2014:
        return XP_2014[block.name]
    harmless = block.cr == "0" and not any(_ATTACKS.search(entry.text) for entry in block.entries)
    return 0 if harmless else xp_for(block.cr)


def xp_of(creature: Creature) -> int:
    return xp_of_block(creature.block) if creature.block else 0


def proficiency_at(level: int) -> int:
    return 2 + max(level - 1, 0) // 4


def proficiency_for(cr: str) -> int:
    return proficiency_at(int(Fraction(cr)) if cr in _RANKS else 0)


def proficiency_of(creature: Creature) -> int:
    if creature.block and not creature.level:
        return proficiency_for(creature.block.cr)
    return proficiency_at(creature.level)
