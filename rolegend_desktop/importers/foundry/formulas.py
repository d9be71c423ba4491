"""Foundry's formulas, such as "1d8 + @mod" and "max(1, @abilities.cha.mod)"."""

import ast
import math
import operator
import re
from collections.abc import Callable
from functools import lru_cache

from rolegend_desktop.dice import parse
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.vocabulary import MAX_NUMBER

Lookup = Callable[[str], str | None]

_LONGEST = 300
_REFERENCE = re.compile(r"@([\w.-]*\w)")
_FLAVOUR = re.compile(r"\[[^\[\]]*\]")
_DICE = re.compile(
    r"([-+]?)\s*(?:(\d{0,3})|\(([^()]*)\))d([1-9]\d{0,2})((?:[a-z]{1,3}[<>=]{0,2}\d{0,3}){0,3})"
    r"(?=\s*(?:[-+]|$))"
)
_TERM = re.compile(r"(?:\[[^\[\]]*\]|\((?:[^()]|\([^()]*\))*\)|@[\w.-]*\w|[^-+])+|[-+]")
# Foundry's die modifiers that Rolegend spells another way.
_MODIFIERS = {"r": "ro", "x": "!", "k": "kh", "d": "dl"}
_OPERATORS: dict[type[ast.AST], Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "floor": math.floor, "ceil": math.ceil, "round": round, "abs": abs, "max": max, "min": min,
}  # fmt: skip
_ARITHMETIC = re.compile(rf"(?:{'|'.join(_FUNCTIONS)}|[-+*/(),.\d ])*")


def number(formula: str, lookup: Lookup) -> int | None:
    """None unless it is a fixed number. An empty formula is 0."""
    return _arithmetic(_filled(formula, lookup)) if formula else 0


def fixed(formula: str) -> int | None:
    """The same, of a formula that refers to nothing."""
    return number(formula, lambda path: None)


def terms(formula: str) -> list[tuple[str, str]]:
    """Each term with its sign, and what follows it in brackets: "+1d8" and "radiant"."""
    if len(formula) > _LONGEST:
        return [(formula, "")]
    found: list[tuple[str, str]] = []
    signs = ""
    for piece in filter(None, map(str.strip, _TERM.findall(formula))):
        if piece in "+-":
            signs += piece
            continue
        if found and found[-1][0].endswith(("*", "/")):  # The sign is a factor's.
            found[-1] = found[-1][0] + signs + piece, found[-1][1]
        else:
            flavour = _FLAVOUR.search(piece)
            sign = "-" if signs.count("-") % 2 else "+"
            found.append((sign + piece, flavour[0][1:-1].lower() if flavour else ""))
        signs = ""
    return found


def dice(formula: str, lookup: Lookup) -> str | None:
    """As a stat block has it: "2d6+3"."""
    filled = _filled(formula, lookup)
    pools = []
    for sign, count, worked, sides, modifiers in _DICE.findall(filled):
        if (times := _arithmetic(count or worked or "1")) is None:
            return None
        modifiers = re.sub("[a-z]+", lambda word: _MODIFIERS.get(word[0], word[0]), modifiers)
        pools.append(f"{sign or '+'}{times}d{sides}{modifiers}")
        if modifiers and not _can_roll(pools[-1]):
            return None
    added = _arithmetic(_DICE.sub("", filled))
    if added is None:
        return None
    return ("".join(pools) + (f"{added:+}" if added or not pools else "")).lstrip("+")


def _can_roll(notation: str) -> bool:
    try:
        parse(notation)
    except UserError:
        return False
    return True


def _filled(formula: str, lookup: Lookup) -> str:
    if len(formula) > _LONGEST:
        return "?"
    return _REFERENCE.sub(lambda found: lookup(found[1]) or "?", _FLAVOUR.sub("", formula))


@lru_cache(maxsize=1024)
def _arithmetic(text: str) -> int | None:
    if not text.strip(" +"):
        return 0
    if not _ARITHMETIC.fullmatch(text) or re.search(r"[\d.][a-z]", text):
        return None
    try:
        result = math.floor(_value(ast.parse(text.strip().rstrip("+ "), mode="eval").body))
    except (SyntaxError, KeyError, TypeError, ValueError, ArithmeticError):
        return None
    return result if abs(result) <= MAX_NUMBER else None


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(int() | float() as value):
            return value
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](_value(left), _value(right))
        case ast.UnaryOp(sign, operand):
            return _OPERATORS[type(sign)](_value(operand))
        case ast.Call(ast.Name(name), arguments):
            return _FUNCTIONS[name](*map(_value, arguments))
    raise ValueError
