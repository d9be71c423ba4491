"""The third column: the Feed and whatever shares its place, above the dice."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAction, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from rolegend_desktop.ui.kit.typefaces import caption_font
from rolegend_desktop.ui.kit.widgets import Button, Panel, column, row
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.registry import load
from rolegend_desktop.ui.shell.action_buttons import action_button

if TYPE_CHECKING:
    from rolegend_desktop.ui.features.dice.panel import DicePanel
    from rolegend_desktop.ui.features.feed.feed import Feed

_TRAY_SHARE = 0.27


class SideColumn(Panel):
    """Like the Stage, it fills just after the first paint."""

    resized = Signal()

    def __init__(self, desk: Desk, search: QAction) -> None:
        super().__init__()
        self._desk = desk
        self._painted = False
        self.tabs: dict[QWidget, Button] = {}
        self.search_button = action_button(search, "", "magnify", "flat")
        self.search_button.setAccessibleName(search.iconText())
        self._names, self._pages, self._tray = row(spacing=0), QStackedLayout(), row()
        heading = row(self._names, None, self.search_button)
        heading.setContentsMargins(6, 4, 6, 2)
        self._tray.setContentsMargins(10, 6, 10, 10)
        whole = column(heading, self._pages, self._tray, spacing=0)
        whole.setStretchFactor(self._pages, 1)
        self.setLayout(whole)

    @cached_property
    def feed(self) -> "Feed":
        feed: Feed = load("feed")(self._desk)
        self.add_tab("Feed", feed, first=True)
        self.show_tab(feed)
        return feed

    @cached_property
    def dice(self) -> "DicePanel":
        dice: DicePanel = load("tray")(self._desk)
        self._tray.addWidget(dice)
        dice.show()
        self.resized.connect(lambda: dice.set_open_height(round(self.height() * _TRAY_SHARE)))
        self.resized.emit()
        return dice

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, lambda: (self.feed, self.dice))

    def add_tab(self, name: str, page: QWidget, *, first: bool = False) -> None:
        """Give it a menu entry too, which is how the keyboard reaches it."""
        tab = self.tabs[page] = Button(name, partial(self.show_tab, page), "tab")
        tab.setFont(caption_font())
        tab.setCheckable(True)
        tab.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._names.insertWidget(0 if first else -1, tab)
        self._pages.addWidget(page)

    def show_tab(self, page: QWidget) -> None:
        self._pages.setCurrentWidget(page)
        for each, tab in self.tabs.items():
            tab.setChecked(each is page)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()
