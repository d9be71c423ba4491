"""Applies an import to a campaign and the homebrew library: to both, or to neither.

The library goes first. A crash between the two then leaves only spare monsters, which the library's
own Undo takes back, and never a log that tells of monsters that are missing.
"""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from rolegend_desktop.campaign.controller import Campaign
from rolegend_desktop.campaign.library import Library
from rolegend_desktop.dice import ExtremeDice
from rolegend_desktop.importers.plan import Plan
from rolegend_desktop.keystone import resolve
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.errors import UserError


def apply_import(plan: Plan, campaign: Campaign, library: Callable[[], Library]) -> Action:
    """The library is opened only if there are monsters. The action's Undo reaches it too."""
    if plan.blocks:
        start_import(plan, campaign, library()).result()
    return finish_import(plan, campaign, library)


def start_import(plan: Plan, campaign: Campaign, library: Library) -> Future[object]:
    """Saves the monsters, on the library's thread."""
    resolve(campaign.table, plan.batch, ExtremeDice(high=True))  # Refuse before writing anything.
    return library.later(
        partial(library.change, plan.batch.label, plan.blocks, token=plan.batch.homebrew)
    )


def finish_import(plan: Plan, campaign: Campaign, library: Callable[[], Library]) -> Action:
    try:
        return campaign.perform(plan.batch)
    except UserError as error:
        try:
            if plan.blocks:
                library().undo()
        except UserError:  # On a full disk even that can fail.
            raise UserError(f"Only the monsters were saved. As for the rest: {error}") from error
        raise
