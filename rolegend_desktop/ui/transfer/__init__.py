"""Import and export. The readers and dialogs are loaded on first use."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData

from rolegend_desktop.ui.desk import Desk


def import_dialog(desk: Desk) -> None:
    import_paths(desk, ())


def import_paths(desk: Desk, paths: Sequence[Path]) -> None:
    from rolegend_desktop.ui.transfer.dialog import ImportDialog

    dialog = ImportDialog(desk)
    dialog.read_paths(paths)
    dialog.open()


def import_mime(desk: Desk, data: QMimeData) -> None:
    """For a drop or a paste, of files or of text."""
    from rolegend_desktop.ui.transfer.dialog import ImportDialog

    dialog = ImportDialog(desk)
    dialog.read_mime(data)
    dialog.open()


def export_party_csv(desk: Desk) -> None:
    from rolegend_desktop.ui.transfer import exports

    exports.ask_for_csv(desk)


def export_json(desk: Desk) -> None:
    from rolegend_desktop.ui.transfer import exports

    exports.ask_for_json(desk)
