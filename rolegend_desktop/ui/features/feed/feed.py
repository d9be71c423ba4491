"""The Feed, with its search."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rolegend_desktop.campaign import Change, notes
from rolegend_desktop.ui.features.feed.search import Search
from rolegend_desktop.ui.features.feed.view import FeedView
from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS
from rolegend_desktop.ui.kit.widgets import announce, column, holder, label, row, text_field
from rolegend_desktop.ui.session.desk import Desk

if TYPE_CHECKING:
    from rolegend_desktop.ui.session.note_list import NoteList


class Feed(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.view = FeedView(desk)
        self.search = Search(desk, self)
        self.field = text_field("Search the Feed", "Search")
        self.status = label(role="muted")
        self._finder = holder(line := row(self.field, self.status))
        line.setContentsMargins(12, 0, 12, 8)
        self._desk = desk
        self.notes: NoteList | None = None  # Those that the search has found.
        self._column = column(self._finder, self.view, spacing=0)
        self.setLayout(self._column)
        self._finder.hide()
        self.field.textChanged.connect(self._look_for)
        self.search.progressed.connect(self._show_found)
        desk.changed.connect(self._follow)
        desk.campaign_changed.connect(self.close_search)

    def toggle_search(self) -> None:
        if self._finder.isHidden():
            self._finder.show()
            self.field.setFocus()
        else:
            self.close_search()

    def close_search(self) -> None:
        self.field.clear()
        self._finder.hide()

    def _look_for(self, text: str) -> None:
        self.search.start(text)
        self._find_notes(text)
        self._show_found()

    def _find_notes(self, text: str) -> None:
        found = notes.search(self._desk.table, text) if text.strip() else []
        if found and self.notes is None:
            from rolegend_desktop.ui.session.note_list import NoteList

            self.notes = NoteList(self._desk, "Notes that were found")
            self._column.insertWidget(1, self.notes)
        if self.notes:
            self.notes.show_notes(found)
            self.notes.fit(self.width(), self.height() // 2)
            self.notes.setVisible(bool(found))
        self.search.notes_found = len(found)

    def _show_found(self) -> None:
        wanted = bool(self.field.text().strip())
        self.view.list_only(self.search.found if wanted else None)
        self.status.setText(self.search.status * wanted)
        if not self.search.running:
            announce(self, self.status.text())

    def _follow(self, change: Change) -> None:
        if change.kind != "amend" and self.field.text():
            self._look_for(self.field.text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.field.hasFocus() and event.key() in (*ENTER_KEYS, Qt.Key.Key_Down, Qt.Key.Key_Up):
            self.view.setFocus()
            return
        if event.key() == Qt.Key.Key_Escape:
            self.close_search()
        event.ignore()  # The window goes back to the command bar.
