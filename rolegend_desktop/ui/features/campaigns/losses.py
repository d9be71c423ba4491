"""The dialogs for trouble that doesn't keep the campaign from opening."""

from rolegend_desktop.model.errors import UserError
from rolegend_desktop.store import rebuilding
from rolegend_desktop.store.errors import Lost
from rolegend_desktop.store.layouts import LIBRARY
from rolegend_desktop.ui.features.campaigns.offers import recovery_panel
from rolegend_desktop.ui.kit.widgets import label
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog


class LossDialog(Dialog):
    def __init__(
        self, desk: Desk, message: str, title: str = "About your files", way_on: str | None = None
    ) -> None:
        super().__init__(desk, title, way_on)
        self.message = label(message, wrap=True)
        self.setAccessibleDescription(message)
        self.body.addWidget(self.message)
        self.setFixedWidth(560)


class DamagedLibraryDialog(LossDialog):
    def __init__(self, desk: Desk, error: Lost) -> None:
        self._path = error.path
        recovery = rebuilding.forecast(error.path, LIBRARY.kind)
        message = str(error.__cause__ if recovery else error)
        super().__init__(desk, message, "The homebrew library is damaged", recovery and "Recover")
        if recovery:
            self.body.addWidget(recovery_panel(recovery, "The damaged file is kept beside it."))
            self.apply_button.setFocus()

    def apply(self) -> None:
        try:
            rebuilding.recover(self._path, self._path, LIBRARY.kind)
            monsters = self.desk.library.monsters
        except UserError as error:
            self.show_error(str(error))
        else:
            self.accept()
            count = f"{len(monsters):,} monster{'s' * (len(monsters) != 1)}"
            self.desk.say(f"The homebrew library is back, with {count}.")
