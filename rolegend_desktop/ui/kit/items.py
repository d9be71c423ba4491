"""What the lists and tables of rows share."""

from collections.abc import Sequence, Sized
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from rolegend_desktop.ui.kit.painting import LEFT

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()


class RowsModel(QAbstractTableModel):
    """Set `headings` and `rows`, and override `data`."""

    headings: Sequence[str]
    rows: Sized

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        named = role in (Role.DisplayRole, Role.AccessibleTextRole)
        across = orientation == Qt.Orientation.Horizontal
        return self.headings[section] if named and across else None


class RowsView(QTableView):
    def __init__(self, name: str, model: RowsModel, widths: Sequence[int], height: int) -> None:
        """A width of 0 takes what the others leave."""
        super().__init__()
        self.setAccessibleName(name)
        self.setModel(model)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setStyleSheet("QTableView::item { padding-left: 5px; }")
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(height)
        header, modes = self.horizontalHeader(), QHeaderView.ResizeMode
        header.setDefaultAlignment(LEFT)
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        for place, width in enumerate(widths):
            header.setSectionResizeMode(place, modes.Fixed if width else modes.Stretch)
            if width:
                header.resizeSection(place, width)
