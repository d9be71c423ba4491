"""What others can do for a creature at 0 hit points."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rolegend_desktop.campaign.turn.cards import Hand
from rolegend_desktop.keystone import can_act
from rolegend_desktop.model.commands import AnyCommand, Stabilize
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId, Status
from rolegend_desktop.wording.phrases import count

_MOST_ASKED = 8  # Of an army of allies.
_MOST_HEALERS, _MOST_KITS = 3, 2


class Help(NamedTuple):
    helper: CreatureId
    label: str
    about: str
    command: AnyCommand | None = None  # None: it is played with the card `ability`.
    ability: str = ""


def helpers(table: Table, fallen: Creature) -> list[Creature]:
    """Those on its side who can act: whose turn it is, and then the best at Medicine."""
    able = (c for c in table.creatures.values() if c.in_party == fallen.in_party and can_act(c))
    return sorted(able, key=lambda c: (c is not table.acting, -c.medicine_bonus))


def help_for(table: Table, fallen: Creature) -> list[Help]:
    able = helpers(table, fallen)
    found = list(islice(_healing(table, able[:_MOST_ASKED]), _MOST_HEALERS))
    holders = [c for c in able if c.healers_kit_uses and fallen.status is Status.DYING]
    for holder in holders[:_MOST_KITS]:
        about = f"A healer’s kit, with {count(holder.healers_kit_uses, 'use')} left"
        use = Stabilize(fallen.id, "healers_kit", holder.id)
        found.append(Help(holder.id, f"{holder.name}: kit", about, use))
    return found


def _healing(table: Table, able: list[Creature]) -> Iterator[Help]:
    for helper in able:
        if helper.abilities and (card := Hand(table, helper.id).quickest_healing()):
            yield Help(helper.id, f"{helper.name}: {card.name}", card.summary, ability=card.name)
