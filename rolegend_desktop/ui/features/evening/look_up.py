"""The Look up tab: one box for any rule, condition, spell, item or monster."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QListWidget, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from rolegend_desktop.campaign import lookup
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.pages.topics import source_html, topic_html
from rolegend_desktop.ui.kit.items import Index
from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS
from rolegend_desktop.ui.kit.painting import paint_text, text_width
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import announce, column, text_field
from rolegend_desktop.ui.session.block_page import BlockPage
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.homebrew import homebrew_of

_ROW, _ROWS = 24, 4
_HINT = "Any rule, condition, spell, item, feature or monster. In the bar, type “rule grappled”."
_STEPS: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


def open_look_up(desk: Desk, text: str = "") -> None:
    desk.tab_wanted.emit("look_up_tab", text)


class _Rows(QStyledItemDelegate):
    """An item's text is its name and its kind, with a tab between."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, _ROW)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, rect, view = current_theme(), option.rect.toRectF(), self.parent()
        name, _, kind = index.data().rpartition("\t")
        if isinstance(view, QListWidget) and view.currentRow() == index.row():
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.selected))
            painter.drawRoundedRect(rect, 6, 6)
        aside = text_width(kind, 12) + 8
        paint_text(painter, rect.adjusted(8, 0, -aside - 4, 0), name, theme.text, 14)
        paint_text(painter, rect.adjusted(rect.width() - aside, 0, 0, 0), kind, theme.muted, 12)


class LookUp(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.found: list[lookup.Topic] = []
        self.field = text_field("Look up", "A rule, spell, item or monster")
        self.list = QListWidget()
        self.list.setAccessibleName("What was found")
        self.list.setProperty("role", "bare")
        self.list.setItemDelegate(_Rows(self.list))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The field's arrows move through it.
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.page = BlockPage("The entry")
        self.page.document().setDocumentMargin(7)  # A stat block’s scores need the width.
        self.page.setFont(font(13))
        self.setLayout(whole := column(self.field, self.list, self.page, spacing=6))
        whole.setContentsMargins(10, 2, 10, 0)
        self.field.textChanged.connect(self._search)
        self.list.currentRowChanged.connect(self._show)
        desk.campaign_changed.connect(self.field.clear)
        self._search()

    def enter(self, text: str) -> None:
        """Asked from the bar, it leaves the keyboard there."""
        if text == self.field.text():
            self._search()  # The edition or the homebrew may have changed.
        if text:
            self.field.setText(text)
        else:
            self.field.setFocus()
            self.field.selectAll()

    def _search(self) -> None:
        text, desk = self.field.text().strip(), self._desk
        edition = desk.table.options.edition
        found = lookup.search(text, edition, homebrew_of(desk).values()) if text else []
        self.list.clear()
        self.found = found
        self.list.addItems(
            [f"{each.name}\t{each.kind} · {each.edition or each.source}" for each in found]
        )
        self.list.setFixedHeight(min(len(found), _ROWS) * _ROW + 2)
        self.list.setVisible(len(found) > 1)
        self.list.setCurrentRow(0)
        if not found:
            said = "Neither SRD has that." if text else _HINT
            self.page.show_other(f"<p class=muted>{said}</p>")

    def _show(self, place: int) -> None:
        if place < 0:
            return
        topic = self.found[place]
        above, entry = source_html(topic, self._desk.table.options.edition), topic.read()
        if isinstance(entry, StatBlock):
            self.page.show_block(entry, above)
        else:
            self.page.show_other(above + topic_html(topic, entry))
        announce(self, f"{topic.name}, {topic.kind}, {topic.source}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.field.hasFocus() and event.key() in _STEPS and self.found:
            self.list.setCurrentRow(
                (self.list.currentRow() + _STEPS[event.key()]) % len(self.found)
            )
        elif self.field.hasFocus() and event.key() in ENTER_KEYS:
            self.page.setFocus()
        else:
            event.ignore()
