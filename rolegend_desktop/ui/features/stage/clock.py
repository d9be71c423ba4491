"""Letting time pass, and rests."""

from functools import partial
from typing import Literal, NamedTuple

from rolegend_desktop.campaign.preview import preview, rehearse
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.commands import (
    AnyCommand,
    EndCombat,
    PassTime,
    Rest,
    RollOutDying,
    SpendHitDie,
    as_one,
)
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.vocabulary import CreatureId, Status
from rolegend_desktop.ui.features.stage.resting import COLUMNS, RestRow
from rolegend_desktop.ui.kit.choices import CreaturePicker, Segments
from rolegend_desktop.ui.kit.fields import Form, scrolling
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
from rolegend_desktop.ui.session.cells import first_lines, listed
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.live import LiveDialog, Unfinished
from rolegend_desktop.wording import working
from rolegend_desktop.wording.phrases import clock_text
from rolegend_desktop.wording.spans import Span

Length = Literal["short", "long"]

_WAYS: dict[Length | None, str] = {None: "Wait", "short": "Short rest", "long": "Long rest"}
_WAITS = {1: "1 minute", 10: "10 minutes", 60: "1 hour", 8 * 60: "8 hours", 24 * 60: "1 day"}
_MOST_LINES = 30


class _HitDie(NamedTuple):
    command: SpendHitDie
    face: int


