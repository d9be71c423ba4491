"""Each face of a solid as flat artwork: its enamel panel and its numerals."""

from functools import cache, lru_cache
from math import atan2, degrees
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QPainterPath, QTransform, QVector3D

from rolegend_desktop.ui.kit.dice.solids import Face, cross, dot, solid

Triple = tuple[float, float, float]

_FRAME = 0.022  # Half the width of the metal along an edge.
_ROUNDING = 0.09
# The height of a numeral, the most width it may take, and how far below the centre it sits.
_NUMERALS = {
    4: (0.50, 0.42, 0.0),
    6: (0.64, 0.85, 0.0),
    8: (0.50, 0.55, 0.0),
    10: (0.42, 0.60, 0.0),
    12: (0.44, 0.62, 0.0),
    20: (0.37, 0.47, 0.0),
}


class Facet(NamedTuple):
    """Artwork is drawn with x along `right` and y along `down`, from `centre`."""

    centre: Triple
    right: Triple
    down: Triple
    normal: Triple
    panel: QPainterPath
    numerals: tuple[tuple[Triple, QPainterPath], ...]  # Each with the direction of its result.


@lru_cache(maxsize=64)
def facets(labels: tuple[str, ...]) -> tuple[Facet, ...]:
    shape = solid(len(labels))
    found = []
    for index, face in enumerate(shape.faces):
        if len(labels) == 4:
            numerals = _corner_numerals(face, labels)
        else:
            numerals = ((triple(face.normal), _numeral(labels[index], len(labels))),)
        axes = face.centre, cross(face.upright, face.normal), -face.upright, face.normal
        centre, right, down, normal = map(triple, axes)
        found.append(Facet(centre, right, down, normal, _panel(face), numerals))
    return tuple(found)


@cache
def corners(sides: int) -> tuple[Triple, ...]:
    return tuple(map(triple, solid(sides).vertices))


def triple(vector: QVector3D) -> Triple:
    return vector.x(), vector.y(), vector.z()


def _flat(face: Face, point: QVector3D) -> QPointF:
    offset = point - face.centre
    return QPointF(dot(offset, cross(face.upright, face.normal)), -dot(offset, face.upright))


def _panel(face: Face) -> QPainterPath:
    """The face, drawn in from its edges and rounded at its corners."""
    points = []
    for index, corner in enumerate(face.corners):
        back = (face.corners[index - 1] - corner).normalized()
        onward = (face.corners[(index + 1) % len(face.corners)] - corner).normalized()
        tip = corner + (back + onward) * (_FRAME / cross(back, onward).length())
        # Four points of a curve, which are much cheaper to fill than the curve.
        for along in (0, 0.35, 0.65, 1):
            bend = back * (1 - along) ** 2 + onward * along**2
            points.append(_flat(face, tip + bend * _ROUNDING))
    path = QPainterPath()
    path.addPolygon(points)
    path.closeSubpath()
    return path


def _corner_numerals(
    face: Face, labels: tuple[str, ...]
) -> tuple[tuple[Triple, QPainterPath], ...]:
    """A d4 is read at its tip, so each face carries the number of each of its corners."""
    numerals = []
    for tip, label in zip(solid(4).results, labels, strict=True):
        if dot(tip, face.normal) > 0:
            towards = _flat(face, face.centre + tip)
            place = QTransform().rotate(degrees(atan2(towards.x(), -towards.y())))
            numerals.append((triple(tip), place.translate(0, -0.44).map(_numeral(label, 4))))
    return tuple(numerals)


@lru_cache(maxsize=256)
def _numeral(label: str, sides: int) -> QPainterPath:
    font = QFont()
    font.setPixelSize(100)
    font.setWeight(QFont.Weight.Bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 94)
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)  # A variable font's strokes overlap.
    path.addText(0, 0, font, label)
    box = path.boundingRect()
    if box.isEmpty():  # A blank face, or a machine without fonts.
        return path
    if label in ("6", "9") and sides > 6:
        path.addRoundedRect(QRectF(box.left() + 4, box.bottom() + 8, box.width() - 8, 10), 4, 4)
        box.adjust(0, 0, 0, 8)
    height, width, drop = _NUMERALS[sides]
    scale = min(height / box.height(), width / box.width())
    place = QTransform().translate(0, drop).scale(scale, scale)
    return place.translate(-box.center().x(), -box.center().y()).map(path)
