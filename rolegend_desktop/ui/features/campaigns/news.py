"""Tells the DM what has happened to the files: an upgrade, a recovery, a loss."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QTimer

from rolegend_desktop.campaign.opening import has_existed
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.store.errors import Lost
from rolegend_desktop.store.paths import library_path
from rolegend_desktop.ui.session.desk import Desk

_AFTER_FIRST_FRAME_MS = 150


def keep_told(desk: Desk) -> None:
    desk.lost.connect(partial(desk.open, "loss"))
    desk.campaign_changed.connect(partial(_tell_of_campaign, desk))
    _tell_of_campaign(desk)
    QTimer.singleShot(_AFTER_FIRST_FRAME_MS, desk, partial(_open_library, desk))


def _tell_of_campaign(desk: Desk) -> None:
    if desk.campaign.news:
        desk.say(desk.campaign.news)


def _open_library(desk: Desk) -> None:
    """Trouble shows now, not in mid-fight. And once open, it outlives its folder's deletion."""
    with suppress(UserError):  # Another window has it, which the Homebrew tab explains.
        try:
            if has_existed(library_path()):
                _ = desk.library
        except Lost as error:
            desk.open("damaged_library", error)
