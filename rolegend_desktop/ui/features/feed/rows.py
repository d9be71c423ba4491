"""An entry's rows, laid out and stacked. Only those in view are ever touched."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextLayout, QTextOption

from rolegend_desktop.campaign.feed import Entries, RowKind
from rolegend_desktop.ui.kit.theme import Theme
from rolegend_desktop.ui.kit.typefaces import font, serif
from rolegend_desktop.wording.spans import BOLD_TONES, Line, Tone

GAP = 10  # Between entries.


class Place(NamedTuple):
    entry: int  # Its place among the entries listed.
    row: int = 0


class Row(NamedTuple):
    line: Line
    kind: RowKind
    layout: QTextLayout
    height: int


@cache
def _style(kind: RowKind, tone: Tone, theme: Theme) -> tuple[QFont, QTextCharFormat]:
    colour, bold = theme.tones[tone], tone in BOLD_TONES
    if kind == "story":
        face = serif(15) if tone == "plain" else font(13)
        colour = theme.story if tone == "plain" else colour
    elif kind == "passed":
        face, colour = font(13, bold=bold), theme.muted
    elif kind == "working":
        face, colour = font(13, bold=bold), theme.muted if tone == "plain" else colour
    else:
        face = font(15, bold=bold)
    if kind == "replaced":
        face.setStrikeOut(True)
        colour = theme.muted
    style = QTextCharFormat()
    style.setFont(face)
    style.setForeground(QColor(colour))
    return face, style


@lru_cache(maxsize=256)
def laid_out(line: Line, kind: RowKind, width: int, theme: Theme) -> Row:
    text = line.text.replace("\n", "\N{LINE SEPARATOR}")
    text = text.replace(" → ", "\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}")
    layout = QTextLayout(text, _style(kind, "plain", theme)[0])
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setTextDirection(Qt.LayoutDirection.LeftToRight)  # Even after a Hebrew name.
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    formats, start = [], 0
    for span in line.spans:
        extent = QTextLayout.FormatRange()
        extent.start, extent.length = start, len(span.text.encode("utf-16-le")) // 2
        extent.format = _style(kind, span.tone, theme)[1]
        formats.append(extent)
        start += extent.length
    layout.setFormats(formats)
    layout.beginLayout()
    top, pitch = 0, 17 if kind in ("working", "passed") else 20
    while (each := layout.createLine()).isValid():
        each.setLineWidth(width)
        each.setPosition(QPointF(0, round(top + pitch * 0.75 - each.ascent())))
        top += pitch
    layout.endLayout()
    return Row(line, kind, layout, top)


class Stack(NamedTuple):
    """The entries that are listed, oldest at the top, at one width."""

    entries: Entries
    numbers: Sequence[int]
    width: int
    theme: Theme

    def size(self, entry: int) -> int:
        return self.entries[self.numbers[entry]].size

    def row(self, place: Place) -> Row:
        line, kind = self.entries[self.numbers[place.entry]].line(place.row)
        return laid_out(line, kind, self.width, self.theme)

    def down_from(self, place: Place) -> Iterator[Place]:
        for entry in range(place.entry, len(self.numbers)):
            first = place.row if entry == place.entry else 0
            yield from (Place(entry, row) for row in range(first, self.size(entry)))

    def up_from(self, place: Place) -> Iterator[Place]:
        for entry in range(place.entry, -1, -1):
            last = place.row if entry == place.entry else self.size(entry) - 1
            yield from (Place(entry, row) for row in range(last, -1, -1))

    def moved(self, place: Place, rows: int) -> Place:
        way = self.down_from(place) if rows > 0 else self.up_from(place)
        return list(islice(way, abs(rows) + 1))[-1]

    def ending_with(self, entry: int, height: int) -> tuple[Place, int]:
        """The top row when this entry ends at `height`, and where that row begins: 0 or above."""
        for place in self.up_from(Place(entry, self.size(entry) - 1)):
            height -= self.row(place).height
            if height <= GAP * (place.row == 0):
                return place, min(0, height)
            height -= GAP * (place.row == 0)
        return Place(0), 0
