"""A typed line, read: something to do, choices to pick from, or what is wrong and where."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rolegend_desktop.commandbar import grammar
from rolegend_desktop.commandbar.cursor import (
    MAX_CHOICES,
    Cursor,
    Line,
    Mark,
    Unreadable,
    explore,
    spell_out,
)
from rolegend_desktop.commandbar.forecast import Forecast, Forecaster
from rolegend_desktop.commandbar.intent import Answer, Click, Context, Intent, Select
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.folding import fold

MAX_LENGTH = 2_000


class Choice(NamedTuple):
    label: str
    text: str  # The whole line, with this choice made.
    intent: Intent
    forecast: Forecast | None
    word: str = ""  # For a detail: what to type. Its first letter picks it.


class Completion(NamedTuple):
    start: int
    text: str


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
        return self.click.write(self.spelt_out, creature) if self.click else None


def read(text: str, context: Context, forecaster: Forecaster | None = None) -> Reading:
    """Give the same `forecaster` for as long as the context holds, and it is quicker."""
    if len(text) > MAX_LENGTH:
        message = f"That is past the limit of {MAX_LENGTH:,} characters."
        return Reading(text, problem=Unreadable(message, MAX_LENGTH, len(text), False))
    line = Line(text, context)
    if not line.tokens:
        return Reading(text)
    attempts = list(explore(line, grammar.sentence))
    forecaster = forecaster or Forecaster(context)
    allowed: list[tuple[Cursor, Intent, Forecast | None]] = []
    for attempt in contenders(attempts):
        intent = attempt.outcome
        if isinstance(intent, Intent) and len(allowed) <= MAX_CHOICES:
            try:
                allowed.append((attempt, intent, _forecast(intent, forecaster)))
            except UserError as error:
                attempt.outcome, attempt.refused = error, intent
    if not allowed:
        reading = _failure(text, attempts)
    elif len(allowed) > 1 or (line.cut_short and allowed[0][0].loose):
        reading = _ambiguity(text, allowed, line.cut_short)
    else:
        attempt, intent, forecast = allowed[0]
        reading = Reading(text, attempt.marks, intent, forecast, click=intent.click)
        reading = ask(reading, intent, forecaster)
    completions = _completions(line, attempts)
    problem = reading.problem
    if problem and not problem.unfinished and _on_its_way(problem, text, completions):
        calm = Unreadable("Type more of that word.", problem.start, problem.end, unfinished=True)
        reading = replace(reading, problem=calm)
    if reading.ambiguous and (len(completions) < 2 or text[-1].isspace()):
        completions = [Completion(0, choice.text) for choice in reading.choices]
    return replace(reading, completions=completions)


def contenders(attempts: Sequence[Cursor]) -> list[Cursor]:
    """Those that read the whole line, less any that cuts short a word which another takes whole."""
    whole = [each for each in attempts if not isinstance(each.outcome, Unreadable)]
    if not all(map(_selects, whole)):  # `aria h2` heals, even with a Hawk 2 at the table.
        whole = [each for each in whole if not _guesses_at_several(each)]
    cuts = {frozenset(each.loose) for each in whole}
    best: list[Cursor] = []
    for each in whole:
        beaten = any(cut < each.loose for cut in cuts)
        if not beaten and all(each.outcome != other.outcome for other in best):
            best.append(each)
    doing = [each for each in best if not _selects(each)]
    return doing if any(not each.loose for each in doing) else best


def _selects(attempt: Cursor) -> bool:
    return isinstance(attempt.outcome, Intent) and isinstance(attempt.outcome.action, Select)


def _guesses_at_several(attempt: Cursor) -> bool:
    names = sum(mark.role == "name" for mark in attempt.marks)
    return _selects(attempt) and names > 1 and bool(attempt.loose - {0})


def _forecast(intent: Intent, forecaster: Forecaster) -> Forecast | None:
    if getattr(intent.action, "targets", None) == ():
        raise Unreadable(grammar.NOBODY, 0, 0, unfinished=True)
    return forecaster.of(intent.command) if intent.command else None


def ask(reading: Reading, intent: Intent, forecaster: Forecaster) -> Reading:
    """Add the question about the first detail that matters, if one does."""
    for detail in intent.details:
        if intent.command and (answers := forecaster.live_answers(intent.command, detail)):
            choices = [_answered(reading, intent, each, forecaster) for each in answers]
            return replace(reading, question=detail.question, choices=choices)
    return reading


def _answered(reading: Reading, intent: Intent, answer: Answer, forecaster: Forecaster) -> Choice:
    try:
        forecast = forecaster.of(answer.command)
    except UserError:
        forecast = None
    chosen = Intent(answer.command, intent.secret)
    text = f"{reading.spelt_out} {answer.word}"
    return Choice(answer.caption, text, chosen, forecast, answer.word)


def _ambiguity(
    text: str, allowed: Sequence[tuple[Cursor, Intent, Forecast | None]], more: bool
) -> Reading:
    readings = [attempt.marks for attempt, _, _ in allowed]
    agreed = [mark for mark in readings[0] if all(mark in marks for marks in readings)]
    choices = []
    for attempt, intent, forecast in allowed[:MAX_CHOICES]:
        label = spell_out(mark for mark in attempt.marks if mark not in agreed)
        whole = spell_out(attempt.marks)
        choices.append(Choice(label or whole, whole, intent, forecast))
    many = more or len(allowed) > MAX_CHOICES
    question = "Type more, or pick:" if many else "Which?"
    return Reading(text, agreed, question=question, choices=choices, ambiguous=True)


def _failure(text: str, attempts: Sequence[Cursor]) -> Reading:
    def progress(attempt: Cursor) -> tuple[int, int, bool, bool]:
        refused = not isinstance(attempt.outcome, Unreadable)
        return attempt.at, -len(attempt.loose), refused, not _lacks_a_name(attempt)

    attempt = max((each for each in attempts if isinstance(each.outcome, UserError)), key=progress)
    rivals = [each for each in attempts if progress(each)[:2] == progress(attempt)[:2]]
    error = attempt.outcome
    if not isinstance(error, Unreadable):
        # A word that is cut short may be on its way to something that the rules allow.
        typing = len(attempt.line.tokens) - 1 in attempt.loose and len(rivals) > 1
        error = Unreadable(str(error), 0, 0, unfinished=typing)
    marks = [mark for mark in attempt.marks if all(mark in each.marks for each in rivals)]
    click = attempt.click if len(marks) == len(attempt.marks) and error.unfinished else None
    return Reading(text, marks, attempt.refused, problem=error, click=click)


def _on_its_way(problem: Unreadable, text: str, completions: Sequence[Completion]) -> bool:
    """Whether the word at fault is only too short to count yet."""
    typed = len(text) - problem.start
    return problem.end == len(text) and any(
        start == problem.start and len(word) > typed for start, word in completions
    )


def _lacks_a_name(attempt: Cursor) -> bool:
    return isinstance(attempt.outcome, Unreadable) and str(attempt.outcome) == grammar.NOBODY


def _completions(line: Line, attempts: Sequence[Cursor]) -> list[Completion]:
    """Of the word being typed; after a space, whatever may come next."""
    end = len(line.text)
    through = [each for each in attempts if each.done and each.marks]
    if line.tokens[-1].end < end:
        fewest = min((len(each.loose) for each in through), default=0)
        offers = (word for each in through if len(each.loose) == fewest for word in each.offered)
        return [Completion(end, word) for word in dict.fromkeys(offers)]
    found: dict[Completion, None] = {}
    for attempt in sorted(through, key=_lacks_a_name):
        mark = next(mark for mark in reversed(attempt.marks) if mark.end > mark.start)
        if mark.role not in ("amount", "text"):
            found[Completion(mark.start, mark.full)] = None
    # Words that need more letters than these before they count are offered all the same.
    last = line.tokens[-1]
    for attempt in attempts:
        if attempt.at == len(line.tokens) - 1 and last.kind == "word":
            begun = (word for word in attempt.offered if fold(word).startswith(last.text))
            found.update(dict.fromkeys(Completion(last.start, word) for word in begun))
    return list(found)
