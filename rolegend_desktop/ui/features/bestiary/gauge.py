"""Where an encounter's XP falls among the party's budgets."""

from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from rolegend_desktop.content.difficulty import Difficulty
from rolegend_desktop.ui.kit.painting import CENTRE, paint_text
from rolegend_desktop.ui.kit.theme import current_theme


class Gauge(QWidget):
    """The marks stand evenly apart, so that their labels never collide."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Difficulty")
        self.setFixedHeight(40)
        self._found = Difficulty("", 0, 1, {})

    def show_difficulty(self, found: Difficulty) -> None:
        self._found = found
        self.setAccessibleDescription(", ".join(f"{n} {xp} XP" for n, xp in found.marks.items()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        marks, xp = self._found.marks, self._found.weighed_xp
        if not any(marks.values()):
            return
        theme, painter = current_theme(), QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        step = self.width() / (len(marks) + 0.6)
        stops = [0, *marks.values(), max(marks.values()) * 2]
        filled = sum(
            step * min(max((xp - low) / (high - low), 0), 1) for low, high in pairwise(stops)
        )
        painter.setPen(Qt.PenStyle.NoPen)
        beyond = xp > max(marks.values())
        fill = theme.bad if beyond else theme.hero
        for colour, width in ((theme.track, self.width()), (fill, min(filled, self.width()))):
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(QRectF(0, 4, width, 10), 5, 5)
        for place, (name, mark) in enumerate(marks.items(), 1):
            x = place * step
            painter.setPen(QPen(QColor(theme.text), 1.5))
            painter.drawLine(QPointF(x, 1), QPointF(x, 18))
            box = QRectF(x - step / 2, 20, step, 18)
            paint_text(painter, box, f"{name} {mark:,}", theme.muted, 12, align=CENTRE)
