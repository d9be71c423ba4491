"""The system's file dialogs for import and export, which start where the last one ended."""

from collections.abc import Callable
from pathlib import Path

from platformdirs import user_documents_dir
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from rolegend_desktop.ui.kit.pictures import SUFFIXES
from rolegend_desktop.ui.session.desk import Desk

_FOLDER = "transfer/folder"
_KINDS = (
    "Parties and monsters (*.csv *.tsv *.xlsx *.json *.db *.xml *.backup *.md *.yaml *.yml *.txt"
    " *.html);;All files (*)"
)


def pick_to_import(desk: Desk, parent: QWidget, then: Callable[[list[Path]], object]) -> None:
    dialog = _dialog(desk, parent, "Import", _KINDS, then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.open()


def pick_a_picture(desk: Desk, parent: QWidget, then: Callable[[Path], object]) -> None:
    kinds = f"Pictures ({' '.join(f'*{suffix}' for suffix in SUFFIXES)});;All files (*)"
    dialog = _dialog(desk, parent, "Portrait", kinds, lambda paths: then(paths[0]))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def pick_to_export(
    desk: Desk, title: str, name: str, kind: str, then: Callable[[Path], object]
) -> None:
    dialog = _dialog(desk, desk.window, title, kind, lambda paths: then(paths[0]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile(name)
    dialog.open()


def _dialog(
    desk: Desk,
    parent: QWidget | None,
    title: str,
    kinds: str,
    then: Callable[[list[Path]], object],
) -> QFileDialog:
    def picked(files: list[str]) -> None:
        desk.remember(_FOLDER, str(Path(files[0]).parent))
        then([Path(file) for file in files])

    dialog = QFileDialog(parent, title, desk.text(_FOLDER, user_documents_dir()), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.filesSelected.connect(picked)
    return dialog
