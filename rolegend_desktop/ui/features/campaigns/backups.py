"""Choosing a backup to restore, of the campaign or of the homebrew library."""

from pathlib import Path

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from rolegend_desktop.campaign import opening
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.store import backups, journal
from rolegend_desktop.store.errors import InUse, StorageError
from rolegend_desktop.store.layouts import CAMPAIGN, LIBRARY
from rolegend_desktop.store.paths import library_path
from rolegend_desktop.ui.kit.choices import Segments
from rolegend_desktop.ui.kit.widgets import label
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog

_NOTES = {
    "campaign": "The backup opens as a separate campaign, with its history. This one is kept.",
    "library": "The library goes back to the backup. What it holds now is kept, in its Undo.",
}
_NONE_YET = "There is no backup yet. One is made at your first change, and as you play."
_KEPT = {"replaced": "before the file was replaced"}


def made(backup: backups.Backup) -> str:
    return backup.when[0].upper() + backup.when[1:]


def _made_and_why(backup: backups.Backup) -> str:
    why = _KEPT.get(backup.remark, "before the upgrade")
    return f"{made(backup)}, {why}" if backup.remark else made(backup)


class BackupsDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Restore a backup", "Restore")
        self.subject = Segments("Backups of", {"campaign": "This campaign", "library": "Homebrew"})
        self.subject.changed.connect(self._fill)
        self.heading.addWidget(self.subject)
        self.list = QTreeWidget()
        self.list.setAccessibleName("Backups")
        self.list.setHeaderLabels(["MADE", "ACTIONS", "LAST ACTION"])
        self.list.setRootIsDecorated(False)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.list.itemDoubleClicked.connect(self.apply)
        self.note = label(role="muted", wrap=True)
        self.body.addWidget(self.list)
        self.body.addWidget(self.note)
        self._backups: list[backups.Backup] = []
        self.resize(640, 440)
        self._fill()
        self.list.setFocus()

    def apply(self) -> None:
        backup = self._backups[self.list.currentIndex().row()]
        try:
            if self.subject.value == "library":
                self._restore_library(backup)
                self.accept()
            elif self.desk.campaign.path:
                self.desk.switch_to(opening.restore_campaign(backup.path, self.desk.campaign.path))
        except UserError as error:
            self.show_error(str(error))
        else:
            self.desk.say(f"Restored the backup made {backup.when}.")

    def _restore_library(self, backup: backups.Backup) -> None:
        journal.read(LIBRARY, backup.path)  # A backup that can't be read replaces nothing.
        try:
            library = self.desk.library
        except InUse:
            raise
        except StorageError:
            backups.restore(backup.path, library_path(), LIBRARY.kind)
        else:
            library.restore(backup.path)

    def _fill(self) -> None:
        of_library = self.subject.value == "library"
        path: Path | None = library_path() if of_library else self.desk.campaign.path
        kind = LIBRARY.kind if of_library else CAMPAIGN.kind
        found = list(backups.readable(path, kind)) if path else []
        self._backups = [backup for backup, _ in found]
        self.list.clear()
        for backup, (position, last) in found:
            item = QTreeWidgetItem(self.list, [_made_and_why(backup), f"{position:,}", last])
            if not self.list.currentItem():
                self.list.setCurrentItem(item)
        self.apply_button.setEnabled(bool(found))
        self.note.setText(_NOTES[self.subject.value] if found else _NONE_YET)
        self.show_error()
