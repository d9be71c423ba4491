"""Heroes' homebrew is kept in the library too, so that it is typed only once."""

from collections.abc import Sequence
from contextlib import suppress

from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.hero import Homebrew
from rolegend_desktop.ui.session.desk import Desk


def kept_for_heroes(desk: Desk) -> list[Homebrew]:
    with suppress(UserError):  # Another window has the library, which keeping explains.
        return sorted(desk.library.for_heroes.values(), key=lambda brew: brew.name.casefold())
    return []


def keep_what_is_new(desk: Desk, before: Creature, after: Creature) -> None:
    if new := [brew for brew in after.homebrew if brew.text and brew not in before.homebrew]:
        _change(desk, f"Keep {after.name}’s homebrew", keep=new)


def forget(desk: Desk, brew: Homebrew) -> None:
    _change(desk, f"Forget {brew.name}", remove=[brew.name])


def _change(
    desk: Desk, label: str, keep: Sequence[Homebrew] = (), remove: Sequence[str] = ()
) -> None:
    try:
        desk.library.change_for_heroes(label, keep, remove)
    except UserError as error:
        desk.complain(f"The homebrew library wasn’t changed. {error}")
