"""Players' phones. Nothing more is imported, and nothing listens, until they are turned on."""

from rolegend_desktop.ui.session.desk import Desk

WAS_ON = "phones/on"


def resume(desk: Desk) -> None:
    """Quitting turns them off, so phones that were still on were lost to a crash."""
    if desk.flag(WAS_ON):
        desk.open("resume_phones")
