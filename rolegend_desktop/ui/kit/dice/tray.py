"""The tray in which every roll is thrown. An empty one loads nothing of the dice themselves."""

from __future__ import annotations

import random
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPaintDevice, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from rolegend_desktop.model.rolls import Die, Roll
from rolegend_desktop.ui.kit.dice.any_key import AnyKey
from rolegend_desktop.ui.kit.dice.felt import SOFT_INK, felt, paint_emblem
from rolegend_desktop.ui.kit.job import Job

if TYPE_CHECKING:
    from rolegend_desktop.ui.kit.dice.pieces import Piece, Pose
    from rolegend_desktop.ui.kit.dice.throw import Throw

_TILT = 15
_SETTLING = 0.15  # The last share of a throw, in which the results come to stand out.
_LARGEST_RADIUS = 110
_MOST_LISTED = 200
_SMALLEST_EMBLEM = 60


class DiceTray(QWidget):
    landed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.pieces: Sequence[Piece] = ()
        self.overflow = ""  # The dice for which there is no room, as text.
        self._throw: Throw | None = None
        self._progress = 1.0
        self._felt = QPixmap()
        self._still: tuple[object, QPixmap] | None = None
        self._planning = Job(self)
        self._planning.done.connect(self._play)
        self._flight = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._flight.valueChanged.connect(self._advance)
        self._flight.finished.connect(self._land)
        self._any_key = AnyKey(self)
        self._any_key.pressed.connect(self.skip)
        self.setAccessibleName("Dice tray")

    @property
    def rolling(self) -> bool:
        return self._planning.running or self._flight.state() == QVariantAnimation.State.Running

    @property
    def poses(self) -> list[Pose]:
        return self._throw.poses(self._progress) if self._throw else []

    def throw(self, rolls: Sequence[Roll], animate: bool) -> None:
        """Rolls without dice leave the tray as it is."""
        from rolegend_desktop.ui.kit.dice.pieces import handful
        from rolegend_desktop.ui.kit.dice.throw import can_simulate, thrown

        pieces, rest = handful(rolls)
        if not pieces:
            return
        self.clear()
        self.pieces = pieces
        self.overflow = _listed(rest)
        self.setToolTip(f"<qt>{self.overflow}</qt>" if rest else "")
        if animate and self.isVisible() and can_simulate():
            self._planning.start(partial(thrown, pieces, self._aspect(), random.Random()))
            self._any_key.listen(True)
        else:
            self._land()

    def skip(self) -> None:
        if self.rolling:
            self._land()

    def clear(self) -> None:
        self._stop()
        self.pieces, self.overflow, self._throw, self._still = (), "", None, None
        self.setToolTip("")
        self.setAccessibleDescription("")
        self.update()

    def arena(self) -> QRectF:
        """Where dice may come to rest."""
        return QRectF(self.rect().adjusted(6, 6, -6, -6))

    def sizeHint(self) -> QSize:
        return QSize(350, 220)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.skip()

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        if self._felt.size() != self.size() * ratio:
            self._felt = felt(self.size(), ratio)
        if self.rolling:
            self._paint_on(self)
            return
        # At rest it is often uncovered, by the command bar's preview, and forty dice take a frame.
        look = self.arena(), self._felt.cacheKey()
        if self._still is None or self._still[0] != look:
            self._still = look, self._felt.copy()
            self._paint_on(self._still[1])
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._still[1])

    def _paint_on(self, surface: QPaintDevice) -> None:
        with QPainter(surface) as painter:
            painter.setFont(self.font())
            painter.drawPixmap(0, 0, self._felt)
            if not self.pieces and self.arena().height() > _SMALLEST_EMBLEM:
                paint_emblem(painter, self.arena())
            elif self._throw:
                self._paint_overflow(painter)
                self._paint_throw(painter, self._throw)

    def _paint_throw(self, painter: QPainter, throw: Throw) -> None:
        from rolegend_desktop.ui.kit.dice.painting import paint_dice

        room = self._room()
        radius = min(room.width() / throw.width, room.height() / throw.depth, _LARGEST_RADIUS)
        painter.translate(room.center())
        painter.scale(radius, radius)
        settled = max(0.0, 1 - (1 - self._progress) / _SETTLING)
        paint_dice(painter, throw.pieces, self.poses, tilt=_TILT, settled=settled)

    def _paint_overflow(self, painter: QPainter) -> None:
        if self.overflow and not self.rolling:
            arena = self.arena()
            line = self.fontMetrics().elidedText(
                self.overflow, Qt.TextElideMode.ElideRight, int(arena.width())
            )
            painter.setPen(QColor(SOFT_INK))
            painter.drawText(
                arena, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignHCenter, line
            )

    def _room(self) -> QRectF:
        room = self.arena()
        if self.overflow:
            room.adjust(0, 0, 0, -self.fontMetrics().height())
        room.setSize(room.size().expandedTo(QSize(20, 20)))
        return room

    def _aspect(self) -> float:
        room = self._room()
        return min(4.0, max(0.5, room.width() / room.height()))

    def _play(self, throw: Throw) -> None:
        self._throw = throw
        self._flight.setDuration(round(throw.seconds * 1000))
        self._flight.start()
        self._advance(0.0)

    def _advance(self, progress: float) -> None:
        self._progress, self._still = progress, None
        self.update()

    def _stop(self) -> None:
        self._planning.cancel()
        self._flight.stop()
        self._any_key.listen(False)

    def _land(self) -> None:
        from rolegend_desktop.ui.kit.dice.throw import at_rest

        self._stop()
        self._throw = self._throw or at_rest(self.pieces, self._aspect())
        faces = ", ".join(piece.labels[piece.result] for piece in self.pieces)
        self.setAccessibleDescription(f"Showing {faces} {self.overflow}".strip())
        self._advance(1.0)
        self.landed.emit()


def _listed(dice: list[Die]) -> str:
    if not dice:
        return ""
    faces = ", ".join(str(die.face) for die in dice[:_MOST_LISTED])
    return f"and {len(dice):,} more: {faces}{', …' if len(dice) > _MOST_LISTED else ''}"
