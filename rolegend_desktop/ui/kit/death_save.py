"""The large death-save widget: the d20 between the successes and the failures."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from rolegend_desktop.ui.kit import flourishes
from rolegend_desktop.ui.kit.dice.spinning import SPIN_MS, SpinningDie
from rolegend_desktop.ui.kit.painting import CENTRE, paint_mark
from rolegend_desktop.ui.kit.theme import Theme, current_theme
from rolegend_desktop.ui.kit.typefaces import caption_font, display
from rolegend_desktop.wording.moments import Moment, filling
from rolegend_desktop.wording.phrases import count

MOMENT_MS = 1500
_WIDTH, _HEIGHT = 580, 264  # The sizes below are for these.
_FILL = 0.25  # The share of a moment in which marks fill.
_SHAKES = ("natural_1", "hit", "critical_hit")


class DeathSaveStage(QWidget):
    """Scales with its size. It draws what it is told, and its timers stop when a moment ends."""

    revealed = Signal()  # The die has landed, so the outcome is no longer a secret.

    def __init__(self, parent: QWidget | None = None, spin_ms: int = SPIN_MS) -> None:
        super().__init__(parent)
        self.setAccessibleName("Death saves")
        self.die = SpinningDie(self, spin_ms)
        self.die.landed.connect(self._land)
        self.moment: Moment | None = None
        self.marks = self._earlier = (0, 0)
        self._animate = False
        self._t = 1.0
        self._clock = QVariantAnimation(self)
        self._clock.setStartValue(0.0)
        self._clock.setEndValue(1.0)
        self._clock.setDuration(MOMENT_MS)
        self._clock.valueChanged.connect(self._tick)
        self._set_marks(self.marks)
        self.die.show_face(None)

    def sizeHint(self) -> QSize:
        return QSize(_WIDTH, _HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return QSize(240, 108)

    @property
    def playing(self) -> bool:
        return self._t < 1

    def show_marks(self, successes: int, failures: int) -> None:
        """At rest, with no moment."""
        if self.moment is None and self.marks == (successes, failures):
            return
        self.moment = None
        self._clock.stop()
        self._t = 1.0
        self._set_marks((successes, failures))
        self.die.show_face(None)

    def play(
        self, moment: Moment, before: tuple[int, int], after: tuple[int, int], animate: bool
    ) -> None:
        self._clock.stop()
        self.moment = None
        self.die.skip()  # An earlier throw must not land in this moment.
        self.moment, self._earlier, self._animate, self._t = moment, before, animate, 0.0
        self._set_marks(after)
        if moment.face is None:
            self.die.show_face(None)
            self._land()
        else:
            self.die.throw(moment.face, animate)

    def skip(self) -> None:
        self.die.skip()
        if self.playing:
            self._clock.stop()
            self._tick(1.0)

    def _set_marks(self, marks: tuple[int, int]) -> None:
        self.marks = marks
        said = f"{count(marks[0], 'success', 'successes')}, {count(marks[1], 'failure')}"
        self.setAccessibleDescription(said)
        self.update()

    def _land(self) -> None:
        if self.moment is None:
            return
        if self._animate:
            self._clock.start()
        else:
            self._tick(1.0)
        self.revealed.emit()

    def _tick(self, t: float) -> None:
        self._t = t
        self._place_die()
        self.update()

    @property
    def _unit(self) -> float:
        return min(self.height() / _HEIGHT, self.width() / _WIDTH)

    @property
    def _centre(self) -> QPointF:
        shake = 0.0
        if self.moment and self.moment.blow in _SHAKES:
            shake = math.sin(self._t * 70) * 10 * max(0.0, 1 - self._t * 3)
        return QPointF(self.width() / 2 + shake * self._unit, self.height() / 2 - 14 * self._unit)

    def _place_die(self) -> None:
        side = round(250 * self._unit)
        corner = (self._centre - QPointF(side, side) / 2).toPoint()
        self.die.setGeometry(corner.x(), corner.y(), side, side)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_die()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, theme, unit, centre = QPainter(self), current_theme(), self._unit, self._centre
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        field = QRectF(0, centre.y() - 116 * unit, self.width(), 232 * unit)
        shown = self.moment if self._t > 0 else None
        if shown:
            self._paint_backdrop(painter, field, shown, theme)
        for side, caption in enumerate(("Successes", "Failures")):
            middle = centre + QPointF((side * 2 - 1) * 200 * unit, -10 * unit)
            self._paint_marks(painter, middle, side, theme)
            place = QRectF(middle.x() - 90 * unit, middle.y() + 30 * unit, 180 * unit, 24 * unit)
            painter.setFont(caption_font(max(11, round(13 * unit))))
            painter.setPen(QColor(theme.muted))
            painter.drawText(place, CENTRE, caption)
        if not shown:
            return
        if shown.blow in ("hit", "critical_hit"):
            flourishes.slash(painter, field, theme.bad, self._t * 2)
        if shown.blow == "critical_hit":
            flourishes.slash(painter, field, theme.bad, self._t * 2 - 0.25, rising=True)
        painter.setOpacity(min(1.0, self._t * 5))
        painter.setFont(display(round(24 * unit)))
        painter.setPen(QColor(theme.tones[shown.banner.tone]))
        painter.drawText(
            QRectF(0, field.bottom() - 10 * unit, self.width(), 36 * unit),
            CENTRE,
            shown.banner.text,
        )

    def _paint_marks(self, painter: QPainter, middle: QPointF, side: int, theme: Theme) -> None:
        radius, t = 21 * self._unit, self._t
        earlier = peak = filled = float(self.marks[side])
        if self.moment:
            earlier = self._earlier[side]
            peak = (self.moment.marks or self._earlier)[side]
            filled = filling(int(earlier), int(peak), t / _FILL)
        # Marks that the outcome clears linger, then shrink away together.
        cleared = filling(0, 1, (t - 0.7) / 0.3) if self.marks[side] < peak else 0
        for n in range(3):
            place = middle + QPointF((n - 1) * radius * 2.5, 0)
            amount = max(0.0, min(1.0, filled - n))
            overshoot = 1 + 0.5 * math.sin(math.pi * amount)
            paint_mark(painter, place, radius, not side, amount * overshoot * (1 - cleared), theme)
            if earlier <= n < peak:
                began = (n - earlier + 1) / (peak - earlier) * _FILL
                colour = theme.bad if side else theme.good
                flourishes.ripple(painter, place, radius * 1.3, colour, (t - began) / 0.35)

    def _paint_backdrop(
        self, painter: QPainter, field: QRectF, moment: Moment, theme: Theme
    ) -> None:
        t, colour = self._t, theme.tones[moment.banner.tone]
        flourishes.glow(painter, field, colour, 0.14 + 0.4 * flourishes.swell(t))
        if moment.blow == "natural_20":
            flourishes.sunburst(painter, field, theme.accent, t)
        elif moment.blow == "natural_1":
            flourishes.cracks(painter, field, theme.bad, t)
        if moment.fate == "stable":
            flourishes.pulse(painter, field, colour, t, (0.6, 0.6, 0.6, 0.6, 0.6))
        elif moment.fate == "dying":
            flourishes.pulse(painter, field, colour, t, (1, 0.9, 0.4, 0.7, 0.25, 0.5, 0.2))
        elif moment.fate == "dead":
            flourishes.pulse(painter, field, colour, t, (0.9, 0.4, 0.12, 0, 0))
        elif moment.fate == "awake" and not moment.blow:
            flourishes.pulse(painter, field, colour, t, (0.15, 0.4, 0.7, 1, 1))
