"""The editor's tabs. A page that is never opened is never built, and changes nothing."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea, QStackedLayout, QTabBar, QWidget

from rolegend_desktop.keystone.sheets import completed
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.ui.features.editor.abilities_page import AbilitiesPage
from rolegend_desktop.ui.features.editor.attacks_page import AttacksPage
from rolegend_desktop.ui.features.editor.counters_page import CountersPage
from rolegend_desktop.ui.features.editor.defences_page import DefencesPage
from rolegend_desktop.ui.features.editor.hero_page import HeroPage
from rolegend_desktop.ui.features.editor.homebrew_page import HomebrewPage
from rolegend_desktop.ui.features.editor.page import Current, Page
from rolegend_desktop.ui.features.editor.sheet_page import SheetPage
from rolegend_desktop.ui.features.editor.table_page import TablePage
from rolegend_desktop.ui.kit.fields import scrolling
from rolegend_desktop.ui.kit.widgets import column
from rolegend_desktop.ui.session.desk import Desk

Maker = Callable[[Creature, Current], Page]


def _makers(creature: Creature, desk: Desk) -> dict[str, Maker]:
    hero, edition = creature.kind == "character", desk.table.options.edition
    makers: dict[str, Maker | None] = {
        "Hero": partial(HeroPage, edition=edition) if hero else None,
        "Sheet": SheetPage,
        "Traits and actions": AbilitiesPage if creature.block or not hero else None,
        "Homebrew": partial(HomebrewPage, desk=desk) if hero or creature.homebrew else None,
        "Defences": DefencesPage,
        "Attacks": partial(AttacksPage, edition=edition),
        "Counters": partial(CountersPage, edition=edition),
        "At the table": TablePage,
    }
    return {title: maker for title, maker in makers.items() if maker}


class Pages(QWidget):
    """Only the page on show holds anything that the draft lacks."""

    changed = Signal()
    refused = Signal(UserError)

    def __init__(
        self, creature: Creature, desk: Desk, headed: Callable[[Creature], Creature]
    ) -> None:
        """`headed` lays the figures above the pages over a sheet."""
        super().__init__()
        self._edition, self._headed = desk.table.options.edition, headed
        # The draft stays as it was under a level that is half typed, so no spent slot is lost.
        self._draft = self._view = creature
        self._makers = _makers(creature, desk)
        self._title = next(iter(self._makers))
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
        self.tabs.currentChanged.connect(self._turned)
        self._open()

    def turn(self, by: int) -> None:
        self.tabs.setFocus(Qt.FocusReason.TabFocusReason)
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + by) % self.tabs.count())

    def written(self) -> Creature:
        """With all that follows from it, or a UserError."""
        return completed(self._headed(self.made[self._title].written(self._view)), self._edition)

    def follow_heading(self) -> None:
        with suppress(UserError):  # Applying says what is wrong.
            self._take_page()
            self._open()

    def _take_page(self) -> None:
        written = self.made[self._title].written(self._view)
        draft = self._draft if written == self._view else written
        self._draft, self._view = draft, completed(self._headed(draft), self._edition)

    def _turned(self, place: int) -> None:
        if (title := self.tabs.tabText(place)) == self._title:
            return
        try:
            self._take_page()
        except UserError as error:
            self.tabs.setCurrentIndex(list(self._makers).index(self._title))
            self.refused.emit(error)
        else:
            self._title = title
            self._open()
            self.changed.emit()

    def _open(self) -> None:
        title = self._title
        if title not in self.made or not self.made[title].follow(self._view):
            if stale := self._areas.get(title):
                self._stack.removeWidget(stale)
                stale.deleteLater()
            self.made[title] = self._makers[title](self._view, lambda: self._view)
            self.made[title].changed.connect(self.changed)
            self.made[title].refused.connect(self.refused)
            self._areas[title] = scrolling(column(self.made[title]))
            self._stack.addWidget(self._areas[title])
        self._stack.setCurrentWidget(self._areas[title])
