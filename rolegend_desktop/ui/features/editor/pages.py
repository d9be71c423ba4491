"""The editor's tabs. A page that is never opened is never built, and changes nothing."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QStackedLayout, QTabBar, QWidget

from rolegend_desktop.content.classes import levelled
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.vocabulary import Edition
from rolegend_desktop.ui.features.editor.attacks_page import AttacksPage
from rolegend_desktop.ui.features.editor.counters_page import CountersPage
from rolegend_desktop.ui.features.editor.defences_page import DefencesPage
from rolegend_desktop.ui.features.editor.page import Current, Page
from rolegend_desktop.ui.features.editor.sheet_page import SheetPage
from rolegend_desktop.ui.features.editor.table_page import TablePage
from rolegend_desktop.ui.kit.fields import scrolling
from rolegend_desktop.ui.kit.widgets import column

_FIRST = "Sheet"


class Pages(QWidget):
    def __init__(self, creature: Creature, edition: Edition) -> None:
        super().__init__()
        self._creature = creature
        self._makers: dict[str, Callable[[Creature, Current], Page]] = {
            _FIRST: SheetPage,
            "Defences": DefencesPage,
            "Attacks": partial(AttacksPage, edition=edition),
            "Counters": partial(CountersPage, edition=edition),
            "At the table": TablePage,
        }
        self.made: dict[str, Page] = {}
        self._areas: dict[str, QScrollArea] = {}
        self.tabs = QTabBar()
        self.tabs.setAccessibleName("Pages of the sheet")
        self.tabs.setExpanding(False)
        self.tabs.setDrawBase(False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for title in self._makers:
            self.tabs.addTab(title)
        self._stack = QStackedLayout()
        self.setLayout(column(self.tabs, self._stack, spacing=12))
        self.tabs.currentChanged.connect(self._open)
        self._open(0)

    def turn(self, by: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + by) % self.tabs.count())
        self.tabs.setFocus(Qt.FocusReason.TabFocusReason)

    def written(self) -> Creature:
        """Turns to any page that is at fault."""
        creature = self._creature
        for title, page in self.made.items():
            try:
                creature = page.written(creature)
            except UserError:
                self.tabs.setCurrentIndex(list(self._makers).index(title))
                raise
        return creature

    def _current(self) -> Creature:
        return self.made[_FIRST].written(self._creature)

    def _open(self, place: int) -> None:
        title = self.tabs.tabText(place)
        if title not in self.made:
            creature = self._creature
            if self.made:
                with suppress(UserError):
                    counters = levelled(creature, self._current()).counters
                    creature = replace(creature, counters=counters)
            self.made[title] = self._makers[title](creature, self._current)
            self._areas[title] = scrolling(column(self.made[title]))
            self._stack.addWidget(self._areas[title])
        self._stack.setCurrentWidget(self._areas[title])
