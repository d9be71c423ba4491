"""Where each part of a row lies, for painting it and for knowing what was clicked."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QRectF, QSizeF

from rolegend_desktop.ui.kit.painting import pill_width, text_width
from rolegend_desktop.wording.chips import Chip
from rolegend_desktop.wording.icons import effect_icon
from rolegend_desktop.wording.row_text import RowText
from rolegend_desktop.wording.rows import RowKind, short_name

Part = Literal[
    "initiative", "face", "name", "ac", "note", "chip", "more", "add", "hp", "fold",
    "perception", "saves", "defences",
]  # fmt: skip

HEIGHTS: dict[RowKind, int] = {"creature": 58, "group": 54, "member": 36, "dead": 28}
NAME_SIZES: dict[RowKind, int] = {"creature": 16, "group": 16, "member": 15, "dead": 13}
SMALL = 13
_BAR, _NARROW_BAR, _NARROW = 92, 72, 372
_NAME_LEFT, _LEAST_MIDDLE, _EDGE = 92, 150, 12
_WIDE: tuple[tuple[Part, int], ...] = (("perception", 42), ("saves", 128), ("defences", 150))
_CHIP, _GAP, _ADD = 20, 4, 20
_ICON_CHIP, _USUAL_CHIP, _MOST_WORDED = 22, 80, 8
_ICONS = {
    "concentration": "meditation", "due": "timer-sand", "drained": "heart-minus",
}  # fmt: skip


class Spot(NamedTuple):
    part: Part
    rect: QRectF
    chip: Chip | None = None
    text: str = ""  # A chip without any is only an icon.


def chip_icon(chip: Chip) -> str:
    return _ICONS.get(chip.kind) or effect_icon(chip.name)


@lru_cache(maxsize=256)
def spots(kind: RowKind, text: RowText, width: int) -> tuple[Spot, ...]:
    return tuple(_spots(kind, text, width))


def _spots(kind: RowKind, text: RowText, width: int) -> Iterator[Spot]:
    height = HEIGHTS[kind]
    if kind == "dead":
        yield Spot("name", QRectF(_NAME_LEFT, 0, width - _NAME_LEFT - 40, height), text=text.name)
        yield Spot("fold", QRectF(0, 0, width, height))
        return
    bar = _NARROW_BAR if width < _NARROW and not text.state else _BAR
    right = width - _EDGE - bar
    yield Spot("initiative", QRectF(4, (height - 30) / 2, 36, 30))
    if kind == "group":  # The arrow keeps its place, and a folded group's hit points give way.
        yield Spot("fold", QRectF(width - 36, 11, 30, 30))
    if text.health:
        yield Spot("hp", QRectF(right - 4, 2, bar + 8 - 28 * (kind == "group"), height - 5))
    if kind == "member":
        yield from _member(text, right - 6)
        return
    wide = _wide_columns(width - _EDGE - _BAR - _NAME_LEFT - _LEAST_MIDDLE)
    if wide and wide[-1][0] == "defences":  # Beside the name, which has their room if it has none.
        wide = wide[-1:] * bool(text.defences) + wide[:-1]
    if kind == "group" and not (wide or text.health):
        right = width - 36
    while True:  # What ails a creature matters more than its figures, which give way to the words.
        left = right - sum(room for _, room in wide)
        middle = list(_middle(kind, text, left - 6))
        if not wide or sum(bool(spot.chip and spot.text) for spot in middle) == len(text.chips):
            break
        del wide[0]
    for part, room in wide:
        yield Spot(part, QRectF(left, 8, room - 8, height - 16))
        left += room
    yield from middle


def _middle(kind: RowKind, text: RowText, right: float) -> Iterator[Spot]:
    top = HEIGHTS[kind] / 2 - 21
    yield Spot("face", QRectF(42, top + 1, 40, 40))
    name = min(text_width(text.name, NAME_SIZES[kind], True) + 1, right - _NAME_LEFT)
    yield Spot("name", QRectF(_NAME_LEFT, top, name, 21), text=text.name)
    ac = QRectF(_NAME_LEFT, top + 22, 18 + text_width(text.ac, SMALL), _CHIP)
    yield Spot("ac", ac)
    line = QRectF(ac.right() + 7, ac.top(), right - ac.right() - 7 - _ADD, _CHIP)
    yield Spot("add", QRectF(line.right(), line.top(), _ADD, _CHIP))
    beside = QRectF(_NAME_LEFT + name + 7, top - 1, right - _NAME_LEFT - name - 7, _CHIP)
    yield from _chips(text.chips, line, beside) if text.chips else [Spot("note", line)]


def _wide_columns(room: int) -> list[tuple[Part, int]]:
    shown = []
    for part, width in _WIDE:
        if (room := room - width) < 0:
            break
        shown.append((part, width))
    return shown


def _member(text: RowText, right: float) -> Iterator[Spot]:
    """One line, on which the name leaves room for a chip."""
    room, size = right - _ADD - _NAME_LEFT, NAME_SIZES["member"]
    roomy = text.state or text_width(text.name, size) <= room - _USUAL_CHIP
    name = text.name if roomy else short_name(text.name)
    width = min(text_width(name, size) + 1, room - (_ICON_CHIP + 6) * bool(text.chips))
    yield Spot("face", QRectF(58, 6, 24, 24))
    yield Spot("name", QRectF(_NAME_LEFT, 0, width, HEIGHTS["member"] - 1), text=name)
    yield Spot("add", QRectF(right - _ADD, 8, _ADD, _CHIP))
    yield from _chips(text.chips, QRectF(_NAME_LEFT + width + 6, 8, room - width - 4, _CHIP))


def _chips(chips: Sequence[Chip], *lines: QRectF) -> list[Spot]:
    """Words for as many as have room, icons for the rest, and a count of what still won't fit."""
    for worded in range(min(len(chips), _MOST_WORDED), -1, -1):
        if len(placed := list(_packed(chips, worded, lines))) == len(chips):
            return placed
    *shown, last = placed or [Spot("more", QRectF(lines[0].topLeft(), QSizeF(_ICON_CHIP, _CHIP)))]
    return [*shown, Spot("more", last.rect, text=f"+{len(chips) - len(shown)}")]


def _packed(chips: Sequence[Chip], worded: int, lines: Sequence[QRectF]) -> Iterator[Spot]:
    spare = [QRectF(line) for line in lines]
    for place, chip in enumerate(chips):
        text = chip.text if place < worded else ""
        width = pill_width(text, "icon") if text else _ICON_CHIP
        if (line := next((line for line in spare if line.width() >= width), None)) is None:
            return
        yield Spot("chip", QRectF(line.left(), line.top(), width, _CHIP), chip, text)
        line.setLeft(line.left() + width + _GAP)
