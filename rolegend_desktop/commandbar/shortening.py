"""The short way to type a line, so that the bar can teach it."""

from collections.abc import Sequence

from rolegend_desktop.commandbar.choosing import attempts_at, contenders
from rolegend_desktop.commandbar.intent import Context
from rolegend_desktop.commandbar.reading import Reading
from rolegend_desktop.commandbar.tagging import Line
from rolegend_desktop.commandbar.terms import Mark, TooTangled
from rolegend_desktop.commandbar.vocabulary import LEAST

_WORTH_SAVING = 3  # Keys.
_EFFORT = 120  # A form that takes more to read is too near to being ambiguous to teach.
_IDLE = frozenset({"filler", "aside", "is", "takes", "damage", "points", "of", "casts", "uses"})


def short_form(reading: Reading, context: Context) -> str:
    """Empty unless it saves some keys and is sure to mean the same."""
    if not (reading.ready and reading.marks) or any(m.sense == "text" for m in reading.marks):
        return ""
    for short in dict.fromkeys(_shortened(reading.marks, n, context) for n in (1, 2, 3)):
        if len(short) + _WORTH_SAVING > len(reading.text.strip()):
            break
        line = Line(short, context)
        try:
            found = contenders(attempts_at(line, _EFFORT))
        except TooTangled:
            continue
        if not line.cut_short and [each.outcome for each in found] == [reading.intent]:
            return short
    return ""


def _shortened(marks: Sequence[Mark], letters: int, context: Context) -> str:
    marks = [mark for mark in marks if mark.sense not in _IDLE]
    # Past one or two words, initials are harder to remember than the words.
    wordy = sum(mark.sense not in ("who", "amount", "type") for mark in marks) > 1
    text, after_name, was_cut = "", False, False
    for mark in marks:
        piece = mark.full
        if mark.sense == "who":
            piece = context.roster.shortest(piece)
        elif least := LEAST.get(piece.lower()):
            piece = piece[: max(least, letters, 3 * (wordy and mark.sense != "type"))]
        parts_itself = was_cut and text[-1:].isalpha() and piece.isdecimal()
        parts_itself |= text[-1:].isdecimal() and mark.sense == "type" and not after_name
        parts_itself |= text.endswith(" -") or piece == ","
        text += piece if parts_itself or not text else f" {piece}"
        after_name, was_cut = mark.sense == "who", piece != mark.full
    return text
