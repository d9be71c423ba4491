"""Paints dice with QPainter alone, so that they need no GPU.

The painter's units are a die's radius, with the origin at the middle of the tray.
"""

from collections.abc import Sequence
from functools import cache
from math import cos, radians, sin
from typing import cast

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QPainter,
    QPen,
    QPolygonF,
    QQuaternion,
    QRadialGradient,
    QTransform,
)

from rolegend_desktop.ui.kit.dice.facets import corners, facets
from rolegend_desktop.ui.kit.dice.materials import SHADES, marbling, material
from rolegend_desktop.ui.kit.dice.pieces import Piece, Pose
from rolegend_desktop.ui.kit.painting import tinted

Point = tuple[float, float]

_LIGHT = (-0.42, 0.52, 0.74)  # Towards the lamp, as the viewer sees it.
_GLINT = (-0.225, 0.279, 0.933)  # The direction of a face that mirrors the lamp.
_D4_TILT = 36  # A d4 has no face on top, so it is shown more from the side.
_NEARER = 0.07  # How much larger a die looks for each radius that it rises.
_MOST_FINE = 10  # More dice than this are painted more plainly, to stay within a frame.
_SHADOW_PIXELS, _SHADOW_REACH = 22, 1.5
_AURA_REACH = 1.33
_AURAS = {20: "#ffd76a", 1: "#ff3b30"}


def paint_dice(
    painter: QPainter,
    pieces: Sequence[Piece],
    poses: Sequence[Pose],
    *,
    tilt: float,
    settled: float,
) -> None:
    """`tilt` leans the view, in degrees. As `settled` goes from 0 to 1, the result stands out."""
    painter.save()
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    painter.setPen(Qt.PenStyle.NoPen)
    tray = painter.transform()
    lean, upright = sin(radians(tilt)), cos(radians(tilt))
    fine = len(pieces) <= _MOST_FINE
    dice = sorted(
        (_Seen(piece, pose, tilt, fine) for piece, pose in zip(pieces, poses, strict=True)),
        key=lambda die: die.pose.z * upright - die.pose.y * lean,
    )
    for die in dice:
        die.paint_ground(painter, QPointF(die.pose.x, -die.pose.y * upright), settled)
    for die in dice:
        x, y, z, _ = die.pose
        size = 1 + _NEARER * die.lift
        place = QTransform(size, 0, 0, size, x, -y * upright - (z - 0.6) * lean) * tray
        die.paint(painter, place, settled)
    painter.restore()


