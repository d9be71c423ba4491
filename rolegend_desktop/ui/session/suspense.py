"""While a death-save die is in the air, its result is saved but no view is told of it."""

from collections.abc import Callable

from PySide6.QtCore import QMetaMethod, QObject, QTimer, Signal

from rolegend_desktop.campaign import Change
from rolegend_desktop.model.events import DeathSaveRolled
from rolegend_desktop.ui.kit.dice.any_key import AnyKey

SUSPENSE_MS = 1100


class Suspense(QObject):
    """A view that shows the die throws it on `began`, and lands it on `ended`."""

    began = Signal(Change)
    ended = Signal(Change)  # Just before the desk's `changed`.

    def __init__(self, parent: QObject, tell: Callable[[Change], None]) -> None:
        super().__init__(parent)
        self._tell = tell
        self._untold: list[Change] = []
        self._timer = QTimer(self, singleShot=True, interval=SUSPENSE_MS)
        self._timer.timeout.connect(self.end)
        # Enter only lands the die, since the DM can't yet see what else it would do.
        self._any_key = AnyKey(self, keeps_enter=True)
        self._any_key.pressed.connect(self.end)

    @property
    def change(self) -> Change | None:
        """The one whose die is in the air."""
        return self._untold[0] if self._untold else None

    def holds_back(self, change: Change, animate: bool) -> bool:
        if self._untold and change.kind == "amend":
            self._untold.append(change)
            return True
        self.end()
        watched = self.isSignalConnected(QMetaMethod.fromSignal(self.began))
        if not (animate and watched and change.kind == "perform"):
            return False
        if not any(isinstance(event, DeathSaveRolled) for event in change.action.events):
            return False
        self._untold = [change]
        self._timer.start()
        self._any_key.listen(True)
        self.began.emit(change)
        return True

    def end(self) -> None:
        untold, self._untold = self._untold, []
        if untold:
            self._timer.stop()
            self._any_key.listen(False)
            self.ended.emit(untold[0])
        for change in untold:
            self._tell(change)
