"""The players' screen. It is imported when it is opened, so that start-up doesn't pay for it."""

from rolegend_desktop.ui.session.desk import Desk

WAS_OPEN = "players/open"


def resume(desk: Desk) -> None:
    """Quitting closes the screen, so one that was still open was lost to a crash."""
    if desk.flag(WAS_OPEN):
        desk.open("player_screen")
