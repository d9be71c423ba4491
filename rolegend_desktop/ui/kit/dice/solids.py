"""The six polyhedra of a dice set. z points up from the tray, and a die's radius is about 1."""

from dataclasses import dataclass
from functools import cache
from itertools import product
from math import atan2, cos, pi, sin, sqrt

from PySide6.QtGui import QQuaternion, QVector3D

SOLIDS = (4, 6, 8, 10, 12, 20)
UP = QVector3D(0, 0, 1)

dot = QVector3D.dotProduct
cross = QVector3D.crossProduct

_PHI = (1 + sqrt(5)) / 2
# Chosen so that a mixed handful looks like one set.
_RADII = {4: 1.2, 6: 1.04, 8: 1.0, 10: 1.0, 12: 0.98, 20: 1.0}


@dataclass(frozen=True)
class Face:
    corners: tuple[QVector3D, ...]  # Anticlockwise, from the one that its number points at.
    centre: QVector3D
    normal: QVector3D
    upright: QVector3D


@dataclass(frozen=True)
class Solid:
    vertices: tuple[QVector3D, ...]
    faces: tuple[Face, ...]
    # What points up for each result, lowest first: a face, or the tip of a d4.
    results: tuple[QVector3D, ...]

    @property
    def height(self) -> float:
        """Of its centre, at rest."""
        return dot(self.faces[0].centre, self.faces[0].normal)

    def on_top(self, turn: QQuaternion) -> int:
        up = turn.conjugated().rotatedVector(UP)
        return max(range(len(self.results)), key=lambda result: dot(self.results[result], up))

    def showing(self, result: int) -> QQuaternion:
        """The turn that lays it flat, with this result on top and upright."""
        return self.frames(result)[0].conjugated()

    def frames(self, result: int) -> list[QQuaternion]:
        """A frame for each way that the solid looks the same with this result on top.

        One frame times the inverse of another turns the solid onto itself.
        """
        top = self.results[result]
        sides = len(self.faces)
        if sides == 4:
            upright = _flattened(self.results[result - 1], top)
        else:
            upright = self.faces[result].upright
        first = QQuaternion.fromAxes(cross(upright, top), upright, top)
        ways = 1 if sides == 10 else len(self.faces[0].corners)
        return [first * QQuaternion.fromAxisAndAngle(UP, 360 * way / ways) for way in range(ways)]


@cache
def solid(sides: int) -> Solid:
    points, normals = _shape(sides)
    scale = _RADII[sides] / max(point.length() for point in points)
    vertices = tuple(point * scale for point in points)
    if sides == 4:
        faces = tuple(_face(vertices, normal.normalized()) for normal in normals)
        return Solid(vertices, faces, tuple(vertex.normalized() for vertex in vertices))
    faces = tuple(_face(vertices, normal) for normal in _numbered(normals))
    return Solid(vertices, faces, tuple(face.normal for face in faces))


def _shape(sides: int) -> tuple[list[QVector3D], list[QVector3D]]:
    """Its vertices, and the directions of its faces, which are the vertices of its dual."""
    cube = _signed(1, 1, 1)
    match sides:
        case 4:
            tips = [corner for corner in cube if corner.x() * corner.y() * corner.z() > 0]
            return tips, [-tip for tip in tips]
        case 6 | 8:
            axes = _cycled(1, 0, 0)
            return (cube, axes) if sides == 6 else (axes, cube)
        case 10:
            return _trapezohedron()
    twelve, twenty = _cycled(0, 1, _PHI), cube + _cycled(0, _PHI, 1 / _PHI)
    return (twenty, twelve) if sides == 12 else (twelve, twenty)


def _signed(*lengths: float) -> list[QVector3D]:
    return [QVector3D(*point) for point in product(*(sorted({-x, x}) for x in lengths))]


def _cycled(x: float, y: float, z: float) -> list[QVector3D]:
    return _signed(x, y, z) + _signed(y, z, x) + _signed(z, x, y)


def _trapezohedron() -> tuple[list[QVector3D], list[QVector3D]]:
    # Only at this height of the zigzag are the four corners of a kite in one plane.
    zigzag = (1 - cos(pi / 5)) / (1 + cos(pi / 5))
    ring = [QVector3D(cos(i * pi / 5), sin(i * pi / 5), zigzag * (-1) ** i) for i in range(10)]
    normals = []
    for i in range(10):
        pole = UP if i % 2 else -UP
        normal = cross(ring[i - 1] - pole, ring[(i + 1) % 10] - pole)
        normals.append(normal if dot(normal, pole) > 0 else -normal)
    return [UP, -UP, *ring], normals


def _numbered(normals: list[QVector3D]) -> list[QVector3D]:
    """As on real dice, opposite faces have one sum, and high numbers lie among low ones."""
    slant = QVector3D(0.1, 0.2, 1)
    half = [normal.normalized() for normal in normals if dot(normal, slant) > 0]
    low = [normal if index % 2 else -normal for index, normal in enumerate(half)]
    return low + [-normal for normal in reversed(low)]


def _face(vertices: tuple[QVector3D, ...], normal: QVector3D) -> Face:
    distance = max(dot(vertex, normal) for vertex in vertices)
    corners = [vertex for vertex in vertices if dot(vertex, normal) > distance - 1e-4]
    centre = sum(corners, QVector3D()) / len(corners)
    upright = (max(corners, key=centre.distanceToPoint) - centre).normalized()
    left = cross(normal, upright)

    def angle(corner: QVector3D) -> float:
        return (atan2(dot(corner - centre, left), dot(corner - centre, upright)) + 0.01) % (2 * pi)

    corners.sort(key=angle)
    if len(vertices) == 8:  # A cube's numbers stand square to its edges.
        upright = (corners[0] + corners[1] - centre * 2).normalized()
    return Face(tuple(corners), centre, normal, upright)


def _flattened(vector: QVector3D, normal: QVector3D) -> QVector3D:
    return (vector - normal * dot(vector, normal)).normalized()
