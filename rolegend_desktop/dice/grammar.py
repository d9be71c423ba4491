"""Reads text into terms, or says exactly what is wrong with it."""

import re
from difflib import get_close_matches
from typing import Any, NamedTuple

from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken

from rolegend_desktop.dice.modifiers import modify
from rolegend_desktop.dice.terms import (
    MAX_NESTING,
    MAX_SIDES,
    Bracket,
    Chain,
    Negative,
    NotationError,
    Number,
    Operator,
    Pool,
    Span,
    Term,
    bounds,
    write,
)
from rolegend_desktop.model.vocabulary import DAMAGE_TYPES, DamageType

_GRAMMAR = rf"""
start: product (SIGN product)*
product: signed (TIMES signed)*
signed: SIGN* atom [TYPE] [DAMAGE]
atom: NUMBER -> number
    | [NUMBER] DIE WORD* -> pool
    | [NUMBER] OPEN start CLOSE -> bracket

NUMBER: /\d*\.\d+|\d+/
DIE.2: /d(\d*\.\d+|\d+|%|(?![a-z]))/i
SIGN.2: /[-+\u2010-\u2014\u2212]|(,\s*)?plus(?![a-z])/i
TIMES.2: /[*\u00d7\u00f7]|\/\/?|x(?![a-z])/i
TYPE.2: /\[[^\[\]]*\]|({"|".join(DAMAGE_TYPES)})(?![a-z])/i
DAMAGE.2: /damage(?![a-z])\.?/i
WORD: /([a-z]+|!+)[<>]?=?\d*/i
OPEN: "("
CLOSE: ")"
%ignore /[\s\u200b\ufeff]+/
"""
_OPERATORS: dict[str, Operator] = {"*": "*", "×": "*", "x": "*", "/": "/", "//": "/", "÷": "/"}
_WORD_OR_TERM = re.compile(r"[\w%.!<>=]+|.", re.DOTALL)


class Addend(NamedTuple):
    """One term of a sum, with the damage type written on it."""

    sign: Operator
    term: Term
    type: DamageType | None


