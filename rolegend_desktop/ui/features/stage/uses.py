"""A creature's counters as pips. A press spends one, and with Shift gives one back."""

from collections.abc import Callable, Sequence
from math import ceil

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLayout, QWidget

from rolegend_desktop.model.abilities import LEGENDARY_ACTIONS, LEGENDARY_RESISTANCE, Counter
from rolegend_desktop.model.commands import Spend, SpendHitDie
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.ui.kit.painting import paint_text, text_width
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.widgets import explain, laid_out_after, shorten
from rolegend_desktop.ui.session.desk import Desk

_MOST_PIPS, _PIP, _SIZE = 5, 9, 13
_SHORT = {LEGENDARY_ACTIONS: "Legendary", LEGENDARY_RESISTANCE: "Resistance"}


def is_chief(counter: Counter) -> bool:
    """Those that stand beside the name."""
    return counter.name in _SHORT or counter.name.endswith(" slots")


class Pips(QAbstractButton):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._who, self._in_party, self._label = "", False, ""
        self.counter = Counter("")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._press)
        explain(self, "Spends one. Shift or the right button gives one back.")

    def show_counter(self, creature: Creature, counter: Counter) -> None:
        self._who = creature.id
        if (counter, creature.in_party) != (self.counter, self._in_party):
            self.counter, self._in_party = counter, creature.in_party
            self._label = _SHORT.get(counter.name) or shorten(counter.name.removesuffix(" slots"))
            self.setAccessibleName(f"{counter.name}: {counter.left} of {counter.maximum} left")
            self.updateGeometry()
            self.update()

    def _press(self) -> None:
        back = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        if self.counter.hit_die and not back:
            self._desk.perform(SpendHitDie(self._who, self.counter.name))
        else:
            self._desk.perform(Spend(self._who, self.counter.name, -1 if back else 1))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._desk.perform(Spend(self._who, self.counter.name, -1))

    @property
    def _figure(self) -> str:
        counter = self.counter
        return f"{counter.left} / {counter.maximum}" if counter.maximum > _MOST_PIPS else ""

    def sizeHint(self) -> QSize:
        tail = text_width(self._figure, _SIZE, True) or self.counter.maximum * _PIP
        return QSize(ceil(text_width(self._label, _SIZE) + tail) + 12, 19)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, theme, counter = QPainter(self), current_theme(), self.counter
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.hasFocus():
            painter.setPen(QColor(theme.hero))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
        room, ink = QRectF(self.rect()).adjusted(3, 0, 0, 0), theme.side(self._in_party)
        room.setLeft(7 + paint_text(painter, room, self._label, theme.muted, _SIZE))
        paint_text(painter, room, self._figure, ink, _SIZE, bold=True)
        for n in range(0 if self._figure else counter.maximum):
            painter.setPen(QColor(ink if n < counter.left else theme.outline))
            painter.setBrush(QColor(ink) if n < counter.left else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(QPointF(room.left() + _PIP * (n + 0.5), 10), 3, 3)


class Uses(QWidget):
    def __init__(self, desk: Desk, layout: QLayout, place: Callable[[Pips, int], object]) -> None:
        super().__init__()
        self._desk, self._place = desk, place
        self.pips: list[Pips] = []
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def show_counters(self, creature: Creature, counters: Sequence[Counter]) -> None:
        with laid_out_after(self.layout()):
            while len(self.pips) < len(counters):
                self.pips.append(Pips(self._desk))
                self._place(self.pips[-1], len(self.pips) - 1)
            for n, pip in enumerate(self.pips):
                if n < len(counters):
                    pip.show_counter(creature, counters[n])
                pip.setVisible(n < len(counters))
