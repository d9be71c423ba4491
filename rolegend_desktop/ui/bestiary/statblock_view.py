"""The stat block beside the table."""

from math import ceil
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QCursor, QFocusEvent, QTextCursor
from PySide6.QtWidgets import QScrollArea, QWidget

from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import RechargeDue
from rolegend_desktop.ui.bestiary.block_html import Link, Typeset
from rolegend_desktop.ui.bestiary.clicks import follow, likely_command
from rolegend_desktop.ui.bestiary.page import Page
from rolegend_desktop.ui.desk import Desk
from rolegend_desktop.ui.kit.widgets import announce, column

if TYPE_CHECKING:
    from rolegend_desktop.ui.bestiary.odds_tip import OddsTip


class StatBlockView(QWidget):
    """As tall as its text, for a scroll area to hold. It has no name: the card above it does."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._creature: Creature | None = None
        self._shown: object = None
        self.links: list[Link] = []
        self.page = _GrowingPage()
        self.page.anchorClicked.connect(self._follow)
        self.page.highlighted.connect(self._point_at)
        self.odds: OddsTip | None = None
        self.setLayout(column(self.page))

    def show_creature(self, creature: Creature | None) -> None:
        self._creature = creature
        shown = _what_shows(creature)
        if shown == self._shown:
            return
        self._shown = shown
        typeset = Typeset(creature.block, creature) if creature and creature.block else None
        self.links = typeset.links if typeset else []
        self.page.subjects = typeset.subjects if typeset else []
        cursor = self.page.textCursor()
        place = cursor.selectionStart()
        self.page.show_html(typeset.html if typeset else "")
        if self.page.hasFocus():  # So that Tab goes on from the link that was just used.
            cursor.setPosition(min(place, self.page.document().characterCount() - 1))
            cursor.movePosition(cursor.MoveOperation.Right, cursor.MoveMode.KeepAnchor)
            self.page.setTextCursor(cursor)
        self.page.fit()
        self._point_at(QUrl())

    def _follow(self, url: QUrl) -> None:
        self._point_at(QUrl())
        if self._creature:
            follow(self._desk, self._creature, self.links[int(url.fragment())])

    def _point_at(self, url: QUrl) -> None:
        link = self.links[int(url.fragment())] if url.fragment() else None
        if (
            link
            and self._creature
            and (command := likely_command(self._desk, self._creature, link))
        ):
            if self.odds is None:
                from rolegend_desktop.ui.bestiary.odds_tip import OddsTip

                self.odds = OddsTip(self._desk, self)
            self.odds.show_for(command, self.page.pointed_line())
        elif self.odds:
            self.odds.dismiss()


def _what_shows(creature: Creature | None) -> object:
    if creature is None or creature.block is None:
        return None
    recharges = [(n, due) for n, due in enumerate(creature.due) if isinstance(due, RechargeDue)]
    sheet = creature.block, creature.attacks, creature.scores, creature.saves
    return creature.id, sheet, creature.counters, recharges


class _GrowingPage(Page):
    def __init__(self) -> None:
        super().__init__("Stat block", 13)
        self.subjects: list[str] = []
        self.setProperty("role", "bare")
        self.document().setDocumentMargin(1)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves typing to the command bar.
        self.document().documentLayout().documentSizeChanged.connect(self.fit)
        self.cursorPositionChanged.connect(self._scroll_to_cursor)

    def fit(self) -> None:
        self.setFixedHeight(ceil(self.document().size().height()) + 2)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """One stop for each thing to do, though an attack marks both its bonus and its damage."""
        left = self._focused_link()
        moved = super().focusNextPrevChild(forwards)
        while moved and left and self.hasFocus() and self._focused_link() == left:
            moved = super().focusNextPrevChild(forwards)
        if self.hasFocus() and self._focused_link():
            subject = self.subjects[int(QUrl(self._focused_link()).fragment())]
            announce(self, f"{subject}, {self.textCursor().selectedText().strip()}")
            self._scroll_to_cursor()
            self.highlighted.emit(QUrl(self._focused_link()))  # Again, now that it is in view.
        return moved

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        forwards = event.reason() == Qt.FocusReason.TabFocusReason
        if forwards or event.reason() == Qt.FocusReason.BacktabFocusReason:
            ends = QTextCursor.MoveOperation
            self.moveCursor(ends.Start if forwards else ends.End)
            if self.subjects:
                self.focusNextPrevChild(forwards)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.highlighted.emit(QUrl())
        super().focusOutEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.highlighted.emit(QUrl())
        super().leaveEvent(event)

    def pointed_line(self) -> int:
        """How far down the link is that the keyboard or the mouse is on."""
        if self.hasFocus() and self._focused_link():
            return self.cursorRect().center().y()
        return self.mapFromGlobal(QCursor.pos()).y()

    def _focused_link(self) -> str:
        cursor = self.textCursor()
        return cursor.charFormat().anchorHref() if cursor.hasSelection() else ""

    def _scroll_to_cursor(self) -> None:
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if self.hasFocus() and isinstance(area, QScrollArea) and (content := area.widget()):
            place = self.mapTo(content, self.cursorRect().center())
            area.ensureVisible(0, place.y())
