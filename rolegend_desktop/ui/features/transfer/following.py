"""Carries the Undo or Redo of an import on to the homebrew library."""

from functools import partial

from rolegend_desktop.model.errors import UserError
from rolegend_desktop.ui.session.background import in_background
from rolegend_desktop.ui.session.desk import Desk


def follow_import(desk: Desk, token: str, applied: bool) -> None:
    try:
        library = desk.library
    except UserError as error:
        desk.complain(str(error))
    else:
        in_background(desk, library.later(partial(library.follow, token, applied)).result)
