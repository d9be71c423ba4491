"""Painting the icons that `wording.icons` names."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from rolegend_desktop.ui.kit.typefaces import family
from rolegend_desktop.wording.icons import glyph


@lru_cache(maxsize=64)
def icon_font(size: int) -> QFont:
    result = QFont(family("icons"))
    result.setPixelSize(max(1, size))
    result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return result


def paint_icon(
    painter: QPainter, rect: QRectF, name: str, colour: str | QColor, size: int | None = None
) -> None:
    """In the middle of `rect`, which it fills unless a size is given."""
    painter.setFont(icon_font(size or round(min(rect.width(), rect.height()))))
    painter.setPen(QColor(colour))
    flags = int(Qt.AlignmentFlag.AlignCenter) | int(Qt.TextFlag.TextDontClip)
    painter.drawText(rect, flags, glyph(name))
