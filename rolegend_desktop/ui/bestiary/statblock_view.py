"""The stat block beside the table."""

from math import ceil
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QScrollArea, QWidget

from rolegend_desktop.compendium.uses import Use
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import RechargeDue
from rolegend_desktop.ui.bestiary.block_html import Link, Typeset
from rolegend_desktop.ui.bestiary.clicks import follow, likely_command, targets_of
from rolegend_desktop.ui.bestiary.page import Page
from rolegend_desktop.ui.desk import Desk
from rolegend_desktop.ui.kit.widgets import Panel, announce, column, label, shorten

if TYPE_CHECKING:
    from rolegend_desktop.ui.dice.chance_label import ChanceLabel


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
        self.chances: ChanceLabel | None = None
        self._aim = label(role="caption")
        self._odds_column = column(self._aim, spacing=2, margin=8)
        self._odds = Panel(self._odds_column, "inset")
        self._odds.hide()
        self.setLayout(column(self._odds, self.page))
        desk.selection_changed.connect(self._aim_first)

    def show_creature(self, creature: Creature | None) -> None:
        self._creature = creature
        shown = _what_shows(creature)
        if shown == self._shown:
            return
        self._shown = shown
        typeset = Typeset(creature.block, creature) if creature and creature.block else None
        self.links = typeset.links if typeset else []
        self.page.show_html(typeset.html if typeset else "")
        self.page.fit()
        self._aim_first()

    def _follow(self, url: QUrl) -> None:
        if self._creature:
            follow(self._desk, self._creature, self.links[int(url.fragment())])

    def _point_at(self, url: QUrl) -> None:
        if url.fragment():
            self._aim_at(self.links[int(url.fragment())])

    def _aim_first(self) -> None:
        aimed = self._creature is not None and bool(targets_of(self._desk, self._creature))
        aimed = aimed and any(self._aim_at(link) for link in self.links)
        self._odds.setVisible(aimed)
        if self.chances and not aimed:
            self.chances.show_command(None)

    def _aim_at(self, link: Link) -> bool:
        command = likely_command(self._desk, self._creature, link) if self._creature else None
        if command is None or not isinstance(link, Use):
            return False
        if self.chances is None:
            from rolegend_desktop.ui.dice.chance_label import ChanceLabel

            self.chances = ChanceLabel(self._desk)
            # Room for two lines, so that the text doesn't move under the pointer.
            self.chances.setFixedHeight(2 * self.chances.fontMetrics().lineSpacing() + 2)
            self.chances.setAlignment(Qt.AlignmentFlag.AlignTop)
            self._odds_column.addWidget(self.chances)
        targets = getattr(command, "targets", None) or [getattr(command, "target", "")]
        first = self._desk.table.creatures[targets[0]].name
        against = shorten(first, 18) if len(targets) == 1 else f"{len(targets)} targets"
        self._aim.setText(f"{shorten(command.name or link.name, 18)} against {against}")
        self.chances.show_command(command)
        return True


def _what_shows(creature: Creature | None) -> object:
    if creature is None or creature.block is None:
        return None
    recharges = [(n, due) for n, due in enumerate(creature.due) if isinstance(due, RechargeDue)]
    sheet = creature.block, creature.attacks, creature.scores, creature.saves
    return creature.id, sheet, creature.counters, recharges


class _GrowingPage(Page):
    def __init__(self) -> None:
        super().__init__("Stat block", 13)
        self.setProperty("role", "bare")
        self.document().setDocumentMargin(1)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves typing to the command bar.
        self.document().documentLayout().documentSizeChanged.connect(self.fit)

    def fit(self) -> None:
        self.setFixedHeight(ceil(self.document().size().height()) + 2)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """One stop for each thing to do, though an attack marks both its bonus and its damage."""
        left = self._focused_link()
        moved = super().focusNextPrevChild(forwards)
        while moved and left and self.hasFocus() and self._focused_link() == left:
            moved = super().focusNextPrevChild(forwards)
        if self.hasFocus() and self._focused_link():
            announce(self, self.textCursor().selectedText())
            self._scroll_to_cursor()
        return moved

    def _focused_link(self) -> str:
        cursor = self.textCursor()
        return cursor.charFormat().anchorHref() if cursor.hasSelection() else ""

    def _scroll_to_cursor(self) -> None:
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea) and (content := area.widget()):
            place = self.mapTo(content, self.cursorRect().center())
            area.ensureVisible(0, place.y())
