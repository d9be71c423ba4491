"""Reads the modifiers that follow a die: kh3, ro<3, mi2, !."""

import re

from msgspec.structs import replace

from rolegend_desktop.dice.terms import NotationError, Pool, Span

_SHAPE = re.compile(r"([^<>=\d]+)([<>]?=?)(\d*)")
_ALIASES = {"pl": "dl", "ph": "dh", "min": "mi", "max": "ma"}
# The order in which they work. Clamping and keeping give one result whichever comes first.
_STAGES = {"ro": 0, "rr": 0, "!": 1, "mi": 2, "ma": 2, "kh": 2, "kl": 2, "dh": 2, "dl": 2}
_HINTS = {
    "k": "Write kh{n} to keep the highest, or kl{n} to keep the lowest.",
    "d": "Write dl{n} to drop the lowest, or put + between two dice.",
    "p": "Write dl{n} to drop the lowest.",
    "r": "Write ro{n} to reroll once, or rr{n} to reroll until it stops.",
    "e": "Write ! to make dice explode.",
    "!!": "A single ! already adds the extra rolls to the die.",
    "adv": "Advantage is 2d20kh1.",
    "dis": "Disadvantage is 2d20kl1.",
}
_KNOWN = "The modifiers are kh, kl, dh, dl, ro, rr, mi, ma and !."


def modify(pool: Pool, modifiers: list[tuple[str, Span]]) -> Pool:
    """`pool` with each modifier, given as lower-case text and its place, worked in."""
    stage, previous = -1, ""
    for text, span in modifiers:
        name, comparison, digits = _read(text, span)
        if _STAGES[name] < stage:
            raise NotationError(f"Put {text} before {previous}: it happens first.", *span)
        if _STAGES[name] == stage < _STAGES["mi"]:
            raise NotationError(
                f"{text} can't follow {previous}. Use one, with a range such as <3.", *span
            )
        stage, previous = _STAGES[name], text
        pool = replace(pool, suffix=pool.suffix + text, span=(pool.span[0], span[1]))
        if name in ("ro", "rr", "!"):
            pool = _on_faces(pool, name, _faces(pool.sides, comparison, digits), text, span)
        elif name in ("mi", "ma"):
            pool = _clamp(pool, name, int(digits), span)
        else:
            pool = _keep(pool, name, int(digits or 1))
    return pool


def _read(text: str, span: Span) -> tuple[str, str, str]:
    shape = _SHAPE.fullmatch(text)
    assert shape, "the grammar lets nothing else through"
    word, comparison, digits = shape.groups()
    name = _ALIASES.get(word, word)
    if name not in _STAGES:
        hint = _HINTS.get(word, _KNOWN).format(n=comparison + digits)
        raise NotationError(f"Unknown modifier {word}. {hint}", *span)
    if comparison and _STAGES[name] > _STAGES["!"]:
        raise NotationError(f"{word} takes a plain number, without {comparison}.", *span)
    if not digits and (comparison or name in ("ro", "rr", "mi", "ma")):
        raise NotationError(f"{text} needs a number after it, as in {text}2.", *span)
    return name, comparison, digits


def _faces(sides: int, comparison: str, digits: str) -> range:
    face = int(digits or sides)
    lowest, highest = {
        "<": (1, face - 1),
        "<=": (1, face),
        ">": (face + 1, sides),
        ">=": (face, sides),
    }.get(comparison, (face, face))
    return range(max(lowest, 1), min(highest, sides) + 1)


def _on_faces(pool: Pool, name: str, faces: range, text: str, span: Span) -> Pool:
    if name == "!":
        pool = replace(pool, explode=faces)
        if all(face in faces for face in pool.edge_faces()):
            raise NotationError(f"The explosion {text} matches every face and never ends.", *span)
        return pool
    if name == "rr" and len(faces) == pool.sides:
        raise NotationError(f"The reroll {text} matches every face and never ends.", *span)
    return replace(pool, reroll=faces, reroll_again=name == "rr")


def _clamp(pool: Pool, name: str, value: int, span: Span) -> Pool:
    if name == "mi":
        pool = replace(pool, at_least=max(pool.at_least, value))
    else:
        pool = replace(pool, at_most=min(pool.at_most, value))
    if pool.at_least > pool.at_most:
        raise NotationError(
            f"The minimum of {pool.at_least:,} is above the maximum of {pool.at_most:,}.", *span
        )
    return pool


def _keep(pool: Pool, name: str, count: int) -> Pool:
    count = min(count, pool.kept)
    dropped = pool.kept - count if name in ("kh", "kl") else count
    if name in ("kh", "dl"):
        return replace(pool, drop_lowest=pool.drop_lowest + dropped)
    return replace(pool, drop_highest=pool.drop_highest + dropped)