def read(text: str) -> list[Addend]:
    _check_brackets(text)
    try:
        tree = _PARSER.parse(text)
    except UnexpectedCharacters as error:
        raise _stray_character(text, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        raise _misplaced(text, error.token) from None
    addends: list[Addend] = _Builder(text).build(tree)
    return addends


def add_up(addends: list[Addend]) -> Term:
    """Their sum, without the brackets that a stat block puts round each."""
    addends = [_unwrapped(addend) for addend in addends]
    sign, first, _ = addends[0]
    if sign == "-":
        # Brackets keep the rounding of a subtracted quotient as it was.
        first = Negative(
            first.span, Bracket(first.span, first) if isinstance(first, Chain) else first
        )
    return _chain(first, addends[1:])


def _unwrapped(addend: Addend) -> Addend:
    if addend.sign == "+" and isinstance(addend.term, Bracket):
        return addend._replace(term=addend.term.inner)
    return addend


def _chain(first: Term, rest: list[Addend]) -> Term:
    if not rest:
        return first
    span = first.span[0], rest[-1].term.span[1]
    return Chain(span, first, tuple((each.sign, each.term) for each in rest))


class _Builder:
    """One method for each rule of the grammar."""

    def __init__(self, text: str) -> None:
        self._text = text

    def build(self, tree: Any) -> Any:
        if tree is None or isinstance(tree, Token):
            return tree
        return getattr(self, tree.data)(*[self.build(child) for child in tree.children])

    def start(self, first: Addend, *rest: Any) -> list[Addend]:
        return [first, *_with_signs(rest)]

    def product(self, first: Addend, *rest: Any) -> Addend:
        factors = _with_signs(rest)
        term = _chain(first.term, factors)
        return Addend("+", term, _only_type([first, *factors], term.span))

    def signed(self, *children: Any) -> Addend:
        *signs, atom, label, _ = children
        term = atom.term
        if sum(_operator(sign) == "-" for sign in signs) % 2:
            term = Negative((signs[0].start_pos, term.span[1]), term)
        labelled = Addend("+", term, _damage_type(label) if label else None)
        return labelled._replace(type=_only_type([atom, labelled], term.span))

    def number(self, token: Token) -> Addend:
        return Addend("+", Number(_span(token), _whole(token, _span(token), "numbers")), None)

    def pool(self, count: Token | None, die: Token, *words: Token) -> Addend:
        span = _span(count or die)[0], _span(die)[1]
        spaced = count and count.end_pos != die.start_pos
        # "3 d6" is clear by itself, but "1d20+5 d4" has more likely lost a plus.
        if spaced and self._text[: span[0]].rstrip()[-1:] not in ("", "("):
            raise _missing_operator(self._text, _span(die)[0])
        for word in words:
            if _close_type(word):
                raise _unknown_type(word, _span(word))
        pool = Pool(
            span,
            _whole(count, _span(count), "the number of dice") if count else 1,
            _sides(die),
            die.lower(),
            bare=count is None,
        )
        return Addend("+", modify(pool, [(word.lower(), _span(word)) for word in words]), None)

    def bracket(
        self, average: Token | None, opening: Token, addends: list[Addend], closing: Token
    ) -> Addend:
        span = _span(opening)[0], _span(closing)[1]
        inner = add_up(addends)
        if average:
            _check_average(average, inner, spaced=average.end_pos != opening.start_pos)
        return Addend("+", Bracket(span, inner), _only_type(addends, span))


def _with_signs(children: tuple[Any, ...]) -> list[Addend]:
    pairs = zip(children[::2], children[1::2], strict=True)
    return [addend._replace(sign=_operator(sign)) for sign, addend in pairs]


def _operator(token: Token) -> Operator:
    if token.type == "TIMES":
        return _OPERATORS[token.lower()]
    return "+" if token == "+" or len(token) > 1 else "-"


def _span(token: Token) -> Span:
    return token.start_pos or 0, token.end_pos or 0


def _whole(digits: str, span: Span, what: str) -> int:
    if not digits.isdecimal():
        raise NotationError(f"{digits} won't do: {what} must be whole.", *span)
    return int(digits)


def _sides(die: Token) -> int:
    start, end = _span(die)
    if len(die) == 1:
        raise NotationError("The number of sides is missing after d, as in 2d6.", start, end)
    sides = 100 if die[1:] == "%" else _whole(die[1:], (start + 1, end), "the number of sides")
    if sides == 0:
        raise NotationError("A die needs at least one side, not 0.", start + 1, end)
    if sides > MAX_SIDES:
        raise NotationError(f"That is past the limit of {MAX_SIDES:,} sides.", start + 1, end)
    return sides


def _check_average(average: Token, dice: Term, *, spaced: bool) -> None:
    """A stat block's "13 (2d8 + 4)" means the dice; "2(1d6+3)" may mean a product."""
    low, high = bounds(dice)
    value = _whole(average, _span(average), "numbers")
    likely = low <= value <= high if spaced else abs(2 * value - low - high) <= 2
    if low == high or not likely:
        raise NotationError(
            f"{value} is not the average of {write(dice)}. Leave it out, or put * after it.",
            *_span(average),
        )


def _damage_type(label: Token) -> DamageType:
    word = " ".join(label.strip("[]").casefold().split()).removesuffix(" damage")
    if word not in DAMAGE_TYPES:
        raise _unknown_type(word, _span(label))
    return word


def _only_type(addends: list[Addend], span: Span) -> DamageType | None:
    types = list(dict.fromkeys(addend.type for addend in addends if addend.type))
    if len(types) > 1:
        raise NotationError(
            f"One term can't be both {types[0]} and {types[1]}. Write each type as its own term.",
            *span,
        )
    return types[0] if types else None


def _close_type(word: str) -> str | None:
    matches = get_close_matches(word.lower(), DAMAGE_TYPES, 1, 0.7) if word.isalpha() else []
    return matches[0] if matches else None


def _unknown_type(word: str, span: Span) -> NotationError:
    close = _close_type(word)
    hint = f"Did you mean {close}?" if close else "Try one such as fire or slashing."
    return NotationError(f"“{word}” is not a damage type. {hint}", *span)


def _check_brackets(text: str) -> None:
    opened: list[int] = []
    for found in re.finditer(r"[()]", text):
        if found[0] == "(":
            opened.append(found.start())
            if len(opened) > MAX_NESTING:
                raise NotationError(
                    f"That is past the limit of {MAX_NESTING} nesting levels of parentheses.",
                    *found.span(),
                )
        elif opened:
            opened.pop()
        else:
            raise NotationError("This closing parenthesis ) was never opened.", *found.span())
    if opened:
        raise NotationError(
            "The opening parenthesis ( is never closed.", opened[-1], opened[-1] + 1
        )


def _stray_character(text: str, at: int) -> NotationError:
    character = text[at]
    if character == "[":
        return NotationError("The opening square bracket [ is never closed.", at, at + 1)
    shown = f"“{character}”" if character.isprintable() else f"U+{ord(character):04X}"
    return NotationError(f"The character {shown} has no meaning here.", at, at + 1)


def _misplaced(text: str, token: Token) -> NotationError:
    start, end = _span(token)
    if token.type == "$END":  # It borrows the place of the last token.
        if start == end:
            return NotationError("The input is empty. Type dice such as 2d6+3.", 0, len(text))
        return NotationError(f"A term is missing after the final {text[start:end]}.", start, end)
    if token.type == "DIE" and text[start - 1 : start].isdecimal():
        return NotationError(
            f"An operator is missing before {token}. Put + there, or write dl{token[1:]} to drop "
            "the lowest.",
            start,
            end,
        )
    if token.type in ("NUMBER", "DIE", "OPEN"):
        return _missing_operator(text, start)
    if token.type == "WORD":
        if _close_type(token):
            return _unknown_type(token, (start, end))
        return NotationError(f"“{token}” is neither dice nor a damage type.", start, end)
    shown = " ".join(token.split())
    if token.type in ("TYPE", "DAMAGE"):
        return NotationError(f"{shown} needs dice or a number just before it.", start, end)
    return NotationError(f"A term is missing before {shown}.", start, end)


def _missing_operator(text: str, start: int) -> NotationError:
    term = _WORD_OR_TERM.match(text, start)
    assert term
    return NotationError(f"An operator such as + is missing before {term[0]}.", *term.span())


_PARSER = Lark(_GRAMMAR, parser="lalr", lexer="basic")