class _Seen:
    """One die as the viewer sees it."""

    def __init__(self, piece: Piece, pose: Pose, tilt: float, fine: bool) -> None:
        self._fine = fine
        self.piece = piece
        self.pose = pose
        self.lift = max(0.0, pose.z - piece.solid.height)
        view = QQuaternion.fromAxisAndAngle(
            1, 0, 0, -(_D4_TILT if len(piece.labels) == 4 else tilt)
        )
        self._matrix = _matrix(view * pose.turn)
        a, d, _, b, e, _, c, f, _ = self._matrix
        points = [
            (a * x + b * y + c * z, -(d * x + e * y + f * z))
            for x, y, z in corners(len(piece.labels))
        ]
        self._outline = QPolygonF([QPointF(x, y) for x, y in _hull(points)])

    def paint_ground(self, painter: QPainter, below: QPointF, settled: float) -> None:
        if self.piece.natural and settled:
            painter.setOpacity(settled)
            painter.setBrush(_aura(_AURAS[self.piece.natural], below))
            painter.drawEllipse(below, _AURA_REACH, _AURA_REACH)
        centre = below + QPointF(0.12 + 0.3 * self.lift, 0.15 + 0.3 * self.lift)
        painter.setOpacity((0.5 if self._fine else 0.35) / (1 + 0.6 * self.lift))
        if self._fine:
            reach = QPointF(1, 1) * _SHADOW_REACH * (0.92 + 0.05 * self.lift)
            painter.drawImage(QRectF(centre - reach, centre + reach), self._soft_shadow())
        else:
            painter.setBrush(Qt.GlobalColor.black)
            painter.drawPolygon(self._outline.translated(centre))
        painter.setOpacity(1)

    def _soft_shadow(self) -> QImage:
        """Drawn small, so that stretching blurs it."""
        shadow = QImage(_SHADOW_PIXELS, _SHADOW_PIXELS, QImage.Format.Format_ARGB32_Premultiplied)
        shadow.fill(0)
        scale, middle = _SHADOW_PIXELS / (2 * _SHADOW_REACH), _SHADOW_PIXELS / 2
        with QPainter(shadow) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(QTransform(scale, 0, 0, scale, middle, middle))
            painter.setPen(_penumbra())
            painter.setBrush(Qt.GlobalColor.black)
            painter.drawPolygon(self._outline)
        return shadow

    def paint(self, painter: QPainter, place: QTransform, settled: float) -> None:
        look, fine = material(self.piece.colour), self._fine
        painter.setTransform(place)
        painter.setBrush(look.metal if fine else look.flat_metal)
        painter.drawPolygon(self._outline)
        numerals = []
        a, d, g, b, e, h, c, f, i = self._matrix
        for facet in facets(self.piece.labels):
            x, y, z = facet.normal
            facing = g * x + h * y + i * z
            if facing < 0.02:
                continue
            across, up = a * x + b * y + c * z, d * x + e * y + f * z
            lit = across * _LIGHT[0] + up * _LIGHT[1] + facing * _LIGHT[2]
            glint = max(0.0, across * _GLINT[0] + up * _GLINT[1] + facing * _GLINT[2]) ** 24
            shade = min(1.0, max(0.0, 0.2 + 0.6 * lit + 0.25 * glint))
            (cx, cy, cz), (rx, ry, rz), (dx, dy, dz) = facet.centre, facet.right, facet.down
            onto = QTransform(
                a * rx + b * ry + c * rz, -(d * rx + e * ry + f * rz),
                a * dx + b * dy + c * dz, -(d * dx + e * dy + f * dz),
                a * cx + b * cy + c * cz, -(d * cx + e * cy + f * cz),
            ) * place  # fmt: skip
            painter.setTransform(onto)
            painter.fillPath(facet.panel, look.shades[int(shade * (SHADES - 1))])
            if fine:
                painter.fillPath(facet.panel, marbling())
            if facing > (0.25 if fine else 0.45):
                numerals.append((onto, facet.numerals))
        if fine:
            painter.setTransform(place)
            painter.setBrush(_gloss())
            painter.drawPolygon(self._outline)

        up_x, up_y, up_z = _matrix(self.pose.turn)[2::3]
        for onto, marks in numerals:
            for (x, y, z), numeral in marks:
                # A numeral brightens as it turns to the top, so that the result is the brightest.
                top = max(0.0, up_x * x + up_y * y + up_z * z) ** 8
                if fine and top > 0.5:
                    painter.setTransform(onto * QTransform.fromTranslate(0.7, 1))
                    painter.fillPath(numeral, look.groove)
                painter.setTransform(onto)
                ink = top + (1 - top) * 0.5 * (1 - settled)
                painter.fillPath(numeral, look.inks[int(ink * (SHADES - 1))])
        if not self.piece.kept and settled:
            self._paint_dropped(painter, place, settled)

    def _paint_dropped(self, painter: QPainter, place: QTransform, settled: float) -> None:
        painter.setTransform(place)
        painter.setBrush(tinted("#111816", 0.62 * settled))
        painter.drawPolygon(self._outline)
        painter.setPen(QPen(tinted("#e8e6df", 0.55 * settled), 0.05, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(QPointF(-0.5, 0.45), QPointF(0.5, -0.55))
        painter.setPen(Qt.PenStyle.NoPen)


def _matrix(turn: QQuaternion) -> Sequence[float]:
    """Column by column. Qt's stubs take the nine numbers for one."""
    return cast(Sequence[float], turn.toRotationMatrix().data())


def _hull(points: list[Point]) -> list[Point]:
    points.sort()
    return _half_hull(points) + _half_hull(points[::-1])


def _half_hull(points: list[Point]) -> list[Point]:
    chain: list[Point] = []
    for x, y in points:
        while len(chain) > 1:
            (x0, y0), (x1, y1) = chain[-2], chain[-1]
            if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):
                break
            chain.pop()
        chain.append((x, y))
    return chain[:-1]


@cache
def _penumbra() -> QPen:
    return QPen(QColor(0, 0, 0, 90), 0.26, j=Qt.PenJoinStyle.BevelJoin)


@cache
def _gloss() -> QBrush:
    gloss = QRadialGradient(-0.4, -0.5, 1.6)
    gloss.setColorAt(0, tinted("white", 0.2))
    gloss.setColorAt(0.38, tinted("white", 0))
    gloss.setColorAt(0.5, tinted("black", 0))
    gloss.setColorAt(1, tinted("black", 0.4))
    return QBrush(gloss)


def _aura(colour: str, centre: QPointF) -> QBrush:
    aura = QRadialGradient(centre, _AURA_REACH)
    aura.setColorAt(0.58, tinted(colour, 0.9))
    aura.setColorAt(0.8, tinted(colour, 0.28))
    aura.setColorAt(1, tinted(colour, 0))
    return QBrush(aura)
