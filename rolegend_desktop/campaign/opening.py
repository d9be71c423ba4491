"""Opening campaigns as the DM does, so that the list of recent ones follows."""

from pathlib import Path

from rolegend_desktop.campaign.controller import Campaign, Change
from rolegend_desktop.model.options import PRESETS, Options
from rolegend_desktop.model.table import Table
from rolegend_desktop.store.paths import new_campaign_path
from rolegend_desktop.store.recent import recent_campaigns, remember

FIRST_NAME = Table().name


def last_path() -> Path | None:
    return next((entry.path for entry in recent_campaigns()), None)


def open_campaign(path: Path) -> Campaign:
    return _tracked(Campaign.open(path))


def start_campaign(
    name: str = FIRST_NAME, options: Options = PRESETS["rolegend"], path: Path | None = None
) -> Campaign:
    return _tracked(Campaign.create(path or new_campaign_path(name), name, options))


def open_last() -> Campaign:
    """Or start the first one."""
    path = last_path()
    return open_campaign(path) if path else start_campaign()


def _tracked(campaign: Campaign) -> Campaign:
    path = campaign.path
    assert path

    def follow_name(change: Change) -> None:
        if change.before.name != change.after.name:
            remember(path, change.after.name)

    remember(path, campaign.table.name)
    campaign.subscribe(follow_name)
    return campaign
