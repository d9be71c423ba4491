"""The party along the bottom, each always in the same place."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QWidget

from rolegend_desktop.players.table import Row, TableView
from rolegend_desktop.ui.features.players.canvas import (
    SMALLEST,
    Canvas,
    but_bloodied,
    face_of,
    name_within,
    spoken,
    state_of,
    within,
    write,
)
from rolegend_desktop.ui.kit.faces import paint_face
from rolegend_desktop.ui.kit.painting import (
    mark_centres,
    paint_bar,
    paint_mark,
    paint_spans,
    paint_text,
    text_width,
    track_width,
)
from rolegend_desktop.ui.kit.theme import Theme
from rolegend_desktop.wording.rows import short_name
from rolegend_desktop.wording.spans import Span

_IN_ONE_ROW, _GAP, _WIDEST = 5, 22, 560
_TALL, _SHORT = 240, 150
_MARK = 16

Figures = tuple[str, str, str]  # Hit points, temporary ones and the maximum.
Seat = tuple[Row, bool, bool]  # With whether it acts, and whether it is next.


def height_for(seats: int) -> int:
    return 0 if not seats else _TALL if seats <= _IN_ONE_ROW else 2 * _SHORT + _GAP


class Seats(Canvas):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("The party")
        self.seats: list[Seat] = []

    def show_view(self, view: TableView) -> None:
        """Only the seats that differ are painted again."""
        old = self.seats
        self.seats = [(view.rows[n], n == view.acting, n == view.next) for n in view.seats]
        self.setAccessibleDescription("; ".join(spoken(row) for row, _, _ in self.seats))
        if len(old) != len(self.seats):
            self.update()
            return
        for was, now, card in zip(old, self.seats, self._cards(), strict=True):
            if was != now:
                self.paint_again(card)

    def _cards(self) -> list[QRectF]:
        count, area = len(self.seats), self.area
        columns = count if count <= _IN_ONE_ROW else -(-count // 2)
        width = min(_WIDEST + _GAP, (area.width() + _GAP) / max(1, columns))
        height = _TALL if count <= _IN_ONE_ROW else _SHORT
        left = (area.width() + _GAP - width * columns) / 2
        places = (divmod(n, columns) for n in range(count))
        return [
            QRectF(left + x * width, y * (height + _GAP), width - _GAP, height) for y, x in places
        ]

    def paint(self, painter: QPainter, stale: QRectF, theme: Theme) -> None:
        for seat, card in zip(self.seats, self._cards(), strict=True):
            if stale.intersects(card):
                _paint_seat(painter, card.adjusted(3, 3, -3, -3), seat, theme)


def _paint_seat(painter: QPainter, card: QRectF, seat: Seat, theme: Theme) -> None:
    row, acting, following = seat
    painter.setPen(QPen(QColor(theme.now), 4) if acting else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(QColor(theme.glow if acting else theme.panel))
    painter.drawRoundedRect(card, 22, 22)
    tall = card.height() > _SHORT
    inside = card.adjusted(24, 24, -24, -18) if tall else card.adjusted(18, 12, -18, -8)
    side = 96 if tall else 56
    paint_face(painter, QRectF(inside.x(), inside.y() + 2 * tall, side, side), face_of(row), theme)
    name = QRectF(inside.x() + side + 18, inside.y() - 4 * tall, 0, 54)
    name.setRight(inside.right())
    figures = name.translated(0, 54) if tall else QRectF(name)
    pieces, ink = _figures(row), theme.muted if row.health == "Dead" else theme.text
    if tall:
        called = name_within(row.name, "display", name.width())
        write(painter, name, called, ink, "display", (46, 40, SMALLEST))
    else:
        needed = text_width(short_name(row.name), SMALLEST, True) + 24
        if needed + _figures_width(pieces) > name.width():  # The bar shows the maximum too.
            pieces = (*pieces[:2], "")
        figures.setLeft(name.right() - _figures_width(pieces))
        name.setRight(figures.x() - 10)
        write(painter, name, name_within(row.name, "bold", name.width()), ink, "bold", (SMALLEST,))
    _paint_figures(painter, figures, pieces, theme)
    bar = QRectF(inside.x(), inside.y() + side + (20 if tall else 8), inside.width(), 14)
    if row.hit_points:
        fill = theme.good if row.health == "Healthy" else theme.bad
        paint_bar(painter, bar, row.hit_points, fill, theme)
    line = QRectF(inside.x(), inside.bottom() - (54 if tall else 46), inside.width(), 46)
    if row.marks:
        left = QPointF(line.right() - track_width(_MARK), line.center().y())
        for n, centre in enumerate(mark_centres(left, _MARK)):
            paint_mark(painter, centre, _MARK, n < 3, row.marks[n > 2] > n % 3, theme)
        line.setRight(left.x() - 8)
    spans = _state(row, following, line.width()) if line.width() > 2 * SMALLEST else []
    paint_spans(painter, line.adjusted(0, 0, SMALLEST, 0), spans, theme, SMALLEST)


def _state(row: Row, following: bool, width: float) -> list[Span]:
    """The bar already shows Bloodied, and the ribbon who is next, so those give way first."""
    states = state_of(row)
    cue = [Span("Up next", "now")] * following
    needed = but_bloodied(states)
    for choice in ([*cue, *states], [*cue, *needed]):
        spans = within(choice, width)
        if all(state in spans for state in choice):
            return spans
    return within(needed, width)


def _figures(row: Row) -> Figures:
    hp, temp, limit = row.hit_points or (0, 0, 0)
    return str(hp), f" +{temp}" if temp else "", f" / {limit}"


def _figures_width(pieces: Figures) -> float:
    hp, temp, limit = pieces
    return text_width(hp, 46, True) + text_width(temp + limit, SMALLEST) + 4


def _paint_figures(painter: QPainter, rect: QRectF, pieces: Figures, theme: Theme) -> None:
    hp, temp, limit = pieces
    rect = rect.adjusted(0, 0, 20, 0)
    rect.setLeft(rect.x() + paint_text(painter, rect, hp, theme.text, 46, bold=True))
    for text, colour in ((temp, theme.hero), (limit, theme.muted)):
        rect.setLeft(rect.x() + paint_text(painter, rect.translated(0, 3), text, colour, SMALLEST))
