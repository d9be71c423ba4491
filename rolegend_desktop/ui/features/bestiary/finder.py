"""A search field over a list, driven from the field: arrows move, Enter picks."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QCoreApplication,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QLayout, QTableView, QWidget

from rolegend_desktop.ui.kit.painting import LEFT
from rolegend_desktop.ui.kit.widgets import announce, column, text_field

Row = TypeVar("Row")
Index = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()
_DISPLAY = int(Qt.ItemDataRole.DisplayRole)
_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_STEPS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Column(NamedTuple, Generic[Row]):
    title: str
    text: Callable[[Row], str]
    width: int = 0  # 0: what the others leave.


class Rows(QAbstractTableModel, Generic[Row]):
    def __init__(self, columns: Sequence[Column[Row]], parent: QObject) -> None:
        super().__init__(parent)
        self._columns = columns
        self.rows: Sequence[Row] = ()

    def replace(self, rows: Sequence[Row]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._columns)

    def data(self, index: Index, role: int = _DISPLAY) -> object:
        if role == _DISPLAY and index.isValid():
            return self._columns[index.column()].text(self.rows[index.row()])
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> object:
        if role == _DISPLAY and orientation == Qt.Orientation.Horizontal:
            return self._columns[section].title.upper()
        return None


class Finder(QWidget, Generic[Row]):
    """`search` is asked again at each key, and by `refresh`."""

    moved = Signal()
    picked = Signal()

    def __init__(
        self,
        name: str,
        placeholder: str,
        columns: Sequence[Column[Row]],
        search: Callable[[str], Sequence[Row]],
        filters: QLayout | None = None,
    ) -> None:
        super().__init__()
        self._search = search
        self._columns = columns
        self.field = text_field(f"Search {name.lower()}", placeholder)
        self.field.setMaxLength(200)
        self.field.installEventFilter(self)
        self.field.textChanged.connect(self._typed)
        self.model = Rows(columns, self)
        self.view = _table(name, self.model, [each.width for each in columns])
        self.view.installEventFilter(self)
        self.view.doubleClicked.connect(self.picked)
        self.view.selectionModel().currentRowChanged.connect(self.moved)
        self.setLayout(column(self.field, *([filters] if filters else []), self.view))
        self.setFocusProxy(self.field)

    @property
    def current(self) -> Row | None:
        index = self.view.currentIndex()
        return self.model.rows[index.row()] if index.isValid() else None

    def refresh(self) -> None:
        self.show_rows(self._search(self.field.text()))

    def _typed(self, text: str) -> None:
        before = self.current
        self.refresh()
        if text and self.current != before:
            self._tell()

    def stand_by(self) -> None:
        """The search stays, so that Enter means more of the same, and typing starts another."""
        self.field.setFocus()
        self.field.selectAll()

    def _cells(self, row: Row) -> list[str]:
        return [each.text(row) for each in self._columns]

    def show_rows(self, rows: Sequence[Row], current: int | None = 0) -> None:
        self.model.replace(rows)
        if rows and current is not None:
            self.view.setCurrentIndex(self.model.index(current, 0))
        else:
            self.moved.emit()

    def _tell(self) -> None:
        """The list is away from the focus, so a screen reader has to be told of it."""
        cells = ["Nothing fits."] if self.current is None else self._cells(self.current)
        announce(self.field, ", ".join(cells))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            # Undo is for what was added, not for the search.
            return any(map(event.matches, _STEPS))
        if event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in _ENTER and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.picked.emit()
        elif watched is self.field and event.key() in _MOVES:
            QCoreApplication.sendEvent(self.view, event)
            self._tell()
        elif watched is self.view and event.text().isprintable() and event.text().strip():
            self.field.setFocus()
            QCoreApplication.sendEvent(self.field, event)
        else:
            return False
        return True


def _table(name: str, model: QAbstractTableModel, widths: Sequence[int]) -> QTableView:
    view = QTableView()
    view.setAccessibleName(name)
    view.setModel(model)
    view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.setTabKeyNavigation(False)
    view.setShowGrid(False)
    view.setWordWrap(False)
    view.setStyleSheet("QTableView::item { padding: 0 5px; }")
    view.verticalHeader().hide()
    view.verticalHeader().setDefaultSectionSize(28)
    header = view.horizontalHeader()
    header.setDefaultAlignment(LEFT)
    header.setSectionsClickable(False)
    header.setHighlightSections(False)
    for place, width in enumerate(widths):
        header.setSectionResizeMode(
            place, QHeaderView.ResizeMode.Fixed if width else QHeaderView.ResizeMode.Stretch
        )
        if width:
            header.resizeSection(place, width)
    return view
