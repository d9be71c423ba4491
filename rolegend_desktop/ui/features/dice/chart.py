"""Odds as bars or curves, laid over each other."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor, log10
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from rolegend_desktop.dice.summary import Band, Summary, bands, percent
from rolegend_desktop.ui.kit.painting import CENTRE, RIGHT, paint_text, tinted
from rolegend_desktop.ui.kit.theme import DARK, current_theme

MARKS = "●■▲◆"  # So that colour is not all that tells two rolls apart.

_ON_DARK = ("#74b4ff", "#ff8f78", "#5fd093", "#c4b2ff")
_ON_LIGHT = ("#1a5aae", "#b8431f", "#14653a", "#5f3fb0")
_MOST_BANDS = 150
_MOST_BARS = 64  # With more, side-by-side bars are too thin to read, and curves are drawn.


class Series(NamedTuple):
    place: int  # Gives its colour and mark.
    summary: Summary


def series_colour(place: int) -> str:
    return (_ON_DARK if current_theme() is DARK else _ON_LIGHT)[place]


class OddsChart(QWidget):
    """The pointer or the arrow keys pick a total, whose chances its owner spells out."""

    picked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.series: Sequence[Series] = ()
        self.bands: list[Band] = []
        self._heights: list[list[float]] = []
        self._at_least = False
        self._pick = 0
        self.setAccessibleName("Chart of the odds. Left and Right pick a total.")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(140)

    @property
    def band(self) -> Band | None:
        return self.bands[self._pick] if self.bands else None

    def show_series(self, series: Sequence[Series], at_least: bool = False) -> None:
        before = self.bands
        self.series, self._at_least = series, at_least
        self.bands = bands([each.summary for each in series], _MOST_BANDS) if series else []
        self._heights = [
            [float(odds.at_least(b.low) if at_least else odds.within(b)) for b in self.bands]
            for _, odds in series
        ]
        if series and self.bands != before:
            self._pick = sum(band.high < series[0].summary.mean for band in self.bands)
        self._move_to(self._pick)

    def sizeHint(self) -> QSize:
        return QSize(640, 260)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        plot = self._plot()
        self._move_to(int((event.position().x() - plot.left()) / plot.width() * len(self.bands)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        places: dict[int, int] = {
            Qt.Key.Key_Left: self._pick - 1,
            Qt.Key.Key_Right: self._pick + 1,
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: len(self.bands),
        }
        if event.key() in places:
            self._move_to(places[event.key()])
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.text if self.hasFocus() else theme.border))
            painter.setBrush(QColor(theme.panel))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            if not self.bands:
                return
            tallest = max(map(max, self._heights))
            step = _round_step(tallest / 5)
            lines = -int(-(tallest - 1e-9) // step)
            painter.fillRect(self._column(self._pick), QColor(theme.selected))
            self._paint_axes(painter, step, lines)
            for order, heights in enumerate(self._heights):
                self._paint_series(painter, order, [each / (step * lines) for each in heights])

    def _move_to(self, place: int) -> None:
        self._pick = max(0, min(len(self.bands) - 1, place))
        self.update()
        self.picked.emit()

    def _plot(self) -> QRectF:
        return QRectF(self.rect()).adjusted(54, 22, -18, -30)

    def _column(self, place: int) -> QRectF:
        plot = self._plot()
        width = plot.width() / len(self.bands)
        return QRectF(plot.left() + place * width, plot.top(), width, plot.height())

    def _paint_axes(self, painter: QPainter, step: float, lines: int) -> None:
        theme, plot = current_theme(), self._plot()
        for line in range(lines + 1):
            y = round(plot.bottom() - plot.height() * line / lines) + 0.5
            painter.setPen(QColor(theme.border if line else theme.outline))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            text = percent(Fraction(step * line).limit_denominator(10**6))
            paint_text(painter, QRectF(2, y - 8, 46, 16), text, theme.muted, 12, align=RIGHT)
        room = 12 + 8 * max(len(f"{band.low:,}") for band in (self.bands[0], self.bands[-1]))
        every = max(1, round(_round_step(room * len(self.bands) / plot.width())))
        width = self.bands[0].high - self.bands[0].low + 1
        for place, band in enumerate(self.bands):
            if band.low // width % every == 0:
                box = QRectF(self._column(place).center().x() - room, plot.bottom(), 2 * room, 26)
                paint_text(painter, box, f"{band.low:,}", theme.muted, 12, align=CENTRE)

    def _paint_series(self, painter: QPainter, order: int, shares: list[float]) -> None:
        place, count = self.series[order].place, len(self.series)
        colour, plot = series_colour(place), self._plot()
        as_bars = count == 1 or (count * len(shares) <= _MOST_BARS and not self._at_least)
        tops = []
        for index, share in enumerate(shares):
            column = self._column(index)
            top = QPointF(column.center().x(), plot.bottom() - share * plot.height())
            if as_bars:
                width = min(column.width() * 0.82 / count, 56)
                top.setX(top.x() + (order - (count - 1) / 2) * width)
                bar = QRectF(top.x() - width / 2, top.y(), width, share * plot.height())
                painter.fillRect(bar.adjusted(0, 0, -min(1, count - 1), 0), QColor(colour))
            tops.append(top)
        if not as_bars:
            feet = [QPointF(tops[end].x(), plot.bottom()) for end in (-1, 0)]
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(tinted(colour, 0.14))
            painter.drawPolygon(QPolygonF(tops + feet))
            painter.setPen(QPen(QColor(colour), 2))
            painter.drawPolyline(tops)
        if count > 1:
            spacing = 1 + len(tops) // 40
            for top, share in zip(tops[::spacing], shares[::spacing], strict=True):
                if share > 0.01:
                    box = QRectF(top.x() - 10, top.y() - (19 if as_bars else 10.5), 20, 20)
                    paint_text(painter, box, MARKS[place], colour, 11, align=CENTRE)


def _round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20... times a power of ten that is at least this."""
    unit = 10.0 ** floor(log10(least))
    return next(unit * times for times in (1, 2, 5, 10) if unit * times >= least - 1e-12)
