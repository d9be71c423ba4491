"""Passing the turn, past monsters that have just acted together."""

from rolegend_desktop.campaign.controller import Campaign
from rolegend_desktop.model.commands import AnyCommand, NextTurn, UseAbility, as_one
from rolegend_desktop.model.events import TurnStarted
from rolegend_desktop.model.vocabulary import CreatureId

_ACTIONS_SEARCHED = 8


def next_turn(campaign: Campaign) -> AnyCommand:
    """Each of them still starts and ends its turn, so that its saves fall due."""
    table = campaign.table
    if not (table.acting and table.on_deck and table.on_deck.group == table.acting.group):
        return NextTurn()
    acted = _acted_with(campaign, table.acting.id)
    later = table.order[table.order.index(table.acting.id) + 1 :]
    living = [who for who in later if not table.creatures[who].dead]
    passed = next((n for n, who in enumerate(living) if who not in acted), len(living))
    return as_one([NextTurn()] * (passed + 1), f"Turn past every {table.acting.group}")


def _acted_with(campaign: Campaign, who: CreatureId) -> set[CreatureId]:
    for number in range(campaign.position, 0, -1)[:_ACTIONS_SEARCHED]:
        (action,) = campaign.actions(number, number)
        command = action.command
        if isinstance(command, UseAbility) and who in command.actors and command.actors[1:]:
            return set(command.actors)
        if any(isinstance(event, TurnStarted) for event in action.events):
            break
    return set()
