"""The short way to type a line, so that the bar can teach it."""

from collections.abc import Sequence

from rolegend_desktop.commandbar import grammar
from rolegend_desktop.commandbar.cursor import Line, Mark, explore
from rolegend_desktop.commandbar.intent import Context
from rolegend_desktop.commandbar.reading import Reading, contenders
from rolegend_desktop.commandbar.tokens import pieces

_WORTH_SAVING = 3  # Keys.


def short_form(reading: Reading, context: Context) -> str:
    """Empty unless it saves some keys and is sure to mean the same."""
    if not (reading.ready and reading.marks) or reading.marks[0].full == "add":
        return ""
    for name_letters, word_letters in ((1, 1), (1, 2), (3, 3)):
        short = _cut(reading.marks, name_letters, word_letters)
        if len(short) + _WORTH_SAVING > len(reading.text.strip()):
            break
        line = Line(short, context)
        meanings = [each.outcome for each in contenders(list(explore(line, grammar.sentence)))]
        if meanings == [reading.intent] and not line.cut_short:
            return short
    return ""


def _cut(marks: Sequence[Mark], name_letters: int, word_letters: int) -> str:
    text, after_name = "", False
    for mark in marks:
        piece, words = mark.full, pieces(mark.full)
        if mark.least and piece[0].isalpha():
            letters = max(mark.least, name_letters if mark.role == "name" else word_letters)
            piece = words[0][:letters] + "".join(word for word in words[1:] if word.isdecimal())
        parts_itself = text[-1:].isalpha() and piece.isdecimal()
        parts_itself |= text[-1:].isdecimal() and mark.role == "type" and not after_name
        text += piece if parts_itself or not text else f" {piece}"
        after_name = mark.role == "name"
    return text
