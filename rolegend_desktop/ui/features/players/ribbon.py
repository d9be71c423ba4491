"""The order as a ribbon. In a crowd it starts at the turn, and counts those who don't fit."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QWidget

from rolegend_desktop.model.creature import split_number
from rolegend_desktop.players.table import Row, TableView
from rolegend_desktop.ui.features.players.canvas import (
    SMALLEST,
    Canvas,
    but_bloodied,
    face_of,
    spoken,
    state_of,
    width_of,
    within,
    write,
)
from rolegend_desktop.ui.kit.faces import paint_face
from rolegend_desktop.ui.kit.painting import paint_spans, text_width, tinted
from rolegend_desktop.ui.kit.theme import Theme
from rolegend_desktop.wording.rows import name_and_number, short_name
from rolegend_desktop.wording.spans import Span

_FACE, _PAD, _GAP = 68, 16, 12
_WIDEST, _MORE = 360, 110  # For an entry's words, and for the count at the end.
_MOST_APART = 70


class Entry(NamedTuple):
    row: Row
    many: int
    acting: bool
    label: str
    state: list[Span]

    @property
    def width(self) -> float:
        words = max(text_width(self.label, SMALLEST, True), width_of(self.state))
        return _FACE + _GAP + min(words, _WIDEST) + 2 * _PAD + 2


def _listed(view: TableView, start: int = 0) -> list[int]:
    """Not the fallen foes, nor between fights those who have a seat."""
    left_out = set(view.seats if view.round is None else ())
    left_out.update(
        place
        for place, row in enumerate(view.rows)
        if row.health == "Dead" or (row.health == "Down" and not row.in_party)
    )
    places = (*range(start, len(view.rows)), *range(start))
    return [place for place in places if place == view.acting or place not in left_out]


def _short_names(view: TableView) -> dict[str, str]:
    """One word for each kind of creature, where that still tells the kinds apart."""
    shorts = {stem: short_name(stem) for stem in {split_number(row.name)[0] for row in view.rows}}
    uses = Counter(shorts.values())
    return {stem: short for stem, short in shorts.items() if uses[short] == 1}


def _entries(view: TableView, crowded: bool, start: int = 0) -> Iterator[Entry]:
    """Like monsters that go together and fare alike are one entry."""
    seated, shorts = set(view.seats), _short_names(view)

    def likeness(place: int) -> object:
        row = view.rows[place]
        alone = place == view.acting or place in seated
        return place if alone else row._replace(id="", name=split_number(row.name)[0])

    places = _listed(view, start)
    for _, alike in groupby(places, likeness):
        first, *others = alike
        row = view.rows[first]
        stem, number = name_and_number(row.name)
        brief = (
            shorts.get(stem) if crowded or text_width(row.name, SMALLEST, True) > _WIDEST else ""
        )
        label = (brief or stem) + (f" ×{len(others) + 1:,}" if others else number)
        states = [] if first in seated else state_of(row)
        if row.hit_points and first not in seated:
            states = [Span("{} / {}".format(*row.hit_points[::2])), *but_bloodied(states)]
        yield Entry(row, len(others) + 1, first == view.acting, label, within(states, _WIDEST))


def _fitted(entries: Iterator[Entry], width: float) -> tuple[list[Entry], bool]:
    """Those that fit, and whether that is all."""
    kept: list[Entry] = []
    for entry in entries:
        width -= entry.width
        if width < 0 and kept:
            return kept, False
        kept.append(entry)
    return kept, True


class Ribbon(Canvas):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Turn order")
        self.entries: list[Entry] = []
        self.more = 0
        self._lead = ""

    def show_view(self, view: TableView) -> None:
        lead = f"Round {view.round}" if view.round else ""
        room = self.area.width() - _lead_width(lead)
        entries, whole = _fitted(_entries(view, crowded=False), room)
        if not whole:
            entries, whole = _fitted(_entries(view, crowded=True), room)
        more = 0
        if not whole:
            entries, _ = _fitted(_entries(view, True, view.acting or 0), room - _MORE)
            more = len(_listed(view)) - sum(entry.many for entry in entries)
        if (lead, entries, more) != (self._lead, self.entries, self.more):
            self._lead, self.entries, self.more = lead, entries, more
            said = (spoken(entry.row._replace(name=entry.label)) for entry in entries)
            self.setAccessibleDescription("; ".join(filter(None, (lead, *said))))
            self.update()

    def paint(self, painter: QPainter, stale: QRectF, theme: Theme) -> None:
        area = self.area.adjusted(0, 3, -3, -3)
        write(painter, area, self._lead, theme.muted, "text", (SMALLEST,))
        area.setLeft(_lead_width(self._lead) + 3)
        if self.more:
            end = QRectF(area.right() - _MORE + _GAP, area.y(), _MORE, area.height())
            write(painter, end, f"+{self.more:,}", theme.muted, "text", (SMALLEST,))
            area.setRight(end.x() - _GAP)
        spare = area.width() - sum(entry.width for entry in self.entries)
        apart = min(_MOST_APART, spare / max(1, len(self.entries) - 1))
        left = area.x() + (spare - apart * (len(self.entries) - 1)) / 2
        for entry in self.entries:
            _paint_entry(painter, QRectF(left, area.y(), entry.width, area.height()), entry, theme)
            left += entry.width + apart


def _lead_width(lead: str) -> float:
    return text_width(lead, SMALLEST) + 30 if lead else 0


def _paint_entry(painter: QPainter, rect: QRectF, entry: Entry, theme: Theme) -> None:
    if entry.acting:
        painter.setPen(QPen(QColor(theme.now), 4))
        painter.setBrush(tinted(theme.accent, 0.14))
        painter.drawRoundedRect(rect, 18, 18)
    face = QRectF(rect.x() + _PAD, rect.center().y() - _FACE / 2, _FACE, _FACE)
    paint_face(painter, face, face_of(entry.row), theme)
    words = QRectF(face.right() + _GAP, rect.center().y() - 21, 0, 42)
    words.setRight(rect.right() - _PAD)
    if entry.state:
        paint_spans(painter, words.adjusted(0, 20, SMALLEST, 20), entry.state, theme, SMALLEST)
        words.translate(0, -21)
    up = entry.row.health in ("Healthy", "Bloodied")
    write(painter, words, entry.label, theme.text if up else theme.muted, "bold", (SMALLEST,))
