"""Who rests, what it does for them, and the Hit Dice that they spend."""

from functools import partial

from PySide6.QtCore import Signal

from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.commands import SpendHitDie
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.events import AmountRolled, AnyEvent, CounterChanged, Healed, Rested
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.ui.kit.roll_call import CallField, CallRow, HpBar, SpanLine
from rolegend_desktop.ui.kit.widgets import Button, SpanLabel, explain, holder, row
from rolegend_desktop.ui.session.cells import happenings
from rolegend_desktop.wording.spans import Span

COLUMNS = {"Resting": 120, "After": 130, "Working": 0}


class _DieField(CallField):
    typed = Signal()

    def enter(self) -> None:
        (self.entered if self.value is None else self.typed).emit()


class RestRow(CallRow):
    spent = Signal(SpendHitDie, object)  # With the face of the player's own die, or None.
    taken_back = Signal(str)

    def __init__(self, creature: Creature) -> None:
        self.who = creature.id
        self.bar, self.working = HpBar(COLUMNS["After"]), SpanLabel()
        self.dice = {
            pool.name: Button("", partial(self._spend, pool.name), "chip")
            for pool in creature.counters
            if pool.hit_die
        }
        field = _DieField(f"{creature.name}’s own Hit Die", "own die", 76)
        explain(field, "Type the face, then press Enter or the die’s button.")
        self.back = Button("Take back", self._take_back, "flat")
        self.back.setAccessibleName(f"Take back {creature.name}’s last Hit Die")
        self._spending = holder(row(self.back, *self.dice.values(), field, spacing=4))
        name = SpanLine(Span(creature.name, "name"), width=COLUMNS["Resting"])
        super().__init__(field, name, self.bar, self.working, self._spending)
        policy = self.working.sizePolicy()
        policy.setHorizontalStretch(1)
        self.working.setSizePolicy(policy)
        field.typed.connect(self._spend_largest)

    def show_outcome(self, outcome: Outcome, short: bool) -> None:
        creature = outcome.table.creatures[self.who]
        self.bar.show_creature(creature, outcome.table.options)
        events = [event for event in outcome.events if event.creature == self.who]
        spends = short and bool(self.dice) and any(isinstance(e, Rested) for e in events)
        self._spending.setVisible(spends)
        self.field.setEnabled(spends)
        for pool in creature.counters:
            if button := self.dice.get(pool.name):
                button.set_label(f"Roll d{pool.hit_die} ({pool.left} left)")
                button.setAccessibleName(f"{creature.name}: {button.text()}")
        self.back.setVisible(any(isinstance(event, AmountRolled) for event in events))
        told = happenings((e for e in events if not _shown_elsewhere(e, short)), outcome.cast)
        idle = "No Hit Dice on the sheet" if short and not self.dice else "No change"
        self.working.show_lines([told or [Span(idle, "muted")]])

    def _spend(self, pool: str | None) -> None:
        self.spent.emit(SpendHitDie(self.who, pool), self.field.value)

    def _spend_largest(self) -> None:
        self._spend(None)

    def _take_back(self) -> None:
        self.field.setFocus()
        self.taken_back.emit(self.who)


def _shown_elsewhere(event: AnyEvent, short: bool) -> bool:
    """The buttons count the Hit Dice left, and the bar shows what they heal."""
    tally = event.rule is Rule.HIT_DICE and isinstance(event, Healed | CounterChanged)
    return isinstance(event, Rested) or (short and tally)
