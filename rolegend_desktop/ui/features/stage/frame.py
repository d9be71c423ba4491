"""The Stage's frame: a strip at the top, and under it the one state that applies."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QMenu, QStackedLayout

from rolegend_desktop.campaign import Change
from rolegend_desktop.ui.features.stage.strip import Strip
from rolegend_desktop.ui.kit.widgets import Panel, column
from rolegend_desktop.ui.session.desk import Desk

MARGIN = 18

# The first that applies is shown. Each is a widget in this folder, made with the desk when first
# needed. Its `refresh()` is called whenever it is shown and the table or the actor has changed.
STATES: dict[str, Callable[[Desk], bool]] = {
    "turn:Turn": lambda desk: bool(desk.on_stage and desk.on_stage.hp),
    "card:Card": lambda desk: True,
}


class Stage(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setAccessibleName("Stage")
        self._desk = desk
        self._states: dict[str, Any] = {}
        self._pages = QStackedLayout()
        self.strip = Strip(desk)
        whole = column(self.strip, spacing=0)
        whole.addLayout(self._pages, 1)
        whole.setContentsMargins(MARGIN, MARGIN - 2, MARGIN, MARGIN - 4)
        self.setLayout(whole)
        desk.changed.connect(self._follow)
        desk.selection_changed.connect(self.strip.refresh)
        desk.stage_changed.connect(self.refresh)
        desk.campaign_changed.connect(self.refresh)
        self._painted = False

    def paintEvent(self, event: QPaintEvent) -> None:
        """A turn loads the rules, which the first paint mustn't wait for."""
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self.refresh)

    def state(self, name: str) -> Any:
        if name not in self._states:
            self._states[name] = resolve_name(f"{__package__}.{name}")(self._desk)
            self._pages.addWidget(self._states[name])
        return self._states[name]

    def refresh(self) -> None:
        self.strip.refresh()
        page = self.state(next(name for name, applies in STATES.items() if applies(self._desk)))
        page.refresh()
        self._pages.setCurrentWidget(page)

    def fill_menu(self, menu: QMenu) -> None:
        menu.clear()
        if fill := getattr(self._pages.currentWidget(), "fill_menu", None):
            fill(menu)
        else:
            menu.addAction("Nobody can act").setEnabled(False)

    def _follow(self, change: Change) -> None:
        if change.kind != "amend":
            self.refresh()
