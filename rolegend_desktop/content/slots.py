"""Spell slots by class level, from the SRD's class tables."""

from rolegend_desktop.model.abilities import Counter, spell_slots_name
from rolegend_desktop.model.vocabulary import Edition

HIGHEST_SLOT = 9
_HIGHEST_LEVEL = 20

# For each slot level, the caster levels that bring one more of it.
_GAINED_AT = (
    (1, 1, 2, 3), (3, 3, 4), (5, 5, 6), (7, 8, 9), (9, 10, 18), (11, 19), (13, 20), (15,), (17,),
)  # fmt: skip
_PACT_GAINED_AT = (1, 2, 11, 17)


def slots_at(caster_level: int) -> dict[int, int]:
    """How many of each level."""
    counts = (sum(caster_level >= at for at in gains) for gains in _GAINED_AT)
    return {level: count for level, count in enumerate(counts, 1) if count}


def pact_slots_at(level: int) -> int:
    return sum(level >= at for at in _PACT_GAINED_AT)


def full_caster(level: int) -> list[Counter]:
    return [Counter(spell_slots_name(n), count) for n, count in slots_at(level).items()]


def half_caster(level: int, edition: Edition) -> list[Counter]:
    if edition == "2014" and level < 2:
        return []
    return full_caster((min(level, _HIGHEST_LEVEL) + 1) // 2)


def pact_magic(level: int) -> list[Counter]:
    count = pact_slots_at(level)
    return (
        [Counter(spell_slots_name(min(5, (level + 1) // 2)), count, "short_rest")] if count else []
    )
