"""What dice are made of: marbled enamel in a metal frame, coloured by damage type."""

import random
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QTransform,
)

from rolegend_desktop.model.vocabulary import DamageType
from rolegend_desktop.ui.kit.painting import tinted

SHADES = 48

_GOLD = ("#fff0b8", "#d9a441", "#5e3f10")
_SILVER = ("#ffffff", "#b4bfcc", "#434c5a")
_IVORY, _SOOT = "#fff6dc", "#1c1408"
_RECIPES: dict[DamageType | None, tuple[str, tuple[str, str, str], str]] = {
    None: ("#b3222a", _GOLD, _IVORY),
    "acid": ("#a9cf2c", _SILVER, _SOOT),
    "bludgeoning": ("#7a5236", _GOLD, _IVORY),
    "cold": ("#9adcf2", _SILVER, "#08243a"),
    "fire": ("#cf4a0c", _GOLD, _IVORY),
    "force": ("#6638c9", _SILVER, _IVORY),
    "lightning": ("#1f5fdc", _GOLD, _IVORY),
    "necrotic": ("#2b2733", _SILVER, "#c4f5d2"),
    "piercing": ("#e3dac2", _GOLD, _SOOT),
    "poison": ("#23803a", _GOLD, _IVORY),
    "psychic": ("#bd2c88", _SILVER, _IVORY),
    "radiant": ("#f5cb4a", _GOLD, _SOOT),
    "slashing": ("#52657d", _SILVER, _IVORY),
    "thunder": ("#137a86", _SILVER, _IVORY),
}


@dataclass(frozen=True)
class Material:
    shades: tuple[QBrush, ...]  # The enamel, from unlit to glinting.
    metal: QBrush  # In a die's own units, lit from the upper left.
    flat_metal: QBrush
    inks: tuple[QBrush, ...]  # From faint to full.
    groove: QBrush


@cache
def material(damage_type: DamageType | None) -> Material:
    enamel, metal, ink = _RECIPES[damage_type]
    frame = QLinearGradient(-0.7, -0.8, 0.7, 0.9)
    for place, colour in zip((0, 0.45, 1), metal, strict=True):
        frame.setColorAt(place, QColor(colour))
    pale_ink = QColor(ink).lightnessF() > 0.5
    return Material(
        tuple(QBrush(_shade(QColor(enamel), step / (SHADES - 1))) for step in range(SHADES)),
        QBrush(frame),
        QBrush(QColor(metal[1])),
        tuple(QBrush(tinted(ink, 0.34 + 0.66 * step / (SHADES - 1))) for step in range(SHADES)),
        QBrush(QColor(0, 0, 0, 120) if pale_ink else QColor(255, 255, 255, 110)),
    )


def _shade(enamel: QColor, light: float) -> QColor:
    """The enamel's own colour is at 0.7, about the light on a face that lies on top."""
    channels = enamel.redF(), enamel.greenF(), enamel.blueF()
    if light < 0.7:
        dimmed = 0.3 + 0.7 * light / 0.7
        return QColor.fromRgbF(*(channel * dimmed for channel in channels))
    glint = (light - 0.7) / 0.3
    return QColor.fromRgbF(*(min(1, c * (1 + 0.3 * glint) + 0.3 * glint**2) for c in channels))


@cache
def marbling() -> QBrush:
    """Pearly swirls and flecks to lay over the enamel, in a die's own units."""
    scatter = random.Random(20)

    def somewhere(size: int) -> QPointF:
        return QPointF(scatter.uniform(-0.1, 1.1) * size, scatter.uniform(-0.1, 1.1) * size)

    swirls = QImage(64, 64, QImage.Format.Format_ARGB32_Premultiplied)
    swirls.fill(0)
    with QPainter(swirls) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for stroke in range(36):
            start, end = somewhere(64), somewhere(64)
            swirl = QPainterPath(start)
            swirl.cubicTo(somewhere(64), somewhere(64), end)
            swirl.quadTo(somewhere(64), start)
            painter.fillPath(swirl, tinted("white", 0.022) if stroke % 2 else tinted("black", 0.04))
    image = swirls.scaled(256, 256, mode=Qt.TransformationMode.SmoothTransformation)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for _ in range(220):
            painter.setBrush(tinted("#fff0c8", scatter.uniform(0.1, 0.45)))
            painter.drawEllipse(somewhere(256), 0.7, 0.7)
    brush = QBrush(image)
    brush.setTransform(QTransform(1 / 110, 0, 0, 1 / 110, -1.16, -1.16))
    return brush
