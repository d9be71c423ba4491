"""Edits to half-typed notation, for building a roll by clicking."""

import re
from typing import Literal

Edge = Literal["kh", "kl"]  # Advantage and Disadvantage.

_ALONE = r"(?![\w!%<>=])"
_D20 = re.compile(rf"(?<![\w.])(?:1?d20|2d20(k[hl])1?){_ALONE}", re.IGNORECASE)
_BONUS = re.compile(r"(?:^|\s*([+-]))\s*(\d{1,9})$")


def add_die(text: str, sides: int) -> str:
    """One more of a die that is already being added, or else a new term before the bonus."""
    text, bonus = _split_bonus(text)
    same = re.search(rf"(^|\+\s*)(\d{{0,9}})d{sides}(?=\s*($|[+-]))", text, re.IGNORECASE)
    if same:
        more = f"{same[1]}{int(same[2] or 1) + 1}d{sides}"
        return _with_bonus(text[: same.start()] + more + text[same.end() :], bonus)
    joint = "+" if text and text[-1] not in "+-*/(" else ""
    return _with_bonus(f"{text}{joint}1d{sides}", bonus)


def add_bonus(text: str, step: int) -> str:
    text, bonus = _split_bonus(text)
    return _with_bonus(text.rstrip("+- ") or "1d20", bonus + step)


def edge_of(text: str) -> str | None:
    d20 = _D20.search(text)
    return d20[1].lower() if d20 and d20[1] else None


def with_edge(text: str, edge: Edge | None) -> str:
    """Changes the first d20, or puts one in front."""
    term = f"2d20{edge}1" if edge else "1d20"
    changed, found = _D20.subn(term, text, count=1)
    if found:
        return changed
    text = text.strip()
    return term + ("+" if text and text[0] not in "+-" else "") + text


def _split_bonus(text: str) -> tuple[str, int]:
    text = text.strip()
    bonus = _BONUS.search(text)
    return (text[: bonus.start()], int(f"{bonus[1] or ''}{bonus[2]}")) if bonus else (text, 0)


def _with_bonus(text: str, bonus: int) -> str:
    return f"{text}{bonus:+}" if bonus else text
