"""What can still be played of a sentence that wasn't understood: its roll, and its damage."""

from rolegend_desktop.content.reader import damage, questions
from rolegend_desktop.content.reader.clauses import (
    Aim,
    Clause,
    Do,
    Given,
    Half,
    Outcome,
    Roll,
)
from rolegend_desktop.content.reader.words import (
    Cursor,
)
from rolegend_desktop.model import definitions as d


def _is_a_hit(clause: Clause) -> bool:
    what = clause.what
    if isinstance(what, Roll):
        return isinstance(what.step, d.Attack)
    return isinstance(what, Outcome) and what.result == "hit"


def sure_part(cursor: Cursor, clauses: list[Clause], labelled: int) -> list[Clause]:
    """The cursor stands where the grammar stopped, and the labels end at `labelled`."""
    # Unless a joint follows it, the last clause may go on: "3 damage for every 10 feet".
    closed = cursor.text.endswith((" and ", " but "), 0, cursor.at)
    sure: list[Clause] = []
    for clause in clauses:
        what = clause.what
        if clause.times or clause.host or clause.span or clause.instead:
            break
        if isinstance(what, Given) and any(map(questions.is_open, what.when)):
            break
        if isinstance(what, Do | Half):
            hurts = isinstance(what, Half) or all(map(damage.is_damage, what.steps))
            if not (hurts and sure and isinstance(sure[-1].what, Outcome | Roll)):
                break
            if clause is clauses[-1] and not closed and not _is_a_hit(sure[-1]):
                break
        elif not isinstance(what, Aim | Roll | Outcome | Given):
            break
        sure.append(clause)
    if sure and len(sure) == len(clauses) and _is_a_hit(sure[-1]):
        cursor.at = labelled
        if steps := damage.usual(cursor):
            sure.append(Clause(Do(steps)))
    return sure
