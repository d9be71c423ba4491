"""The forecast's four tiles, and a bar for each hero."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from rolegend_desktop.forecast.questions import Answer
from rolegend_desktop.ui.kit.painting import LEFT, RIGHT, paint_text, text_width
from rolegend_desktop.ui.kit.theme import Theme, current_theme
from rolegend_desktop.ui.kit.typefaces import caption_font

_TILE, _GAP, _CAPTION, _BAR = 64, 8, 28, 22
_WIDE = 460  # Below this, the tiles stand two by two.
_MOST_BARS = 6
_LABELS = ("they win", "someone drops", "someone dies", "rounds")
_ALARMING = (range(50), range(50, 101), range(10, 101))


class Figures(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Forecast")
        self.answer: Answer | None = None
        self._stale = False
        self._heroes = 0
        self._fit()

    def wait(self, heroes: int) -> None:
        """The last figures stay, dimmed, so that nothing jumps."""
        self._stale, self._heroes = True, heroes
        self._fit()

    def show_answer(self, answer: Answer | None) -> None:
        self.answer, self._stale = answer, False
        self._heroes = len(answer.drops) if answer else 0
        self.setAccessibleDescription(self.spoken)
        self._fit()

    @property
    def tiles(self) -> list[tuple[str, str]]:
        answer = self.answer
        figures = [*(f"{n}%" for n in answer.chances), str(answer.rounds)] if answer else ["–"] * 4
        labels = (*_LABELS[:3], "round") if figures[3] == "1" else _LABELS
        return list(zip(figures, labels, strict=True))

    @property
    def spoken(self) -> str:
        drops = self.answer.drops[:_MOST_BARS] if self.answer else ()
        bars = (f"{name} drops in {percent}%" for name, percent in drops)
        return ", ".join([*map(" ".join, self.tiles), *bars]) if self.answer else ""

    @property
    def _across(self) -> int:
        return 4 if self.width() >= _WIDE else 2

    @property
    def _tiles_height(self) -> int:
        return 4 // self._across * (_TILE + _GAP) - _GAP

    def _fit(self) -> None:
        bars = _BAR * min(self._heroes, _MOST_BARS)
        self.setMinimumHeight(self._tiles_height)  # In a short window the bars give way.
        self.setMaximumHeight(self._tiles_height + bars + _CAPTION * bool(bars))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(_WIDE // 2, self.maximumHeight())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, theme = QPainter(self), current_theme()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(0.45 if self._stale else 1)
        step = (self.width() + _GAP) / self._across
        chances = self.answer.chances if self.answer else ()
        for place, (figure, words) in enumerate(self.tiles):
            line, across = divmod(place, self._across)
            tile = QRectF(across * step, line * (_TILE + _GAP), step - _GAP, _TILE)
            _fill(painter, tile, theme.raised, 10)
            alarming = place < len(chances) and chances[place] in _ALARMING[place]
            ink = theme.bad if alarming else theme.text
            paint_text(painter, tile.adjusted(12, 6, -4, -24), figure, ink, 26, bold=True)
            paint_text(painter, tile.adjusted(12, 36, -2, -8), words, theme.muted, 13)
        fit = (self.height() - self._tiles_height - _CAPTION) // _BAR
        if self.answer and fit > 0:
            self._paint_bars(painter, self.answer.drops[:fit], theme)

    def _paint_bars(
        self, painter: QPainter, drops: tuple[tuple[str, int], ...], theme: Theme
    ) -> None:
        top, width = self._tiles_height, self.width()
        painter.setFont(caption_font())
        painter.setPen(QColor(theme.muted))
        painter.drawText(QRectF(0, top + 8, width, _CAPTION - 8), LEFT, "Chance to drop")
        left = min(max((text_width(name, 14) for name, _ in drops), default=0) + 16, width / 3)
        for place, (name, percent) in enumerate(drops):
            y = top + _CAPTION + place * _BAR
            paint_text(painter, QRectF(0, y, left - 8, _BAR), name, theme.text, 14)
            track = QRectF(left, y + 7, width - left - 46, 8)
            _fill(painter, track, theme.track, 4)
            track.setWidth(track.width() * percent / 100)
            _fill(painter, track, theme.bad, 4)
            box = QRectF(width - 44, y, 44, _BAR)
            paint_text(painter, box, f"{percent}%", theme.text, 14, align=RIGHT)


def _fill(painter: QPainter, rect: QRectF, colour: str, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(rect, radius, radius)
