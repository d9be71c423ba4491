"""Painters for what shows in many places: hit point bars, death-save marks, chips, styled text."""

from collections.abc import Iterable
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QLinearGradient, QPainter, QPen, QPolygonF

from rolegend_desktop.ui.kit.icons import paint_icon
from rolegend_desktop.ui.kit.theme import Theme, current_theme
from rolegend_desktop.ui.kit.typefaces import TEXT_SIZE, font
from rolegend_desktop.wording.spans import BOLD_TONES, Span

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_RIGHT_ELIDED = Qt.TextElideMode.ElideRight
# A line that begins with a Hebrew or Arabic name is still an English sentence.
ENGLISH = int(Qt.TextFlag.TextForceLeftToRight)
_ONE_LINE = int(Qt.TextFlag.TextSingleLine) | int(Qt.TextFlag.TextDontClip) | ENGLISH


@cache
def _measured(size: int, bold: bool) -> tuple[QFont, QFontMetricsF]:
    """Making a font takes longer than drawing a word with it."""
    face = font(size, bold=bold)
    return face, QFontMetricsF(face)


@lru_cache(maxsize=2048)
def text_width(text: str, size: int = TEXT_SIZE, bold: bool = False) -> float:
    return _measured(size, bold)[1].horizontalAdvance(text)


def tinted(colour: str, alpha: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(max(0.0, min(1.0, alpha)))
    return result


def paint_text(
    painter: QPainter,
    rect: QRectF,
    text: str,
    colour: str,
    size: int = TEXT_SIZE,
    *,
    bold: bool = False,
    align: Qt.AlignmentFlag = LEFT,
) -> float:
    """One line, cut short to fit. Returns its width."""
    face, metrics = _measured(size, bold)
    painter.setFont(face)
    width = text_width(text, size, bold)
    if width > rect.width():
        text, width = metrics.elidedText(text, _RIGHT_ELIDED, rect.width()), rect.width()
    painter.setPen(QColor(colour))
    painter.drawText(rect, int(align) | _ONE_LINE, text)
    return width


def paint_spans(
    painter: QPainter, rect: QRectF, spans: Iterable[Span], theme: Theme, size: int = TEXT_SIZE
) -> float:
    """One line, cut short to fit. Returns its width."""
    room, tones = QRectF(rect), theme.tones
    for text, tone in spans:
        if room.width() < size:
            break
        width = paint_text(painter, room, text, tones[tone], size, bold=tone in BOLD_TONES)
        room.setLeft(room.left() + width)
    return room.left() - rect.left()


def paint_fade(painter: QPainter, width: float, edge: float, clear: float) -> None:
    """Over text that a panel cuts off at the height `edge`."""
    fade, panel = QLinearGradient(0, edge, 0, clear), current_theme().panel
    fade.setStops([(0, tinted(panel, 1)), (1, tinted(panel, 0))])
    painter.fillRect(QRectF(0, min(edge, clear), width, abs(edge - clear)), fade)


def keycap_width(key: str, size: int = 12) -> float:
    return max(size * 1.4, text_width(key, size, True) + size * 0.85)


def paint_keycap(painter: QPainter, rect: QRectF, key: str, colour: str, size: int = 12) -> None:
    painter.setPen(QPen(tinted(colour, 0.75), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(rect.toRect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
    paint_text(painter, rect, key, colour, size, bold=True, align=CENTRE)


def pill_width(text: str, icon: str = "", size: int = 13) -> float:
    return text_width(text, size) + size * (2.25 if icon else 1.05)


def paint_pill(
    painter: QPainter, rect: QRectF, text: Span, icon: str, theme: Theme, size: int = 13
) -> None:
    """A condition or another small fact. It looks best 1.55 times as tall as `size`."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tinted(theme.muted, 0.16))
    painter.drawRoundedRect(rect, size / 2.4, size / 2.4)
    inside, colour = rect.adjusted(size / 2, 0, -size / 2.4, 0), theme.tones[text.tone]
    if icon:
        paint_icon(painter, QRectF(inside.x(), rect.y(), size, rect.height()), icon, colour)
        inside.setLeft(inside.left() + size * 1.25)
    paint_text(painter, inside, text.text, colour, size)


def paint_bar(
    painter: QPainter, rect: QRectF, figures: tuple[int, int, int], fill: str, theme: Theme
) -> None:
    """`figures` are hit points, temporary hit points and the maximum."""
    hp, temp, limit = figures
    scale = rect.width() / max(1, limit, hp + temp)
    radius = rect.height() / 5
    painter.setPen(Qt.PenStyle.NoPen)
    for colour, width in (
        (theme.track, rect.width()),
        (theme.temp, (hp + temp) * scale if temp else 0),
        (fill, hp * scale),
    ):
        if width:
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(
                QRectF(rect.x(), rect.y(), max(width, 3), rect.height()), radius, radius
            )


def paint_mark(
    painter: QPainter, centre: QPointF, radius: float, success: bool, filled: float, theme: Theme
) -> None:
    """A success is a ticked circle and a failure a crossed diamond. `filled` runs from 0 to 1."""

    def at(x: float, y: float, scale: float) -> QPointF:
        return centre + QPointF(x, y) * scale

    def shape(size: float) -> None:
        if success:
            painter.drawEllipse(centre, size, size)
        else:
            corners = ((0, -1), (1, 0), (0, 1), (-1, 0))
            painter.drawPolygon(QPolygonF([at(x, y, size * 1.14) for x, y in corners]))

    colour = theme.good if success else theme.bad
    pen = QPen(tinted(colour, 0.7), max(1.2, radius / 11))
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    shape(radius)
    if filled <= 0:
        return
    size = radius * filled
    painter.setBrush(QColor(colour))
    shape(size)
    pen.setColor(QColor(theme.panel))
    pen.setWidthF(max(1.5, size / 4.5))
    painter.setPen(pen)
    if success:
        painter.drawPolyline([at(-0.46, 0.04, size), at(-0.12, 0.38, size), at(0.48, -0.34, size)])
    else:
        painter.drawLine(at(-0.32, -0.32, size), at(0.32, 0.32, size))
        painter.drawLine(at(-0.32, 0.32, size), at(0.32, -0.32, size))


def mark_centres(left: QPointF, radius: float) -> list[QPointF]:
    """Three successes and then three failures, on the line through `left`."""
    step = radius * 2.55
    return [left + QPointF(radius + step * n + radius * 1.1 * (n > 2), 0) for n in range(6)]


def track_width(radius: float) -> float:
    return mark_centres(QPointF(), radius)[-1].x() + radius * 1.2


def paint_track(
    painter: QPainter, left: QPointF, radius: float, successes: float, failures: float, theme: Theme
) -> None:
    """A fraction of a mark is one that is still filling."""
    for n, centre in enumerate(mark_centres(left, radius)):
        filled = min(1.0, (successes if n < 3 else failures) - n % 3)
        paint_mark(painter, centre, radius, n < 3, filled, theme)
