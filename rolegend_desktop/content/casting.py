"""Concentration on a spell that the DM has only named."""

from rolegend_desktop.content import spellbook
from rolegend_desktop.model.commands import Concentrate
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import ROUND_SECONDS, CreatureId, Edition


def concentration_on(who: CreatureId, name: str, edition: Edition) -> Concentrate:
    """For as long as the SRD's spell of that name lasts, if there is one."""
    return Concentrate(who, name, spellbook.sustained_for(name, edition))


def starts_anew(casting: Concentrate, table: Table) -> bool:
    """A spell can't gain targets in a later round, so naming it again is a new casting."""
    caster = table.creatures[casting.target]
    if (caster.concentrating or "").casefold() != (casting.on or "").casefold():
        return True
    ends = caster.concentrating_until
    return bool(ends and casting.rounds and ends < table.clock + casting.rounds * ROUND_SECONDS)
