"""The offers that the party may be told of. A foe's, and any reminder, are the DM's alone."""

from rolegend_desktop.keystone.replays import wound_back
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.offers import Offer
from rolegend_desktop.players.sight import Sight

# What these roll may be owed to a secret effect.
_OWED = (c.AnswerDue, c.Settle, c.NextTurn)


def open_offers(sight: Sight) -> list[Offer]:
    """They hold real ids, so send only an offer's `ability`, and keep the rest to answer with."""
    table = sight.table

    def in_the_open(offer: Offer) -> bool:
        owner, other = (table.creatures.get(who or "") for who in (offer.creature, offer.target))
        if not (owner and owner.in_party and sight.sees(owner)) or (
            other and not sight.sees(other)
        ):
            return False
        if offer.kind == "response" and (replay := table.replay):
            return not (replay.secret or isinstance(wound_back(table, replay)[1], _OWED))
        return offer.kind == "reaction"

    if table.acting and not sight.sees(table.acting):
        return []
    return list(filter(in_the_open, table.offers))
