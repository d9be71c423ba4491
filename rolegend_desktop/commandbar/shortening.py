"""The short way to type a line, so that the bar can teach it."""

from collections.abc import Sequence

from rolegend_desktop.commandbar import grammar
from rolegend_desktop.commandbar.cursor import Line, Mark, explore
from rolegend_desktop.commandbar.intent import Context
from rolegend_desktop.commandbar.reading import Reading, contenders
from rolegend_desktop.commandbar.tokens import cut

_WORTH_SAVING = 3  # Keys.
_ATTEMPTS = 16  # A form that takes more to read is too near to being ambiguous to teach.


def short_form(reading: Reading, context: Context) -> str:
    """Empty unless it saves some keys and is sure to mean the same."""
    if not (reading.ready and reading.marks) or reading.marks[0].full == "add":
        return ""
    for short in dict.fromkeys(_shortened(reading.marks, n, context) for n in (1, 2, 3)):
        if len(short) + _WORTH_SAVING > len(reading.text.strip()):
            break
        line = Line(short, context)
        attempts = list(explore(line, grammar.sentence, _ATTEMPTS))
        if not line.cut_short and [a.outcome for a in contenders(attempts)] == [reading.intent]:
            return short
    return ""


def _shortened(marks: Sequence[Mark], letters: int, context: Context) -> str:
    # Past one or two words, initials are harder to remember than the words.
    wordy = sum(mark.role == "word" for mark in marks) > 1
    text, after_name, was_cut = "", False, False
    for mark in marks:
        piece = mark.full
        if mark.role == "name":
            piece = context.roster.shortest(piece)
        elif mark.least:
            piece = cut(piece, max(mark.least, letters, 3 * (wordy and mark.role == "word")))
        parts_itself = was_cut and text[-1:].isalpha() and piece.isdecimal()
        parts_itself |= text[-1:].isdecimal() and mark.role == "type" and not after_name
        parts_itself |= text.endswith((" -", " +")) and mark.role == "word"
        text += piece if parts_itself or not text else f" {piece}"
        after_name, was_cut = mark.role == "name", piece != mark.full
    return text
