"""Letting time pass, and rests."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rolegend_desktop.campaign.damage_working import first_lines
from rolegend_desktop.campaign.passage import Length, Passage, dying, longest_sleep
from rolegend_desktop.campaign.preview import preview
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.commands import RollOutDying, SpendHitDie
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.features.order.placing import beside_the_order
from rolegend_desktop.ui.features.order.time.resting import COLUMNS, RestRow
from rolegend_desktop.ui.kit.choices import Segments
from rolegend_desktop.ui.kit.fields import scrolling
from rolegend_desktop.ui.kit.roll_call import RollCall
from rolegend_desktop.ui.kit.widgets import (
    Button,
    NumberField,
    Panel,
    SpanLabel,
    column,
    holder,
    label,
    row,
    toggle,
)
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.live import LiveDialog
from rolegend_desktop.wording import working
from rolegend_desktop.wording.cells import listed
from rolegend_desktop.wording.phrases import clock_text
from rolegend_desktop.wording.spans import Span

_WAYS: dict[Length | None, str] = {None: "Wait", "short": "Short rest", "long": "Long rest"}
_WAITS = {1: "1 minute", 10: "10 minutes", 60: "1 hour", 8 * 60: "8 hours", 24 * 60: "1 day"}
_MOST_LINES = 30


class TimeDialog(LiveDialog):
    def __init__(self, desk: Desk, rest: Length | None = None) -> None:
        super().__init__(desk, "Time and rests")
        self.passage = Passage()
        self.way = Segments("How the time is spent", _WAYS)
        self.way.value = rest
        self.heading.addWidget(self.way)
        self.clock = label(role="headline")

        self.dying_note = SpanLabel()
        self.leave_dying = toggle("Leave them dying", self.refresh)
        notice = row(self.dying_note, self.leave_dying, margin=10)
        notice.setStretch(0, 1)
        notice_panel = Panel(notice, "inset")
        if fallen := dying(desk.table):
            who = Span(f"{listed(fallen)} {'is' if len(fallen) == 1 else 'are'} dying. ", "bad")
            self.dying_note.show_lines([[who, Span("Passing time rolls no death saves.")]])

        self.rows: list[RestRow] = []
        self.call = RollCall(COLUMNS, "Nobody in the party is alive. Select whoever rests.")
        self.working = SpanLabel()
        self._waiting = self._wait_page()
        self.body.addWidget(self.clock)
        self.body.addWidget(notice_panel)
        self.body.addWidget(self._waiting, 1)
        self.body.addWidget(self.call, 1)
        notice_panel.setHidden(not fallen)

        self.way.changed.connect(self.refresh)
        self.call.finished.connect(self.apply)
        self.finished.connect(lambda: desk.foresee(self, ()))
        self._list_resting()
        beside_the_order(self, 900, min(600, 250 + 60 * bool(fallen) + 48 * max(3, len(self.rows))))
        (self.apply_button if rest else self.minutes).setFocus()
        self.minutes.selectAll()

    def _wait_page(self) -> QWidget:
        self.hours = NumberField("Hours", "0", 52)
        self.minutes = NumberField("Minutes", "0", 52)
        self.minutes.value = 10
        self.waits = {
            minutes: Button(text, partial(self._set_wait, minutes), "chip")
            for minutes, text in _WAITS.items()
        }
        self.until_awake = Button("Until all wake", self._wait_for_sleepers, "chip")
        for field in (self.hours, self.minutes):
            field.textEdited.connect(self.refresh)
        length = row(
            self.hours, label("h", "muted"), self.minutes, label("min", "muted"), 8,
            *self.waits.values(), self.until_awake, None, spacing=5,
        )  # fmt: skip
        result = Panel(column(scrolling(column(self.working, None)), margin=12), "well")
        return holder(column(length, result, spacing=10))

    @property
    def _rolls_first(self) -> bool:
        return bool(dying(self.desk.table)) and not self.leave_dying.isChecked()

    def _roll_out_dying(self) -> None:
        """An action of its own, so that the DM sees who lived before choosing how long to wait."""
        if action := self.desk.perform(RollOutDying(), on_error=self.show_error):
            self.desk.suspense.end()
            lines = working.lines(action.events, action.cast)
            self.dying_note.show_lines(line.spans for line in lines[:4])
            self.leave_dying.hide()
            self.cancel_button.set_label("Close")
            self._list_resting()

    def _set_wait(self, minutes: int) -> None:
        self.hours.value, self.minutes.value = (n or None for n in divmod(minutes, 60))
        self.refresh()

    def _wait_for_sleepers(self) -> None:
        self._set_wait(longest_sleep(self.desk.table))

    def _list_resting(self) -> None:
        """The party, and whoever else is selected."""
        everyone = {c.id: c for c in (*self.desk.table.party, *self.desk.selected) if not c.dead}
        ticked = {each.who: each.rests.isChecked() for each in self.rows}
        self.rows = [RestRow(self.desk.table, creature) for creature in everyone.values()]
        for each in self.rows:
            each.rests.setChecked(ticked.get(each.who, everyone[each.who].in_party))
            each.rests.toggled.connect(self.refresh)
            each.recovers.toggled.connect(self.refresh)
            each.spent.connect(self._spend)
            each.taken_back.connect(self._take_back)
        self.call.show_rows(self.rows)
        self.refresh()

    def _spend(self, die: SpendHitDie, face: int | None) -> None:
        try:
            self.passage.spend(self.desk.table, die, face, self.desk.campaign.dice)
        except UserError as error:
            self.refuse(error)
            return
        next(each for each in self.rows if each.who == die.target).field.clear()
        self.refresh()

    def _take_back(self, who: CreatureId) -> None:
        self.passage.take_back(who)
        self.refresh()

    def work_out(self) -> None:
        table, way, passage = self.desk.table, self.way.value, self.passage
        passage.length = way
        passage.minutes = (self.hours.value or 0) * 60 + (self.minutes.value or 0)
        passage.resting = tuple(each.who for each in self.rows if each.rests.isChecked())
        passage.recoveries = [
            r.recovery for r in self.rows if r.recovery and r.recovers.isChecked()
        ]
        self._waiting.setHidden(way is not None)
        self.call.setHidden(way is None)
        self.until_awake.setHidden(not longest_sleep(table))
        doing = f"End the fight and {'rest' if way else 'wait'}" if table.combat else _WAYS[way]
        self.apply_button.set_label("Roll their saves first" if self._rolls_first else doing)
        seen = preview(table, passage.command(table), passage.faces)
        outcome = seen.outcomes[0]
        self.desk.foresee(self, seen.outcomes)
        self.clock.setText(f"{clock_text(table.clock)} → {clock_text(outcome.table.clock)}")
        self.working.show_lines(first_lines(seen, _MOST_LINES))
        for each in self.rows:
            each.show_outcome(outcome, way == "short")

    def preview_text(self) -> str:
        return self.working.plain_text

    def show_nothing(self) -> None:
        table = self.desk.table
        self.desk.foresee(self, ())
        self.clock.setText(clock_text(table.clock))
        self.working.show_lines(())
        for each in self.rows:
            each.show_outcome(Outcome(table, (), {}), self.way.value == "short")

    def apply(self) -> None:
        if self._rolls_first:
            self._roll_out_dying()
        else:
            super().apply()

    def carry_out(self) -> None:
        for each in self.rows:
            if each.field.isEnabled() and each.field.value is not None:
                each.spend_largest()
                if each.field.text():  # It was refused, and the DM has been told why.
                    each.field.setFocus()
                    return
        self.submit(self.passage.command(self.desk.table), self.passage.faces)
