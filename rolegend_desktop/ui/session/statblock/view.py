"""The stat block beside the table."""

from collections import deque
from math import ceil
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QRect, Qt, QUrl
from PySide6.QtGui import QCursor, QFocusEvent, QTextCursor
from PySide6.QtWidgets import QScrollArea, QWidget

from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import RechargeDue
from rolegend_desktop.ui.kit.page import Page
from rolegend_desktop.ui.kit.widgets import announce, column, laid_out_after
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.statblock.block_html import Link, Typeset
from rolegend_desktop.ui.session.statblock.clicks import follow, likely_command

if TYPE_CHECKING:
    from rolegend_desktop.ui.session.statblock.odds_tip import OddsTip

_PAGES_KEPT = 12


class StatBlockView(QWidget):
    """As tall as its text, for a scroll area to hold. It has no name: the card above it does."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._creature: Creature | None = None
        self.odds: OddsTip | None = None
        self._column = column()
        self.setLayout(self._column)
        # Laying a block out takes a third of a frame, and the same few come round in each round.
        self._pages: dict[str, _GrowingPage] = {}  # By monster, the latest last.
        self.page = self._page_for("")

    def show_creature(self, creature: Creature) -> None:
        assert creature.block
        self._creature, before = creature, self.page
        self.page = self._page_for(creature.block.name)
        if self.page is not before:
            with laid_out_after(self._column):
                self.page.resize(before.size())  # Or its text would be wrapped twice.
                self.page.show()
                if before.hasFocus():
                    self.page.setFocus()
                before.hide()
        combat = self._desk.table.combat
        off_turn = combat is not None and combat.turn != creature.id
        if self.page.show_creature(creature, off_turn) or self.page is not before:
            self._point_at(QUrl())

    def prepare(self, creature: Creature, width: int) -> None:
        """Lay its block out now, for its turn to come."""
        assert creature.block
        page = self._page_for(creature.block.name)
        if page is self.page and self.isVisible():
            page.typeset(creature, off_turn=False)
            return
        if page.width() != width:
            page.resize(width, page.height())
            page.grab(QRect(0, 0, 1, 1))  # Hidden, it would hear of its size only when shown.
        page.show_creature(creature, off_turn=False)

    def _page_for(self, monster: str) -> "_GrowingPage":
        page = self._pages.pop(monster, None)
        if page is None and len(self._pages) == _PAGES_KEPT:
            oldest = next(name for name, kept in self._pages.items() if kept is not self.page)
            page = self._pages.pop(oldest)
        elif page is None:
            self._column.addWidget(page := _GrowingPage())
            page.setHidden(bool(self._pages))
            page.anchorClicked.connect(self._follow)
            page.highlighted.connect(self._point_at)
        self._pages[monster] = page
        return page

    def _follow(self, url: QUrl) -> None:
        self._point_at(QUrl())
        if self._creature:
            follow(self._desk, self._creature, self.page.links[int(url.fragment())])

    def _point_at(self, url: QUrl) -> None:
        link = self.page.links[int(url.fragment())] if url.fragment() else None
        if (
            link
            and self._creature
            and (command := likely_command(self._desk, self._creature, link))
        ):
            if self.odds is None:
                from rolegend_desktop.ui.session.statblock.odds_tip import OddsTip

                self.odds = OddsTip(self._desk, self)
            self.odds.show_for(command, self.page.pointed_line())
        elif self.odds:
            self.odds.dismiss()


def _what_shows(creature: Creature) -> object:
    recharges = [(n, due) for n, due in enumerate(creature.due) if isinstance(due, RechargeDue)]
    sheet = creature.block, creature.attacks, creature.scores, creature.saves
    return creature.id, sheet, creature.counters, recharges


class _GrowingPage(Page):
    def __init__(self) -> None:
        super().__init__("Stat block", 13)
        self.links: list[Link] = []
        self.subjects: list[str] = []
        self._shown: Typeset | None = None
        self._typesets: deque[tuple[object, Typeset]] = deque(maxlen=2)  # This turn's, the next's.
        self.setProperty("role", "bare")
        self.document().setDocumentMargin(1)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves typing to the command bar.
        self.document().documentLayout().documentSizeChanged.connect(self.fit)
        self.cursorPositionChanged.connect(self._scroll_to_cursor)

    def typeset(self, creature: Creature, off_turn: bool) -> Typeset:
        assert creature.block
        off_turn = off_turn and any(each.section == "legendary" for each in creature.block.entries)
        wanted = _what_shows(creature), off_turn
        found = next((typeset for key, typeset in self._typesets if key == wanted), None)
        if found is None:
            self._typesets.append((wanted, found := Typeset(creature.block, creature, off_turn)))
        return found

    def show_creature(self, creature: Creature, off_turn: bool) -> bool:
        """Says whether anything is different."""
        if (typeset := self.typeset(creature, off_turn)) is self._shown:
            return False
        self._shown = typeset
        self.links, self.subjects = typeset.links, typeset.subjects
        cursor = self.textCursor()
        place = cursor.selectionStart()
        self.show_html(typeset.html)
        if self.hasFocus():  # So that Tab goes on from the link that was just used.
            cursor.setPosition(min(place, self.document().characterCount() - 1))
            cursor.movePosition(cursor.MoveOperation.Right, cursor.MoveMode.KeepAnchor)
            self.setTextCursor(cursor)
        self.fit()
        return True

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
