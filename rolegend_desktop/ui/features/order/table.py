"""The Order's rows on screen: where they lie, how they paint, and which are selected."""

from collections.abc import Iterator

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QPoint,
    QPointF,
    QRect,
    QRectF,
    Qt,
)
from PySide6.QtGui import QColor, QFocusEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHeaderView, QTableView

from rolegend_desktop.campaign import Change
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.features.order.canvas import Canvas
from rolegend_desktop.ui.features.order.model import Column, OrderModel
from rolegend_desktop.ui.features.order.moving_marks import MovingMarks
from rolegend_desktop.ui.features.order.spots import HEIGHTS, Part, Spot, spots
from rolegend_desktop.ui.kit.chords import paint_chord
from rolegend_desktop.ui.kit.icons import paint_icon
from rolegend_desktop.ui.kit.items import Index
from rolegend_desktop.ui.kit.painting import keycap_width, paint_text, tinted
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.widgets import keys, own_viewport
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording.row_text import row_text
from rolegend_desktop.wording.rows import Row, aimed_at, chords

CLICKABLE: tuple[Part, ...] = ("face", "chip", "more", "add", "hp", "fold")
PARTS: dict[int, Part] = {
    Column.INITIATIVE: "initiative", Column.NAME: "name", Column.AC: "ac", Column.CONDITIONS: "add",
    Column.HP: "hp", Column.STATE: "hp", Column.PERCEPTION: "perception", Column.SAVES: "saves",
    Column.DEFENCES: "defences",
}  # fmt: skip
_ACTIVATIONS = (QEvent.Type.WindowActivate, QEvent.Type.WindowDeactivate)


