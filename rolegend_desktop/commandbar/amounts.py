"""Numbers and dice. This only finds where notation ends; `dice` reads it."""

import re
from collections.abc import Sequence

from rolegend_desktop.commandbar.terms import Term, Unreadable
from rolegend_desktop.commandbar.tokens import Token
from rolegend_desktop.model.vocabulary import MAX_NUMBER

_MODIFIERS = re.compile(
    r"(?:[a-z]+[<>]?=?\d+|!+(?:[<>]?=?\d+)?|[kdp][hl](?![a-z]))*", re.IGNORECASE
)
_OPERATORS = ("+", "-", "*", "/", "×", "÷", "x", "plus")


def _atom(line: str, tokens: Sequence[Token], at: int) -> int | None:
    """The token after a number, or after dice and their modifiers."""
    if at >= len(tokens):
        return None
    token, end = tokens[at], at + 1
    if token.kind == "number":
        counts = line[token.start].isalpha() and line[token.end : token.end + 2].lower() == " d"
        return (counts and _atom(line, tokens, end)) or end  # Three d6.
    if token[:2] == ("word", "d") and end < len(tokens) and tokens[end].start == token.end:
        if tokens[end].kind != "number" and tokens[end].text != "%":
            return None
        end += 1
    elif token.kind != "dice":
        return None
    modifiers = _MODIFIERS.match(line, tokens[end - 1].end)
    while modifiers and end < len(tokens) and tokens[end].start < modifiers.end():
        end += 1
    return end


def _operand(line: str, tokens: Sequence[Token], at: int, depth: int = 0) -> int | None:
    if at < len(tokens) and tokens[at].text == "(" and depth < 8:
        end = _sum(line, tokens, at + 1, "", depth + 1)
        return end + 1 if end and end < len(tokens) and tokens[end].text == ")" else None
    end = _atom(line, tokens, at)
    if end and tokens[at].kind == "number" and depth == 0:  # As printed: 13 (2d8 + 4).
        printed = end < len(tokens) and tokens[end].text == "(" and _operand(line, tokens, end)
        if printed and any(token.kind == "dice" for token in tokens[end:printed]):
            return printed
    return end


def _sum(line: str, tokens: Sequence[Token], at: int, sign: str, depth: int = 0) -> int | None:
    end, rolled = _operand(line, tokens, at, depth), False
    while end and end < len(tokens) and tokens[end].text in _OPERATORS:
        further = _operand(line, tokens, end + 1, depth)
        rolled = rolled or any(t.kind == "dice" or t.text == "d" for t in tokens[at:end])
        if not further or (not depth and _starts_another(tokens, end, further, sign, rolled)):
            break
        at, end = end, further
    return end


def _starts_another(tokens: Sequence[Token], at: int, end: int, sign: str, rolled: bool) -> bool:
    """Whether an operator is the sign of a new amount, as in -8 -5."""
    operator = tokens[at]
    if operator.text not in ("+", "-"):
        return False
    signs = tokens[at - 1].end < operator.start and operator.end == tokens[at + 1].start
    if signs and [token.text for token in tokens[end : end + 2]] == ["to", "hit"]:
        return True
    if rolled:
        return bool(sign and signs and tokens[at + 1].kind == "dice")
    return sign == "-" or (signs and (bool(sign) or operator.text == "-"))


def _large_xp(tokens: Sequence[Token], at: int) -> str:
    """Beside XP, 1,200 can only be one number."""
    beside = {token.text for token in tokens[max(0, at - 1) : at + 2]}
    if at >= len(tokens) or tokens[at].kind != "odd" or beside.isdisjoint(("xp", "exp")):
        return ""
    return tokens[at].text.replace(",", "") if "," in tokens[at].text[:4] else ""


def amount_at(line: str, tokens: Sequence[Token], at: int) -> Term | None:
    sign = tokens[at].text if tokens[at][:2] in (("sign", "+"), ("sign", "-")) else ""
    first = at + bool(sign)
    if large := _large_xp(tokens, first):
        start, stop = tokens[at].start, tokens[first].end
        return Term("amount", start, stop, line[start:stop], first + 1, 0, large, int(large), sign)
    end = _sum(line, tokens, first, sign)
    if end is None:
        return None
    start, stop, number = tokens[at].start, tokens[end - 1].end, None
    notation = re.sub("(?i)plus", "+", line[tokens[first].start : stop])
    for token in tokens[first:end]:
        if token.kind == "number" and line[token.start].isalpha():
            notation = notation.replace(line[token.start : token.end], token.text, 1)
            notation = re.sub(r"(?i)(?<=\d) (?=d\d)", "", notation)
    if end == first + 1 and tokens[first].kind == "number":
        notation = tokens[first].text
        if len(notation) > 9 or (number := int(notation)) > MAX_NUMBER:
            raise Unreadable(f"That is past the limit of {MAX_NUMBER:,}.", start, stop)
    return Term("amount", start, stop, line[start:stop], end, 0, notation, number, sign)
