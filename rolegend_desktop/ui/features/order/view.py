"""The party table: painting, selecting, dragging and typing into it."""

from collections.abc import Callable

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPoint,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from rolegend_desktop.campaign import Change
from rolegend_desktop.model.commands import Move, Remove
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.features.order.canvas import Canvas
from rolegend_desktop.ui.features.order.cell_editor import CellEditor
from rolegend_desktop.ui.features.order.model import Column, PartyModel
from rolegend_desktop.ui.features.order.moving_marks import MovingMarks
from rolegend_desktop.ui.features.order.rows import ROW_HEIGHT
from rolegend_desktop.ui.kit.keyboard import DELETE_KEYS
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.widgets import own_viewport, typed_text
from rolegend_desktop.ui.session.desk import Desk

Modifier = Qt.KeyboardModifier
_ACTIVATIONS = (QEvent.Type.WindowActivate, QEvent.Type.WindowDeactivate)
_FIXED_WIDTHS = {Column.INITIATIVE: 54, Column.AC: 46, Column.STATE: 134, Column.PERCEPTION: 46}
_SHARES = {Column.NAME: 0.29, Column.HP: 0.27}  # Of what is left; the chips take the rest.


class PartyView(QTableView):
    done = Signal()  # The command bar should have the focus.

    def __init__(self, desk: Desk, claims_click: Callable[[CreatureId], bool]) -> None:
        super().__init__()
        own_viewport(self)
        self._desk = desk
        self._claims_click = claims_click
        self.party = PartyModel(desk)
        self.marks = MovingMarks(desk)
        self.editor = CellEditor(desk, self.viewport())
        self._canvas = Canvas(desk, self.party, self.marks)
        self._pressed: QPoint | None = None
        self._drop_row: int | None = None
        self._mirroring = False
        self._still_to_type: list[CreatureId] = []

        self.setAccessibleName("Party table")
        self.setProperty("role", "bare")
        self.setModel(self.party)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabKeyNavigation(False)
        self.setAutoScroll(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        for header in (self.verticalHeader(), self.horizontalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setSectionsClickable(False)
            header.setHighlightSections(False)
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.verticalHeader().hide()
        self.horizontalHeader().setFixedHeight(29)

        self.selectionModel().selectionChanged.connect(self._publish_selection)
        self.party.modelReset.connect(self._mirror_selection)
        self.marks.moved.connect(self.viewport().update)
        self.editor.finished.connect(self._edited)
        desk.selection_changed.connect(self._mirror_selection)
        desk.changed.connect(self._follow)

    # Selecting

    def step_selection(self, step: int, extend: bool = False) -> None:
        order, selection = self.party.order, self._desk.selection
        if not order:
            return
        row = (0 if step > 0 else -1) if not selection else order.index(selection[-1]) + step
        who = order[row % len(order)]
        if not extend:
            self._desk.select([who])
        else:
            self._desk.select(selection[:-1] if who in selection[-2:-1] else [*selection, who])

    def move_selection(self, step: int) -> None:
        order = self.party.order
        rows = sorted(order.index(who) for who in self._desk.selection)
        if rows and rows[0] + step >= 0 and rows[-1] + step < len(order):
            self._move_to(rows[0] - 1 if step < 0 else rows[-1] + 2)

    def _move_to(self, row: int) -> None:
        from rolegend_desktop.campaign.preview import preview

        before = self.party.order[row] if row < len(self.party.order) else None
        table, move = self._desk.table, Move(self._desk.selection, before)
        if preview(table, move).outcomes[0].table.order != table.order:  # Not dropped where it was.
            self._desk.perform(move)

    def _publish_selection(self) -> None:
        if not self._mirroring:
            rows = {index.row() for index in self.selectedIndexes()}
            current = self.currentIndex().row()
            self._desk.select(
                self.party.order[r] for r in sorted(rows, key=lambda r: (r == current, r))
            )

    def _mirror_selection(self) -> None:
        wanted, last = set(self._desk.selection), len(Column) - 1
        runs: list[list[int]] = []
        for row, who in enumerate(self.party.order):
            if who in wanted and runs and runs[-1][1] == row - 1:
                runs[-1][1] = row
            elif who in wanted:
                runs.append([row, row])
        selection, flags = QItemSelection(), QItemSelectionModel.SelectionFlag
        for top, bottom in runs:
            selection.select(self.party.index(top, 0), self.party.index(bottom, last))
        self._mirroring = True
        self.selectionModel().select(selection, flags.ClearAndSelect)
        if runs and self._desk.selection[-1] in self.party.table.creatures:
            current = self._reveal(self._desk.selection[-1])
            self.selectionModel().setCurrentIndex(current, flags.NoUpdate)
        self._mirroring = False

    def _reveal(self, who: CreatureId) -> QModelIndex:
        column = self.currentIndex().column() if self.currentIndex().isValid() else Column.NAME
        index = self.party.index(self.party.order.index(who), column)
        top, bar = index.row() * ROW_HEIGHT, self.verticalScrollBar()
        bar.setValue(min(top, max(bar.value(), top + ROW_HEIGHT - self.viewport().height())))
        return index

    def _follow(self, change: Change) -> None:
        before, after = change.before, self.party.table
        newest = next(reversed(after.creatures), None)
        if len(before.creatures) != len(after.creatures):
            self.updateGeometries()  # So that the scroll bar reaches the new rows.
        if after.combat and (not before.combat or before.combat.turn != after.combat.turn):
            self._reveal(after.combat.turn)
        elif newest and newest not in before.creatures:
            self._reveal(newest)
        self.viewport().update()

    # Typing into cells

    def edit_cell(self, who: CreatureId, column: Column) -> None:
        order = self.party.order
        # Fixed now, since each total typed in a fight re-sorts the rows.
        self._still_to_type = list(order[order.index(who) + 1 :])
        self._begin_edit(who, column)

    def _begin_edit(self, who: CreatureId, column: Column) -> None:
        index = self._reveal(who).siblingAtColumn(column)
        self.editor.begin(
            self.party.table.creatures[who], column, self.visualRect(index).adjusted(3, 6, -3, -6)
        )

    def _edited(self, entered: bool) -> None:
        creatures = self.party.table.creatures
        waiting = [w for w in self._still_to_type if w in creatures and not creatures[w].dead]
        if entered and self.editor.column is Column.INITIATIVE and waiting:
            self._still_to_type = waiting[1:]
            self._begin_edit(waiting[0], Column.INITIATIVE)
        else:
            self.done.emit()

    def _open(self, index: QModelIndex) -> None:
        who = self.party.order[index.row()]
        if index.column() in (Column.INITIATIVE, Column.HP):
            self.edit_cell(who, Column(index.column()))
        else:
            self._desk.open("edit_creature", who)

    # Keys and the mouse

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2):
            if self.currentIndex().isValid():
                self._open(self.currentIndex())
        elif event.key() in DELETE_KEYS and self._desk.selection:
            self._desk.perform(Remove(self._desk.selection))
        elif event.key() == Qt.Key.Key_Escape:
            self._desk.select(())
            self.done.emit()
        elif typed_text(event):
            event.ignore()  # The window passes it to the command bar.
        else:
            super().keyPressEvent(event)
            self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.done.emit()
        row, desk = self.rowAt(event.position().toPoint().y()), self._desk
        if row < 0:
            desk.select(())
            return
        order, who = self.party.order, self.party.order[row]
        left = event.button() == Qt.MouseButton.LeftButton
        if left and not event.modifiers() and self._claims_click(who):
            return
        if left and event.modifiers() & Modifier.ControlModifier:
            others = [other for other in desk.selection if other != who]
            desk.select(others if who in desk.selection else [*others, who])
        elif left and event.modifiers() & Modifier.ShiftModifier and desk.selection:
            anchor = order.index(desk.selection[0])
            span = order[min(anchor, row) : max(anchor, row) + 1]
            desk.select(span if anchor <= row else span[::-1])
        else:
            if who not in desk.selection:
                desk.select([who])
            self._pressed = event.position().toPoint() if left else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed is None:
            return
        far = abs(point.y() - self._pressed.y()) > max(
            ROW_HEIGHT // 2, QApplication.startDragDistance()
        )
        if far or self._drop_row is not None:
            overshoot = min(0, point.y()) + max(0, point.y() - self.viewport().height())
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + overshoot)
            row = round((point.y() + self.verticalOffset()) / ROW_HEIGHT)
            self._drop_row = max(0, min(len(self.party.order), row))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, drop_row, self._pressed, self._drop_row = self._pressed, self._drop_row, None, None
        if drop_row is not None:
            self.viewport().update()
            if self._desk.selection:
                self._move_to(drop_row)
        elif pressed is not None and len(self._desk.selection) > 1 and self.rowAt(pressed.y()) >= 0:
            self._desk.select([self.party.order[self.rowAt(pressed.y())]])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if event.modifiers() or event.button() != Qt.MouseButton.LeftButton or not index.isValid():
            self.mousePressEvent(event)
        elif not self._claims_click(self.party.order[index.row()]):
            self._open(index)

    def event(self, event: QEvent) -> bool:
        # Qt would paint the table again as each dialog comes and goes, though it looks the same.
        return event.type() in _ACTIVATIONS or super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.viewport().update()

    # Painting

    def scrollContentsBy(self, across: int, down: int) -> None:
        if self.editor.isVisible():
            super().scrollContentsBy(across, down)
        else:  # Qt would shift the pixels, which takes longer than drawing the rows' pictures.
            self.verticalHeader().setOffset(self.verticalScrollBar().value())
            self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        spare = self.viewport().width() - sum(_FIXED_WIDTHS.values())
        widths = _FIXED_WIDTHS | {
            column: min(260, int(spare * share)) for column, share in _SHARES.items()
        }
        widths[Column.CONDITIONS] = self.viewport().width() - sum(widths.values())
        for column, width in widths.items():
            self.setColumnWidth(column, width)
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, theme = QPainter(self.viewport()), current_theme()
        offset, width = self.verticalOffset(), self.viewport().width()
        edges = (*(self.columnViewportPosition(column) for column in Column), width)
        painter.fillRect(event.rect(), QColor(theme.panel))
        self._canvas.paint(painter, edges, offset, self.viewport().height())
        if self._drop_row is not None:
            top = max(0, self._drop_row * ROW_HEIGHT - offset - 2)
            painter.fillRect(QRect(0, top, width, 3), QColor(theme.warn))
        if self.hasFocus() and self.currentIndex().isValid():
            painter.setPen(QPen(QColor(theme.text), 2))
            painter.drawRect(self.visualRect(self.currentIndex()).adjusted(1, 1, -1, -2))
