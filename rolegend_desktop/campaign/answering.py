"""What there is to know before a Reaction is taken: the spell that it answers, and its slots."""

from typing import NamedTuple

from rolegend_desktop.content.spellbook import spell_level
from rolegend_desktop.keystone.prospects import Prospects
from rolegend_desktop.keystone.replays import wound_back
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model.commands import UseAbility
from rolegend_desktop.model.offers import Offer
from rolegend_desktop.model.table import Table


class Spell(NamedTuple):
    name: str
    level: int


def spell_answered(table: Table, offer: Offer) -> Spell | None:
    """The other party's last, which may itself be a response."""
    if not (replay := table.replay):
        return None
    command = wound_back(table, replay)[1]
    uses = [
        (each.ability, each.level) for each in replay.responses if each.creature == offer.target
    ]
    if isinstance(command, UseAbility) and offer.target in command.actors:
        uses.insert(0, (command.ability, command.level))
    for name, level in reversed(uses):
        if (own := spell_level(name, table.options.edition)) is not None:
            return Spell(name, max(own, level or 0))
    return None


def slots_worth_spending(table: Table, offer: Offer) -> tuple[int, ...]:
    """The lowest that is left, and each higher one at which the spell does more."""
    can = Prospects(table, offer.creature)
    ability = can.find(offer.ability) or d.Ability("")
    cast = next((step for step in ability.steps if isinstance(step, d.Cast) and step.slots), None)
    found: list[int] = []
    for level in can.slots(cast) if cast else ():
        if not found or can.opened(ability.steps, level) != can.opened(ability.steps, found[-1]):
            found.append(level)
    return tuple(found)
