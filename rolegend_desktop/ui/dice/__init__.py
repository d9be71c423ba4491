"""The dice tray, the roller, the odds and the notation guide. Each window loads on first use."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rolegend_desktop.ui.desk import Desk


def open_odds(desk: "Desk", notation: str = "") -> None:
    from rolegend_desktop.ui.dice.odds_window import OddsWindow

    OddsWindow(desk, notation).show()


def open_guide(desk: "Desk") -> None:
    from rolegend_desktop.ui.dice.guide_window import GuideWindow

    GuideWindow(desk).show()


def open_saved_rolls(desk: "Desk", notation: str = "") -> None:
    from rolegend_desktop.ui.dice.saved_rolls import SavedRollsDialog

    SavedRollsDialog(desk, notation).open()
