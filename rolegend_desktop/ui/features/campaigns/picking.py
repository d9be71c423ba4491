"""Asks for a campaign file with the system's own dialog."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from rolegend_desktop.model.errors import UserError
from rolegend_desktop.store.paths import CAMPAIGN_SUFFIX, data_folder, file_stem, unused
from rolegend_desktop.ui.features.campaigns.actions import open_path
from rolegend_desktop.ui.session.desk import Desk


def pick_to_open(parent: QWidget | None, then: Callable[[Path], object]) -> None:
    dialog = _dialog(parent, "Open a campaign", data_folder(), then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def pick_to_save(parent: QWidget | None, offered: Path, then: Callable[[Path], object]) -> None:
    dialog = _dialog(parent, "Save a copy", offered.parent, then)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(CAMPAIGN_SUFFIX)
    dialog.selectFile(offered.name)
    dialog.open()


def _dialog(
    parent: QWidget | None, title: str, folder: Path, then: Callable[[Path], object]
) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(folder), f"Rolegend campaigns (*{CAMPAIGN_SUFFIX})")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda file: then(Path(file)))
    return dialog


def open_campaign(desk: Desk) -> None:
    pick_to_open(desk.window, partial(open_path, desk))


def save_copy(desk: Desk) -> None:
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
