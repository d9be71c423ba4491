"""A card to choose: an icon, a name, a line about it, and its key."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QPushButton, QSizePolicy

from rolegend_desktop.ui.kit.icons import paint_icon
from rolegend_desktop.ui.kit.painting import (
    keycap_width,
    paint_keycap,
    paint_spans,
    paint_text,
    text_width,
)
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.widgets import tooltip
from rolegend_desktop.wording.spans import Span, wrapped

_PAD, _TALL, _LOW = 11, 84, 52


class CardText(NamedTuple):
    icon: str
    name: str
    note: str = ""
    key: str = ""
    spent: bool = False  # Dimmed, but it can still be chosen.
    low: bool = False  # Where there are many: the icon is beside the name.


class CardButton(QPushButton):
    def __init__(self) -> None:
        super().__init__()
        self.card = CardText("dots-horizontal", "")
        self.setCheckable(True)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves typing to the command bar.
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_card(self, card: CardText) -> None:
        if card != self.card:
            self.card = card
            self.setFixedHeight(_LOW if card.low else _TALL)
            self.setAccessibleName(card.name)
            self.setAccessibleDescription(card.note or " ")
            self.setToolTip(tooltip(f"{card.name}\n{card.note}".strip()))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(144, _TALL)

    def minimumSizeHint(self) -> QSize:
        return QSize(96, _LOW)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, theme, card = QPainter(self), current_theme(), self.card
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        fill = theme.selected if self.isChecked() or self.underMouse() else theme.raised
        edge = QPen(QColor(theme.text if self.isChecked() or self.hasFocus() else fill), 2)
        edge.setStyle(Qt.PenStyle.DashLine if self.hasFocus() else Qt.PenStyle.SolidLine)
        painter.setPen(edge)
        painter.setBrush(QColor(theme.panel if card.spent and not self.isChecked() else fill))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 9, 9)
        room = self.width() - 2 * _PAD
        paint_icon(painter, QRectF(_PAD, 9, 18, 18), card.icon, theme.muted)
        if card.key:
            width = keycap_width(card.key)
            paint_keycap(
                painter, QRectF(_PAD + room - width + 2, 9, width, 18), card.key, theme.muted
            )
        ink = theme.muted if card.spent else theme.text
        name = QRectF(_PAD + 23, 7, room - 41, 20) if card.low else QRectF(_PAD, 28, room, 20)
        size = next((n for n in (16, 15, 14) if text_width(card.name, n, True) <= name.width()), 13)
        paint_text(painter, name, card.name, ink, size, bold=True)
        pieces = card.note.split(" · ")  # A whole piece gives way, and the tooltip has them all.
        while card.low and pieces[1:] and text_width(" · ".join(pieces), 13) > room:
            pieces.pop()
        note = [Span(" · ".join(pieces), "muted")]
        for n, line in enumerate(wrapped(note, room, lambda t: text_width(t, 13), 2 - card.low)):
            paint_spans(
                painter, QRectF(_PAD, name.bottom() + 15 * n, room + 4, 17), line, theme, 13
            )
