"""Typing straight into the table: initiative down the column, and hit points."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.commands import AnyCommand, Correct, Damage, Heal, SetInitiative
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.features.order.model import Column
from rolegend_desktop.ui.kit.widgets import NumberField
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.draft import Draft


class CellEditor(NumberField):
    finished = Signal(bool)  # True after Enter.

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__("")
        self.setParent(parent)
        self.hide()
        self._desk = desk
        self.column = Column.HP
        self._who: CreatureId | None = None

    def begin(self, creature: Creature, column: Column, place: QRect) -> None:
        self._who, self.column = creature.id, column
        hp = column is Column.HP
        self.setAccessibleName(f"{'Hit points' if hp else 'Initiative'} of {creature.name}")
        self.value = creature.hp if hp else creature.initiative
        self.setFixedWidth(place.width())
        self.setGeometry(place)
        self.show()
        self.selectAll()
        self.setFocus()

    def _command(self, creature: Creature, number: int) -> AnyCommand | None:
        if self.column is Column.INITIATIVE:
            return None if number == creature.initiative else SetInitiative((creature.id,), number)
        if self.text().startswith("+"):
            return Heal((creature.id,), number)
        if not self.text().startswith("-"):
            return None if number == creature.hp else Correct(creature.id, hp=number)
        if creature.down:  # How the hit arrived decides what it costs.
            self._desk.open("damage", Draft(notation=str(-number), targets=(creature.id,)))
            return None
        return Damage((creature.id,), (Part(-number),))

    def _finish(self, keep: bool, entered: bool = False) -> None:
        creature, self._who = self._desk.table.creatures.get(self._who or ""), None
        self.hide()
        command = None
        if keep and creature and self.value is not None:
            command = self._command(creature, self.value)
        accepted = command is None or self._desk.perform(command) is not None
        if not self.window().isActiveWindow() or entered or not keep:
            self.finished.emit(entered and accepted)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish(keep=True, entered=True)
        elif event.key() == Qt.Key.Key_Escape:
            self._finish(keep=False)
        else:
            super().keyPressEvent(event)
            event.accept()  # Or the table would pass a refused letter to the command bar.

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self._who and event.reason() != Qt.FocusReason.PopupFocusReason:
            # A half-typed hit point value would be a wrong one, so only initiative is kept.
            self._finish(keep=self.column is Column.INITIATIVE)