class TimeDialog(LiveDialog):
    def __init__(self, desk: Desk, rest: Length | None = None) -> None:
        super().__init__(desk, "Time and rests")
        table = desk.table
        self._spent: list[_HitDie] = []
        self._made: dict[CreatureId, RestRow] = {}
        self.rows: list[RestRow] = []
        self.way = Segments("How the time is spent", _WAYS)
        self.way.value = rest
        self.end_fight = toggle("End the fight first", self.refresh, "plain")
        self.clock = label(role="headline")

        self.dying_note = SpanLabel()
        self.leave_dying = toggle("Leave them dying", self.refresh)
        notice = row(self.dying_note, self.leave_dying, margin=10)
        notice.setStretch(0, 1)
        notice_panel = Panel(notice, "inset")
        self._warn_of_dying()

        self.picker = CreaturePicker(table, (member.id for member in table.party), "Who rests")
        self.call = RollCall(COLUMNS, "Tick those who rest.")
        self._resting = holder(row(self.call, self.picker, spacing=14))
        self.working = SpanLabel()
        self._waiting = holder(self._wait_page())
        self.body.addLayout(row(self.way, 8, self.end_fight, None, self.clock))
        self.body.addWidget(notice_panel)
        self.body.addWidget(self._waiting, 1)
        self.body.addWidget(self._resting, 1)
        self.end_fight.setHidden(table.combat is None)
        notice_panel.setHidden(not self._dying)

        self.way.changed.connect(self.refresh)
        self.picker.changed.connect(self._list_resting)
        self.call.finished.connect(self.apply)
        self.resize(1120, 520)
        self._list_resting()
        (self.apply_button if rest else self.minutes).setFocus()
        self.minutes.selectAll()

    def _wait_page(self) -> Form:
        self.hours, self.minutes = NumberField("Hours", "0"), NumberField("Minutes", "0")
        self.minutes.value = 10
        self.waits = {
            minutes: Button(text, partial(self._set_wait, minutes), "chip")
            for minutes, text in _WAITS.items()
        }
        self.until_awake = Button("Until all wake", self._wait_for_sleepers, "chip")
        for field in (self.hours, self.minutes):
            field.textEdited.connect(self.refresh)
        length = row(
            self.hours, label("hours", "muted"), self.minutes, label("minutes", "muted"), 8,
            row(*self.waits.values(), self.until_awake, spacing=4), None,
        )  # fmt: skip
        page = Form(("How long", length))
        page.addWidget(Panel(column(scrolling(column(self.working, None)), margin=12)), 1, 0, 1, 2)
        return page

    @property
    def _dying(self) -> list[Creature]:
        return [c for c in self.desk.table.creatures.values() if c.status is Status.DYING]

    @property
    def _rolls_first(self) -> bool:
        return bool(self._dying) and not self.leave_dying.isChecked()

    @property
    def _longest_sleep(self) -> int:
        creatures = self.desk.table.creatures.values()
        return max((creature.wakes_in_minutes or 0 for creature in creatures), default=0)

    def _warn_of_dying(self) -> None:
        dying = self._dying
        who = Span(f"{listed(dying)} {'is' if len(dying) == 1 else 'are'} dying. ", "bad")
        self.dying_note.show_lines([[who, Span("Passing time rolls no death saves.")]])

    def _roll_out_dying(self) -> None:
        """An action of its own, so that the DM sees who lived before choosing how long to wait."""
        if action := self.desk.perform(RollOutDying(), on_error=self.show_error):
            lines = working.lines(action.events, action.cast)
            self.dying_note.show_lines(line.spans for line in lines[:4])
            self.leave_dying.hide()
            self.cancel_button.set_label("Close")
            self._list_resting()

    def _set_wait(self, minutes: int) -> None:
        self.hours.value, self.minutes.value = (n or None for n in divmod(minutes, 60))
        self.refresh()

    def _wait_for_sleepers(self) -> None:
        self._set_wait(self._longest_sleep)

    def _list_resting(self) -> None:
        creatures = self.desk.table.creatures
        resting = [who for who in self.picker.chosen if not creatures[who].dead]
        for who in resting:
            if who not in self._made:
                self._made[who] = made = RestRow(creatures[who])
                made.spent.connect(self._spend)
                made.taken_back.connect(self._take_back)
        self.rows = [self._made[who] for who in resting]
        self._spent = [die for die in self._spent if die.command.target in resting]
        self.call.show_rows(self.rows)
        self.refresh()

    def _passage(self) -> list[AnyCommand]:
        """Everything but the Hit Dice."""
        ending: list[AnyCommand] = [EndCombat()] if self.end_fight.isChecked() else []
        if length := self.way.value:
            if not self.rows:
                raise Unfinished("Tick those who rest.", self.picker)
            return [*ending, Rest(length, tuple(each.who for each in self.rows))]
        if not (minutes := (self.hours.value or 0) * 60 + (self.minutes.value or 0)):
            raise Unfinished("Say how long.", self.minutes)
        return [*ending, PassTime(minutes)]

    def _commands(self) -> tuple[list[AnyCommand], list[int]]:
        dice = self._spent if self.way.value == "short" else []
        return [*self._passage(), *(die.command for die in dice)], [die.face for die in dice]

    def _spend(self, command: SpendHitDie, face: int | None) -> None:
        commands, faces = self._commands()
        given = faces if face is None else [*faces, face]
        try:
            _, thrown = rehearse(
                self.desk.table, as_one([*commands, command]), self.desk.campaign.dice, given
            )
        except UserError as error:
            self.refuse(error)
            return
        self._spent.append(_HitDie(command, thrown[-1]))
        self._made[command.target].field.clear()
        self.refresh()

    def _take_back(self, who: CreatureId) -> None:
        del self._spent[max(n for n, die in enumerate(self._spent) if die.command.target == who)]
        self.refresh()

    def work_out(self) -> None:
        table, way = self.desk.table, self.way.value
        self._waiting.setHidden(way is not None)
        self._resting.setHidden(way is None)
        self.until_awake.setHidden(not self._longest_sleep)
        self.apply_button.set_label("Roll their saves first" if self._rolls_first else _WAYS[way])
        commands, faces = self._commands()
        seen = preview(table, as_one(commands), faces)
        outcome = seen.outcomes[0]
        self.clock.setText(f"{clock_text(table.clock)} → {clock_text(outcome.table.clock)}")
        self.working.show_lines(first_lines(seen, _MOST_LINES))
        for each in self.rows:
            each.show_outcome(outcome, way == "short")

    def preview_text(self) -> str:
        return self.working.plain_text

    def show_nothing(self) -> None:
        table = self.desk.table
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
        typed = [each for each in self.rows if each.field.isEnabled() and each.field.text()]
        if typed:
            self.refuse(Unfinished("Press Enter to spend that die, or clear it.", typed[0].field))
            return
        commands, faces = self._commands()
        title = working.label(self._passage()[-1], Outcome(self.desk.table, (), {}))
        self.submit(as_one(commands, title), faces)
