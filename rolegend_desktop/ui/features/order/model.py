"""The Order's rows as an item model. It holds the text for screen readers; the view paints."""

from enum import IntEnum
from typing import Any

from PySide6.QtCore import Qt

from rolegend_desktop.campaign import Change
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.kit.items import Index, Role, RowsModel
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording import describe
from rolegend_desktop.wording.row_text import row_text
from rolegend_desktop.wording.rows import Row, row_key, rows_of


class Column(IntEnum):
    INITIATIVE = 0
    NAME = 1
    AC = 2
    CONDITIONS = 3
    HP = 4
    STATE = 5
    PERCEPTION = 6
    SAVES = 7
    DEFENCES = 8


_HEADINGS = (
    "Initiative", "Name", "AC", "Conditions", "Hit points", "State", "Passive Perception", "Saves",
    "Defences",
)  # fmt: skip
_NUMBERS = (Column.INITIATIVE, Column.AC, Column.PERCEPTION, Column.SAVES)
_SHOWN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class OrderModel(RowsModel):
    headings = _HEADINGS

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._toggled: set[str] = set()
        self.table = desk.table
        self.rows: list[Row] = []
        self.places: dict[CreatureId, int] = {}  # Its own row, or the one that it is folded into.
        self._start_afresh()
        desk.changed.connect(self._follow)
        desk.campaign_changed.connect(self._start_afresh)

    def toggle(self, row: Row) -> None:
        self._toggled ^= {row.fold}
        self._show(rows_of(self.table, self._toggled))

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _SHOWN if index.isValid() else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in (Role.DisplayRole, Role.AccessibleTextRole) or not index.isValid():
            return None
        text_of = self._text if role == Role.DisplayRole else self._spoken
        return text_of(self.rows[index.row()], Column(index.column()))

    def _spoken(self, row: Row, column: Column) -> str:
        """A row is read without its headings, so each number says what it is."""
        creature, text = self.table.creatures[row.creatures[0]], self._text(row, column)
        if column is Column.HP and row.single:
            return describe.hit_points(creature, self.table)
        if column is Column.NAME and not row.single:
            return f"{text}, {'unfolded' if row.open else 'folded'}"
        if column is Column.NAME and creature is self.table.acting:
            return f"{text}, whose turn it is"
        return f"{_HEADINGS[column]} {text}" if text and column in _NUMBERS else text

    def _text(self, row: Row, column: Column) -> str:
        text = row_text(row, self.table)
        match column:
            case Column.HP:
                health = text.health
                temp = f" +{health.temp}" if health and health.temp else ""
                return f"{health.hp} / {health.maximum}{temp}" if health else ""
            case Column.STATE if row.single:
                return describe.state_in_full(self.table.creatures[row.creatures[0]], self.table)
        return {
            Column.INITIATIVE: text.initiative,
            Column.NAME: text.name,
            Column.AC: text.ac,
            Column.CONDITIONS: "; ".join(chip.in_full for chip in text.chips),
            Column.STATE: text.note,
            Column.PERCEPTION: text.perception,
            Column.SAVES: ", ".join(text.saves),
            Column.DEFENCES: "; ".join(text.defences),
        }[column]

    def _start_afresh(self) -> None:
        self._toggled.clear()
        self.table = self._desk.table
        self._show(rows_of(self.table))

    def _show(self, rows: list[Row]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.places = {who: place for place, row in enumerate(rows) for who in row.creatures}
        self.endResetModel()

    def _follow(self, _: Change) -> None:
        before, self.table = self.table, self._desk.table
        old, new = before.creatures, self.table.creatures
        changed = [creature for who, creature in new.items() if old.get(who) is not creature]
        # Working the rows out takes a millisecond at a large table, and few actions change them.
        same = before.order == self.table.order and not any(
            table.acting and table.acting.dead for table in (before, self.table)
        )
        if not (same and all(row_key(old[each.id]) == row_key(each) for each in changed)):
            rows = rows_of(self.table, self._toggled)
            if rows != self.rows:
                self._show(rows)
                return
        if places := [self.places[creature.id] for creature in changed]:
            last = len(Column) - 1
            self.dataChanged.emit(self.index(min(places), 0), self.index(max(places), last))
