"""The rows of the preview: what was read, and what will become of each."""

from enum import IntEnum
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor

from rolegend_desktop.importers.findings import counted
from rolegend_desktop.importers.plan import Choice, Step, steps_for
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.table import Encounter
from rolegend_desktop.ui.kit.items import Index, Role, RowsModel
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.widgets import tooltip
from rolegend_desktop.ui.session.desk import Desk

_FATES = {"add": "Add", "update": "Update", "keep_both": "Keep both", "leave_out": "Leave out"}


class Column(IntEnum):
    NAME = 0
    KIND = 1
    HP = 2
    AC = 3
    FATE = 4
    FLAGS = 5


class PreviewModel(RowsModel):
    headings = ("NAME", "KIND", "HP", "AC", "RESULT", "TO CHECK")
    decided = Signal()  # The rows have changed.

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.homebrew: list[str] = []
        self.choices: list[Choice] = []
        self.rows: list[Step] = []

    def show(self, choices: list[Choice]) -> None:
        self.beginResetModel()
        self.choices = choices
        self.rows = steps_for(choices, self._desk.table, self.homebrew)
        self.endResetModel()
        self.decided.emit()

    def choose(self, changed: dict[int, Choice]) -> None:
        """By row. One choice can change what becomes of another of its name."""
        for row, choice in changed.items():
            self.choices[row] = choice
        self.rows = steps_for(self.choices, self._desk.table, self.homebrew)
        if self.rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, Column.FLAGS))
        self.decided.emit()

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        ticks = index.column() == Column.NAME and not self.rows[index.row()].why_not
        return flags | Qt.ItemFlag.ItemIsUserCheckable if ticks else flags

    def data(self, index: Index, role: int = 0) -> Any:
        if not index.isValid():
            return None
        step, column = self.rows[index.row()], index.column()
        if role == Role.DisplayRole:
            return _text(step, column)
        if role == Role.ForegroundRole:
            return QColor(_colour(step, column))
        if role == Role.CheckStateRole and column == Column.NAME:
            return Qt.CheckState.Unchecked if step.fate == "leave_out" else Qt.CheckState.Checked
        if role == Role.ToolTipRole:
            return tooltip("\n".join(filter(None, (step.why_not, *step.found.flags[:8]))))
        return None

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        if role != Role.CheckStateRole:
            return False
        wanted = Qt.CheckState(value) == Qt.CheckState.Checked
        self.choose({index.row(): self.choices[index.row()]._replace(wanted=wanted)})
        return True


def _text(step: Step, column: int) -> str:
    item, flags = step.found.item, step.found.flags
    match column:
        case Column.NAME:
            return item.name
        case Column.KIND:
            rated = isinstance(item, StatBlock) and item.cr and f"Monster, CR {item.cr}"
            return rated or step.found.kind.capitalize()
        case Column.FATE:
            return "Can’t import" if step.why_not else _FATES[step.fate]
        case Column.FLAGS:
            return counted(len(flags), "flag") if flags else ""
    if isinstance(item, Encounter):
        return ""
    if column == Column.AC:
        return "?" if isinstance(item, Creature) and "ac" not in step.found.stated else str(item.ac)
    if isinstance(item, Creature) and item.hp < item.max_hp and step.fate != "update":
        return f"{item.hp}/{item.max_hp}"
    return str(item.max_hp or "?")


def _colour(step: Step, column: int) -> str:
    theme = current_theme()
    if column == Column.FATE and step.why_not:
        return theme.bad
    if column == Column.FLAGS:
        return theme.warn
    return theme.muted if column == Column.KIND or step.fate == "leave_out" else theme.text
