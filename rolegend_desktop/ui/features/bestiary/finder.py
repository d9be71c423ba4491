"""A search field over a list, driven from the field: arrows move, Enter picks."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import (
    QCoreApplication,
    QEvent,
    QObject,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QIcon, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLayout, QWidget

from rolegend_desktop.ui.kit.items import Index, Role, RowsModel, RowsView
from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS
from rolegend_desktop.ui.kit.widgets import announce, column, text_field

Row = TypeVar("Row")
_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_STEPS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class Column(NamedTuple, Generic[Row]):
    title: str
    text: Callable[[Row], str]
    width: int = 0  # 0: what the others leave.
    picture: Callable[[Row], QIcon] | None = None


class Rows(RowsModel, Generic[Row]):
    def __init__(self, columns: Sequence[Column[Row]], parent: QObject) -> None:
        super().__init__(parent)
        self._columns = columns
        self.headings = [each.title.upper() for each in columns]
        self.rows: Sequence[Row] = ()

    def replace(self, rows: Sequence[Row]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def data(self, index: Index, role: int = 0) -> object:
        if role not in (Role.DisplayRole, Role.DecorationRole) or not index.isValid():
            return None
        shown = self._columns[index.column()]
        make = shown.text if role == Role.DisplayRole else shown.picture
        return make(self.rows[index.row()]) if make else None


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
        self.view = RowsView(name, self.model, [each.width for each in columns], 30)
        self.view.setIconSize(QSize(24, 24))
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
        if (
            event.key() in ENTER_KEYS
            and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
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
