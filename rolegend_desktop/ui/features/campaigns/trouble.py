"""What the DM sees when a campaign won't open: why, and the ways on."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, SignalInstance

from rolegend_desktop.campaign import Campaign, opening
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.store import backups, rebuilding, recent
from rolegend_desktop.store.errors import Damaged, InUse, Missing, StorageError, TooNew
from rolegend_desktop.store.layouts import CAMPAIGN
from rolegend_desktop.ui.features.campaigns.backups import made
from rolegend_desktop.ui.features.campaigns.offers import offer_panel, recovery_panel, up_to
from rolegend_desktop.ui.features.campaigns.picking import pick_to_open
from rolegend_desktop.ui.kit.widgets import Button, label, row
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog

_TITLES: dict[type[UserError], str] = {
    InUse: "This campaign is already open",
    Missing: "This campaign is missing",
    Damaged: "This campaign is damaged",
    TooNew: "This campaign needs a newer version",
}
_NEW_FILE = "It opens as a new file, with its history. Nothing is replaced."


class TroubleDialog(Dialog):
    """`path` is None when not even a first campaign could be made."""

    def __init__(
        self, desk: Desk, path: Path | None, error: UserError, use: Callable[[Campaign], object]
    ) -> None:
        self._recovery = self._backup = None
        if path and isinstance(error, Damaged):
            self._recovery = rebuilding.forecast(path, CAMPAIGN.kind)
        if path and not (self._recovery or isinstance(error, InUse)):
            self._backup = _latest_good(path)
        title = _TITLES.get(type(error), "The campaign can't be opened")
        way_on = "Restore the backup" if self._backup else "Try again"
        super().__init__(desk, title, "Recover" if self._recovery else way_on)
        self._path, self._use = path, use
        self._was_missing = isinstance(error, Missing)
        self.message = label(str(error), wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setAccessibleDescription(str(error))
        self.body.addWidget(self.message)
        if self._recovery:
            self.body.addWidget(recovery_panel(self._recovery, _NEW_FILE))
        elif self._backup:
            backup, (position, last) = self._backup
            reach = f"{made(backup)}: {up_to(position, last)}"
            self.body.addWidget(offer_panel("Latest good backup", reach, _NEW_FILE))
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
        elif self._recovery:
            self._try(partial(opening.recover_campaign, self._path), replaces=self._path)
        elif self._backup is None or (self._was_missing and self._path.exists()):
            self._open(self._path)
        else:
            restore = partial(opening.restore_campaign, self._backup[0].path, self._path)
            self._try(restore, replaces=self._path)

    def _open(self, path: Path) -> None:
        self._try(partial(opening.open_campaign, path))

    def _try(self, get: Callable[[], Campaign], replaces: Path | None = None) -> None:
        try:
            campaign = get()
        except UserError as error:
            self.show_error("Still the same." if str(error) == self.message.text() else str(error))
        else:
            if replaces and campaign.path != replaces.resolve():
                recent.forget(replaces)
            self.accept()
            self._use(campaign)


def ask_at_start(
    path: Path | None, error: UserError, file_opened: SignalInstance | None
) -> Campaign | Path | None:
    """There is no window yet, so the dialog gets a desk of its own and is waited for.

    The answer is a path if the DM double-clicked a file, of which macOS tells only now.
    """
    chosen: list[Campaign | Path] = []
    with Campaign.in_memory() as stand_in, ExitStack() as stack:
        dialog = TroubleDialog(Desk(stand_in), path, error, chosen.append)
        dialog.cancel_button.set_label("Quit")

        def turn_to(file: Path) -> None:
            chosen.append(file)
            dialog.reject()

        if file_opened is not None:
            stack.callback(file_opened.disconnect, file_opened.connect(turn_to))
        dialog.exec()
    return chosen[0] if chosen else None


def _latest_good(path: Path) -> tuple[backups.Backup, backups.Progress] | None:
    for backup, progress in backups.readable(path, CAMPAIGN.kind):
        with suppress(StorageError):
            Campaign.read(backup.path, thorough=True)
            return backup, progress
    return None
