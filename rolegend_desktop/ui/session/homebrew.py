"""Homebrew to read, even when it can't be changed."""

from contextlib import suppress

from rolegend_desktop.campaign import Library
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.ui.session.desk import Desk


def homebrew_of(desk: Desk) -> dict[str, StatBlock]:
    """Another window may hold the library. If it can't be read, the Homebrew tab says why."""
    with suppress(UserError):
        return desk.library.monsters
    with suppress(UserError):
        return Library.read()
    return {}
