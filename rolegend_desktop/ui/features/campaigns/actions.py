"""What each entry of the Campaign menu does."""

from collections import Counter
from pathlib import Path

from PySide6.QtCore import QUrl, SignalInstance
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMenu

from rolegend_desktop.campaign import Campaign, opening
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.store.paths import data_folder
from rolegend_desktop.store.recent import recent_campaigns
from rolegend_desktop.ui.kit.widgets import literal, shorten, tooltip
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.registry import load


def open_at_start(path: Path | None, file_opened: SignalInstance | None = None) -> Campaign | None:
    """The one named, else the last, else a first one. None if the DM chooses to quit instead."""
    try:
        if path is None:
            return opening.open_last()
        if opening.has_existed(path):
            return opening.open_campaign(path)
        return opening.start_campaign(path.stem, path=path)
    except UserError as error:
        answer: Campaign | Path | None = load("trouble_at_start")(
            path or opening.last_path(), error, file_opened
        )
    return open_at_start(answer, file_opened) if isinstance(answer, Path) else answer


def open_path(desk: Desk, path: Path) -> None:
    if path.resolve() == desk.campaign.path:
        desk.say(f"{desk.table.name} is already open.")
        return
    try:
        desk.switch_to(opening.open_campaign(path))
    except UserError as error:
        desk.open("trouble", path, error, desk.switch_to)


def fill_recent_menu(desk: Desk, menu: QMenu) -> None:
    """Call it each time the menu is about to show."""
    menu.clear()
    menu.setToolTipsVisible(True)
    entries = recent_campaigns()
    namesakes = Counter(entry.name for entry in entries)
    others = [entry for entry in entries if entry.path.resolve() != desk.campaign.path]
    for number, entry in enumerate(others[:9], 1):
        file = f" ({shorten(entry.path.name, 48)})" if namesakes[entry.name] > 1 else ""
        action = menu.addAction(f"&{number}  {literal(shorten(entry.name, 48) + file)}")
        action.setToolTip(tooltip(str(entry.path)))
        action.triggered.connect(lambda _=False, path=entry.path: open_path(desk, path))
    if not others:
        menu.addAction("No other campaigns yet").setEnabled(False)


def show_data_folder(desk: Desk) -> None:
    desk.say(f"Campaigns, homebrew and backups are in {data_folder()}.")
    QDesktopServices.openUrl(QUrl.fromLocalFile(data_folder()))
