"""A typed line, read: something to do, choices to pick from, or what is wrong and where."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from rolegend_desktop.commandbar import doubts, scenery, things, typos
from rolegend_desktop.commandbar.asides import Trimmer
from rolegend_desktop.commandbar.choosing import EFFORT, attempts_at, contenders
from rolegend_desktop.commandbar.completing import Completion as Completion
from rolegend_desktop.commandbar.completing import completions
from rolegend_desktop.commandbar.forecast import Forecaster
from rolegend_desktop.commandbar.intent import Context
from rolegend_desktop.commandbar.literal import Choice as Choice
from rolegend_desktop.commandbar.literal import Reading as Reading
from rolegend_desktop.commandbar.literal import ask as ask
from rolegend_desktop.commandbar.literal import read_literally, rewordings, to_confirm
from rolegend_desktop.commandbar.sentence import Attempt
from rolegend_desktop.commandbar.tagging import Line
from rolegend_desktop.commandbar.terms import (
    WHOLE,
    Either,
    Mark,
    Question,
    TooTangled,
    Unreadable,
    spell_out,
)
from rolegend_desktop.commandbar.words import WORDS
from rolegend_desktop.model.vocabulary import CONDITIONS

MAX_LENGTH = 2_000
_LONGEST_CORRECTED = 160  # Characters.
_MOST_TRIMMINGS = 6
_SHORTEST_NOTE = 6  # Words.


def read(text: str, context: Context, forecaster: Forecaster | None = None) -> Reading:
    """Give the same `forecaster` for as long as the context holds, and it is quicker."""
    if len(text) > MAX_LENGTH:
        message = f"That is past the limit of {MAX_LENGTH:,} characters."
        return Reading(text, problem=Unreadable(message, MAX_LENGTH, len(text)))
    line = Line("help" if text.strip() == "?" else text, context)
    if not line.tokens:
        return Reading(text)
    if line.text != text:
        return Reading(text, intent=read(line.text, context).intent)
    forecaster = forecaster or Forecaster(context)
    reading, attempts = read_literally(line, forecaster)
    if isinstance(reading.problem, Question) and (topic := _topic(line)):
        return topic
    found = completions(line, attempts)
    problem = reading.problem
    if isinstance(problem, Either):
        reading = rewordings(reading, problem, context, forecaster)
    elif problem:
        reading, found = _second_look(reading, problem, line, attempts, found, forecaster)
    if reading.ambiguous and (len(found) < 2 or text[-1].isspace() or problem):
        found = [Completion(0, choice.text) for choice in reading.choices]
    return replace(reading, completions=found)


def _topic(line: Line) -> Reading | None:
    """A condition or a spell with a question mark after it is looked up."""
    if len(line.tokens) > _SHORTEST_NOTE + 2:
        return None
    said = (t.text for n, t in enumerate(line.tokens) if "filler" not in line.senses_at(n))
    words = tuple(word for word in said if word != "?")
    fit, spells = things.spells().find(words) if words else (WHOLE, [])
    if not (" ".join(words) in CONDITIONS or (spells and fit == WHOLE)):
        return None
    return Reading(line.text, intent=read(f"rule {' '.join(words)}", line.context).intent)


def _second_look(
    reading: Reading,
    problem: Unreadable,
    line: Line,
    attempts: Sequence[Attempt],
    found: list[Completion],
    forecaster: Forecaster,
) -> tuple[Reading, list[Completion]]:
    """Narration is passed over; else a typo is offered its correction; else the bar asks."""
    text, last = line.text, line.tokens[-1].text
    typing = _on_its_way(problem, text, found)
    settled = any(attempt.reads or not attempt.tagging for attempt in attempts)
    settled |= len(text) > _LONGEST_CORRECTED or isinstance(problem, Question)
    waits = problem.unfinished and not (attempts and attempts[0].left)
    trimmed = None
    if not (settled or waits or (typing and not (last in WORDS or scenery.is_scenery(last)))):
        trimmed = _without_asides(line, forecaster)
    if trimmed and not trimmed[1]:
        return trimmed[0], found
    if typing:
        calm = Unreadable("Type more of that word.", problem.start, problem.end, unfinished=True)
        return replace(reading, problem=calm), found
    if not (attempts or settled) and (corrected := _corrected(reading, problem, line, not trimmed)):
        return corrected
    if trimmed and trimmed[0].ready:
        kept = spell_out(mark for mark in trimmed[0].marks if mark.sense != "aside")
        return to_confirm(trimmed[0], f"Leave out “{trimmed[1]}”?", kept), found
    if not (attempts or settled) and _is_prose(line):
        message = f"{problem} Tab keeps the line as a note."
        problem = Unreadable(message, problem.start, problem.end)
        return replace(reading, problem=problem), [Completion(0, f"note {text.strip()}")]
    return reading, found


def _is_prose(line: Line) -> bool:
    return len(line.tokens) >= _SHORTEST_NOTE and all(t.kind != "number" for t in line.tokens)


def _without_asides(line: Line, forecaster: Forecaster) -> tuple[Reading, str] | None:
    """With the words that are left out on a guess."""
    trimmer = Trimmer(line)
    tries = trimmer.first_tries()
    for trimmed in islice(tries, _MOST_TRIMMINGS):  # It grows as they fail.
        if (text := trimmer.text(trimmed)) is None or not text.strip():
            tries += [
                each for each in trimmer.further(trimmed, len(line.text)) if each not in tries
            ]
            continue
        spans = trimmer.spans(trimmed.left_out)
        reading, attempts = read_literally(Line(text, line.context), forecaster, EFFORT // 8)
        problem, whole = reading.problem, contenders(attempts)
        if isinstance(problem, Either):
            reading = rewordings(reading, problem, line.context, forecaster)
        elif problem and not whole:
            tries += [each for each in trimmer.further(trimmed, problem.start) if each not in tries]
            continue
        left_out = [(start, line.text[start:end]) for start, end in spans]
        if all(doubts.stands_alone(each, left_out) for each in whole):
            marks = [mark for mark in reading.marks if mark.sense != "acts_on"]
            marks += [Mark(a, b, "filler", line.text[a:b], "aside") for a, b in spans]
            unsure = " … ".join(line.text[a:b] for a, b in trimmer.spans(trimmed.unsure))
            return replace(reading, text=line.text, marks=sorted(marks)), unsure
    return None


def _corrected(
    reading: Reading, problem: Unreadable, line: Line, at_a_venture: bool
) -> tuple[Reading, list[Completion]] | None:
    """A small typo is offered as a correction, and never taken for one."""
    text, start, end = line.text, problem.start, problem.end
    typed = text[start:end]
    words = typos.corrections(typed, line.context, WORDS) if typed.isalpha() else []
    at_a_venture &= not scenery.is_scenery(typed.lower())
    lines = {word: text[:start] + word + text[end:] for word in words}
    fitting = [word for word in words if _reads(Line(lines[word], line.context))]
    # A short word is near to many, so only a line that then reads vouches for it.
    fitting = fitting or words[: at_a_venture and (len(typed) > 5 or end == len(text))]
    if not fitting:
        return None
    message = f"“{text[start:end]}” isn’t known. Did you mean {fitting[0]}? Tab corrects it."
    found = [Completion(0, lines[word].rstrip()) for word in fitting]
    return replace(reading, problem=Unreadable(message, start, end)), found


def _reads(line: Line) -> bool:
    try:
        return any(attempt.reads for attempt in attempts_at(line, EFFORT // 10))
    except TooTangled:
        return False


def _on_its_way(problem: Unreadable, text: str, found: Sequence[Completion]) -> bool:
    """Whether the word at fault is only too short to count yet."""
    typed = len(text) - problem.start
    return (
        not problem.unfinished
        and problem.end == len(text)
        and any(start <= problem.start and len(word) > typed for start, word in found)
    )
