"""The line in hand: its reading, the choices that it leaves open, and the dice thrown for it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from threading import Thread
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from rolegend_desktop.campaign.held import HeldDice
from rolegend_desktop.campaign.preview import Preview
from rolegend_desktop.commandbar.attacks import Attack, attack_in, same_roll
from rolegend_desktop.commandbar.forecast import Forecast, Forecaster
from rolegend_desktop.commandbar.intent import Context, Intent, Open, Select
from rolegend_desktop.commandbar.reading import Completion, Reading, ask, read
from rolegend_desktop.commandbar.shortening import short_form
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.commands import UseAbility
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.features.bar import drafts, showing, wording
from rolegend_desktop.ui.features.bar.display import Display
from rolegend_desktop.ui.features.bar.field import Field, Ink
from rolegend_desktop.ui.kit.widgets import announce, typed_text
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.draft import Draft, Mode

_Key, _Held = Qt.Key, Qt.KeyboardModifier
_MOVES: dict[int, int] = {_Key.Key_Left: -1, _Key.Key_Up: -1, _Key.Key_Right: 1, _Key.Key_Down: 1}
_ENDS_IN_DICE = re.compile(r"d[\d%]\S*$", re.IGNORECASE)


class _Cycle(NamedTuple):
    """Where Tab has got to, in the completions of the line as it was typed."""

    text: str
    options: Sequence[Completion]
    place: int


class Entry:
    def __init__(
        self,
        desk: Desk,
        field: Field,
        applied: Callable[[str], None],
        show_help: Callable[[], None],
    ) -> None:
        self._desk, self._field = desk, field
        self._applied, self._show_help = applied, show_help
        self._take_context()
        self.reading = Reading()
        self.applying = False
        self._pressed = False  # Enter was pressed on a line that isn't ready.
        self._current: int | None = None
        self._cycle: _Cycle | None = None
        self._rolled: tuple[Attack, HeldDice] | None = None

    def read_again(self, edited: bool = False) -> None:
        desk, text = self._desk, self._field.text()
        if not text:
            self._rolled = None
        known = self._context
        aim = desk.selection, self._card
        if known.table is not desk.table or (known.selection, known.card) != aim:
            self._take_context()
        self._pressed, self._current = False, None
        if edited:
            self._cycle = None
        if text.casefold() == "add":
            Thread(target=_warm_bestiary).start()
        self.reading = read(text, self._context, self._forecaster)

    def _take_context(self) -> None:
        desk = self._desk
        self._context = Context(desk.table, desk.selection, self._homebrew, self._card)
        self._forecaster = Forecaster(self._context)

    @property
    def _card(self) -> UseAbility | None:
        asked = self._desk.asking.current
        return asked.card if asked else None

    def _homebrew(self) -> Iterable[StatBlock]:
        from rolegend_desktop.ui.session.homebrew import homebrew_of

        return homebrew_of(self._desk).values()

    # Keys and clicks

    def take_key(self, event: QKeyEvent) -> bool:
        key, choices = event.key(), self.reading.choices
        alt = event.modifiers() & ~_Held.KeypadModifier == _Held.AltModifier
        choosing = self._pressed and bool(choices)
        if key in (_Key.Key_Return, _Key.Key_Enter):
            if not event.isAutoRepeat():  # Held down, it would apply an attack unseen.
                self._enter()
        elif key in (_Key.Key_Tab, _Key.Key_Backtab):
            return self._complete(1 if key == _Key.Key_Tab else -1)
        elif (alt or choosing) and 0 <= key - _Key.Key_1 < len(choices):
            self.pick(key - _Key.Key_1)
        elif choosing and key in _MOVES:
            start = self._current if self._current is not None else min(0, -_MOVES[key])
            self._current = (start + _MOVES[key]) % len(choices)
            announce(self._field, choices[self._current].label)
        else:
            return typed_text(event) and self.take_letter(event.text())
        return True

    def take_letter(self, letter: str) -> bool:
        """The first letter of an answer writes the whole word, unless it goes on another."""
        offered = [choice.word for choice in self.reading.choices]
        rolled = self._rolled is not None and self._held() is not None
        if self._rolled and rolled:
            offered += showing.afterthoughts(self._desk, self._rolled[0])
        word = next((word for word in offered if word[:1] == letter.lower()), None)
        text = self._field.text()
        if word is None or not self._field.at_end:
            return False
        typed_on = read(text + letter, self._context, self._forecaster)
        goes_on = typed_on.problem is None or typed_on.problem.unfinished
        if text[-1].isalpha() and goes_on and not rolled:
            return False
        names = {self._context.roster.spelt(c.name) for c in self._desk.table.creatures.values()}
        if any(completion.text in names for completion in typed_on.completions):
            return False
        gap = "" if text[-1].isspace() or _ENDS_IN_DICE.search(text) else " "
        self._field.suggest(gap + letter, word[1:])
        return True

    def take_click(self, who: CreatureId) -> bool:
        text = self.reading.clicked(self._desk.table.creatures[who])
        if text is not None:
            self._field.setText(f"{text} ")
        return text is not None

    def _complete(self, step: int) -> bool:
        if step < 0 and not self._cycle:
            return False  # Shift+Tab is always a way out of the bar.
        cycle = self._cycle or _Cycle(self.reading.text, self.reading.completions, -1)
        if cycle.options:
            self._write(cycle._replace(place=(cycle.place + step) % len(cycle.options)))
        return True

    def _write(self, cycle: _Cycle) -> None:
        start, word = cycle.options[cycle.place]
        before = cycle.text[:start]
        gap = " " if before[-1:].isalnum() else ""
        self._field.setText(f"{before}{gap}{word} ")
        self._cycle = cycle if len(cycle.options) > 1 else None
        announce(self._field, word)

    def pick(self, number: int) -> None:
        """One of the choices or completions on show."""
        if self._cycle or not self.reading.choices:
            cycle = self._cycle or _Cycle(self.reading.text, self.reading.completions, 0)
            self._write(cycle._replace(place=showing.page_of(cycle.place) + number))
            self._cycle = None
            return
        choice = self.reading.choices[number]
        self._field.setText(choice.text)
        if self.reading.ambiguous:  # Even spelt out: a creature called Party, say.
            chosen = Reading(choice.text, (), choice.intent, choice.forecast)
            self.reading = ask(chosen, choice.intent, self._forecaster)
        self._carry_out()

    def _enter(self) -> None:
        if self._current is not None:
            self.pick(self._current)
            return
        self._cycle = None
        self._carry_out()

    def _carry_out(self) -> None:
        intent, forecast = self.reading.intent, self.reading.forecast
        if not (intent and self.reading.ready):
            self._pressed = True
            self._announce()
            return
        attack, held = attack_in(intent.command, forecast), self._held()
        if attack and forecast and not (forecast.preview.exact or held):
            self._rolled = attack, HeldDice(self._desk.campaign.dice)
            self._announce()
        else:
            self._apply(intent, held or forecast)

    def _held(self) -> Forecast | None:
        """The typed attack as its dice fell, once they have."""
        command = self.reading.intent.command if self.reading.intent else None
        attack = attack_in(command, self.reading.forecast)
        if not (command and attack and self._rolled and self.reading.ready):
            return None
        rolled, dice = self._rolled
        if not same_roll(rolled, attack):
            return None
        outcome, faces = dice.rehearse(self._desk.table, command)
        return Forecast(Preview(self._desk.table, (outcome,), faces))

    def _apply(self, intent: Intent, forecast: Forecast | None = None) -> None:
        # Typing ends last, or the Stage would bring back a result that this is about to end.
        self.applying = True
        try:
            self._do(intent, forecast)
        finally:
            self.applying = False
            self._desk.set_typing(bool(self._field.text().strip()))

    def _do(self, intent: Intent, forecast: Forecast | None) -> None:
        desk, action, line = self._desk, intent.action, self._field.text()
        self._field.clear()  # First, so that it isn't read again against the table that it makes.
        done = True
        if isinstance(action, Select):
            desk.select(action.targets)
        elif isinstance(action, Open):
            desk.open(action.feature, action.text)
        elif action == "help":
            self._show_help()
        elif isinstance(action, str):
            done = bool(desk.undo() if action == "undo" else desk.redo())
        else:
            faces = forecast.preview.faces if forecast else ()
            done = bool(desk.perform(action, faces, intent.secret, self._put_back(line)))
        if done:
            self._applied(line.strip())

    def _put_back(self, line: str) -> Callable[[str], None]:
        def refused(message: str) -> None:
            self._field.setText(line)
            self._desk.complain(message)

        return refused

    def apply_as(self, mode: Mode) -> bool:
        command = drafts.recast(self.reading, mode)
        if command and self.reading.intent:
            self._apply(replace(self.reading.intent, action=command))
        return command is not None

    def take_draft(self, mode: Mode) -> Draft:
        draft = drafts.draft_of(self.reading, mode)
        if draft:
            self._field.clear()
        return draft or Draft(mode)

    # What to show

    @property
    def midway(self) -> bool:
        problem = self.reading.problem
        return self.reading.ambiguous or bool(problem and problem.unfinished)

    def inks(self) -> list[Ink]:
        return wording.inks(self.reading)

    @property
    def outcomes(self) -> Sequence[Outcome]:
        """For the Order's rows to preview."""
        forecast = None if self.reading.problem else self._held() or self.reading.forecast
        return forecast.preview.outcomes if forecast else ()

    def display(self, room: int) -> Display:
        reading = self.reading
        display = showing.frame(self._desk, reading, short_form(reading, self._context))
        if self._cycle:
            return showing.completions(display, self._cycle.options, self._cycle.place)
        if reading.choices:
            return showing.choices(display, self._desk, reading, self._pressed, self._current)
        if reading.problem:
            return showing.problem(display, reading, self._pressed)
        return showing.result(display, self._desk, reading, self._held(), room)

    def _announce(self) -> None:
        announce(self._field, self.display(room=0).text)


def _warm_bestiary() -> None:
    from rolegend_desktop.content import catalogue

    catalogue.warm_up()
