"""What the DM sees when a campaign won't open: why, and the ways on."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt

from rolegend_desktop.campaign import Campaign, opening
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.store import backups, recent
from rolegend_desktop.store.errors import Damaged, InUse, Missing, StorageError, TooNew
from rolegend_desktop.store.layouts import CAMPAIGN
from rolegend_desktop.ui.campaigns.backups import when
from rolegend_desktop.ui.campaigns.picking import pick_to_open
from rolegend_desktop.ui.desk import Desk
from rolegend_desktop.ui.kit.dialog import Dialog
from rolegend_desktop.ui.kit.widgets import Button, Panel, column, label, row, shorten

_TITLES: dict[type[UserError], str] = {
    InUse: "This campaign is already open",
    Missing: "This campaign is missing",
    Damaged: "This campaign is damaged",
    TooNew: "This campaign needs a newer version",
}


class TroubleDialog(Dialog):
    """`path` is None when not even a first campaign could be made."""

    def __init__(
        self, desk: Desk, path: Path | None, error: UserError, use: Callable[[Campaign], object]
    ) -> None:
        self._backup = None if path is None or isinstance(error, InUse) else _latest_good(path)
        title = _TITLES.get(type(error), "The campaign can't be opened")
        super().__init__(desk, title, "Restore the backup" if self._backup else "Try again")
        self._path, self._use = path, use
        self._was_missing = isinstance(error, Missing)
        self.message = label(str(error), wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setAccessibleDescription(str(error))
        self.body.addWidget(self.message)
        if self._backup:
            backup, (position, last) = self._backup
            ending = f", ending with “{shorten(last, 60)}”" if last else ""
            offer = column(
                label("Latest good backup", "caption"),
                label(f"{when(backup.made)}: action {position:,}{ending}", wrap=True),
                label("It opens as a new file, with its history. Nothing is replaced.", "muted"),
                spacing=4,
                margin=12,
            )
            self.body.addWidget(Panel(offer))
        self.other_button = Button("Open another…", lambda: pick_to_open(self, self._open))
        self.new_button = Button("Start a new one", partial(self._try, opening.start_campaign))
        for button in (self.other_button, self.new_button):
            button.setAutoDefault(True)  # Enter then presses the one that has the focus.
        self.body.addLayout(row(self.other_button, self.new_button, None))
        self.setFixedWidth(560)
        self.apply_button.setFocus()

    def apply(self) -> None:
        if self._path is None:
            self._try(opening.start_campaign)
        elif self._backup is None or (self._was_missing and self._path.exists()):
            self._open(self._path)
        else:
            self._try(partial(_restore, self._backup[0].path, self._path))

    def _open(self, path: Path) -> None:
        self._try(partial(opening.open_campaign, path))

    def _try(self, get: Callable[[], Campaign]) -> None:
        try:
            campaign = get()
        except UserError as error:
            self.show_error("Still the same." if str(error) == self.message.text() else str(error))
        else:
            self.accept()
            self._use(campaign)


def ask_at_start(path: Path | None, error: UserError) -> Campaign | None:
    """There is no window yet, so the dialog gets a desk of its own and is waited for."""
    chosen: list[Campaign] = []
    with Campaign.in_memory() as stand_in:
        dialog = TroubleDialog(Desk(stand_in), path, error, chosen.append)
        dialog.cancel_button.set_label("Quit")
        dialog.exec()
    return chosen[0] if chosen else None


def _latest_good(path: Path) -> tuple[backups.Backup, backups.Progress] | None:
    for backup, progress in backups.readable(path, CAMPAIGN.kind):
        with suppress(StorageError):
            Campaign.read(backup.path, thorough=True)
            return backup, progress
    return None


def _restore(backup: Path, original: Path) -> Campaign:
    campaign = opening.restore_campaign(backup, original)
    if campaign.path != original.resolve():
        recent.forget(original)
    return campaign
