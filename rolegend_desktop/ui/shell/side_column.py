"""The third column: the Feed and whatever shares its place, above the dice."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from rolegend_desktop.ui.features.dice.panel import DicePanel
from rolegend_desktop.ui.kit.typefaces import caption_font
from rolegend_desktop.ui.kit.widgets import Button, Panel, column, row
from rolegend_desktop.ui.shell.action_buttons import action_button

_TRAY_SHARE = 0.27


class SideColumn(Panel):
    def __init__(self, feed: QWidget, dice: DicePanel, search: QAction) -> None:
        super().__init__()
        self._dice = dice
        self.tabs: dict[QWidget, Button] = {}
        self.search_button = action_button(search, "", "magnify", "flat")
        self.search_button.setAccessibleName(search.iconText())
        self._names, self._pages = row(spacing=0), QStackedLayout()
        heading, tray = row(self._names, None, self.search_button), row(dice)
        heading.setContentsMargins(6, 4, 6, 2)
        tray.setContentsMargins(10, 6, 10, 10)
        whole = column(heading, self._pages, tray, spacing=0)
        whole.setStretchFactor(self._pages, 1)
        self.setLayout(whole)
        self.add_tab("Feed", feed)
        self.show_tab(feed)

    def add_tab(self, name: str, page: QWidget) -> None:
        """Give it a menu entry too, which is how the keyboard reaches it."""
        tab = self.tabs[page] = Button(name, partial(self.show_tab, page), "tab")
        tab.setFont(caption_font())
        tab.setCheckable(True)
        tab.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._names.addWidget(tab)
        self._pages.addWidget(page)

    def show_tab(self, page: QWidget) -> None:
        self._pages.setCurrentWidget(page)
        for each, tab in self.tabs.items():
            tab.setChecked(each is page)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._dice.set_open_height(round(self.height() * _TRAY_SHARE))
