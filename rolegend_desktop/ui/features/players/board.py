"""The turn order as cards, as large as their number allows."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from rolegend_desktop.players.table import Health, Row, TableView
from rolegend_desktop.ui.kit.painting import (
    CENTRE,
    chip_places,
    mark_centres,
    paint_bar,
    paint_chips,
    paint_mark,
    paint_text,
)
from rolegend_desktop.ui.kit.theme import Theme, current_theme
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.wording.spans import Span, Tone

ONE_COLUMN = 7
_MOST_CARDS = 30
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_TONES: dict[Health, Tone] = {
    "Healthy": "good",
    "Bloodied": "warn",
    "Dying": "bad",
    "Stable": "good",
    "Down": "muted",
    "Dead": "muted",
}


def paint_card(
    painter: QPainter, rect: QRectF, fill: str, edge: str, radius: float, width: float = 1
) -> None:
    painter.setPen(QPen(QColor(edge), width))
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(rect, radius, radius)


def places_shown(view: TableView) -> range:
    """With too many for one screen, the page on which the turn is."""
    first = (view.acting or 0) // _MOST_CARDS * _MOST_CARDS
    first = max(0, min(first, len(view.rows) - _MOST_CARDS))
    return range(first, min(len(view.rows), first + _MOST_CARDS))


def _look(view: TableView, place: int) -> tuple[Row, bool, bool]:
    return view.rows[place], place == view.acting, place == view.next


class Board(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Turn order")
        self.view = TableView()

    def show_view(self, view: TableView) -> None:
        """Only the cards that differ are painted again."""
        old, self.view = self.view, view
        rows = (view.rows[place] for place in places_shown(view))
        self.setAccessibleDescription("; ".join(f"{row.name}, {row.health}" for row in rows))
        if (len(old.rows), places_shown(old)) != (len(view.rows), places_shown(view)):
            self.update()
            return
        for place, card in self._cards():
            if _look(old, place) != _look(view, place):
                self.update(card.adjusted(-3, -3, 3, 3).toAlignedRect())

    @property
    def _footer(self) -> float:
        return self.height() * 0.05 * (len(self.view.rows) > _MOST_CARDS)

    def _cards(self) -> Iterator[tuple[int, QRectF]]:
        places = places_shown(self.view)
        columns = 1 if len(places) <= ONE_COLUMN else 2 if len(places) <= 18 else 3
        lines = max(4, -(-len(places) // columns))
        gap = self.height() / (40 if lines < 6 else 100)
        width = (self.width() - 4 + gap) / columns
        height = (self.height() - 4 - self._footer + gap) / lines
        for n, place in enumerate(places):
            x, y = 2 + n // lines * width, 2 + n % lines * height
            yield place, QRectF(x, y, width - gap, height - gap)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, footer = current_theme(), self._footer
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, card in self._cards():
                if event.region().intersects(card.adjusted(-2, -2, 2, 2).toAlignedRect()):
                    self._paint_row(painter, card, place, theme)
            if footer:
                rect = QRectF(0, self.height() - footer, self.width(), footer)
                others = f"and {len(self.view.rows) - _MOST_CARDS:,} more"
                paint_text(painter, rect, others, theme.muted, round(footer * 0.7), align=CENTRE)

    def _paint_row(self, painter: QPainter, card: QRectF, place: int, theme: Theme) -> None:
        row, acting = self.view.rows[place], place == self.view.acting
        unit = min(card.height(), card.width() / 5.5)
        fill, edge = (theme.glow, theme.warn) if acting else (theme.panel, theme.border)
        paint_card(painter, card, fill, edge, unit / 10, 4 if acting else 1)
        inside = card.adjusted(unit / 5, card.height() / 14, -unit / 5, -card.height() / 14)
        upper = QRectF(inside.x(), inside.y(), inside.width(), inside.height() * 0.54)
        lower = QRectF(inside.x(), upper.bottom(), inside.width(), inside.height() * 0.46)
        size, small = max(8, round(unit * 0.4)), max(7, round(unit * 0.29))
        if acting or place == self.view.next:
            cue, ink = ("NOW", theme.warn) if acting else ("NEXT", theme.muted)
            used = paint_text(painter, upper, cue, ink, small, bold=True, align=_RIGHT)
            upper.setRight(upper.right() - used - small / 2)
        # A long name is set smaller before it is cut, since its end tells Goblin 1 from Goblin 2.
        wide = QFontMetricsF(font(size, bold=True)).horizontalAdvance(row.name)
        size = max(small, min(size, int(size * upper.width() / (wide + 4))))
        name = QFontMetricsF(font(size, bold=True)).elidedText(
            row.name, Qt.TextElideMode.ElideMiddle, upper.width()
        )
        out = row.health in ("Down", "Dead")
        paint_text(painter, upper, name, theme.muted if out else theme.text, size, bold=True)
        lower.setLeft(lower.left() + _paint_health(painter, lower, row, small, theme) + small * 0.6)
        if row.conditions:
            _paint_conditions(painter, lower, row.conditions, small, theme)


def _paint_conditions(
    painter: QPainter, rect: QRectF, conditions: tuple[str, ...], size: int, theme: Theme
) -> None:
    """Nobody can hover over a television, so they shrink before any is left out."""
    for share in (0.82, 0.7, 0.6):
        fitting = max(7, round(size * share))
        _, last = chip_places(conditions, rect.adjusted(0, 0, 100_000, 0), fitting)[-1]
        if last.right() <= rect.right():
            break
    paint_chips(painter, rect, [Span(condition) for condition in conditions], theme, fitting)


def _paint_health(painter: QPainter, rect: QRectF, row: Row, size: int, theme: Theme) -> float:
    """Returns the width that it took."""
    if row.hit_points and row.hit_points[0]:
        hp, temp, limit = row.hit_points
        text = f"{hp} / {limit}" + (f" +{temp}" if temp else "")
        least = QFontMetricsF(font(size, bold=True)).horizontalAdvance(text) + size
        width = max(least, size * (5 if len(row.conditions) > 1 else 9))
        bar = QRectF(rect.x(), 0, width, size * 1.3)
        bar.moveTop(rect.center().y() - bar.height() / 2)
        fill = theme.bloodied if row.health == "Bloodied" else theme.healthy
        paint_bar(painter, bar, row.hit_points, fill, theme)
        paint_text(painter, bar.adjusted(size / 2, 0, 0, 0), text, theme.text, size, bold=True)
        return bar.width()
    used = paint_text(painter, rect, row.health, theme.tones[_TONES[row.health]], size, bold=True)
    if row.marks:
        left = QPointF(rect.x() + used + size * 0.7, rect.center().y())
        for n, centre in enumerate(mark_centres(left, size * 0.5)):
            paint_mark(painter, centre, size * 0.5, n < 3, row.marks[n > 2] > n % 3, theme)
    return used
