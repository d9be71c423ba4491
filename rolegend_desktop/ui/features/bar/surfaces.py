"""The two painted parts of the bar: the strip round the line, and the sheet that rises above it."""

from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from rolegend_desktop.ui.features.bar.display import (
    Display,
    key_width,
    paint_box,
    paint_option,
    paint_row,
    row_width,
)
from rolegend_desktop.ui.kit.icons import paint_icon
from rolegend_desktop.ui.kit.painting import paint_spans, paint_text, text_width
from rolegend_desktop.ui.kit.theme import Theme, current_theme
from rolegend_desktop.wording.spans import Span, joined

_HEIGHT = 52
_MARGIN = 16
_ROW = 23
_SMALL = 13
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _Surface(QWidget):
    picked = Signal(int)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.display = Display()
        self.places: list[QRectF] = []  # Of the choices, as last painted.
        self.setMouseTracking(True)

    def _under(self, event: QMouseEvent) -> int | None:
        return next((n for n, r in enumerate(self.places) if r.contains(event.position())), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shape = Qt.CursorShape
        self.setCursor(
            shape.ArrowCursor if self._under(event) is None else shape.PointingHandCursor
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (n := self._under(event)) is not None:
            self.picked.emit(n)

    def _paint_place(self, painter: QPainter, place: QRectF, theme: Theme) -> None:
        current = len(self.places) == self.display.current
        fill, edge = (theme.selected, theme.text) if current else (theme.raised, theme.border)
        paint_box(painter, place, fill, edge, 6)
        self.places.append(place)


class Strip(_Surface):
    def __init__(self, field: QLineEdit) -> None:
        super().__init__()
        self._field = field
        self._lit = False
        field.setParent(self)
        self.setFixedHeight(_HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # First, or the proxy would get it too.
        self.setFocusProxy(field)

    @property
    def room(self) -> int:
        """For the result, to the right of the line."""
        return self.width() * 2 // 3 - _MARGIN

    def follow_focus(self) -> None:
        """It stays lit under a dialog, so that opening and closing one doesn't repaint it."""
        lit = self.window().focusWidget() is self._field
        if lit != self._lit:
            self._lit = lit
            self.update()

    def show_display(self, display: Display) -> None:
        if display != self.display:
            self.display, self.places = display, []
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._field.setGeometry(_MARGIN + 20, 11, self.width() - self.room - 3 * _MARGIN - 20, 30)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, theme, display = QPainter(self), current_theme(), self.display
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        edge = theme.outline if self._lit else theme.panel
        paint_box(painter, QRectF(self.rect()), theme.panel, edge, 10)
        if self._field.geometry().contains(event.rect()):
            return  # Only the caret blinked.
        paint_icon(painter, QRectF(_MARGIN - 2, 17, 18, 18), "chevron-right", theme.muted)
        middle = QRectF(self.width() - _MARGIN - self.room, 5, self.room, 26)
        foot = QRectF(middle.x(), 30, self.room, 18)
        spare = self.room - row_width(display.row) - text_width(display.keys, _SMALL)
        if not (self._field.text() or display.hint) and spare > _MARGIN:
            middle.moveTop(13)
            foot.moveTop(17)
        self._paint_chips(
            painter, middle.adjusted(paint_row(painter, middle, display.row, theme), 0, 0, 0), theme
        )
        used = paint_text(painter, foot, display.keys, theme.muted, _SMALL, align=_RIGHT)
        notes = joined([display.aside, [Span(display.hint, "muted")] * bool(display.hint)])
        paint_spans(painter, foot.adjusted(0, 0, -used - 24, 0), notes, theme, _SMALL)

    def _paint_chips(self, painter: QPainter, room: QRectF, theme: Theme) -> None:
        self.places, chips = [], self.display.chips
        room.setLeft(room.left() + 10)
        for chip in chips:
            width = min(key_width(chip.key) + text_width(chip.label) + 22, 300)
            if width > room.width() - 60:
                paint_text(painter, room, f"+{len(chips) - len(self.places)} more", theme.muted)
                return
            place = QRectF(room.left(), room.top(), width, room.height())
            self._paint_place(painter, place, theme)
            paint_option(painter, place.adjusted(4 if chip.key else 10, 0, -4, 0), chip, theme)
            room.setLeft(place.right() + 6)


class Sheet(_Surface):
    """A child of the window, not a popup, so that it never takes the focus or a click elsewhere."""

    _SHOWS = ("working", "stale", "cards", "current")
    _PAD = 8
    _DEEPEST = 5  # Rows.
    _CARD = 330  # The least width that still shows a result.

    def __init__(self, strip: Strip) -> None:
        super().__init__(strip)
        self._strip = strip
        self.setAccessibleName("Preview")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # Spares what lies beneath.
        self.hide()

    def show_display(self, display: Display) -> None:
        before, self.display, strip = self.display, display, self._strip
        if before.cards != display.cards:
            self.places = []
        if not (display.working or display.cards) or not strip.isVisible():
            self.hide()
            return
        if self.parentWidget() is not strip.window():
            self.setParent(strip.window())
        if display.cards:
            lines = -(-len(display.cards) // self._columns)
            width, height = strip.width(), lines * (self._card_height + self._PAD) + self._PAD
        else:
            # It only grows, and in steps, so that its edge doesn't twitch.
            widest = max(map(row_width, display.working)) + 2 * _MARGIN + 20
            width = min(strip.width(), int(widest // 160 + 1) * 160 * self._halves)
            width = max(width, min(self.width(), strip.width()) * bool(before.working))
            height = self._depth * _ROW + 2 * self._PAD
        corner = strip.mapTo(strip.window(), QPoint(0, -height - 4))
        self.setGeometry(corner.x(), corner.y(), width, height)
        if self.isHidden():
            self.raise_()
            self.show()
        elif any(getattr(before, part) != getattr(display, part) for part in self._SHOWS):
            self.update()

    @property
    def _halves(self) -> int:
        """Long working goes in two columns, to leave the table's rows in reach of a click."""
        return 1 + (len(self.display.working) > self._DEEPEST)

    @property
    def _depth(self) -> int:
        return -(-len(self.display.working) // self._halves)

    @property
    def _columns(self) -> int:
        most = max(1, self._strip.width() // self._CARD)
        return min(len(self.display.cards), max(most, 4 * (len(self.display.cards) == 4)))

    @property
    def _card_height(self) -> int:
        return (1 + max(len(card.rows) for card in self.display.cards)) * _ROW + 14

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, theme, pad = QPainter(self), current_theme(), self._PAD
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(self.rect(), QColor(theme.window))
        paint_box(painter, QRectF(self.rect()), theme.panel, theme.outline, 10)
        painter.setOpacity(0.4 if self.display.stale else 1)
        for n, row in enumerate(self.display.working):
            step, (half, line) = (self.width() - _MARGIN) / self._halves, divmod(n, self._depth)
            place = QRectF(_MARGIN + half * step, pad + line * _ROW, step - _MARGIN, _ROW)
            paint_row(painter, place, row, theme)
        self.places = []
        for n, card in enumerate(self.display.cards):
            step, (line, column) = (self.width() - pad) / self._columns, divmod(n, self._columns)
            top = pad + line * (self._card_height + pad)
            place = QRectF(pad + round(column * step), top, int(step) - pad, self._card_height)
            self._paint_place(painter, place, theme)
            room = QRectF(place.left() + 10, top + 7, place.width() - 18, _ROW)
            paint_option(painter, room, card, theme)
            for row in card.rows:
                room.translate(0, _ROW)
                paint_row(painter, room, row, theme)
