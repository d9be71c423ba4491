"""Predicates that only move someone, or that set the scene for a roll."""

import re

from rolegend_desktop.content.reader import table, targets
from rolegend_desktop.content.reader.clauses import (
    Aim,
    Aside,
    Meaning,
    Meanings,
    Span,
    State,
)
from rolegend_desktop.content.reader.words import (
    BE,
    Cursor,
    Rules,
)
from rolegend_desktop.model import modifiers as m

RULES = Rules[Meanings]()
_MOVED = (
    r"(?:pushed|pulled|thrown|flung|hurled|dragged|moved|shoved|teleported|transported"
    r"|knocked back|knocked(?= \d+ feet)|swept|tossed|launched|blown|reeled|lifted)"
)
_ASIDE_ENDS = (
    r"and|until|if|unless|while|but|provided|forcing|for|at which|when|or (?:uses|makes|takes)"
)


def _aside(cursor: Cursor, start: int, opening: bool) -> Meanings:
    aims: list[Meaning] = []
    while not (cursor.done or cursor.sees(_ASIDE_ENDS) or cursor.sees(table.MECHANICAL)):
        if cursor.at_pause and not cursor.sees(
            r"along|up|to|in|into|without|\d+|\w+ing(?! \d| half| prone)"
        ):
            break
        if cursor.sees("on a (?:fail|succ)\\w+"):
            break
        if not aims and (
            phrase := cursor.attempt(
                lambda at: targets.read_phrase(at, not at.sees("(?<!the )creatures"))
            )
        ):
            aim = phrase.aim
            aims.append(Aim(aim.limits, aim.needs, aim.area, passing=True))
        else:
            cursor.skip()
        cursor.take(r"and \d+ feet (?:wide|tall|high)|and half its speed")
    return (*aims, Aside(cursor.quote(start), "opening" if opening else "movement"))


@RULES(
    rf"{BE}(?:{_MOVED}|impaled)|(?:can )?(?:use its bonus action to )?{table.MOVES}"
    r"|begins? to (?:turn to stone|hover|sink)|falls? overboard|reappears|disappears"
    r"|enters (?:the nearest|the creatures|a space)|can choose to be pushed"
    r"|freezes|drop (?:whatever|what|anything|(?:an?|one) \w+(?: that)?) (?:it is|its) holding"
)
def _moves(cursor: Cursor, words: re.Match[str]) -> Meanings:
    return _aside(cursor, words.start(), opening=False)


@RULES(r"(?:must use|uses?) its reaction(?: if available)? to(?= move )")
def _made_to_move(cursor: Cursor, words: re.Match[str]) -> Meanings | None:
    if cursor.subject != "target" or table.is_mechanical(cursor.rest):
        return None
    cursor.at = len(cursor.text)
    spent = State(
        name="Reaction spent",
        modifiers=(m.Grant("no_reactions"),),
        span=Span(until="target_starts"),
    )
    return (spent, Aside(cursor.quote(words.start())))


def opening(cursor: Cursor) -> Meanings | None:
    """ "exhales fire in a 15-foot cone": any other verb of the creature's own."""
    start = cursor.at
    if cursor.subject != "self" or cursor.sees(
        r"gains|summons|loses|takes|makes|uses|has|is|ends|deals"
    ):
        return None
    if cursor.sees(table.MECHANICAL) or not cursor.take(
        r"[a-zA-Z]+s|can(?= (?:create|release|emit|target))"
    ):
        return None
    return _aside(cursor, start, opening=True)
