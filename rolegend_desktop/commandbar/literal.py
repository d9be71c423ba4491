"""A line read word for word, and what a reading is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from msgspec import structs

from rolegend_desktop.commandbar import doubts, figures
from rolegend_desktop.commandbar.choosing import EFFORT, attempts_at, contenders
from rolegend_desktop.commandbar.clause import NOBODY
from rolegend_desktop.commandbar.completing import Completion
from rolegend_desktop.commandbar.forecast import Forecast, Forecaster
from rolegend_desktop.commandbar.intent import Answer, Click, Context, Detail, Intent
from rolegend_desktop.commandbar.roster import SIDE_OF
from rolegend_desktop.commandbar.sentence import SEVERAL, Attempt
from rolegend_desktop.commandbar.tagging import Line
from rolegend_desktop.commandbar.terms import (
    MAX_CHOICES,
    Either,
    Mark,
    Question,
    TooTangled,
    Unreadable,
    spell_out,
)
from rolegend_desktop.commandbar.vocabulary import ASKING
from rolegend_desktop.model.commands import Batch
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import UserError


class Choice(NamedTuple):
    label: str
    text: str  # The whole line, with this choice made.
    intent: Intent
    forecast: Forecast | None
    word: str = ""  # For a detail: what to type. Its first letter picks it.


@dataclass(frozen=True)
class Reading:
    text: str = ""
    marks: Sequence[Mark] = ()
    intent: Intent | None = None  # As far as it is known; do it only if `ready`.
    forecast: Forecast | None = None
    problem: Unreadable | None = None
    question: str = ""
    choices: Sequence[Choice] = ()
    ambiguous: bool = False  # The choices are ways to read the line, not a detail's answers.
    completions: Sequence[Completion] = ()
    click: Click | None = None

    @property
    def ready(self) -> bool:
        return bool(self.intent and not self.problem and not self.choices)

    @property
    def spelt_out(self) -> str:
        return spell_out(self.marks)

    def clicked(self, creature: Creature) -> str | None:
        """The line after a click on a row; None if the click should only select."""
        return self.click.write(creature) if self.click else None


def read_literally(
    line: Line, forecaster: Forecaster, effort: int = EFFORT
) -> tuple[Reading, list[Attempt]]:
    text = line.text
    try:
        attempts = attempts_at(line, effort)
    except TooTangled:
        message = "That is too much for one line. Type it in parts."
        return Reading(text, problem=Unreadable(message, 0, len(text))), []
    if asked := _question(line, attempts):
        return Reading(text, problem=asked), attempts[:1] or [Attempt((), (), asked)]
    if not attempts:
        return _unknown_word(line), []
    allowed: list[tuple[Attempt, Intent, Forecast | None]] = []
    failed: list[tuple[Attempt, UserError]] = []
    for attempt in contenders(attempts)[: 3 * MAX_CHOICES]:
        try:
            if isinstance(attempt.outcome, UserError):
                raise attempt.outcome
            if len(allowed) <= MAX_CHOICES:
                intent = _labelled(attempt.outcome, attempt)
                allowed.append((attempt, intent, _forecast(intent, forecaster, text)))
        except UserError as error:
            failed.append((attempt, error))
    if not allowed:
        nearest = next((each for each in attempts if not each.reads), attempts[0])
        return _failure(line, *(failed[0] if failed else (nearest, nearest.outcome))), attempts
    attempt, intent, forecast = allowed[0]
    if len(allowed) > 1 or (line.cut_short and attempt.slack):
        return _ambiguity(text, allowed, line.cut_short), attempts
    reading = Reading(text, attempt.marks, intent, forecast, click=intent.click)
    if doubt := doubts.about(attempt):
        return to_confirm(reading, doubt, text), attempts
    return ask(reading, intent, forecaster), attempts


def to_confirm(reading: Reading, question: str, text: str) -> Reading:
    assert reading.intent
    choice = Choice("Yes", text, reading.intent, reading.forecast)
    return Reading(reading.text, reading.marks, question=question, choices=[choice], ambiguous=True)


def _question(line: Line, attempts: Sequence[Attempt]) -> Unreadable | None:
    tagging = attempts[0].tagging if attempts else line.stuck
    free = next((term.start for term in tagging if term.sense == "text"), len(line.text))
    tokens = [token for token in line.tokens if token.kind != "quoted" and token.start < free]
    tagging = tuple(term for term in tagging if term.after > line.opening)
    named = bool(tagging) and tagging[0].sense in ("who", "loot")
    named |= bool(attempts) and attempts[0].reads and any(t.sense == "what_is" for t in tagging[:1])
    first = [token for token in tokens[line.opening :][:1] if token.text in ASKING and not named]
    passes_on = bool(tagging) and tagging[0].sense == "next"
    first *= not (line.is_a_request or passes_on or re.match("(?i)we['’]re", line.text))
    if len(line.tokens) == 1 and first:
        return None
    asks = next((token for token in (*first, *(t for t in tokens if t.text == "?"))), None)
    if asks is None:
        return None
    message = f"{figures.asked_about(line)} That is a question, so nothing is changed."
    return Question(message.strip(), asks.start, asks.end)


def _labelled(intent: Intent, attempt: Attempt) -> Intent:
    """Several things are known to Undo by the line itself."""
    if not (isinstance(intent.action, Batch) and intent.action.label == SEVERAL):
        return intent
    label = spell_out(mark for mark in attempt.marks if mark.sense not in ("filler", "secret"))
    return replace(intent, action=structs.replace(intent.action, label=label[:120]))


def _forecast(intent: Intent, forecaster: Forecaster, text: str) -> Forecast | None:
    commands = intent.action.commands if isinstance(intent.action, Batch) else (intent.action,)
    if any(
        getattr(each, "targets", None) == () and not hasattr(each, "actors") for each in commands
    ):
        raise Unreadable(NOBODY, len(text), len(text), unfinished=True)
    return forecaster.of(intent.command) if intent.command else None


def ask(reading: Reading, intent: Intent, forecaster: Forecaster) -> Reading:
    """Add the question about the first detail that matters, if one does."""
    for detail in intent.details:
        if intent.command and (answers := forecaster.live_answers(intent.command, detail)):
            choices = [_answered(reading, intent, detail, each, forecaster) for each in answers]
            return replace(reading, question=detail.question, choices=choices)
    return reading


def _answered(
    reading: Reading, intent: Intent, detail: Detail, answer: Answer, forecaster: Forecaster
) -> Choice:
    try:
        forecast = forecaster.of(answer.command)
    except UserError:
        forecast = None
    at = len(reading.text.rstrip(" .,;!")) if detail.at is None else detail.at
    text = f"{reading.text[:at]} {answer.word}{reading.text[at:]}".rstrip()
    return Choice(
        answer.caption, text, Intent(answer.command, intent.secret), forecast, answer.word
    )


def _ambiguity(
    text: str, allowed: Sequence[tuple[Attempt, Intent, Forecast | None]], more: bool
) -> Reading:
    readings = [attempt.marks for attempt, _, _ in allowed]
    agreed = [mark for mark in readings[0] if all(mark in marks for marks in readings)]
    choices = []
    for (attempt, intent, forecast), marks in zip(allowed[:MAX_CHOICES], readings, strict=False):
        whole = spell_out(marks)
        if len(attempt.parts) > 1:
            spans = ((part.clause.start, part.clause.end) for part in attempt.parts)
            whole = "; ".join(spell_out(m for m in marks if a <= m.start < b) for a, b in spans)
            whole += " secret" * intent.secret
        label = spell_out(mark for mark in marks if mark not in agreed)
        choices.append(
            Choice(whole if len(attempt.parts) > 1 else label or whole, whole, intent, forecast)
        )
    many = more or len(allowed) > MAX_CHOICES
    question = "Type more, or pick:" if many else "Which?"
    return Reading(text, agreed, question=question, choices=choices, ambiguous=True)


def rewordings(
    reading: Reading, either: Either, context: Context, forecaster: Forecaster
) -> Reading:
    choices, effort = [], EFFORT // (3 + len(either.wordings))
    for wording in either.wordings:
        text = reading.text[: either.start] + wording + reading.text[either.end :]
        found = read_literally(Line(text, context), forecaster, effort)[0]
        if found.intent and not found.problem:
            choices.append(Choice(wording.strip(), text, found.intent, found.forecast))
    if not choices:
        listed = ", ".join(wording.strip() for wording in either.wordings)
        typing = either.end == len(reading.text)
        problem = Unreadable(f"{either} {listed}".strip(), either.start, either.end, typing)
        return replace(reading, problem=problem)
    return Reading(
        reading.text, reading.marks, question=str(either), choices=choices, ambiguous=True
    )


def _failure(line: Line, attempt: Attempt, error: object) -> Reading:
    if not isinstance(error, Unreadable):
        # A word that is cut short may be on its way to something that the rules allow.
        last = attempt.tagging[-1]
        typing = bool(last.slack) and last.end == len(line.text) and line.text[-1].isalpha()
        error = Unreadable(str(error), 0, 0, unfinished=typing)
    click = attempt.parts[-1].clause.click if attempt.parts and error.unfinished else None
    if error.wants_a_name and len(attempt.tagging) > 1 and line.text[error.end :].strip() == "":
        spelt = line.context.roster.spelt
        click = Click("Click who", lambda creature: f"{line.text.rstrip()} {spelt(creature.name)}")
    intent = attempt.outcome if isinstance(attempt.outcome, Intent) else None
    return Reading(line.text, attempt.marks, intent, problem=error, click=click)


def _unknown_word(line: Line) -> Reading:
    at = line.stuck[-1].after if line.stuck else 0
    token = line.tokens[at]
    typed = line.text[token.start : token.end]
    unknown = Unreadable(f"“{typed[:40]}” doesn’t fit here.", token.start, token.end)
    if token.kind == "word":
        unknown = Unreadable(f"“{typed[:40]}” isn’t a name or a word that is known.", *token[2:4])
    if token.text in SIDE_OF:
        unknown = Unreadable(f"“{typed}” is nobody yet. Type add and a name.", *token[2:4])
    last = at == len(line.tokens) - 1
    if last and (token.kind == "opened" or typed in ("+", "-", "*", "/", "d")):
        unknown = Unreadable("Type on.", token.start, token.end, unfinished=True)
    marks = Attempt(line.stuck, (), unknown).marks
    return Reading(line.text, marks, problem=line.faults.get(at, unknown))
