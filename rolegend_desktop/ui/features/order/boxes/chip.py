"""The box behind a chip: what it does, and the ways to change or end it."""

from functools import partial

from msgspec.structs import replace

from rolegend_desktop.campaign import conditions
from rolegend_desktop.keystone.effects import FATAL_EXHAUSTION
from rolegend_desktop.model.commands import AnswerDue, SetExhaustion
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.features.order.boxes.box import Box
from rolegend_desktop.ui.features.order.boxes.ends import Ends
from rolegend_desktop.ui.kit.widgets import Button, explain, label, row
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording.chips import Chip
from rolegend_desktop.wording.reminders import reminder
from rolegend_desktop.wording.spans import Span

_ENDINGS = {
    "prone": "Stand up",
    "hidden": "Show to players",
    "due": "Skip it",
    "unconscious": "Wake",
}


class ChipBox(Box):
    def __init__(self, desk: Desk, who: CreatureId, chip: Chip) -> None:
        self._creature = creature = desk.table.creatures[who]
        super().__init__(
            desk, f"{creature.name}: {chip.text}", 440 if chip.kind == "effect" else 340
        )
        self._chip = chip
        self.body.addWidget(self.note)
        lasts = chip.lasts[:1].upper() + chip.lasts[1:]
        self.tell(*([span] for span in (Span(lasts), Span(chip.about, "muted")) if span.text))
        ending = conditions.ending(creature, chip)
        self.end = Button("Close", self.discard)
        if ending:
            self.end = Button(_ENDINGS.get(chip.name, "End it"), partial(self.submit, ending))
        self._by_enter = self.end
        self.end.set_hint("Return")
        self._foot = row(None, self.end, spacing=6)
        if chip.kind == "effect":
            self._offer_ends()
        elif chip.kind == "exhaustion":
            self._offer_levels()
        elif chip.kind == "due":
            roll = Button("Roll it", partial(self.submit, AnswerDue(who, chip.place)))
            self._foot.addWidget(roll)
            self._give_enter_to(roll)
        self.body.addLayout(self._foot)
        self.pop_up(who, self._by_enter, (who, chip.name))

    def _offer_ends(self) -> None:
        self._as_it_stands = conditions.as_it_stands(self._creature, self._chip.place)
        secret = self.offer_secrecy(self._creature.effects[self._chip.place].secret)
        self.ends = Ends(self.desk.table, self._as_it_stands)
        self.change = Button("Change", self._change)
        self._foot.insertWidget(1, self.change)
        self.change.hide()
        self.body.addWidget(self.ends)
        for edited in (self.ends.changed, secret.clicked):
            edited.connect(self._edited)

    def _offer_levels(self) -> None:
        creature, edition = self._creature, self.desk.table.options.edition
        self.levels = {
            level: Button(
                str(level), partial(self.submit, SetExhaustion(creature.id, level)), "chip"
            )
            for level in range(1, FATAL_EXHAUSTION + 1)
        }
        for level, button in self.levels.items():
            button.setAccessibleName(f"Exhaustion {level}")
            button.setEnabled(level != creature.exhaustion)
            explain(button, reminder(f"Exhaustion {level}", edition))
        self.body.addLayout(row(label("Level", "caption"), *self.levels.values(), None, spacing=5))

    def _edited(self) -> None:
        self.change.show()
        self._give_enter_to(self.change)

    def _give_enter_to(self, button: Button) -> None:
        if self._by_enter.hasFocus():
            button.setFocus()
        self._by_enter.set_hint("")
        self._by_enter = button
        button.set_hint("Return")

    def _change(self) -> None:
        try:
            asked = self.ends.timed(self._as_it_stands)
        except UserError as error:
            self.refuse(str(error))
            return
        if not self.ends.source_chosen:
            asked = replace(asked, source=self._as_it_stands.source)
        self.submit(conditions.adding(self.desk.table, asked))

    def enter(self) -> None:
        self._by_enter.click()
