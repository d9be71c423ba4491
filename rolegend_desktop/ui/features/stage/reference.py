"""The room that is left under a turn: uses, notes, and the stat block."""

from msgspec.structs import replace
from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QContextMenuEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rolegend_desktop.campaign.notes import on_creature
from rolegend_desktop.campaign.turn.cards import playable
from rolegend_desktop.content.spells import find_spell
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.pages.blocks import Typeset
from rolegend_desktop.pages.heroes import ability_html, sheet_html
from rolegend_desktop.ui.features.stage.uses import Uses, is_chief
from rolegend_desktop.ui.kit.flow import Flow
from rolegend_desktop.ui.kit.page import Page
from rolegend_desktop.ui.kit.painting import paint_fade
from rolegend_desktop.ui.kit.widgets import announce, steady_scroll_bar
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.glosses import open_beside, open_gloss

_PAGES_KEPT, _LEAST = 12, 48


class _Sheet(Page):
    spell_wanted = Signal(QUrl)

    def __init__(self, parent: QWidget) -> None:
        super().__init__("Stat block", 14)
        self.setParent(parent)
        self.setProperty("role", "bare")
        self.document().setDocumentMargin(1)
        self.setFocusPolicy(self.focusPolicy().TabFocus)  # A click leaves typing to the bar.
        steady_scroll_bar(self)
        self.shows: object = None

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """A click on a spell casts it, so the other button, or the menu key, reads it."""
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        url = QUrl(
            self.textCursor().charFormat().anchorHref() if by_key else self.anchorAt(event.pos())
        )
        name = url.path(QUrl.ComponentFormattingOption.FullyDecoded)
        if find_spell(name, "2024") or find_spell(name, "2014"):
            url.setScheme("spell")
            self.spell_wanted.emit(url)
        else:
            super().contextMenuEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        bar, view = self.verticalScrollBar(), self.viewport()
        if bar.value() < bar.maximum():  # It fades where there is more to scroll to.
            with QPainter(view) as painter:
                paint_fade(painter, view.width(), view.height(), view.height() - 24)

    def scrollContentsBy(self, across: int, down: int) -> None:
        super().scrollContentsBy(across, down)
        self.viewport().update()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        moved = super().focusNextPrevChild(forwards)
        if self.hasFocus():
            announce(self, self.textCursor().selectedText().strip())
        return moved


class Reference(QWidget):
    """Typesetting takes a third of a frame, and the same few blocks come round in every round."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._creature: Creature | None = None
        self._showing: object = None
        flow = Flow(spacing=6)
        self.uses = Uses(desk, flow, lambda pip, _: flow.addWidget(pip))
        self.uses.setParent(self)
        self._pages: dict[str, _Sheet] = {}  # The latest last.
        self.page = self._page_named("")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_creature(self, creature: Creature, chosen: str = "") -> None:
        """The text of a `chosen` spell or feature takes the sheet's place."""
        if creature is self._creature and (chosen, self._desk.table) == self._showing:
            return
        self._creature, self._showing, before = creature, (chosen, self._desk.table), self.page
        self.uses.show_counters(creature, [c for c in creature.counters if not is_chief(c)])
        if html := chosen and ability_html(creature, chosen, self._desk.table.options.edition):
            self.page = self._page_named("")
            self.page.shows = None
            self.page.show_html(html)
        else:
            self.page = self.prepare(creature)
        if self.page is not before:
            before.hide()
        self.resizeEvent(None)

    def tab_parts(self) -> list[QWidget]:
        return [self.uses, self.page]

    def prepare(self, creature: Creature) -> _Sheet:
        page = self._page_named(creature.block.name if creature.block else creature.id)
        # The figures below are the sheet's own, so what has worn them down is said first.
        worn = (f"{e.title}: {e.rules.note}" for e in creature.effects if e.tally and e.rules.note)
        notes = "\n".join(filter(None, (on_creature(self._desk.table, creature), *worn)))
        if notes != creature.notes:
            creature = replace(creature, notes=notes)
        edition = self._desk.table.options.edition
        figures = creature.scores, creature.saves, creature.skills
        shows = creature.block, creature.abilities, figures, creature.notes, edition
        if page.shows != shows:
            page.shows = shows
            page.resize(self.width(), page.height())
            names = playable(creature)
            page.show_html(
                Typeset(creature.block, creature, names).html
                if creature.block
                else sheet_html(creature, names, edition)
            )
        return page

    def _page_named(self, name: str) -> _Sheet:
        page = self._pages.pop(name, None)
        if page is None and len(self._pages) == _PAGES_KEPT:
            page = self._pages.pop(next(n for n, p in self._pages.items() if p is not self.page))
        elif page is None:
            page = _Sheet(self)
            page.hide()
            page.anchorClicked.connect(self._follow)
            page.spell_wanted.connect(self._follow)
        self._pages[name] = page
        return page

    def _follow(self, url: QUrl) -> None:
        assert self._creature
        name = url.path(QUrl.ComponentFormattingOption.FullyDecoded)
        if url.scheme() == "save":
            self._desk.select([self._creature.id])
            self._desk.open("saves", name)
        elif url.scheme() == "feature":
            html = ability_html(self._creature, name, self._desk.table.options.edition)
            open_beside(self.page, name, html)
        elif url.scheme() != "use":
            open_gloss(self.page, url, self._desk.table.options.edition)
        else:
            self._desk.play(self._creature.id, name)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        top = self.uses.heightForWidth(self.width())
        self.uses.setGeometry(0, 0, self.width(), top)
        self.uses.setVisible(top <= self.height())
        self.page.setGeometry(0, top + 4, self.width(), max(_LEAST, self.height() - top - 4))
        self.page.setVisible(self.height() - top >= _LEAST)
