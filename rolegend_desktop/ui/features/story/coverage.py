"""The rules coverage page: a list to search, and one rule at a time beside it."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt, QUrl
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTreeWidget, QTreeWidgetItem

from rolegend_desktop.campaign.coverage import Entry, registry
from rolegend_desktop.pages.rules import entry_html, overview_html
from rolegend_desktop.ui.kit.page import Page
from rolegend_desktop.ui.kit.typefaces import caption_font
from rolegend_desktop.ui.kit.widgets import (
    Button,
    announce,
    column,
    label,
    row,
    text_field,
)
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog

_RULE = Qt.ItemDataRole.UserRole
_NO_RULE = "No rule has all of those words."
_OVERVIEW = "overview"
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class CoveragePage(Dialog):
    def __init__(self, desk: Desk, rules: Sequence[str] = ()) -> None:
        super().__init__(desk, "Rules coverage", None)
        self.search = text_field("Search the rules", "Search: resistance, ruling, narrated…")
        self.search.textChanged.connect(self._find)
        self.search.installEventFilter(self)
        self.list = QTreeWidget()
        self.list.setAccessibleName("Rules")
        self.list.setColumnCount(2)
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setFixedWidth(390)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.header().resizeSection(1, 84)
        self.list.currentItemChanged.connect(self._show_current)
        self.page = Page("The rule", 15)
        self.page.setProperty("role", "well")
        self.page.anchorClicked.connect(self._follow_link)
        self.found = label(role="muted")
        self.all_button = Button("Show all rules", self._show_all, "chip")
        self.heading.addWidget(self.found)
        self.heading.addWidget(self.all_button)
        self.body.addLayout(row(column(self.search, self.list), self.page, spacing=12))
        self.search.setFixedWidth(390)
        self.resize(1060, 660)
        self.search.setFocus()
        if asked := [registry()[rule] for rule in rules if rule in registry()]:
            self._list([("Behind this line", asked)])
        else:
            self._find()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrows move through the list while the search keeps the focus."""
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() in _LIST_KEYS:
            QApplication.sendEvent(self.list, event)
            return True
        return super().eventFilter(watched, event)

    def _show_all(self) -> None:
        self.search.clear()
        self.search.setFocus()
        self._find()

    def _find(self) -> None:
        search = self.search.text().strip()
        groups: dict[str, list[Entry]] = {}
        for entry in registry().values():
            if entry.matches(search):
                named = search and search.casefold() in f"{entry.id} {entry.title.casefold()}"
                groups.setdefault("Best matches" if named else entry.group, []).append(entry)
        self._list(sorted(groups.items(), key=lambda group: group[0] != "Best matches"))

    def _list(self, groups: Iterable[tuple[str, list[Entry]]]) -> None:
        self.list.clear()
        items = []
        for name, entries in groups:
            heading = QTreeWidgetItem(self.list, [name])
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(0, caption_font())
            heading.setForeground(0, self.palette().placeholderText())
            for entry in entries:
                items.append(QTreeWidgetItem(self.list, [entry.title, entry.status]))
                items[-1].setData(0, _RULE, entry.id)
                items[-1].setForeground(1, self.palette().placeholderText())
        everything = len(items) == len(registry())
        self.found.setText(f"{len(items)} of {len(registry())} rules")
        self.all_button.setHidden(everything)
        if everything:
            items.insert(0, QTreeWidgetItem(["Where Rolegend differs"]))
            items[0].setData(0, _RULE, _OVERVIEW)
            self.list.insertTopLevelItem(0, items[0])
        if items:
            self.list.setCurrentItem(items[0])
        else:
            self.page.show_html(_NO_RULE)
            announce(self, _NO_RULE)

    def _show_current(self) -> None:
        if item := self.list.currentItem():
            rule, options = item.data(0, _RULE), self.desk.table.options
            entry = registry().get(rule)
            self.page.show_html(entry_html(entry, options) if entry else overview_html(options))
            if self.search.hasFocus():
                announce(self, f"{entry.title}. {entry.summary}" if entry else item.text(0))

    def _follow_link(self, link: QUrl) -> None:
        title = registry()[link.toString()].title
        self.list.setCurrentItem(self.list.findItems(title, Qt.MatchFlag.MatchExactly)[0])
