"""Asks for a campaign file with the system's own dialog."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from rolegend_desktop.store.paths import CAMPAIGN_SUFFIX, data_folder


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
