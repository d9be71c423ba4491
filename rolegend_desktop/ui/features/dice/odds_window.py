"""Exact odds of up to four rolls side by side, alone or as the damage of an attack."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QGridLayout, QSpinBox

from rolegend_desktop.dice import odds, parse
from rolegend_desktop.dice.odds import Checkpoint
from rolegend_desktop.dice.summary import Band, Summary, decimal, explosion_note, rounded_percent
from rolegend_desktop.keystone.chances import Chances, attack_chances
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.ui.features.dice.chart import MARKS, OddsChart, Series, series_colour
from rolegend_desktop.ui.kit.choices import Segments
from rolegend_desktop.ui.kit.job import Job
from rolegend_desktop.ui.kit.widgets import Button, announce, holder, label, row, text_field, toggle
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog

_FIRST_SIGHT = ("1d12", "2d6")  # A Greataxe against a Greatsword.


class _Odds(NamedTuple):
    summary: Summary
    text: str
    note: str


class _Entry:
    """One roll: its mark, its notation, its figures, and its chances at the total picked."""

    def __init__(self, window: "OddsWindow", place: int, grid: QGridLayout) -> None:
        self.odds: _Odds | None = None
        self._changed = window.redraw
        self.mark = label(MARKS[place])
        self.field = text_field(f"Roll {place + 1}", "Compare with…" if place else "2d6+3")
        self.field.setFixedWidth(210)
        self.figures = label(wrap=True)
        self.chances = label(role="muted")
        self.job = Job(window)
        self.job.done.connect(self._show_odds)
        self.job.refused.connect(self._show_refusal)
        self.widgets = self.mark, self.field, self.figures, self.chances
        for column, widget in enumerate(self.widgets):
            grid.addWidget(widget, place, column)

    def say(self, text: str, *, bad: bool = False, found: _Odds | None = None) -> None:
        self.odds = found
        self.figures.setText(text)
        self.figures.setProperty("role", "error" if bad else "plain")
        self.figures.style().polish(self.figures)

    def show_band(self, band: Band | None) -> None:
        lines = self.odds.summary.describe(band) if band and self.odds else ()
        self.chances.setText("\n".join(lines))

    def _show_odds(self, found: _Odds) -> None:
        self.say(found.text, found=found)
        self._changed()

    def _show_refusal(self, error: UserError) -> None:
        self.say(str(error), bad=True)
        self._changed()


class OddsWindow(Dialog):
    beside = True

    def __init__(self, desk: Desk, notation: str = "") -> None:
        super().__init__(desk, "Odds", None)
        self.view = Segments("Show the chance of", {False: "Exactly", True: "At least"})
        self.view.changed.connect(self.redraw)
        self.as_attack = toggle("As an attack", self._work_out_all, "plain")
        self.heading.addWidget(self.view)
        self.heading.addSpacing(12)
        self.heading.addWidget(self.as_attack)
        self.bonus = self._number("Attack bonus", -20, 40, 5)
        self.ac = self._number("Armor Class", 1, 50, 15)
        self.critical_on = self._number("Lowest critical roll", 2, 20, 20)
        self.edge = Segments("The d20", {0: "Straight", 1: "Advantage", -1: "Disadvantage"})
        self.edge.changed.connect(self._work_out_all)
        self._attack_row = holder(
            row(
                *(label("To hit"), self.bonus, 6, label("AC"), self.ac, 6),
                *(label("Crits on"), self.critical_on, None, self.edge),
            )
        )
        grid = QGridLayout()
        grid.setColumnStretch(2, 1)
        grid.setColumnMinimumWidth(3, 150)
        grid.setHorizontalSpacing(10)
        self.body.addWidget(self._attack_row)
        self.body.addLayout(grid)
        self.entries = [_Entry(self, place, grid) for place in range(len(MARKS))]
        self.chart = OddsChart()
        self.chart.picked.connect(self._show_pick)
        self.body.addWidget(self.chart, 1)
        self.note = label(role="muted", wrap=True)
        self.stop_button = Button("Stop", self._stop)
        self.error.hide()
        self.footer.insertWidget(0, self.note, 1)
        self.footer.insertWidget(1, self.stop_button)
        for entry, text in zip(
            self.entries, [notation] if notation else _FIRST_SIGHT, strict=False
        ):
            entry.field.setText(text)
        for entry in self.entries:
            entry.field.textChanged.connect(partial(self._work_out, entry))
        self._colour_marks()
        self._work_out_all()
        self.entries[0].field.setFocus()
        self.entries[0].field.selectAll()
        self.resize(820, 580)

    @property
    def busy(self) -> bool:
        return any(entry.job.running for entry in self.entries)

    def redraw(self) -> None:
        found = [(place, entry.odds) for place, entry in enumerate(self.entries) if entry.odds]
        self.chart.show_series([Series(place, o.summary) for place, o in found], self.view.value)
        notes = [each.note for _, each in found if each.note]
        self.note.setText(notes[0] if notes else "Counted exactly. Point at the chart for a total.")
        self.stop_button.setVisible(self.busy)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._colour_marks()
        super().changeEvent(event)

    def _number(self, name: str, low: int, high: int, value: int) -> QSpinBox:
        box = QSpinBox(minimum=low, maximum=high, value=value)
        box.setAccessibleName(name)
        box.valueChanged.connect(self._work_out_all)
        return box

    def _colour_marks(self) -> None:
        for place, entry in enumerate(self.entries):
            entry.mark.setStyleSheet(f"color: {series_colour(place)}")

    def _work_out_all(self) -> None:
        self._attack_row.setVisible(self.as_attack.isChecked())
        for entry in self.entries:
            self._work_out(entry, entry.field.text())

    def _work_out(self, entry: _Entry, text: str) -> None:
        if text.strip():
            entry.job.start(partial(self._sum(), text))
            entry.say("Counting…", found=entry.odds)
            self.stop_button.show()
        else:
            entry.job.cancel()
            entry.say("")
            self.redraw()
        used = max((n + 1 for n, each in enumerate(self.entries) if each.field.text()), default=1)
        for place, each in enumerate(self.entries):
            for widget in each.widgets:
                widget.setVisible(place <= used or each.field.hasFocus())

    def _sum(self) -> Callable[[str, Checkpoint], _Odds]:
        if not self.as_attack.isChecked():
            return _of_roll
        attack = partial(
            attack_chances,
            bonus=self.bonus.value(),
            ac=self.ac.value(),
            options=self.desk.table.options,
            advantage=self.edge.value > 0,
            disadvantage=self.edge.value < 0,
            critical_on=self.critical_on.value(),
        )
        return lambda text, check: _of_attack(text, attack(parse(text).parts, checkpoint=check))

    def _stop(self) -> None:
        for entry in self.entries:
            if entry.job.running:
                entry.job.cancel()
                entry.say("Stopped.")
        self.redraw()

    def _show_pick(self) -> None:
        for entry in self.entries:
            entry.show_band(self.chart.band)
        if self.chart.hasFocus():
            announce(self.chart, "\n".join(entry.chances.text() for entry in self.entries).strip())


def _of_roll(text: str, checkpoint: Checkpoint) -> _Odds:
    summary = Summary(odds.ways(text, checkpoint=checkpoint))
    figures = f"Average {decimal(summary.mean)} · from {summary.minimum:,} to {summary.maximum:,}"
    return _Odds(summary, figures, explosion_note(parse(text)))


def _of_attack(text: str, chances: Chances) -> _Odds:
    plain = chances.average_when(lambda ending: ending.hit and not ending.critical)
    critical = chances.average_when(lambda ending: ending.critical)
    on_hit = f"{decimal(plain)} a hit, " if chances.hit > chances.critical else ""
    figures = (
        f"{rounded_percent(chances.hit)} to hit · {rounded_percent(chances.critical)} to crit\n"
        f"Averages {on_hit}{decimal(critical)} a crit, {decimal(chances.average)} an attack"
    )
    return _Odds(Summary(chances.damage()), figures, explosion_note(parse(text)))
