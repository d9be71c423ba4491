"""Plans a throw that ends with the given faces on top.

The whole flight is simulated first. Each solid is then turned onto itself, from its first frame on,
so that the face that was going to land on top is the one that was rolled. No number ever changes.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import accumulate, combinations, pairwise
from math import atan2, ceil, degrees, hypot, sqrt

from PySide6.QtGui import QQuaternion, QVector3D

from rolegend_desktop.dice.odds import Checkpoint, carry_on
from rolegend_desktop.ui.kit.dice.pieces import Piece, Pose
from rolegend_desktop.ui.kit.dice.solids import UP

_SECONDS_A_STEP = 1 / 75  # A little brisker than it was simulated.
_AREA_A_DIE = 7.5
_LEAST_ROOM = 2.6
_CLEARANCE = 2.0  # Between the centres of dice at rest.
_MARGIN = 1.15
_ASKEW = 22  # Degrees from upright at which a result is still easy to read.


@dataclass(frozen=True)
class Throw:
    """Lengths are in radii of a die."""

    pieces: tuple[Piece, ...]
    width: float
    depth: float
    paths: tuple[Sequence[Pose], ...]  # One for each piece, all of one length.

    @property
    def seconds(self) -> float:
        return (len(self.paths[0]) - 1) * _SECONDS_A_STEP

    def poses(self, progress: float) -> list[Pose]:
        step, part = divmod(progress * (len(self.paths[0]) - 1), 1)
        if not part:
            return [path[int(step)] for path in self.paths]
        return [_between(path[int(step)], path[int(step) + 1], part) for path in self.paths]


def can_simulate() -> bool:
    """Not on an Intel Mac, for which rapier3d has no build."""
    return find_spec("rapier3d") is not None


def at_rest(pieces: Sequence[Piece], aspect: float) -> Throw:
    """In rows, in the order rolled, in a tray `aspect` times as wide as it is deep."""
    count, pitch = len(pieces), 2.25
    columns = min(range(1, count + 1), key=lambda n: max(n / aspect, ceil(count / n)))
    rows = ceil(count / columns)
    columns = ceil(count / rows)
    depth = max(_LEAST_ROOM, rows * pitch + 0.3, (columns * pitch + 0.3) / aspect)
    paths = []
    for index, piece in enumerate(pieces):
        row, column = divmod(index, columns)
        in_row = min(columns, count - row * columns)
        askew = QQuaternion.fromAxisAndAngle(UP, (index * 7 + piece.result * 5) % 17 - 8)
        x, y = (column - (in_row - 1) / 2) * pitch, ((rows - 1) / 2 - row) * pitch
        paths.append([Pose(x, y, piece.solid.height, askew * piece.solid.showing(piece.result))])
    return Throw(tuple(pieces), depth * aspect, depth, tuple(paths))


def thrown(
    pieces: Sequence[Piece], aspect: float, chance: random.Random, checkpoint: Checkpoint = carry_on
) -> Throw:
    from rolegend_desktop.ui.kit.dice.physics import simulate

    depth = max(_LEAST_ROOM, _LEAST_ROOM / aspect, sqrt(len(pieces) * _AREA_A_DIE / aspect))
    width = depth * aspect
    flights = simulate([len(piece.labels) for piece in pieces], width, depth, chance, checkpoint)
    places = _spread([complex(*flight[-1][:2]) for flight in flights], width, depth, checkpoint)
    paths = []
    for piece, flight, place in zip(pieces, flights, places, strict=True):
        checkpoint()
        paths.append(_steer(piece, flight, place))
    return Throw(tuple(pieces), width, depth, tuple(paths))


def _spread(
    places: list[complex], width: float, depth: float, checkpoint: Checkpoint
) -> list[complex]:
    """The nearest places where no die hides another or lies outside the tray."""
    across, along = width / 2 - _MARGIN, depth / 2 - _MARGIN

    def inside(at: complex) -> complex:
        return complex(max(-across, min(across, at.real)), max(-along, min(along, at.imag)))

    places = list(map(inside, places))
    for _ in range(200):
        checkpoint()
        crowded = False
        for one, other in combinations(range(len(places)), 2):
            gap = places[one] - places[other]
            if abs(gap) < _CLEARANCE - 0.05:
                # A little sideways too, or dice in a line along a wall could never pass.
                push = ((gap / abs(gap) if gap else 1) * (1 + 0.3j)) * (_CLEARANCE - abs(gap)) * 0.7
                places[one] = inside(places[one] + push)
                places[other] = inside(places[other] - push)
                crowded = True
        if not crowded:
            break
    return places


def _steer(piece: Piece, flight: list[Pose], place: complex) -> list[Pose]:
    """The flight, showing the piece's result and eased to lie flat and readable at `place`."""
    shape, last = piece.solid, flight[-1]
    landed = shape.on_top(last.turn)
    flatten = QQuaternion.rotationTo(last.turn.rotatedVector(shape.results[landed]), UP)
    frame = min(shape.frames(landed), key=lambda frame: abs(_askew(flatten * last.turn * frame)))
    relabel = frame * shape.showing(piece.result)
    askew = _askew(flatten * last.turn * frame)
    twist = max(-_ASKEW, min(_ASKEW, askew * 0.5)) - askew
    if len(piece.labels) == 4:  # One face turned to the viewer, or it can't be read.
        twist = askew * 0.2 - askew
    shift = place - complex(last.x, last.y)
    rest = QQuaternion.fromAxisAndAngle(UP, askew + twist) * shape.showing(piece.result)
    path = []
    for pose, done in zip(flight[:-1], _share_done(flight), strict=False):
        late = done**4
        turn = QQuaternion.fromAxisAndAngle(UP, twist * done) * QQuaternion.slerp(
            QQuaternion(), flatten, late
        )
        path.append(
            Pose(
                pose.x + shift.real * done,
                pose.y + shift.imag * done,
                pose.z + (shape.height - last.z) * late,
                turn * pose.turn * relabel,
            )
        )
    return [*path, Pose(place.real, place.imag, shape.height, rest)]


def _askew(turn: QQuaternion) -> float:
    """Degrees anticlockwise from upright."""
    upright = turn.rotatedVector(QVector3D(0, 1, 0))
    return degrees(atan2(-upright.x(), upright.y()))


def _share_done(flight: list[Pose]) -> list[float]:
    """How much of its travel a die has behind it. Corrections hide in that, so none creeps."""
    moves = (hypot(b.x - a.x, b.y - a.y, b.z - a.z) for a, b in pairwise(flight))
    travelled = list(accumulate(moves, initial=0.0))
    return [distance / travelled[-1] for distance in travelled]


def _between(start: Pose, end: Pose, part: float) -> Pose:
    return Pose(
        start.x + (end.x - start.x) * part,
        start.y + (end.y - start.y) * part,
        start.z + (end.z - start.z) * part,
        QQuaternion.nlerp(start.turn, end.turn, part),
    )
