"""The compendium window, and the stat block beside the table. Each is imported on first use."""

from typing import TYPE_CHECKING

from rolegend_desktop.ui.desk import Desk

if TYPE_CHECKING:
    from rolegend_desktop.ui.bestiary.window import Compendium, TabName


def open_bestiary(desk: Desk) -> "Compendium":
    return _open(desk, "Monsters")


def open_spells(desk: Desk) -> "Compendium":
    return _open(desk, "Spells")


def open_weapons(desk: Desk) -> "Compendium":
    return _open(desk, "Weapons")


def open_encounters(desk: Desk) -> "Compendium":
    return _open(desk, "Encounters")


def open_homebrew(desk: Desk) -> "Compendium":
    return _open(desk, "Homebrew")


def _open(desk: Desk, tab: "TabName") -> "Compendium":
    from rolegend_desktop.ui.bestiary.window import Compendium

    window = Compendium(desk, tab)
    window.open()
    return window
