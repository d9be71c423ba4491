"""Applies an import to a campaign and the homebrew library: to both, or to neither."""

from collections.abc import Callable

from rolegend_desktop.campaign.controller import Campaign
from rolegend_desktop.campaign.library import Library
from rolegend_desktop.compendium.importers.plan import Plan
from rolegend_desktop.dice import ExtremeDice
from rolegend_desktop.keystone import resolve
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.errors import UserError


def apply_import(plan: Plan, campaign: Campaign, library: Callable[[], Library]) -> Action:
    """The library is opened only if there are monsters. The action's Undo reaches it too."""
    if not plan.blocks:
        return campaign.perform(plan.batch)
    resolve(campaign.table, plan.batch, ExtremeDice(high=True))  # Refuse before writing anything.
    library().change(plan.batch.label, plan.blocks, token=plan.batch.homebrew)
    try:
        return campaign.perform(plan.batch)
    except UserError:
        library().undo()
        raise
