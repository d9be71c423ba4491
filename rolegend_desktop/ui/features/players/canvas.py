"""What the parts of the players' screen share. Their sizes are as at 1920x1080, on any screen."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rolegend_desktop.players.table import Health, Row
from rolegend_desktop.ui.kit.faces import Face
from rolegend_desktop.ui.kit.painting import ENGLISH, LEFT, text_width
from rolegend_desktop.ui.kit.pictures import pixmap_of
from rolegend_desktop.ui.kit.theme import Theme, current_theme
from rolegend_desktop.ui.kit.typefaces import display, font, serif
from rolegend_desktop.wording.icons import creature_icon
from rolegend_desktop.wording.rows import name_and_number, short_name
from rolegend_desktop.wording.spans import DOT, Span, Tone, joined, plain

SMALLEST = 36  # It can still be read from three metres.
Style = Literal["text", "bold", "display", "story"]

_TONES: dict[Health, Tone] = {"Bloodied": "bad", "Dying": "bad", "Stable": "good"}


class Canvas(QWidget):
    unit = 1.0  # Pixels to one of the design's.

    @property
    def area(self) -> QRectF:
        return QRectF(0, 0, self.width() / self.unit, self.height() / self.unit)

    def place(self, rect: QRectF, unit: float) -> None:
        self.unit = unit
        self.setGeometry(QRectF(rect.topLeft() * unit, rect.size() * unit).toRect())
        self.update()

    def paint_again(self, rect: QRectF) -> None:
        self.update(QRectF(rect.topLeft() * self.unit, rect.size() * self.unit).toAlignedRect())

    def paintEvent(self, event: QPaintEvent) -> None:
        stale = QRectF(event.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self.unit, self.unit)
            stale = QRectF(stale.topLeft() / self.unit, stale.size() / self.unit)
            self.paint(painter, stale, current_theme())

    def paint(self, painter: QPainter, stale: QRectF, theme: Theme) -> None:
        raise NotImplementedError


@cache
def typeface(style: Style, size: int) -> tuple[QFont, QFontMetricsF]:
    if style in ("text", "bold"):
        face = font(size, bold=style == "bold")
    else:
        face = display(size) if style == "display" else serif(size)
    return face, QFontMetricsF(face)


def fitting(text: str, style: Style, sizes: Sequence[int], width: float) -> int:
    """The first of `sizes` at which it fits, or else the last."""
    fits = (size for size in sizes if typeface(style, size)[1].horizontalAdvance(text) <= width)
    return next(fits, sizes[-1])


def write(
    painter: QPainter,
    rect: QRectF,
    text: str,
    colour: str,
    style: Style,
    sizes: Sequence[int],
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """One line. If it must be cut, the number that tells Goblin 1 from Goblin 2 survives."""
    face, metrics = typeface(style, fitting(text, style, sizes, rect.width()))
    painter.setFont(face)
    painter.setPen(QColor(colour))
    flags = int(align) | int(Qt.TextFlag.TextSingleLine) | int(Qt.TextFlag.TextDontClip) | ENGLISH
    stem, number = name_and_number(text)
    room = rect.width() + 1 - metrics.horizontalAdvance(number)
    short = metrics.elidedText(stem, Qt.TextElideMode.ElideRight, room)
    painter.drawText(rect, flags, short + number)


def name_within(name: str, style: Style, width: float) -> str:
    """One whole word of it reads better than the beginning of two."""
    return (
        name if typeface(style, SMALLEST)[1].horizontalAdvance(name) <= width else short_name(name)
    )


class Story:
    """ROWAN's line, as large as its room allows. One that is too long loses its last words."""

    def __init__(self, text: str, room: QRectF, align: Qt.AlignmentFlag) -> None:
        self._flags = int(align) | int(Qt.TextFlag.TextWordWrap) | ENGLISH
        for self._text, size in _ever_smaller(text):
            self._face, metrics = typeface("story", size)
            self.size = metrics.boundingRect(room, self._flags, self._text).size()
            if self.size.height() <= room.height():
                break

    def paint(self, painter: QPainter, rect: QRectF, theme: Theme) -> None:
        painter.setFont(self._face)
        painter.setPen(QColor(theme.story))
        painter.drawText(rect, self._flags, self._text)


def _ever_smaller(text: str) -> Iterator[tuple[str, int]]:
    text = " ".join(text.split())
    yield from ((text[:600], size) for size in ((52,) * (len(text) < 90) + (44, SMALLEST)))
    for length in range(min(len(text), 600), 0, -40):
        yield f"{text[:length].rsplit(' ', 1)[0]}…", SMALLEST


def face_of(row: Row) -> Face:
    icon = creature_icon(row.look.type, row.look.character_class, row.look.character)
    return Face(icon, row.in_party, pixmap_of(row.look.picture), row.health == "Dead")


def state_of(row: Row) -> list[Span]:
    """All that there is to say of it, the most pressing first."""
    spans = [Span(f"{offer}?", "now") for offer in row.offers]
    spans += [Span(row.health, _TONES.get(row.health, "muted"))] * (row.health != "Healthy")
    spans += [Span(row.form, "warn")] * bool(row.form)
    return spans + [Span(each, "muted" if row.in_party else "warn") for each in row.conditions]


def but_bloodied(states: Sequence[Span]) -> list[Span]:
    return [state for state in states if state.text != "Bloodied"]


def width_of(spans: Sequence[Span]) -> float:
    return sum(text_width(span.text, SMALLEST) for span in spans)


def within(states: Sequence[Span], width: float) -> list[Span]:
    """As many as fit, and a count of the rest. Nothing is set smaller, or it couldn't be read."""
    for kept in range(min(len(states), 8), 0, -1):
        more = [Span(f" +{len(states) - kept}", "muted")] * (kept < len(states))
        spans = [*joined(([state] for state in states[:kept]), DOT), *more]
        if width_of(spans) <= width:
            return spans
    if not states:
        return []
    metrics = typeface("text", SMALLEST)[1]
    short = metrics.elidedText(
        states[0].text, Qt.TextElideMode.ElideRight, width - width_of(more) - 2
    )
    return [states[0]._replace(text=short), *more]


def spoken(row: Row) -> str:
    return plain(joined([[Span(row.name)], *([each] for each in state_of(row))], Span(", ")))
