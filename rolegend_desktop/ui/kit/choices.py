"""Ways to choose: one of a few words, one of a list, some creatures."""

import sys
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from rolegend_desktop.model.folding import fold
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.kit.flow import Flow
from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import Button, column, row

Value = TypeVar("Value")
_ROW = QSize(100, 26)  # Left to Qt, rows grow when they are first styled, under the pointer.


class Segments(QWidget, Generic[Value]):
    """One of a few, as a row of buttons. `changed` is the user's doing only."""

    changed = Signal()

    def __init__(self, name: str, choices: Mapping[Value, str], *, pills: bool = False) -> None:
        """`pills` are for many: they are small, they wrap, and a click leaves the focus alone."""
        super().__init__()
        self.setAccessibleName(name)
        self.buttons = {
            value: Button(text, role="chip" if pills else "plain")
            for value, text in choices.items()
        }
        self._group = QButtonGroup(self)
        for place, button in enumerate(self.buttons.values(), 1):
            button.setAccessibleDescription(f"{name}, {place} of {len(choices)}. Arrows change it.")
            button.setCheckable(True)
            self._group.addButton(button)
            if pills:
                button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                button.setFont(font(13))
                button.setMinimumHeight(24)
        self.value = next(iter(choices))
        self._group.buttonClicked.connect(self.changed)
        self.setLayout((Flow if pills else row)(*self.buttons.values(), spacing=4))

    @property
    def value(self) -> Value:
        return next(value for value, button in self.buttons.items() if button.isChecked())

    @value.setter
    def value(self, value: Value) -> None:
        self.buttons[value].setChecked(True)


class Dropdown(QComboBox, Generic[Value]):
    """One of a list. Values stay on the Python side, since Qt would turn tuples into lists."""

    def __init__(self, name: str, choices: Mapping[Value, str] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        if sys.platform != "win32":  # Elsewhere Qt gives a screen reader the value as the name.
            self.setAccessibleDescription(name)
        self.setMaximumWidth(300)
        self._values: list[Value] = []
        self.set_choices(choices or {})

    def set_choices(self, choices: Mapping[Value, str]) -> None:
        self._values = list(choices)
        self.clear()
        self.addItems(list(choices.values()))

    @property
    def value(self) -> Value:
        return self._values[self.currentIndex()]

    @value.setter
    def value(self, value: Value) -> None:
        if value in self._values:
            self.setCurrentIndex(self._values.index(value))


class CreaturePicker(QWidget):
    """Tick creatures from the table. Typing narrows the list, and Enter ticks what is left."""

    changed = Signal()

    def __init__(self, table: Table, chosen: Iterable[CreatureId] = (), name: str = "Targets"):
        super().__init__()
        chosen = set(chosen)
        self._search = _Search(self._tick_found)
        self._search.textChanged.connect(self._narrow)
        self.list = QListWidget()
        self.list.setAccessibleName(name)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setUniformItemSizes(True)
        self.list.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self._items: dict[CreatureId, QListWidgetItem] = {}
        living = [table.creatures[who] for who in table.order if not table.creatures[who].dead]
        for creature in living:
            item = self._items[creature.id] = QListWidgetItem(creature.name, self.list)
            # The tick mirrors the selection, so that a click anywhere on the row counts.
            item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
            item.setSizeHint(_ROW)
        self.list.itemSelectionChanged.connect(self._selection_changed)
        party = [creature.id for creature in living if creature.in_party]
        foes = [creature.id for creature in living if not creature.in_party]
        shortcuts = [
            Button(text, partial(self.choose, whom), "chip")
            for text, whom in (("Party", party), ("Foes", foes), ("None", []))
        ]
        # After a click, typing goes on where it was. On a button it would vanish unseen.
        for clicked in (self.list, *shortcuts):
            clicked.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(column(self._search, self.list, row(*shortcuts, spacing=4), spacing=6))
        self.setFocusProxy(self._search)
        self.setFixedWidth(200)
        self.choose(chosen)

    @property
    def chosen(self) -> tuple[CreatureId, ...]:
        return tuple(who for who, item in self._items.items() if item.isSelected())

    def choose(self, creatures: Iterable[CreatureId]) -> None:
        wanted = set(creatures)
        self.list.blockSignals(True)
        for who, item in self._items.items():
            if item.isSelected() != (who in wanted):
                item.setSelected(who in wanted)
        self.list.blockSignals(False)
        self._selection_changed()

    def _selection_changed(self) -> None:
        for item in self._items.values():
            ticked = item.isSelected()
            item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        self.changed.emit()

    def _narrow(self, text: str) -> None:
        for item in self._items.values():
            item.setHidden(fold(text) not in fold(item.text()))

    def _tick_found(self) -> None:
        found = [who for who, item in self._items.items() if not item.isHidden()]
        if found:  # Otherwise the text stays, so that the miss is seen.
            self._search.clear()
            self.choose([*self.chosen, *found])


class _Search(QLineEdit):
    def __init__(self, on_enter: Callable[[], None]) -> None:
        super().__init__()
        self._on_enter = on_enter
        self.setAccessibleName("Find a creature")
        self.setPlaceholderText("Find, then Enter")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.text() and event.key() in ENTER_KEYS:
            self._on_enter()
        else:
            super().keyPressEvent(event)
