"""The log's rows, read from the journal and laid out only when they come into view."""

from collections import OrderedDict
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextLayout, QTextOption

from rolegend_desktop.model.action import Action
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.ui.kit.theme import Theme
from rolegend_desktop.ui.kit.typefaces import font, serif
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording import working
from rolegend_desktop.wording.spans import BOLD_TONES, Line, Span

_REMEMBERED_ACTIONS = 64
_WHY = "why?"


class Place(NamedTuple):
    number: int  # Of the action.
    row: int = 0


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


class Row:
    def __init__(self, line: Line, story: bool, width: int, theme: Theme) -> None:
        self.line, self.story = line, story
        self._width, self._theme = width, theme

    @property
    def rules(self) -> tuple[Rule, ...]:
        return self.line.rules

    @cached_property
    def layout(self) -> QTextLayout:
        spans = [*self.line.spans, *([Span(f"  {_WHY}", "muted")] if self.rules else [])]
        text = "".join(span.text for span in spans).replace("\n", "\N{LINE SEPARATOR}")
        layout = QTextLayout(text, serif(16) if self.story else font())
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setTextDirection(Qt.LayoutDirection.LeftToRight)  # Even after a Hebrew name.
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        formats, start, tones = [], 0, self._theme.tones
        for span in spans:
            style, extent = QTextCharFormat(), QTextLayout.FormatRange()
            told = self.story and span.tone == "plain"
            style.setForeground(QColor(self._theme.story if told else tones[span.tone]))
            if span.tone in BOLD_TONES:
                style.setFontWeight(QFont.Weight.DemiBold)
            if self.rules and span is spans[-1]:
                style.setFont(font(11))
            extent.start, extent.length, extent.format = start, _utf16_length(span.text), style
            formats.append(extent)
            start += extent.length
        layout.setFormats(formats)
        layout.beginLayout()
        top = 0.0
        while (line := layout.createLine()).isValid():
            line.setLineWidth(self._width)
            line.setPosition(QPointF(0, top))
            top += line.height()
        layout.endLayout()
        return layout

    @cached_property
    def height(self) -> int:
        return round(self.layout.boundingRect().height()) + 1

    def on_why(self, point: QPointF) -> bool:
        last = self.layout.lineAt(self.layout.lineCount() - 1)
        right = last.naturalTextWidth()
        return bool(self.rules) and point.y() >= last.y() and right - 36 <= point.x() <= right + 6


class _Entry:
    def __init__(self, action: Action) -> None:
        self.action = action
        self.groups = working.group(action.events)
        stories = [[Span(action.narration)]] if action.narration else []
        if stories and action.shown and action.shown.line != action.narration:
            stories[0].insert(0, Span("For you alone: ", "muted"))
        if action.colour:
            stories.append([Span("Model: ", "muted"), Span(action.colour)])
        self.stories = stories
        self.size = max(1, len(self.groups) + len(stories))
        self.rows: dict[int, Row] = {}

    def line(self, row: int) -> tuple[Line, bool]:
        """And whether it is story. A long list of targets comes after the story, not before."""
        lead = len(self.groups) if len(self.groups) <= 6 else 1
        if lead <= row < lead + len(self.stories):
            return Line(tuple(self.stories[row - lead])), True
        if not self.groups:
            return Line((Span(self.action.label, "muted"),)), False
        line = working.line(self.groups[row - len(self.stories) * (row >= lead)], self.action.cast)
        if self.action.secret and row == 0:
            line = line._replace(spans=(Span("Secret · ", "muted"), *line.spans))
        return line, False


class Rows:
    """Costs the same however long the journal is."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._entries: OrderedDict[int, _Entry] = OrderedDict()
        self._look: tuple[int, Theme] | None = None

    def forget(self) -> None:
        self._entries.clear()

    def put(self, action: Action) -> None:
        self._entries[action.number] = _Entry(action)
        self._entries.move_to_end(action.number)
        if len(self._entries) > _REMEMBERED_ACTIONS:
            self._entries.popitem(last=False)

    def action(self, number: int) -> Action:
        return self._entry(number).action

    def row(self, place: Place, width: int, theme: Theme) -> Row:
        if self._look != (width, theme):
            self._look = width, theme
            for stale in self._entries.values():
                stale.rows.clear()
        entry = self._entry(place.number)
        if place.row not in entry.rows:
            entry.rows[place.row] = Row(*entry.line(place.row), width, theme)
        return entry.rows[place.row]

    def fit(self, place: Place) -> Place:
        number = max(1, min(place.number, self._desk.campaign.position))
        return Place(number, min(place.row, self._entry(number).size - 1))

    def below(self, place: Place) -> Place | None:
        if place.row + 1 < self._entry(place.number).size:
            return Place(place.number, place.row + 1)
        return Place(place.number - 1) if place.number > 1 else None

    def above(self, place: Place) -> Place | None:
        if place.row:
            return Place(place.number, place.row - 1)
        if place.number >= self._desk.campaign.position:
            return None
        return Place(place.number + 1, self._entry(place.number + 1).size - 1)

    def _entry(self, number: int) -> _Entry:
        if number not in self._entries:
            self.put(self._desk.campaign.actions(number, number)[0])
        self._entries.move_to_end(number)
        return self._entries[number]
