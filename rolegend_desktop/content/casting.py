"""Concentration on a spell that the DM has only named."""

import re

from rolegend_desktop.content.spells import Spell, spell_listings
from rolegend_desktop.model.commands import Concentrate
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import ROUND_SECONDS, CreatureId, Edition

_ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_DURATION = re.compile(rf"(\d+) ({'|'.join(_ROUNDS_IN)})")


def rounds_of(spell: Spell) -> int | None:
    """None where a higher slot makes it last longer."""
    lasts = _DURATION.search(spell.duration)
    if not lasts or re.search(r"concentration|duration|lasts", spell.higher_levels, re.IGNORECASE):
        return None
    return int(lasts[1]) * _ROUNDS_IN[lasts[2]]


def concentration_on(who: CreatureId, name: str, edition: Edition) -> Concentrate:
    """For as long as the SRD's spell of that name lasts, if there is one."""
    listing = spell_listings(edition).get(name)
    spell = listing.read() if listing else None
    return Concentrate(who, name, rounds_of(spell) if spell and spell.concentration else None)


def starts_anew(casting: Concentrate, table: Table) -> bool:
    """A spell can't gain targets in a later round, so naming it again is a new casting."""
    caster = table.creatures[casting.target]
    if (caster.concentrating or "").casefold() != (casting.on or "").casefold():
        return True
    ends = caster.concentrating_until
    return bool(ends and casting.rounds and ends < table.clock + casting.rounds * ROUND_SECONDS)
