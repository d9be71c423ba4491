"""The command bar. Its grammar and its help are loaded on first use."""

from rolegend_desktop.ui.bar.bar import CommandBar
from rolegend_desktop.ui.desk import Desk

__all__ = ["CommandBar", "open_command_help"]


def open_command_help(desk: Desk) -> None:
    from rolegend_desktop.ui.bar.help import HelpDialog

    HelpDialog(desk).open()
