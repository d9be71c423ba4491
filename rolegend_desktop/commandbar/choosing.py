"""Every attempt at a line, and those of them that come nearest to what was typed."""

from collections.abc import Sequence

from rolegend_desktop.commandbar.completing import Completion as Completion
from rolegend_desktop.commandbar.deeds.treasure import about_treasure
from rolegend_desktop.commandbar.intent import Intent, Select
from rolegend_desktop.commandbar.sentence import Attempt, Reader
from rolegend_desktop.commandbar.tagging import Line
from rolegend_desktop.commandbar.terms import (
    Either,
    Unreadable,
)
from rolegend_desktop.model.errors import UserError

EFFORT = 2_900  # Terms that may be tried in clauses.


def attempts_at(line: Line, effort: int = EFFORT) -> list[Attempt]:
    """The best first. A tagging is left untried if one that reads is closer to what was typed."""
    reader, found = Reader(line, effort), []
    if line.tokens and about_treasure(line.text, line.context):
        return reader.attempts(line.untagged("loot"))
    whole: list[int] = []
    for tagging in line.taggings():
        loose = Attempt(tagging, (), UserError()).slack
        if not any(closer != loose and closer & loose == closer for closer in whole):
            tried = reader.attempts(tagging)
            whole += [loose for each in tried if each.reads and not selects(each)]
            found += tried
    return sorted(found, key=_nearness)


def _nearness(attempt: Attempt) -> tuple[bool, int, bool, int, bool]:
    fault = attempt.outcome
    asks, calm = isinstance(fault, Either), isinstance(fault, Unreadable) and fault.unfinished
    return not attempt.reads, attempt.left, not asks, attempt.slack.bit_count(), not calm


def contenders(attempts: Sequence[Attempt]) -> list[Attempt]:
    """Those that read the whole line, less any that cuts short a word which another takes whole."""
    whole = [each for each in attempts if each.reads]
    if not all(map(selects, whole)):  # `aria h2` heals, even with a Hawk 2 at the table.
        whole = [each for each in whole if not _guesses_at_several(each)]
    # What asks about words typed in full isn't settled by cutting them short.
    asking = (e for e in attempts if isinstance(e.outcome, Either) and not e.left)
    cuts = {each.slack for each in (*whole, *asking)}
    best: list[Attempt] = []
    for each in whole:
        loose = each.slack
        beaten = any(cut != loose and cut & loose == cut for cut in cuts)
        if not beaten and all(each.outcome != other.outcome for other in best):
            best.append(each)
    doing = [each for each in best if not selects(each)]
    return doing if any(not each.slack for each in doing) else best


def selects(attempt: Attempt) -> bool:
    return isinstance(attempt.outcome, Intent) and isinstance(attempt.outcome.action, Select)


def _guesses_at_several(attempt: Attempt) -> bool:
    """Or at a run, since `g1-3` alone is damage."""
    names = [term for term in attempt.tagging if term.sense == "who"]
    run = any(term.group and term.full[-1].isdecimal() for term in names)
    return selects(attempt) and (run or any(term.slack for term in names[1:]))
