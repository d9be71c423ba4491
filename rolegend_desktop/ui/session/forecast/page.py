"""A forecast that follows the table, and runs only while it can be seen."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from rolegend_desktop.forecast.questions import Answer, Question, Rest
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.table import Encounter
from rolegend_desktop.pages.markup import escaped, section
from rolegend_desktop.ui.kit.fields import Chips
from rolegend_desktop.ui.kit.popover import show_popover
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import (
    Button,
    announce,
    column,
    explain,
    label,
    row,
    toggle,
)
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.forecast.figures import Figures
from rolegend_desktop.ui.session.forecast.oracle import Oracle, stream_for

_RESTS: dict[Rest, str] = {"": "As they are", "short": "Short rest", "long": "Fresh"}
_ASSUMES = "Assumptions"
_FOCUS = "forecast/focus"
_NOTHING_YET = "Add a monster, and the fight is played a thousand times."


class ForecastPage(QWidget):
    """Its owner places `rests`, and may add to `footer`."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._encounter: Encounter | None = Encounter("")
        self._asked: Question | None = None
        self.stream = stream_for(desk, self)
        self.stream.grew.connect(self._show_answer)
        self.stream.done.connect(self._tell)
        self.stream.refused.connect(self._refuse)
        self.rests = Chips[Rest](_RESTS, [""], single=True, wrap=False)
        self.rests.setParent(self)
        self.rests.changed.connect(self.refresh)
        self.focus = toggle("Foes focus fire", self._fire_chosen)
        explain(self.focus, "They all go for the weakest hero, in place of spreading attacks.")
        self.figures = Figures()
        self.message = label(role="muted", wrap=True)
        self.message.setFont(font(14))
        self.assumes = Button(_ASSUMES, self._explain, "flat")
        self.assumes.setFont(font(14))
        self.footer = row(self.focus, self.assumes, None, spacing=4)
        self.setLayout(column(self.figures, self.message, self.footer, spacing=5))
        # Queued, so that an owner which follows the desk has asked its new question first.
        for signal in (desk.changed, desk.campaign_changed):
            signal.connect(self.refresh, Qt.ConnectionType.QueuedConnection)

    def ask(self, encounter: Encounter | None) -> None:
        """None is the fight at the table, from here."""
        self._encounter = encounter and Encounter("", encounter.squads, lair=encounter.lair)
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        table, focus = self._desk.table, self._desk.flag(_FOCUS)
        self.focus.setChecked(focus)
        self.rests.setEnabled(table.combat is None)
        rest: Rest = "" if table.combat else self.rests.chosen[0]
        question = Question(table, self._encounter, rest, "focus" if focus else "spread")
        if self._asked and _what_matters(question) == _what_matters(self._asked):
            return
        self._asked = question
        if self._encounter and not self._encounter.squads:
            self.stream.follow(partial(Oracle.of(self._desk).get_ready, table))
            self._show_only(_NOTHING_YET)
            return
        self.figures.wait(sum(c.kind == "character" and not c.dead for c in table.party))
        if self.figures.answer is None:
            self._show_message("Playing the fight…")
        self.stream.follow(partial(Oracle.of(self._desk).answers, question))

    def _fire_chosen(self) -> None:
        self._desk.remember(_FOCUS, self.focus.isChecked())
        self.refresh()

    def _show_answer(self, answer: Answer) -> None:
        self.figures.show_answer(answer)
        cost, *others = answer.costs
        others = others[any(n for _, n in answer.drops) :]  # The bars say who is most at risk.
        points = f"± {answer.margin} point{'s' * (answer.margin != 1)}"
        self.message.setText(" ".join((cost, *others, f"{answer.fights:,} fights, {points}.")))
        notes = len(answer.caveats)
        self.assumes.set_label(f"{notes} to check" if notes else _ASSUMES)
        self.assumes.setEnabled(True)

    def _tell(self) -> None:
        announce(self, self.figures.spoken)

    def _refuse(self, error: UserError) -> None:
        self._show_only(str(error))
        announce(self, str(error))

    def _show_only(self, message: str) -> None:
        self.figures.show_answer(None)
        self._show_message(message)

    def _show_message(self, message: str) -> None:
        self.message.setText(message)
        self.assumes.set_label(_ASSUMES)
        self.assumes.setEnabled(False)

    def _explain(self) -> None:
        if answer := self.figures.answer:
            parts = {"To check": answer.caveats, "Assumed": answer.assumptions}
            body = (
                section(title) + "".join(f"<p>{escaped(text)}</p>" for text in lines)
                for title, lines in parts.items()
                if lines
            )
            corner = self.assumes.mapToGlobal(self.assumes.rect().bottomLeft())
            show_popover(self.assumes, _ASSUMES, "".join(body), corner)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.stream.running:
            self.stream.cancel()
            self._asked = None


def _what_matters(question: Question) -> object:
    table = question.table
    return table.creatures, table.options, table.combat, table.waves, question[1:]
