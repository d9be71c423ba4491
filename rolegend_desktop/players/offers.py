"""The offers that the party may be told of. A foe's, and any reminder, are the DM's alone."""

from rolegend_desktop.keystone.replays import wound_back
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.offers import Offer
from rolegend_desktop.players.sight import Sight

# What these roll may be owed to a secret effect.
_OWED = (c.AnswerDue, c.Settle, c.NextTurn)


def open_offers(sight: Sight) -> list[Offer]:
    """They hold real ids, so send only an offer's `ability`, and keep the rest to answer with."""
    table = sight.table
    unseen_turn = table.acting is not None and not sight.sees(table.acting)

    def in_the_open(offer: Offer) -> bool:
        owner, other = (table.creatures.get(who or "") for who in (offer.creature, offer.target))
        if not (owner and owner.in_party and sight.sees(owner)):
            return False
        seen = not unseen_turn and (other is None or sight.sees(other))
        if offer.kind == "response" and (replay := table.replay):
            before, command = wound_back(table, replay)
            if replay.secret or isinstance(command, _OWED):
                return False
            return seen or _wards_a_felt_blow(offer, before.creatures.get(owner.id, owner), owner)
        return seen and offer.kind == "reaction"

    return list(filter(in_the_open, table.offers))


def _wards_a_felt_blow(offer: Offer, was: Creature, now: Creature) -> bool:
    """Shield needs no sight of the attacker, and the lost hit points have told of the hit."""
    wards = any(a.name == offer.ability and a.on == "about_to_be_hit" for a in now.abilities)
    return wards and now.hp + now.temp_hp < was.hp + was.temp_hp
