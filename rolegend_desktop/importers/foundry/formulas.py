"""Foundry's formulas, such as "1d8 + @mod" and "max(1, @abilities.cha.mod)"."""

import ast
import math
import operator
import re
from collections.abc import Callable
from functools import lru_cache

from rolegend_desktop.model.vocabulary import MAX_NUMBER

Lookup = Callable[[str], str | None]

_LONGEST = 300
_REFERENCE = re.compile(r"@([\w.-]*\w)")
_FLAVOUR = re.compile(r"\[[^\[\]]*\]")
_DICE = re.compile(r"([-+]?)\s*(?:(\d{0,3})|\(([^()]*)\))d([1-9]\d{0,2})(?=\s*(?:[-+]|$))")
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


def dice(formula: str, lookup: Lookup) -> str | None:
    """As a stat block has it: "2d6+3"."""
    filled = _filled(formula, lookup)
    terms = []
    for sign, count, worked, sides in _DICE.findall(filled):
        if (times := _arithmetic(count or worked or "1")) is None:
            return None
        terms.append(f"{sign or '+'}{times}d{sides}")
    added = _arithmetic(_DICE.sub("", filled))
    if added is None:
        return None
    return ("".join(terms) + (f"{added:+}" if added or not terms else "")).lstrip("+")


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
