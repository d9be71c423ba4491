"""The third column: the Feed and whatever shares its place, above the dice."""

from functools import cached_property, partial
from typing import TYPE_CHECKING, cast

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
# By their names in the registry. Each has a menu entry, which is how the keyboard reaches it.
_TABS = {"feed": "Feed", "notes_tab": "Notes", "look_up_tab": "Look up"}


class SideColumn(Panel):
    """Like the Stage, it fills just after the first paint."""

    resized = Signal()

    def __init__(self, desk: Desk, search: QAction) -> None:
        super().__init__()
        self._desk = desk
        self._painted = False
        self._made: dict[str, QWidget] = {}
        self.tabs = {key: self._tab(key, name) for key, name in _TABS.items()}
        self.search_button = action_button(search, "", "magnify", "flat")
        self.search_button.setAccessibleName(search.iconText())
        self._pages, self._tray = QStackedLayout(), row()
        heading = row(*self.tabs.values(), None, self.search_button, spacing=0)
        heading.setContentsMargins(6, 4, 6, 2)
        self._tray.setContentsMargins(10, 6, 10, 10)
        whole = column(heading, self._pages, self._tray, spacing=0)
        whole.setStretchFactor(self._pages, 1)
        self.setLayout(whole)
        desk.tab_wanted.connect(self._enter)

    @property
    def feed(self) -> "Feed":
        return cast("Feed", self._page("feed"))

    @property
    def page(self) -> QWidget:
        return self._pages.currentWidget() or self.feed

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

    def _tab(self, key: str, name: str) -> Button:
        tab = Button(name, partial(self._enter, key), "tab")
        tab.setFont(caption_font())
        tab.setCheckable(True)
        tab.setChecked(key == "feed")
        tab.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return tab

    def _page(self, key: str) -> QWidget:
        if key not in self._made:
            self._made[key] = load(key)(self._desk)
            self._pages.addWidget(self._made[key])
        return self._made[key]

    def show_tab(self, key: str) -> None:
        self._pages.setCurrentWidget(self._page(key))
        for each, tab in self.tabs.items():
            tab.setChecked(each == key)

    def _enter(self, key: str, text: str = "") -> None:
        self.show_tab(key)
        getattr(self.page, "enter", lambda _: self._desk.bar_wanted.emit())(text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()
