"""The dialog's table: each target's save, working, and what will become of it."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any

from PySide6.QtCore import QModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from rolegend_desktop.campaign.damage_form import DamageForm
from rolegend_desktop.campaign.damage_working import save_of, verdict, working
from rolegend_desktop.campaign.preview import Preview
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.features.order.rows import paint_name
from rolegend_desktop.ui.kit import painting
from rolegend_desktop.ui.kit.faces import Face, paint_face
from rolegend_desktop.ui.kit.items import Index, Role, RowsModel, RowsView
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.widgets import NumberField, tooltip
from rolegend_desktop.wording.spans import Span, plain

_ROW_HEIGHT = 44


class Column(IntEnum):
    TARGET = 0
    SAVE = 1
    TOTAL = 2
    AMOUNT = 3
    AFTER = 4
    WORKING = 5


_WIDTHS = (168, 92, 58, 68, 100, 0)


class TargetModel(RowsModel):
    edited = Signal()

    def __init__(self, form: DamageForm, table: Table, parent: QWidget) -> None:
        super().__init__(parent)
        self.form, self.table = form, table
        self.rows: Sequence[CreatureId] = form.targets
        self.headings: list[str] = ["TARGET", "SAVE", "TOTAL", "TAKES", "HIT POINTS", "WORKING"]
        self.preview: Preview | None = None
        self.fates: dict[CreatureId, str] = {}  # The exact chances, once they are worked out.

    def show_preview(self, preview: Preview | None) -> None:
        self.preview = preview
        if self.rows != self.form.targets:
            self.beginResetModel()
            self.rows = self.form.targets
            self.endResetModel()
        elif self.rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, len(Column) - 1))
        amount = "TAKES" if self.form.mode == "damage" else "GAINS"
        if amount != self.headings[Column.AMOUNT]:  # A new heading has the view painted again.
            self.headings[Column.AMOUNT] = amount
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, Column.AMOUNT, Column.AMOUNT)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        if index.column() == Column.TOTAL:
            return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsEditable
        return Qt.ItemFlag.ItemIsEnabled

    def data(self, index: Index, role: int = 0) -> Any:
        if not index.isValid():
            return None
        who, column = self.rows[index.row()], Column(index.column())
        if role == Role.EditRole:
            return str(self.form.totals.get(who, ""))
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        text = "\n".join(filter(None, map(plain, self.lines(who, column))))
        return tooltip(text) if role == Role.ToolTipRole else text

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        who, text = self.rows[index.row()], str(value)
        if text == str(self.form.totals.get(who, "")):
            return False
        self.form.reopen(who)
        if text.strip("+-"):
            self.form.totals[who] = int(text)
        self.edited.emit()
        return True

    def flip(self, row: int) -> None:
        who = self.rows[row]
        self.form.flip(self.table, who, save_of(self.preview, who))
        self.edited.emit()

    def lines(self, who: CreatureId, column: Column) -> list[list[Span]]:
        save, preview = save_of(self.preview, who), self.preview
        match column:
            case Column.TARGET:
                return [[Span(self.table.creatures[who].name, "name")]]
            case Column.SAVE:
                return [[verdict(self.form, who, save)]]
            case Column.TOTAL:
                total = save.test.total if save and save.test else self.form.totals.get(who)
                return [[Span("type", "muted") if total is None else Span(str(total), "strong")]]
            case Column.AMOUNT if preview:
                amount = preview.taken(who) if self.form.mode == "damage" else preview.gained(who)
                return [[Span(str(amount), "strong")]]
            case Column.AFTER:
                return [self._after(who)]
            case Column.WORKING if preview:
                return working(preview, who, self.fates.get(who, ""))
        return []

    def _after(self, who: CreatureId) -> list[Span]:
        now = self.table.creatures[who].hp
        after = str(self.preview.hp(who) if self.preview else now)
        return [Span(f"{now} → " * (after != str(now)), "muted"), Span(after, "strong")]


class _Cells(QStyledItemDelegate):
    def __init__(self, model: TargetModel) -> None:
        super().__init__(model)
        self._model = model

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        name = self._model.table.creatures[self._model.rows[index.row()]].name
        editor = NumberField(f"{name}’s total", width=_WIDTHS[Column.TOTAL])
        editor.setParent(parent)
        return editor

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, theme, column = self._model, current_theme(), Column(index.column())
        who, whole = model.rows[index.row()], QRectF(option.rect)
        rect, lines = whole.adjusted(8, 0, -4, 0), model.lines(who, column)
        painter.save()
        painter.fillRect(whole.adjusted(0, whole.height() - 1, 0, 0), QColor(theme.border))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
        if column in (Column.SAVE, Column.TOTAL):
            (span,), box = lines[0], rect.adjusted(0, 7, 0, -8)
            edge = theme.tones[span.tone] if span.tone in ("good", "warn") else theme.outline
            painter.setPen(QPen(QColor(theme.text if focused else edge), 2 if focused else 1))
            painter.setBrush(QColor(theme.raised if column is Column.SAVE else theme.field))
            painter.drawRoundedRect(box, 6, 6)
            painting.paint_text(
                painter, box, span.text, theme.tones[span.tone], align=painting.CENTRE
            )
        elif column is Column.TARGET:
            creature = model.table.creatures[who]
            face = QRectF(rect.x(), rect.center().y() - 14, 28, 28)
            paint_face(painter, face, Face.at(model.table, creature), theme)
            paint_name(painter, rect.adjusted(36, 0, 0, 0), creature.name, theme.text, 15, True)
        else:
            height, size = (
                (rect.height() - 6) / max(1, len(lines)),
                17 if column is Column.AMOUNT else 14,
            )
            for n, line in enumerate(lines):
                place = QRectF(rect.x(), rect.y() + 3 + n * height, rect.width(), height)
                painting.paint_spans(painter, place, line, theme, size - (len(lines) > 1))
        painter.restore()


class TargetView(RowsView):
    """Space flips a save. Digits type its total, and Enter then goes down the column."""

    def __init__(self, model: TargetModel) -> None:
        super().__init__("Targets and results", model, _WIDTHS, _ROW_HEIGHT)
        self._model = model
        self.setItemDelegate(_Cells(model))
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setEditTriggers(QTableView.EditTrigger.AnyKeyPressed)
        self.pressed.connect(self._press)

    def show_saves(self, shown: bool, with_totals: bool) -> None:
        self.setColumnHidden(Column.SAVE, not shown)
        self.setColumnHidden(Column.TOTAL, not (shown and with_totals))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if shown else Qt.FocusPolicy.NoFocus)
        if shown and self.currentIndex().column() not in (Column.SAVE, Column.TOTAL):
            self.setCurrentIndex(self._model.index(0, Column.SAVE))

    def _press(self, index: QModelIndex) -> None:
        if index.column() == Column.SAVE:
            self._model.flip(index.row())
        elif index.column() == Column.TOTAL:
            self.edit(index)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        below = self.currentIndex().siblingAtRow(self.currentIndex().row() + 1)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache and below.isValid():
            self.setCurrentIndex(below)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if event.key() == Qt.Key.Key_Space and index.isValid():
            self._model.flip(index.row())
            return
        if event.text().isdecimal() and not self.isColumnHidden(Column.TOTAL):
            self.setCurrentIndex(index.siblingAtColumn(Column.TOTAL))
        super().keyPressEvent(event)
