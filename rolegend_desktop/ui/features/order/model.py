"""The table's rows as an item model. It holds the text for screen readers; the view paints."""

from enum import IntEnum
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt

from rolegend_desktop.campaign import Change
from rolegend_desktop.keystone import armour_class
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.ui.kit.items import ROOT, Index, Role
from rolegend_desktop.ui.kit.painting import CENTRE, LEFT, hp_text
from rolegend_desktop.ui.kit.widgets import tooltip
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording import describe


class Column(IntEnum):
    INITIATIVE = 0
    NAME = 1
    AC = 2
    HP = 3
    STATE = 4
    CONDITIONS = 5
    PERCEPTION = 6


_HEADINGS = (
    ("INIT", "Initiative. Double-click to type it, and Enter goes down the column."),
    ("NAME", "Name. Drag a row to move it."),
    ("AC", "Armour Class"),
    ("HIT POINTS", "Hit points. Double-click to type: 9 sets them, -9 damages, +9 heals."),
    ("STATE", "State and death saves"),
    ("CONDITIONS AND DEFENCES", "Conditions, due rolls and defences"),
    ("PP", "Passive Perception"),
)
_NUMBERS = {
    Column.INITIATIVE: "Initiative",
    Column.AC: "AC",
    Column.PERCEPTION: "Passive Perception",
}
_SHOWN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class PartyModel(QAbstractTableModel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self.table = desk.table
        self.order = desk.table.order
        desk.changed.connect(self._follow)
        desk.campaign_changed.connect(self._reset)

    def creature(self, row: int) -> Creature:
        return self.table.creatures[self.order[row]]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(Column)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _SHOWN if index.isValid() else Qt.ItemFlag.NoItemFlags

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Role.TextAlignmentRole:
            return CENTRE if section in _NUMBERS else LEFT
        if role == Role.ToolTipRole:
            return _HEADINGS[section][1]
        if role == Role.AccessibleTextRole:
            return _HEADINGS[section][1].partition(".")[0]
        return _HEADINGS[section][0] if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Role.ToolTipRole and index.isValid():
            return tooltip(self._about(self.creature(index.row()), Column(index.column())))
        if role not in (Role.DisplayRole, Role.AccessibleTextRole) or not index.isValid():
            return None
        text_of = self._text if role == Role.DisplayRole else self._spoken
        return text_of(self.creature(index.row()), Column(index.column()))

    def _spoken(self, creature: Creature, column: Column) -> str:
        """A row is read without its headings, so each number says what it is."""
        if column is Column.HP:
            return describe.hit_points(creature, self.table)
        text = self._text(creature, column)
        if column is Column.NAME and creature is self.table.acting:
            return f"{text}, whose turn it is"
        return f"{_NUMBERS[column]} {text}" if text and column in _NUMBERS else text

    def _text(self, creature: Creature, column: Column) -> str:
        match column:
            case Column.INITIATIVE:
                return "" if creature.initiative is None else str(creature.initiative)
            case Column.NAME:
                return creature.name
            case Column.AC:
                return str(armour_class(creature))
            case Column.HP:
                return hp_text(creature, self.table.options)
            case Column.STATE:
                return describe.state_in_full(creature, self.table)
            case Column.CONDITIONS:
                return "; ".join(chip.span.text for chip in describe.chips(creature, self.table))
            case Column.PERCEPTION:
                return str(creature.passive_perception)

    def _about(self, creature: Creature, column: Column) -> str:
        if column is Column.NAME:
            return "\n".join(
                filter(None, (creature.name, describe.subtitle(creature), creature.notes))
            )
        if column is Column.CONDITIONS:
            chips = describe.chips(creature, self.table)
            return "\n".join(f"{c.span.text}: {c.about}" if c.about else c.span.text for c in chips)
        return _HEADINGS[column][1]

    def _reset(self) -> None:
        self.beginResetModel()
        self.table = self._desk.table
        self.order = self.table.order
        self.endResetModel()

    def _follow(self, _: Change) -> None:
        before, after = self.table, self._desk.table
        if after.order != self.order:
            self._reset()
            return
        self.table = after
        old, new = before.creatures, after.creatures
        rows = [row for row, who in enumerate(self.order) if old[who] is not new[who]]
        if rows:
            self.dataChanged.emit(self.index(rows[0], 0), self.index(rows[-1], len(Column) - 1))
