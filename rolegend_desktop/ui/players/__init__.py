"""The players' screen. It is imported when it is opened, so that start-up doesn't pay for it."""

from rolegend_desktop.ui.desk import Desk

WAS_OPEN = "players/open"


def resume(desk: Desk) -> None:
    """Quitting closes the screen, so one that was still open was lost to a crash."""
    if desk.flag(WAS_OPEN):
        toggle_player_screen(desk)


def toggle_player_screen(desk: Desk) -> None:
    from rolegend_desktop.ui.players.projector import Projector

    Projector.of(desk).toggle()


def open_player_settings(desk: Desk) -> None:
    from rolegend_desktop.ui.players.settings import PlayerSettings

    PlayerSettings(desk).open()
