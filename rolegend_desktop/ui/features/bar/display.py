"""What the bar shows at one moment, and how a row of it is painted."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from rolegend_desktop.ui.kit import painting
from rolegend_desktop.ui.kit.painting import text_width
from rolegend_desktop.ui.kit.theme import Theme
from rolegend_desktop.wording.spans import BOLD_TONES, Span, plain

_MARK_RADIUS = 6.5
_KEY_SIZE = 11


class Row(NamedTuple):
    spans: Sequence[Span] = ()
    marks: tuple[int, int] | None = None  # Successes and failures, where they change.
    personal: bool = False  # About one creature, not a roll that several share.

    @property
    def text(self) -> str:
        return plain(self.spans)


class Option(NamedTuple):
    key: str
    label: str
    rows: Sequence[Row] = ()


class Display(NamedTuple):
    row: Row = Row()
    aside: Sequence[Span] = ()  # Under the result: what it stands for, or its short form.
    hint: str = ""
    keys: str = ""
    working: Sequence[Row] = ()  # Above the bar, when one row is not enough.
    stale: bool = False  # `working` is of the line as it was before the word now being typed.
    chips: Sequence[Option] = ()  # Choices that follow `row`.
    cards: Sequence[Option] = ()  # Choices side by side above the bar, with their results.
    current: int | None = None  # The chip or card that Enter or Tab is on.

    @property
    def text(self) -> str:
        options = [*self.chips, *self.cards]
        told = [f"{o.key} {o.label} {' '.join(r.text for r in o.rows)}".strip() for o in options]
        working = () if self.stale else (row.text for row in self.working)
        return "\n".join(filter(None, [self.row.text, *working, *told]))


def row_width(row: Row) -> float:
    bold = "".join(text for text, tone in row.spans if tone in BOLD_TONES)
    usual = "".join(text for text, tone in row.spans if tone not in BOLD_TONES)
    return text_width(bold, bold=True) + text_width(usual) + _marks_width(row) + len(row.spans)


def _marks_width(row: Row) -> float:
    return painting.track_width(_MARK_RADIUS) + 12 if row.marks else 0


def paint_row(painter: QPainter, rect: QRectF, row: Row, theme: Theme) -> float:
    """Returns its width."""
    room = rect.adjusted(0, 0, -_marks_width(row), 0)
    width = painting.paint_spans(painter, room, row.spans, theme)
    if row.marks:
        left = QPointF(rect.left() + width + 12 * bool(width), rect.center().y())
        painting.paint_track(painter, left, _MARK_RADIUS, *row.marks, theme)
    return width + _marks_width(row)


def key_width(key: str) -> float:
    return max(18, text_width(key, _KEY_SIZE, bold=True) + 10) if key else 0


def paint_option(painter: QPainter, rect: QRectF, option: Option, theme: Theme) -> None:
    """Its key, drawn as a key cap, and its label."""
    cap = QRectF(rect.left(), rect.center().y() - 9, key_width(option.key), 18)
    if option.key:
        paint_box(painter, cap, theme.raised, theme.outline, 4)
        painting.paint_text(
            painter, cap, option.key, theme.text, _KEY_SIZE, bold=True, align=painting.CENTRE
        )
    room = rect.adjusted(cap.width() + 7 * bool(option.key), 0, 0, 0)
    painting.paint_text(painter, room, option.label, theme.text)


def paint_box(painter: QPainter, rect: QRectF, fill: str, edge: str, radius: float) -> None:
    painter.setPen(QColor(edge))
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
