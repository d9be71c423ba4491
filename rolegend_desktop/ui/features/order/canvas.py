"""The rows in view, kept as pictures: painting each afresh would not fit in a frame."""

from collections.abc import Iterable

from PySide6.QtGui import QPainter, QPixmap

from rolegend_desktop.ui.features.order.model import OrderModel
from rolegend_desktop.ui.features.order.moving_marks import MovingMarks
from rolegend_desktop.ui.features.order.rows import Look, paint_row
from rolegend_desktop.ui.features.order.spots import HEIGHTS
from rolegend_desktop.ui.kit.faces import Face
from rolegend_desktop.ui.kit.theme import Theme, current_theme
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording.row_text import foreseen, row_text
from rolegend_desktop.wording.rows import Row, aimed_at


class Canvas:
    def __init__(self, desk: Desk, model: OrderModel, marks: MovingMarks) -> None:
        self._desk, self._model, self._marks = desk, model, marks
        self._pictures: dict[Row, list[tuple[object, QPixmap]]] = {}

    def paint(self, painter: QPainter, rows: Iterable[tuple[Row, int]], width: int) -> None:
        """Each row comes with its top."""
        theme, ratio = current_theme(), painter.device().devicePixelRatioF()
        selected = set(self._desk.selection)
        earlier, self._pictures = self._pictures, {}
        for row, top in rows:
            look = self.look(row, width, selected, theme)
            key = look, theme, ratio
            kept = self._pictures[row] = earlier.get(row, [])
            picture = next((picture for old_key, picture in kept if old_key == key), None)
            if picture is None:
                picture = QPixmap(round(width * ratio), round(HEIGHTS[row.kind] * ratio))
                picture.setDevicePixelRatio(ratio)
                with QPainter(picture) as row_painter:
                    paint_row(row_painter, look, theme)
                # The look before comes back when the turn or the selection moves on.
                kept[:] = [*kept[-1:], (key, picture)]
            painter.drawPixmap(0, top, picture)

    def look(self, row: Row, width: int, selected: set[str], theme: Theme) -> Look:
        table, desk, marks = self._model.table, self._desk, self._marks
        aimed = aimed_at(row, table)
        who = (aimed or row.creatures)[0]
        if row.single or not row.open:  # A fold stands for whoever is hidden in it.
            chosen = not selected.isdisjoint(row.creatures)
        else:
            chosen = bool(aimed) and selected.issuperset(aimed)
        return Look(
            row.kind,
            row.open,
            row_text(row, table),
            Face.at(table, table.creatures[who]),
            width,
            bool(table.combat and table.combat.turn in row.creatures),
            chosen,
            foreseen(row, table, desk.foreseen),
            marks.marks(who) if row.single else None,
            marks.flash(who, theme) if row.single else None,
        )
