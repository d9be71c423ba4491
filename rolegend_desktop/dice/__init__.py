"""Dice notation, rolling and exact odds. Lark and icepool are loaded on first use."""

from rolegend_desktop.dice import odds
from rolegend_desktop.dice.notation import Expression, parse, split_parts
from rolegend_desktop.dice.rolling import (
    Dice,
    ExtremeDice,
    GivenDice,
    KeptDice,
    Key,
    RandomDice,
    roll_parts,
)
from rolegend_desktop.dice.terms import NotationError

__all__ = [
    "Dice",
    "Expression",
    "ExtremeDice",
    "GivenDice",
    "KeptDice",
    "Key",
    "NotationError",
    "RandomDice",
    "odds",
    "parse",
    "roll_parts",
    "split_parts",
]
