"""The tray's cloth, which is the same in both themes."""

from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QRadialGradient

SOFT_INK = "#b4c7bd"

STYLE = """
QPushButton {
    background: #0f1c19; color: #e4ece6; border: 2px solid transparent; border-radius: 8px;
    padding: 1px 3px; font-size: 13px;
}
QPushButton:hover, QPushButton:pressed { background: #2f4a40; }
QPushButton:checked, QPushButton[role="primary"] { background: #dfeae3; color: #0f1c19; }
QPushButton:focus { border-color: #74b4ff; }
QLineEdit {
    background: #0c1714; color: #edf2ee; border: 1px solid #6f8d80; padding: 1px 5px;
    placeholder-text-color: #9db3a8; selection-background-color: #b4c7bd; selection-color: #0c1714;
}
QLineEdit:focus { border: 2px solid #e4ece6; padding: 0 4px; }
QLabel[role="error"] {
    background: #2b1516; color: #ffb4ac; border-radius: 6px; padding: 4px 6px; font-size: 13px;
}
"""

_CORNER = 10


def felt(size: QSize, ratio: float) -> QPixmap:
    cloth = QPixmap(size * ratio)
    cloth.setDevicePixelRatio(ratio)
    cloth.fill(Qt.GlobalColor.transparent)
    width, height = size.width(), size.height()
    lamp = QRadialGradient(0.47, 0.42, 0.78)
    lamp.setCoordinateMode(QRadialGradient.CoordinateMode.ObjectMode)
    lamp.setColorAt(0, QColor("#26493c"))
    lamp.setColorAt(0.55, QColor("#1a342b"))
    lamp.setColorAt(1, QColor("#0f1d19"))
    with QPainter(cloth) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(lamp)
        painter.drawRoundedRect(QRectF(0, 0, width, height), _CORNER, _CORNER)
    return cloth


def paint_emblem(painter: QPainter, arena: QRectF) -> None:
    """A d20 in outline, stitched into an empty tray."""
    radius = 0.38 * min(arena.width(), arena.height(), 320)

    def point(sixth: int, scale: float = 1) -> QPointF:
        angle = sixth * pi / 3
        return arena.center() + QPointF(sin(angle), -cos(angle)) * radius * scale

    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor("#5c6b43"), 1.4, c=Qt.PenCapStyle.RoundCap))
    for sixth in range(6):
        painter.drawLine(point(sixth), point(sixth + 1))
    for sixth in (0, 2, 4):
        inner = point(sixth, 0.62)
        for end in (point(sixth + 2, 0.62), point(sixth - 1), point(sixth), point(sixth + 1)):
            painter.drawLine(inner, end)
