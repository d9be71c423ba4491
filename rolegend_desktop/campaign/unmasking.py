"""A hidden foe that has just attacked is one that the DM usually means to reveal."""

from collections.abc import Iterator

from rolegend_desktop.campaign.controller import Campaign
from rolegend_desktop.campaign.waiting import Answer, Item, Rank
from rolegend_desktop.model import events as e
from rolegend_desktop.model.commands import SetHidden
from rolegend_desktop.model.vocabulary import CreatureId

_ACTIONS_SEARCHED = 8


def given_away(campaign: Campaign) -> Iterator[Item]:
    """Until the turn passes. A stray Enter must never tell a secret, so each needs a click."""
    creatures = campaign.table.creatures.values()
    lurkers = [each for each in creatures if each.hidden and not (each.in_party or each.dead)]
    strikers = _strikers(campaign) if lurkers else set()
    for who in (each.id for each in lurkers if each.id in strikers):
        reveal = Answer("Reveal", SetHidden((who,), False))
        yield Item((who, "hidden"), Rank.ASIDE, who, "Still hidden", "It has attacked", (reveal,))


def _strikers(campaign: Campaign) -> set[CreatureId | None]:
    found: set[CreatureId | None] = set()
    hid_again: set[CreatureId] = set()
    for number in range(campaign.position, 0, -1)[:_ACTIONS_SEARCHED]:
        (action,) = campaign.actions(number, number)
        if any(isinstance(each, e.TurnStarted | e.CombatEnded) for each in action.events):
            break
        if isinstance(command := action.command, SetHidden) and command.hidden:
            hid_again.update(command.targets)
        blows = (
            each for each in action.events if isinstance(each, e.AttackRolled | e.DamageRolled)
        )
        found |= set() if action.secret else {each.creature for each in blows} - hid_again
    return found
