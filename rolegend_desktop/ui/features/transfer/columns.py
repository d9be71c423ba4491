"""A spreadsheet's columns, each with a list of what it could hold."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea

from rolegend_desktop.importers.columns import COLUMN_NAMES, reassigned
from rolegend_desktop.importers.findings import Sheet
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.widgets import column, holder, label, row, shorten

_MOST_COLUMNS = 60


class ColumnStrip(QScrollArea):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFixedHeight(86)
        self.sheet = Sheet((), (), ())
        self.pickers: list[Dropdown[str]] = []

    def show_sheet(self, sheet: Sheet) -> None:
        self.sheet, self.pickers = sheet, []
        boxes = []
        for place, heading in enumerate(sheet.headings[:_MOST_COLUMNS]):
            cells = (cells[place] for cells in sheet.rows[:20] if place < len(cells))
            sample = next(filter(None, cells), "").replace("\n", " ")
            heading = shorten(" ".join(heading.split()), 14) or f"Column {place + 1}"
            picker = Dropdown(f"What {heading} holds", {"": "Not used", **COLUMN_NAMES})
            picker.value = sheet.columns[place]
            _fit(picker)
            picker.setMaxVisibleItems(18)
            picker.view().setMinimumWidth(180)
            picker.activated.connect(partial(self._assign, place))
            self.pickers.append(picker)
            texts = label(heading, "caption"), label(shorten(sample, 14), "muted")
            boxes.append(column(*texts, picker, None, spacing=2))
        self.setWidget(holder(row(*boxes, None, spacing=6)))

    def _assign(self, place: int, _index: int) -> None:
        columns = reassigned(self.sheet.columns, place, self.pickers[place].value)
        self.sheet = self.sheet._replace(columns=columns)
        for picker, field in zip(self.pickers, columns, strict=False):
            picker.value = field
            _fit(picker)
        self.changed.emit()


def _fit(picker: Dropdown[str]) -> None:
    """To what it shows: sized for the longest choice, few columns would be in view."""
    picker.setFixedWidth(max(88, picker.fontMetrics().horizontalAdvance(picker.currentText()) + 46))
