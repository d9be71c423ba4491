"""Numbers, dice and lengths of time. This only finds where notation ends; `dice` reads it."""

import re
from collections.abc import Collection

from rolegend_desktop import dice
from rolegend_desktop.commandbar.cursor import Cursor, Mark, Unreadable
from rolegend_desktop.model.abilities import Part, parts_text
from rolegend_desktop.model.errors import TextError
from rolegend_desktop.model.vocabulary import DAMAGE_TYPES, ROUND_SECONDS, DamageType

_MODIFIERS = re.compile(
    r"(?:[a-z]+[<>]?=?\d+|!+(?:[<>]?=?\d+)?|[kdp][hl](?![a-z]))*", re.IGNORECASE
)
_OPERATORS = ("+", "-", "*", "/", "×", "÷", "x", "plus")
_MINUTES = {"minutes": 1, "hours": 60, "days": 1440}


def at_amount(cursor: Cursor) -> bool:
    token = cursor.token
    return token.kind in ("number", "dice") or token.text == "(" or _at_bare_die(cursor)


def _at_bare_die(cursor: Cursor) -> bool:
    die, sides = cursor.token, cursor.ahead(1)
    return die[:2] == ("word", "d") and sides.start == die.end and sides.text[:1] in "%123456789"


def amount(cursor: Cursor, rivals: Collection[str] = (), *, typed: bool = True) -> tuple[Part, ...]:
    """`rivals` are the words that may follow it."""
    first = len(cursor.marks)
    if not at_amount(cursor):
        cursor.expected("an amount, such as 7 or 2d6+3")
    while True:
        _term(cursor)
        while cursor.sign(")") or (typed and _type(cursor, rivals)):
            pass
        if cursor.token.text in _OPERATORS and cursor.token.kind != "quoted":
            cursor.take("amount", cursor.token.text)
        elif cursor.marks[-1].role == "type" and _at_another_kind(cursor):
            cursor.imply("amount", "+")
        elif cursor.token.text != "(":
            return _parts(cursor, cursor.marks[first:])


def _at_another_kind(cursor: Cursor) -> bool:
    """As in 10 slashing 5 fire. In "1d6 fire 3 r", the rounds come first."""
    after = cursor.ahead(1)
    named = len(after.text) > 1 and any(kind.startswith(after.text) for kind in DAMAGE_TYPES)
    return cursor.token.kind == "dice" or (cursor.token.kind == "number" and named)


def _term(cursor: Cursor) -> None:
    while cursor.sign("(", "+", "-", "/"):
        pass
    bare = _at_bare_die(cursor)
    if cursor.token.kind == "number":
        unfinished = cursor.ahead(1)
        if unfinished.text == "d" and unfinished.end == len(cursor.line.text):
            raise Unreadable("Now the die’s sides.", unfinished.end, unfinished.end, True)
        cursor.number()
    elif bare or cursor.token.kind == "dice":
        if bare and not cursor.marks:
            cursor.loose.add(cursor.at)  # "d6" is as likely to be 6 damage to Dara.
        count = 1 + bare
        modifiers = _MODIFIERS.match(cursor.line.text, cursor.ahead(count - 1).end)
        while modifiers and cursor.ahead(count).start < modifiers.end():
            count += 1
        cursor.take("amount", count=count)
    else:
        cursor.expected("a number or dice")


def _type(cursor: Cursor, rivals: Collection[str]) -> bool:
    if cursor.token.text == "[" and cursor.ahead(2).text == "]":
        cursor.take("type", count=3)
    elif cursor.token.text == "damage":
        cursor.take("type")
    elif cursor.marks[-1].role == "type":
        return False
    else:
        contested = bool(cursor.matching(DAMAGE_TYPES) and cursor.matching(rivals))
        return not (contested and cursor.choose((False, True))) and bool(damage_type(cursor))
    return True


def damage_type(cursor: Cursor) -> DamageType | None:
    word = cursor.word(DAMAGE_TYPES, "type")
    return next((kind for kind in DAMAGE_TYPES if kind == word), None)


def _parts(cursor: Cursor, marks: list[Mark]) -> tuple[Part, ...]:
    kind = next((kind for kind in DAMAGE_TYPES if kind == marks[-1].full), None)
    if marks[0].full.isdecimal() and len(marks) == 1 + bool(kind):
        return (Part(int(marks[0].full), type=kind),)  # The commonest line needs no parser.
    notation, starts, last = "", [], marks[0]
    for mark in marks:
        notation += " " * (mark.start > last.end or mark.role == "type")
        starts.append(len(notation))
        notation, last = notation + mark.full, mark
    try:
        parts = dice.split_parts(notation)
    except TextError as error:
        blamed = [
            mark
            for mark, start in zip(marks, starts, strict=True)
            if start < error.end and error.start < start + len(mark.full)
        ] or marks
        unclosed = cursor.done and notation.count("(") > notation.count(")")
        raise Unreadable(str(error), blamed[0].start, blamed[-1].end, unclosed) from None
    _merge(cursor.marks, len(cursor.marks) - len(marks))
    return parts


def _merge(marks: list[Mark], first: int) -> None:
    """Join what was typed without spaces, so that it is spelt out that way."""
    for n in range(len(marks) - 1, first, -1):
        left, right = marks[n - 1], marks[n]
        if left.role == right.role == "amount" and left.end == right.start:
            marks[n - 1 : n + 1] = [left._replace(end=right.end, full=left.full + right.full)]


def plain_amount(cursor: Cursor) -> Part:
    return amount(cursor, typed=False)[0]


def bonus(cursor: Cursor) -> str:
    """Notation for something added to a d20, such as 1d4 or -1d4."""
    sign = cursor.sign("+", "-")
    return "-" * (sign == "-") + parts_text([plain_amount(cursor)])


def minutes(cursor: Cursor) -> int:
    """As in 30m, 2 hours or 1h 30m."""
    total = 0
    number: int | None = cursor.need_number("a length of time, such as 30m or 2h")
    while number is not None:
        total += number * _MINUTES[cursor.need(_MINUTES)]
        number = cursor.number()
    return total


def rounds(cursor: Cursor) -> int:
    number = cursor.need_number("a length of time, such as 3 rounds or 1m")
    unit = cursor.need(["rounds", *_MINUTES])
    return number if unit == "rounds" else number * _MINUTES[unit] * 60 // ROUND_SECONDS
