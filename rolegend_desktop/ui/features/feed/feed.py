"""The Feed, with its search."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rolegend_desktop.campaign import Change
from rolegend_desktop.ui.features.feed.search import Search
from rolegend_desktop.ui.features.feed.view import FeedView
from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS
from rolegend_desktop.ui.kit.widgets import announce, column, holder, label, row, text_field
from rolegend_desktop.ui.session.desk import Desk


class Feed(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.view = FeedView(desk)
        self.search = Search(desk, self)
        self.field = text_field("Search the Feed", "Search")
        self.status = label(role="muted")
        self._finder = holder(line := row(self.field, self.status))
        line.setContentsMargins(12, 0, 12, 8)
        self.setLayout(column(self._finder, self.view, spacing=0))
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
        self._show_found()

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
