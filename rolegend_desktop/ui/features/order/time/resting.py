"""Who rests, what it does for them, and the Hit Dice that they spend."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox

from rolegend_desktop.campaign.passage import recovery, rest_working
from rolegend_desktop.keystone import maximum
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.commands import SpendHitDie
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.events import AmountRolled, Rested
from rolegend_desktop.model.table import Table
from rolegend_desktop.ui.kit.faces import Face, FaceView
from rolegend_desktop.ui.kit.roll_call import CallField, CallRow, SpanLine
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import (
    Button,
    SpanLabel,
    explain,
    holder,
    literal,
    row,
    shorten,
    toggle,
)
from rolegend_desktop.wording.spans import Span

COLUMNS = {"Resting": 170, "Hit points": 100, "": 0}
_FACE, _GAP = 32, 12


class _DieField(CallField):
    typed = Signal()

    def enter(self) -> None:
        (self.entered if self.value is None else self.typed).emit()


class RestRow(CallRow):
    spent = Signal(SpendHitDie, object)  # With the face of the player's own die, or None.
    taken_back = Signal(str)

    def __init__(self, table: Table, creature: Creature) -> None:
        self.who, self._hp = creature.id, creature.hp
        face = FaceView(_FACE)
        face.show_face(Face.at(table, creature))
        self.rests = QCheckBox(literal(shorten(creature.name, 14)))
        self.rests.setAccessibleName(f"{creature.name} rests")
        self.rests.setFont(font(bold=True))
        self.rests.setChecked(True)
        self.rests.setFixedWidth(COLUMNS["Resting"] - _FACE - _GAP)
        self.hit_points, self.working = SpanLine(width=COLUMNS["Hit points"]), SpanLabel()
        self.dice = {
            pool.name: Button("", partial(self._spend, pool.name), "chip", icon="dice-multiple")
            for pool in creature.counters
            if pool.hit_die
        }
        field = _DieField(f"{creature.name}’s own Hit Die", "own die", 76)
        explain(field, "Type the face, then press Enter or the die’s button.")
        self.back = Button("", self._take_back, "flat", icon="undo")
        self.back.setAccessibleName(f"Take back {creature.name}’s last Hit Die")
        explain(self.back, "Take the last die back")
        self.recovery = recovery(table, creature)
        self.recovers = toggle(self.recovery.ability if self.recovery else "", lambda: None)
        self._spending = holder(
            row(self.recovers, self.back, *self.dice.values(), field, spacing=4)
        )
        self.recovers.setVisible(self.recovery is not None)
        super().__init__(field, face, self.rests, self.hit_points, self.working, self._spending)
        policy = self.working.sizePolicy()
        policy.setHorizontalStretch(1)
        self.working.setSizePolicy(policy)
        field.typed.connect(self.spend_largest)

    def show_outcome(self, outcome: Outcome, short: bool) -> None:
        creature = outcome.table.creatures[self.who]
        before = Span(f"{self._hp} → " * (creature.hp != self._hp), "muted")
        limit = Span(f" / {maximum(creature, outcome.table.options)}", "muted")
        self.hit_points.show_spans([before, Span(str(creature.hp), "strong"), limit])
        events = [event for event in outcome.events if event.creature == self.who]
        spends = short and bool(self.dice) and any(isinstance(e, Rested) for e in events)
        self._spending.setVisible(spends)
        self.field.setEnabled(spends)
        for pool in creature.counters:
            if button := self.dice.get(pool.name):
                button.set_label(f"Roll d{pool.hit_die} · {pool.left} left")
                button.setAccessibleName(f"{creature.name}: {button.text()}")
        self.back.setVisible(any(isinstance(event, AmountRolled) for event in events))
        idle = "No Hit Dice on the sheet" if short and not self.dice else "No change"
        self.working.show_lines([rest_working(outcome, self.who, short) or [Span(idle, "muted")]])

    def _spend(self, pool: str | None) -> None:
        self.spent.emit(SpendHitDie(self.who, pool), self.field.value)

    def spend_largest(self) -> None:
        self._spend(None)

    def _take_back(self) -> None:
        self.field.setFocus()
        self.taken_back.emit(self.who)
