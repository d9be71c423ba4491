"""The rows in view, kept as pictures: asking Python for each cell would not fit in a frame."""

from PySide6.QtGui import QColor, QPainter, QPixmap

from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.features.order.model import PartyModel
from rolegend_desktop.ui.features.order.moving_marks import MovingMarks
from rolegend_desktop.ui.features.order.rows import ROW_HEIGHT, Look, paint_row
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording import describe


class Canvas:
    def __init__(self, desk: Desk, party: PartyModel, marks: MovingMarks) -> None:
        self._desk, self._party, self._marks = desk, party, marks
        self._pictures: dict[CreatureId, list[tuple[object, QPixmap]]] = {}

    def paint(self, painter: QPainter, edges: tuple[int, ...], offset: int, height: int) -> None:
        theme, table = current_theme(), self._party.table
        ratio = painter.device().devicePixelRatioF()
        last = min(len(self._party.order), (offset + height) // ROW_HEIGHT + 1)
        turn, selected = table.combat and table.combat.turn, set(self._desk.selection)
        earlier, self._pictures = self._pictures, {}
        for row in range(offset // ROW_HEIGHT, last):
            creature = self._party.creature(row)
            who, chips = creature.id, tuple(chip.span for chip in describe.chips(creature, table))
            marks, flash = self._marks.marks(who), self._marks.flash(who, theme)
            look = Look(edges, who == turn, who in selected, chips, marks, flash)
            key = creature, look, theme, table.options, ratio
            kept = self._pictures[who] = earlier.get(who, [])
            picture = next((picture for old_key, picture in kept if old_key == key), None)
            if picture is None:
                picture = QPixmap(round(edges[-1] * ratio), round(ROW_HEIGHT * ratio))
                picture.setDevicePixelRatio(ratio)
                picture.fill(QColor(theme.panel))
                with QPainter(picture) as row_painter:
                    paint_row(row_painter, creature, table, look, theme)
                # The look before comes back when the turn or the selection moves on.
                kept[:] = [*kept[-1:], (key, picture)]
            painter.drawPixmap(0, row * ROW_HEIGHT - offset, picture)
