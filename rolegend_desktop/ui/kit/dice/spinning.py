"""One die that spins in place and lands, as on the death-save card."""

import random
from math import pi, sin

from PySide6.QtCore import QSize, QVariantAnimation, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QQuaternion, QVector3D
from PySide6.QtWidgets import QWidget

from rolegend_desktop.model.rolls import Die
from rolegend_desktop.ui.kit.dice.painting import paint_dice
from rolegend_desktop.ui.kit.dice.pieces import Piece, Pose, pieces_for
from rolegend_desktop.ui.kit.dice.solids import UP

_UNROLLED = Piece(("?", *[""] * 19), 0)
SPIN_MS = 700
_ROOM = 1.33  # Radii from the middle to the edge: enough for its hop, its shadow and its glow.


class SpinningDie(QWidget):
    """A d20. It shows no result until it is given a face."""

    landed = Signal()

    def __init__(self, parent: QWidget | None = None, spin_ms: int = SPIN_MS) -> None:
        super().__init__(parent)
        self.face: int | None = None
        self._piece = _UNROLLED
        self._chance = random.Random()
        self._axis = UP
        self._progress = 1.0
        self._spin = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=spin_ms)
        self._spin.valueChanged.connect(self._advance)
        self._spin.finished.connect(self.landed)
        self.setAccessibleName("d20")

    @property
    def spinning(self) -> bool:
        return self._spin.state() == QVariantAnimation.State.Running

    @property
    def pose(self) -> Pose:
        shape = self._piece.solid
        rest = shape.showing(self._piece.result)
        left = 1 - self._progress
        tumble = QQuaternion.fromAxisAndAngle(self._axis, 900 * left**2.2)
        twist = QQuaternion.fromAxisAndAngle(UP, 160 * left**2)
        hop = 0.9 * left**1.5 * abs(sin(3 * pi * self._progress**1.3))
        return Pose(0, 0, shape.height + hop, twist * tumble * rest)

    def show_face(self, face: int | None) -> None:
        """At rest at once, without `landed`."""
        self._spin.stop()
        self.face = face
        self._piece = pieces_for(Die(20, face))[0] if face else _UNROLLED
        self.setAccessibleDescription(f"Showing {face}" if face else "Not yet rolled")
        self._advance(1.0)

    def throw(self, face: int, animate: bool) -> None:
        """`landed` follows once: at the end of the spin, or at once without one."""
        self.skip()
        self.show_face(face)
        if animate:
            self._axis = QVector3D(self._chance.choice((-1, 1)), self._chance.uniform(-1, 1), 0.2)
            self._advance(0.0)
            self._spin.start()
        else:
            self.landed.emit()

    def skip(self) -> None:
        if self.spinning:
            self._spin.setCurrentTime(self._spin.duration())

    def sizeHint(self) -> QSize:
        return QSize(96, 96)

    def paintEvent(self, event: QPaintEvent) -> None:
        radius = min(self.width(), self.height()) / (2 * _ROOM)
        settled = max(0.0, (self._progress - 0.8) * 5)
        with QPainter(self) as painter:
            painter.translate(self.width() / 2, self.height() / 2)
            painter.scale(radius, radius)
            paint_dice(painter, [self._piece], [self.pose], tilt=0, settled=min(1.0, settled))

    def _advance(self, progress: float) -> None:
        self._progress = progress
        self.update()
