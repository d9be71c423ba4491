"""What is painted behind and over the marks as a moment plays. `t` runs from 0 to 1."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QLinearGradient, QPainter, QPen, QPolygonF, QRadialGradient

from rolegend_desktop.ui.kit.painting import tinted

_HEARTBEAT = ((0.0, 0), (0.3, 0), (0.38, -0.2), (0.44, 0.25), (0.52, -1), (0.6, 0.6), (0.68, 0))


def swell(t: float) -> float:
    """Up quickly, down slowly, and nothing at either end."""
    return math.sin(math.pi * max(0.0, min(1.0, t)) ** 0.55)


def _pen(colour: str, alpha: float, width: float) -> QPen:
    style, cap = Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap
    return QPen(tinted(colour, alpha), width, style, cap, Qt.PenJoinStyle.RoundJoin)


def _polar(centre: QPointF, angle: float, distance: float, squash: float = 1) -> QPointF:
    return centre + QPointF(math.cos(angle), math.sin(angle) * squash) * distance


def glow(painter: QPainter, rect: QRectF, colour: str, strength: float) -> None:
    painter.save()
    painter.translate(rect.center())
    painter.scale(rect.width() / 2, rect.height() / 2)
    light = QRadialGradient(0, 0, 1)
    light.setColorAt(0, tinted(colour, strength))
    light.setColorAt(1, tinted(colour, 0))
    painter.fillRect(QRectF(-1, -1, 2, 2), light)
    painter.restore()


def ripple(painter: QPainter, centre: QPointF, radius: float, colour: str, t: float) -> None:
    if 0 < t < 1:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(_pen(colour, 1 - t, radius / 6 * (1 - t) + 0.5))
        painter.drawEllipse(centre, radius * (1 + t), radius * (1 + t))


def sunburst(painter: QPainter, rect: QRectF, colour: str, t: float) -> None:
    centre, reach = rect.center(), rect.width() / 2 * min(1.0, 0.2 + t * 2.5)
    painter.save()
    painter.translate(centre)
    painter.scale(1, min(1.0, rect.height() / rect.width()))
    light = QRadialGradient(QPointF(), reach)
    light.setColorAt(0, tinted(colour, 0.35 + 0.6 * swell(t)))
    light.setColorAt(1, tinted(colour, 0))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(light)
    for n in range(18):
        angle = n * math.tau / 18 + t * 0.7
        tips = [_polar(QPointF(), angle + side, reach) for side in (-0.075, 0.075)]
        painter.drawPolygon(QPolygonF([QPointF(), *tips]))
    painter.restore()


def cracks(painter: QPainter, rect: QRectF, colour: str, t: float) -> None:
    """They run out from the die, and stay."""
    centre, grown = rect.center(), min(1.0, t * 4)
    squash = rect.height() / rect.width()
    painter.setPen(_pen(colour, 0.3 + 0.6 * swell(t), rect.height() / 60))
    for n in range(8):
        angle = (n + 0.5) * math.tau / 8
        points = [
            _polar(
                centre,
                angle + 0.16 * math.sin(n * 7 + joint * 2.6),
                rect.width() * (0.1 + 0.09 * joint * grown),
                squash,
            )
            for joint in range(5)
        ]
        painter.drawPolyline(points)


def slash(painter: QPainter, rect: QRectF, colour: str, t: float, rising: bool = False) -> None:
    if not 0 < t < 1:
        return
    box = rect.adjusted(rect.width() / 8, 2, -rect.width() / 8, -2)
    start, end = (
        (box.bottomLeft(), box.topRight()) if rising else (box.topLeft(), box.bottomRight())
    )
    tip = start + (end - start) * min(1.0, t * 4)
    belly, half = start + (tip - start) * 0.6, QPointF(0, rect.height() / 14 * (1 - t))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tinted(colour, 1.4 * (1 - t)))
    painter.drawPolygon(QPolygonF([start, belly - half, tip, belly + half]))


def pulse(painter: QPainter, rect: QRectF, colour: str, t: float, beats: tuple[float, ...]) -> None:
    """A heart's trace, drawn from left to right. Each of `beats` is a height; 0 is flat."""
    if not 0 < t < 1:
        return
    span = rect.width() / len(beats)
    points = [
        QPointF(rect.left() + (n + x) * span, rect.center().y() + y * beat * rect.height() * 0.46)
        for n, beat in enumerate(beats)
        for x, y in _HEARTBEAT
    ]
    head = rect.left() + rect.width() * t * 1.6
    fade = QLinearGradient(head - rect.width() * 0.6, 0, head, 0)
    for position, alpha in ((0, 0), (0.97, 1), (1, 0)):
        fade.setColorAt(position, tinted(colour, alpha))
    pen = _pen(colour, 1, rect.height() / 36)
    pen.setBrush(fade)
    painter.setPen(pen)
    painter.drawPolyline([*points, QPointF(rect.right(), rect.center().y())])
