"""A line cut into tokens. Letters and digits part by themselves, so `7fi` is two."""

import re
from functools import lru_cache
from typing import NamedTuple

from rolegend_desktop.commandbar.vocabulary import NUMBERS, SLANG
from rolegend_desktop.model.folding import fold

_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_TOKEN = re.compile(
    r'(?P<quoted>["“”„](?P<inside>(?:[^"“”]|""|““|””)*)(?P<closed>["“”])?)'
    r"|(?P<odd>\d+(?:\.\d+|,\d{3}(?!\d)))"
    r"|(?P<dice>\d+[dD](?:\d+|%))"
    rf"|(?P<ordinal>(?i:1st|2nd|3rd|[4-9]th)(?!{_LETTER}))"
    r"|(?:(?P<number>\d+)"
    rf"|(?P<word>{_LETTER}+(?:['’](?![sS](?!{_LETTER})){_LETTER}+)*))"
    rf"(?P<owns>['’][sS](?!{_LETTER})|(?<=[sS])['’](?!\S))?"
    r"|(?P<sign>(?!#\d)[^\s\u200b\ufeff])"
)
_KINDS = ("number", "word", "sign", "dice", "ordinal", "odd")


class Token(NamedTuple):
    kind: str  # One of _KINDS, "quoted", or "opened" if its quote never closes.
    text: str  # Folded, and a number in digits; between quotes, as typed.
    start: int
    end: int
    owns: bool = False  # It ends in ’s, which `text` leaves out.


def quote(text: str) -> str:
    return '"' + re.sub('["“”]', r"\g<0>\g<0>", text) + '"'


def tokenize(line: str) -> list[Token]:
    tokens: list[Token] = []
    for found in _TOKEN.finditer(line):
        if found["quoted"]:
            inside = re.sub(r'(["“”])\1', r"\1", found["inside"])
            tokens.append(Token("quoted" if found["closed"] else "opened", inside, *found.span()))
            continue
        kind = next(kind for kind in _KINDS if found[kind])
        text = fold(found[kind])
        token = Token(kind, SLANG.get(text, text), *found.span(), bool(found["owns"]))
        if text in NUMBERS:
            token = _with_tens(line, tokens, token._replace(kind="number", text=str(NUMBERS[text])))
        if token.kind == "number" and tokens[1:] and tokens[-1].text in ("number", "num"):
            token = token._replace(start=tokens.pop().start)  # Goblin number 2.
        tokens.append(token)
    return tokens


def _with_tens(line: str, tokens: list[Token], units: Token) -> Token:
    """Twenty-five is one number. Its first word is taken back off the list."""
    back = 2 if tokens[1:] and tokens[-1].text == "-" else 1
    tens = tokens[-back] if tokens else units
    spelt = tens is not units and tens.kind == "number" and line[tens.start].isalpha()
    if not (spelt and int(tens.text) >= 20 and int(tens.text) % 10 == 0 < int(units.text) < 10):
        return units
    del tokens[-back:]
    return units._replace(text=str(int(tens.text) + int(units.text)), start=tens.start)


@lru_cache(maxsize=8192)
def pieces(phrase: str) -> tuple[str, ...]:
    return tuple(token.text for token in tokenize(phrase))


def cut(phrase: str, letters: int) -> str:
    """The start of its first word, and its number: "g2" for Goblin Warrior 2."""
    first, *others = pieces(phrase)
    return first[:letters] + "".join(other for other in others[-1:] if other.isdecimal())
