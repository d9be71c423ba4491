"""ROWAN in the window, the export of the log, and the rules coverage page.

Dialogs are imported when they are opened, so that start-up doesn't pay for them.
"""

from collections.abc import Sequence

from rolegend_desktop.model.action import Action
from rolegend_desktop.ui.desk import Desk
from rolegend_desktop.ui.story.voice import Voice


def attach(desk: Desk) -> None:
    """From now on, whichever campaign is open is narrated as the settings say."""
    Voice.of(desk)


def get_ready(desk: Desk) -> None:
    Voice.of(desk).get_ready()


def another_line(desk: Desk, action: Action) -> None:
    Voice.of(desk).retell(action)


def edit_line(desk: Desk, action: Action) -> None:
    from rolegend_desktop.ui.story.line_editor import LineEditor

    LineEditor(desk, action).open()


def open_narration_settings(desk: Desk) -> None:
    from rolegend_desktop.ui.story.settings import NarrationSettings

    NarrationSettings(desk).open()


def export_log(desk: Desk) -> None:
    from rolegend_desktop.ui.story.exporting import ExportDialog

    ExportDialog(desk).open()


def open_coverage(desk: Desk, rules: Sequence[str] = ()) -> None:
    """With `rules`, the page shows those alone until the DM searches."""
    from rolegend_desktop.ui.story.coverage import CoveragePage

    CoveragePage(desk, rules).open()