class OrderTable(QTableView):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        own_viewport(self)
        self.desk = desk
        self.order = OrderModel(desk)
        self.marks = MovingMarks(desk)
        self.canvas = Canvas(desk, self.order, self.marks)
        self.hovered: tuple[int, Spot | None] = (-1, None)
        self.drop_place: int | None = None
        self._mirroring = False
        self._column = Column.NAME.value
        self._chords_shown = False

        self.setAccessibleName("The Order")
        self.setProperty("role", "bare")
        self.setModel(self.order)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabKeyNavigation(False)
        self.setAutoScroll(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for header in (self.verticalHeader(), self.horizontalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setMinimumSectionSize(1)
            header.setDefaultSectionSize(HEIGHTS["member"])
            header.hide()
        self._size_rows()

        self.selectionModel().selectionChanged.connect(self._publish_selection)
        self.order.modelReset.connect(self._size_rows)
        desk.chords_shown.connect(self._show_chords)
        for repaint in (self.marks.moved, desk.proposal_changed, desk.foreseen_changed):
            repaint.connect(self.viewport().update)
        desk.selection_changed.connect(self._follow_selection)
        desk.changed.connect(self._follow)

    # Where things are

    def spots_of(self, place: int) -> tuple[Spot, ...]:
        row = self.order.rows[place]
        return spots(row.kind, row_text(row, self.order.table), self.viewport().width())

    def spot_at(self, point: QPoint) -> tuple[int, Spot | None]:
        place = self.rowAt(point.y())
        if place < 0:
            return place, None
        inside = QPointF(point.x(), point.y() - self.rowViewportPosition(place))
        found = [spot for spot in self.spots_of(place) if spot.rect.contains(inside)]
        return place, min(found, key=lambda spot: spot.part not in CLICKABLE, default=None)

    def rect_of(self, place: int, part: Part | None = None) -> QRect:
        """The whole row, if it has no such part."""
        top = self.rowViewportPosition(place)
        whole = QRect(0, top, self.viewport().width(), self.rowHeight(place))
        rects = (spot.rect for spot in self.spots_of(place) if spot.part == part)
        return next((rect.toRect().translated(0, top) for rect in rects), whole)

    def visualRect(self, index: Index) -> QRect:
        there = index.isValid() and index.row() < len(self.order.rows)
        return self.rect_of(index.row(), PARTS[index.column()]) if there else QRect()

    def reveal(self, place: int) -> None:
        top, bar = self.verticalHeader().sectionPosition(place), self.verticalScrollBar()
        bottom = top + self.rowHeight(place) - self.viewport().height()
        bar.setValue(min(top, max(bar.value(), bottom)))

    def _size_rows(self) -> None:
        self.hovered = (-1, None)
        for place, row in enumerate(self.order.rows):
            self.setRowHeight(place, HEIGHTS[row.kind])
        self.updateGeometries()  # So that the scroll bar reaches new rows.
        self._mirror_selection()

    # Selecting

    def aimed(self, place: int) -> tuple[CreatureId, ...]:
        return aimed_at(self.order.rows[place], self.order.table)

    @property
    def selected_place(self) -> int | None:
        """The row last selected: a group's own, if all of it is."""
        selection, rows = self.desk.selection, self.order.rows
        place = self.order.places.get(selection[-1]) if selection else None
        if place is None or len(selection) == 1:
            return place
        head = next((n for n in range(place, -1, -1) if rows[n].kind != "member"), place)
        return head if self.aimed(head) == selection else place

    def _publish_selection(self) -> None:
        if not self._mirroring:
            current = self.currentIndex().row()
            places = {index.row() for index in self.selectedIndexes()}
            self._mirroring = True
            ordered = sorted(places, key=lambda place: (place == current, place))
            self.desk.select(who for place in ordered for who in self.aimed(place))
            self._mirroring = False
            self.viewport().update()

    def _follow_selection(self) -> None:
        self._mirror_selection()
        if (place := self.selected_place) is not None:
            self.reveal(place)
        self.viewport().update()

    def _mirror_selection(self) -> None:
        if self._mirroring:
            return
        model, flags = self.order, QItemSelectionModel.SelectionFlag
        runs: list[list[int]] = []
        for place in sorted({model.places[w] for w in self.desk.selection if w in model.places}):
            if runs and runs[-1][1] == place - 1:
                runs[-1][1] = place
            else:
                runs.append([place, place])
        selection = QItemSelection()
        for top, bottom in runs:
            selection.select(model.index(top, 0), model.index(bottom, len(Column) - 1))
        self._mirroring = True
        self.selectionModel().select(selection, flags.ClearAndSelect)
        if (current := self.selected_place) is not None:
            self._make_current(current)
        self._mirroring = False

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid():
            self._column = current.column()

    def fold(self, place: int) -> None:
        self.order.toggle(self.order.rows[place])
        self._make_current(place)

    def _make_current(self, place: int) -> None:
        index = self.order.index(place, self._column)
        self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)

    def _follow(self, change: Change) -> None:
        before, after = change.before, self.order.table
        newest = next(reversed(after.creatures), None)
        if after.combat and (not before.combat or before.combat.turn != after.combat.turn):
            self.reveal(self.order.places[after.combat.turn])
        elif newest and newest not in before.creatures:
            self.reveal(self.order.places[newest])
        self.hovered = (self.hovered[0], None)  # Its chips may have moved.
        self.viewport().update()

    # Painting

    def _show_chords(self, shown: bool) -> None:
        self._chords_shown = shown
        self.viewport().update()

    def chord_of(self) -> dict[Row, str]:
        picked = chords(self.order.rows, self.order.table)
        return {row: keys(f"Ctrl+{digit}") for digit, row in picked.items()}

    def _in_view(self) -> Iterator[tuple[int, Row, int]]:
        first = max(0, self.rowAt(0))
        top, rows = self.rowViewportPosition(first), self.order.rows
        for place in range(first, len(rows)):
            if top >= self.viewport().height():
                return
            yield place, rows[place], top
            top += HEIGHTS[rows[place].kind]

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, width, shown = current_theme(), self.viewport().width(), list(self._in_view())
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme.panel))
            self.canvas.paint(painter, ((row, top) for _, row, top in shown), width)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_handles(painter)
            if not shown:
                note = QRectF(12, 0, width - 24, 24)
                paint_text(painter, note, "Heroes and monsters will line up here.", theme.muted, 13)
            chord_of = self.chord_of() if self._chords_shown else {}
            for _, row, top in shown:
                if chord := chord_of.get(row):
                    cap = QRectF(5, top + HEIGHTS[row.kind] / 2 - 10, keycap_width(chord), 20)
                    paint_chord(painter, cap, chord)
            if self.drop_place is not None:
                above = self.order.rows[: self.drop_place]
                line = sum(HEIGHTS[row.kind] for row in above) - self.verticalOffset()
                painter.fillRect(QRect(0, max(0, line - 2), width, 3), QColor(theme.text))
            if self.hasFocus():
                cell = self.visualRect(self.currentIndex())
                whole = self.viewport().rect().adjusted(2, 2, -2, -2)
                painter.setPen(QPen(QColor(theme.hero), 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(
                    cell.adjusted(-3, 0, 3, 0) if cell.isValid() else whole, 6, 6
                )

    def _paint_handles(self, painter: QPainter) -> None:
        """The + of the rows in hand, and whatever a click would press."""
        theme, (hovered, spot) = current_theme(), self.hovered
        for place in {hovered, self.selected_place} - {-1}:
            if place is not None and self.order.rows[place].kind != "dead":
                paint_icon(painter, QRectF(self.rect_of(place, "add")), "plus", theme.muted, 18)
        if spot and spot.part in CLICKABLE:
            rect = spot.rect.translated(0, self.rowViewportPosition(hovered))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(tinted(theme.text, 0.1))
            grown = 3 * (spot.part == "face")
            painter.drawRoundedRect(rect.adjusted(-grown, -grown, grown, grown), 6, 6)

    def event(self, event: QEvent) -> bool:
        # Qt would paint the rows again as each dialog comes and goes, though they look the same.
        return event.type() in _ACTIVATIONS or super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.order.rows and not self.currentIndex().isValid():
            self._make_current(max(0, self.rowAt(0)))
        super().focusInEvent(event)
        if self.currentIndex().isValid():
            self.reveal(self.currentIndex().row())
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.viewport().update()
