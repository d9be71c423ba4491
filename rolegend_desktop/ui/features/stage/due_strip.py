"""The next roll that the rules are owed, in a strip under the table. It never blocks play."""

from rolegend_desktop.model.commands import AnswerDue
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import DeathSaveDue, RechargeDue
from rolegend_desktop.model.table import longest_waiting
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import Button, ElidedLabel, NumberField, Panel, label, row
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording.phrases import count
from rolegend_desktop.wording.spans import Span


class DueStrip(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(role="inset")
        self.setAccessibleName("Rolls that are due")
        self._desk = desk
        self.owing: Creature | None = None
        self.text = ElidedLabel(font(bold=True))
        self.more = label(role="muted")
        self.roll = Button("Roll", self.answer, "primary", "Ctrl+R")
        self.called = NumberField("The player's own result", width=108)
        self.called.returnPressed.connect(self._take_called)
        self.skip = Button("Skip", lambda: self.answer(dismiss=True))
        line = row(
            4,
            label("Due", "caption"),
            self.text,
            self.more,
            self.roll,
            self.called,
            self.skip,
            margin=5,
        )
        line.setStretchFactor(self.text, 1)
        self.setLayout(line)
        for signal in (desk.changed, desk.selection_changed, desk.campaign_changed):
            signal.connect(self._refresh)
        self._refresh()

    def answer(self, called: int | None = None, dismiss: bool = False) -> None:
        if self.owing:
            self._desk.perform(AnswerDue(self.owing.id, called=called, dismiss=dismiss))

    def _take_called(self) -> None:
        if self.called.value is not None:
            self.answer(self.called.value)

    def _refresh(self) -> None:
        table, subject = self._desk.table, self._desk.subject
        owing = [creature for creature in table.creatures.values() if creature.due]
        oldest = longest_waiting(table.waiting, table.creatures)
        self.owing = subject if subject and subject.due else table.creatures.get(oldest or "")
        if self.owing is None:
            self.hide()
            return
        due, others = self.owing.due[0], sum(len(creature.due) for creature in owing) - 1
        self.text.show_span(Span(f"{self.owing.name} · {due.title}", "warn"))
        self.more.setText(f"then {count(others, 'other')}" if others else "")
        self.roll.set_label("Apply" if due.title.startswith("Regenerate") else "Roll")
        face = isinstance(due, DeathSaveDue | RechargeDue)
        self.called.setPlaceholderText("or the die" if face else "or the total")
        self.called.clear()
        if self.parentWidget():
            self.show()
