"""Fights, counted from the journal."""

from rolegend_desktop.campaign.controller import Campaign
from rolegend_desktop.model.events import CombatEnded, CombatStarted, Rested
from rolegend_desktop.wording.summaries import Fates, Fight


def fresh_ending(campaign: Campaign) -> int:
    """The action that ended the last fight; 0 if there is none, or the party has rested since."""
    ending = campaign.latest(CombatEnded, campaign.position)
    return 0 if not ending or campaign.latest(Rested, campaign.position, ending) else ending


def fight_ending_at(campaign: Campaign, ending: int) -> Fight:
    fight, fates = Fight(), Fates()
    for action in campaign.actions(campaign.latest(CombatStarted, ending), ending):
        fates.follow(action)
        fight.count(action, fates)
    return fight
