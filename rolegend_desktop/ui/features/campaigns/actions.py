"""What each entry of the Campaign menu does."""

from collections import Counter
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths, QUrl, SignalInstance
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMenu

from rolegend_desktop.campaign import Campaign, opening
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.store.paths import CAMPAIGN_SUFFIX, data_folder, file_stem, unused
from rolegend_desktop.store.recent import recent_campaigns
from rolegend_desktop.ui.kit.widgets import literal, shorten, tooltip
from rolegend_desktop.ui.session.desk import Desk


def open_at_start(path: Path | None, file_opened: SignalInstance | None = None) -> Campaign | None:
    """The one named, else the last, else a first one. None if the DM chooses to quit instead."""
    try:
        if path is None:
            return opening.open_last()
        if opening.has_existed(path):
            return opening.open_campaign(path)
        return opening.start_campaign(path.stem, path=path)
    except UserError as error:
        from rolegend_desktop.ui.features.campaigns.trouble import ask_at_start

        answer = ask_at_start(path or opening.last_path(), error, file_opened)
    return open_at_start(answer, file_opened) if isinstance(answer, Path) else answer


def open_path(desk: Desk, path: Path) -> None:
    if path.resolve() == desk.campaign.path:
        desk.say(f"{desk.table.name} is already open.")
        return
    try:
        desk.switch_to(opening.open_campaign(path))
    except UserError as error:
        from rolegend_desktop.ui.features.campaigns.trouble import TroubleDialog

        TroubleDialog(desk, path, error, desk.switch_to).open()


def open_campaign(desk: Desk) -> None:
    from rolegend_desktop.ui.features.campaigns.picking import pick_to_open

    pick_to_open(desk.window, partial(open_path, desk))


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


def save_copy(desk: Desk) -> None:
    from rolegend_desktop.ui.features.campaigns.picking import pick_to_save

    def save(path: Path) -> None:
        try:
            desk.campaign.save_copy(path)
        except UserError as error:
            desk.complain(str(error))
        else:
            desk.say(f"Saved a copy, with its history, as {path}.")

    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folder = Path(documents) if Path(documents).is_dir() else Path.home()
    offered = unused(folder / f"{file_stem(desk.table.name)}{CAMPAIGN_SUFFIX}")
    pick_to_save(desk.window, offered, save)


def show_data_folder(desk: Desk) -> None:
    desk.say(f"Campaigns, homebrew and backups are in {data_folder()}.")
    QDesktopServices.openUrl(QUrl.fromLocalFile(data_folder()))
