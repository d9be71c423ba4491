"""Coins and items, as people list them: "30 sp, 2 potions of healing and a ruby"."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from rolegend_desktop.commandbar.vocabulary import NUMBERS
from rolegend_desktop.content.names import Match, forms_of, rank_names, words_of
from rolegend_desktop.content.srd.texts import item_names
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.folding import fold
from rolegend_desktop.model.treasure import COPPERS, Coin

_METALS = {"platinum": "pp", "gold": "gp", "electrum": "ep", "silver": "sp", "copper": "cp"}
_COINS: dict[str, Coin] = {
    word: coin
    for coin in COPPERS
    for word in (coin, *(metal for metal, short in _METALS.items() if short == coin))
}
_NUMBER = rf"\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d+|(?:{'|'.join(NUMBERS)})\b"
_UNIT = rf"(?:{'|'.join(_COINS)})s?\b(?: (?:pieces?|coins?)\b)?"
COINS = rf"(?:{_NUMBER}) ?{_UNIT}"
_ONE_KIND = re.compile(rf"([+-]?) ?({_NUMBER}) ?({'|'.join(_COINS)})", re.IGNORECASE)
_ONLY_COINS = re.compile(rf"(?:(?:[+-] ?)?{COINS} ?)+", re.IGNORECASE)
_NOT_COUNTABLE = re.compile(rf"[+-]?(?:\d*d\d|[\d.,/k]+ ?{_UNIT}$)|{_UNIT}$|[\W\d]+$", re.I)
_FOLLOWED = re.compile(rf"[+-]?\d[\d,]* ?(?:{'|'.join(COPPERS)})\b", re.IGNORECASE)
_THEN_AN_ITEM = re.compile(rf"\d ?(?:{'|'.join(COPPERS)})(?= (?:\d+|an?) (?!{_UNIT}))", re.I)
_PIECE = re.compile(
    r"""(?:["“][^"”]*["”]|\([^()]*\)|\d,(?=\d{3}(?!\d))|(?! and | plus )[^,;&])+""", re.I
)
_COUNTED = re.compile(
    rf"(?:(?P<less>-) ?)?(?:(?P<count>{_NUMBER})(?: ?[x×])? (?!f(?:ee|oo)?t\b|lbs?\b)"
    r"|(?:an?|the|some) )?(?P<name>.+?)(?: [x×] ?(?P<times>\d+))?",
    re.IGNORECASE,
)
_HEALING_POTION = re.compile(r"(?i)^heal(?:ing|th) potions?$")
_MOST_DIGITS, _MOST_PIECES = 10, 40


class Goods(NamedTuple):
    coins: dict[Coin, int]
    items: dict[str, int]

    def times(self, sign: int) -> "Goods":
        return Goods(
            {coin: n * sign for coin, n in self.coins.items()},
            {name: n * sign for name, n in self.items.items()},
        )

    def plus(self, other: "Goods") -> "Goods":
        coins, items = Counter(self.coins), Counter(self.items)
        coins.update(other.coins)
        items.update(other.items)
        return Goods(dict(coins), dict(items))


def read_goods(text: str, held: Collection[str], taking: bool = False) -> Goods:
    """Items get the names that the party or the SRD has for them. To take one, part will do."""
    goods = Goods({}, {})
    pieces = list(_pieces(" ".join(text.split()), held))
    if not 0 < len(pieces) <= _MOST_PIECES:
        raise Refused(f"List from 1 to {_MOST_PIECES} things, such as 120 gp and a rope.")
    for piece in pieces:
        if _ONLY_COINS.fullmatch(piece):
            for sign, count, unit in _ONE_KIND.findall(piece):
                amount = -_number(count) if sign == "-" else _number(count)
                goods = goods.plus(Goods({_COINS[_plain(unit)]: amount}, {}))
        else:
            goods = goods.plus(_item(piece, held, taking))
    return goods


def _pieces(text: str, held: Collection[str]) -> Iterator[str]:
    for name in (*held, *item_names()):
        if (" and " in name or "," in name) and f'"{name.lower()}' not in text.lower():
            text = re.sub(re.escape(name), r'"\g<0>"', text, flags=re.IGNORECASE)
    for piece in _PIECE.findall(_THEN_AN_ITEM.sub(r"\g<0>,", text)):
        if piece := re.sub(r"(?i)^(?:and |plus |the (?=\d))+", "", piece.strip()):
            yield piece


def _plain(word: str) -> str:
    """A pattern that ignores case also takes ſ for s, and İ or ı for i."""
    return fold(word.upper())


def _number(text: str) -> int:
    if len(digits := text.replace(",", "")) > _MOST_DIGITS:
        raise Refused("That number is too large.")
    return int(digits) if digits.isdecimal() else NUMBERS[_plain(text)]


def _item(piece: str, held: Collection[str], taking: bool) -> Goods:
    if _NOT_COUNTABLE.match(piece):
        raise Refused(f"“{piece[:40]}” needs a whole number and a coin or an item, as in 12 gp.")
    if _FOLLOWED.match(piece):
        raise Refused(f"“{piece[:40]}” is more than coins. Put a comma before an item.")
    found = _COUNTED.fullmatch(piece)
    assert found
    count = _number(found["count"] or "1") * _number(found["times"] or "1")
    name = re.sub('["“”]', "", found["name"]).strip()
    return Goods(
        {}, {_known(name, held, taking or bool(found["less"])): -count if found["less"] else count}
    )


def _alike(one: str, other: str) -> bool:
    return one in forms_of(other) or other in forms_of(one)


def _known(typed: str, held: Collection[str], taking: bool) -> str:
    words = words_of(_HEALING_POTION.sub("potion of healing", typed))
    for name in held if taking else (*held, *item_names()):
        if len(theirs := words_of(name)) == len(words) and all(map(_alike, words, theirs)):
            return name
    begun = [n for n, rank in rank_names(typed, held).items() if rank[0] is not Match.LOOSE]
    if taking and words and begun[1:]:
        raise Refused(f"Which: {' or '.join(begun[:4])}?")
    return begun[0] if taking and words and begun else typed[:1].upper() + typed[1:]
