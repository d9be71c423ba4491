"""A line cut into tokens. Letters and digits part by themselves, so `7fi` is two."""

import re
from functools import lru_cache
from typing import NamedTuple

from rolegend_desktop.model.folding import fold

_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_TOKEN = re.compile(
    r'(?P<quoted>["“”„](?P<inside>(?:[^"“”]|""|““|””)*)(?P<closed>["“”])?)'
    r"|(?P<dice>\d+[dD](?:\d+|%))"
    r"|(?P<number>\d+)"
    rf"|(?P<word>{_LETTER}+(?:['’]{_LETTER}+)*)"
    r"|(?P<sign>[^\s,\u200b\ufeff])"
)


class Token(NamedTuple):
    kind: str  # "word", "number", "dice", "sign", "quoted", or "opened" if its quote never closes.
    text: str  # Folded; between quotes, as typed.
    start: int
    end: int


def quote(text: str) -> str:
    return '"' + re.sub('["“”]', r"\g<0>\g<0>", text) + '"'


def tokenize(line: str) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(line):
        if found["quoted"]:
            inside = re.sub(r'(["“”])\1', r"\1", found["inside"])
            tokens.append(Token("quoted" if found["closed"] else "opened", inside, *found.span()))
        else:
            tokens.append(Token(found.lastgroup or "", fold(found[0]), *found.span()))
    return tokens


@lru_cache(maxsize=8192)
def pieces(phrase: str) -> tuple[str, ...]:
    return tuple(token.text for token in tokenize(phrase))


def cut(phrase: str, letters: int) -> str:
    """The start of its first word, and its number: "g2" for Goblin Warrior 2."""
    first, *others = pieces(phrase)
    return first[:letters] + "".join(other for other in others[-1:] if other.isdecimal())
