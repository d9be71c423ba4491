"""Opening campaigns as the DM does, so that the list of recent ones follows."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rolegend_desktop.campaign.controller import Campaign, Change
from rolegend_desktop.model.options import PRESETS, Options
from rolegend_desktop.model.table import Table
from rolegend_desktop.store import backups
from rolegend_desktop.store.errors import Lost, StorageError
from rolegend_desktop.store.layouts import CAMPAIGN
from rolegend_desktop.store.paths import CAMPAIGN_SUFFIX, data_folder, file_stem, unused
from rolegend_desktop.store.recent import recent_campaigns, remember

FIRST_NAME = Table().name
_RESTORED = " (restored)"


def last_path() -> Path | None:
    return next((entry.path for entry in recent_campaigns()), None)


def open_campaign(path: Path) -> Campaign:
    if backups.is_backup(path):  # Played in place, it would be rotated away.
        return restore_campaign(path, _new_path(Campaign.read(path).name))
    return _tracked(Campaign.open(path))


def restore_campaign(backup: Path, original: Path) -> Campaign:
    """As a new file beside the original, which stays as it is."""
    path = _beside(original)
    backups.restore(backup, path, CAMPAIGN.kind)
    return open_campaign(path)


def recover_campaign(damaged: Path) -> Campaign:
    """All that it and its backups still hold, as a new file beside it."""
    from rolegend_desktop.store.rebuilding import recover

    path = _beside(damaged)
    recover(damaged, path, CAMPAIGN.kind)
    return open_campaign(path)


def title_of(campaign: Campaign) -> str:
    """A restored backup has the name of its original, so its file tells them apart."""
    restored = campaign.path is not None and _RESTORED in campaign.path.stem
    return campaign.table.name + _RESTORED * restored


def start_campaign(
    name: str = FIRST_NAME, options: Options = PRESETS["rolegend"], path: Path | None = None
) -> Campaign:
    return _tracked(Campaign.create(path or _new_path(name), name, options))


def open_last() -> Campaign:
    """Or start the first one."""
    path = last_path()
    return open_campaign(path) if path else start_campaign()


def has_existed(path: Path) -> bool:
    return path.exists() or bool(backups.list_backups(backups.backup_folder(path)))


@contextmanager
def pointing_to_backups() -> Iterator[None]:
    """For the command line, which restores none itself."""
    try:
        yield
    except Lost as error:
        if not backups.list_backups(backups.backup_folder(error.path)):
            raise
        raise StorageError(f"{error} The window can restore it from a backup.") from error


def _beside(original: Path) -> Path:
    folder = original.parent if os.access(original.parent, os.W_OK) else data_folder()
    path = folder / original.name
    if not path.exists():
        return path
    return unused(path.with_stem(f"{path.stem.partition(_RESTORED)[0]}{_RESTORED}"), has_existed)


def _new_path(name: str) -> Path:
    """Not that of a lost campaign, whose backups the new one would rotate away."""
    return unused(data_folder() / f"{file_stem(name)}{CAMPAIGN_SUFFIX}", has_existed)


def _tracked(campaign: Campaign) -> Campaign:
    path = campaign.path
    assert path

    def follow_name(change: Change) -> None:
        if change.before.name != change.after.name:
            remember(path, change.after.name)

    remember(path, campaign.table.name)
    campaign.subscribe(follow_name)
    return campaign
