"""Painting one row of the table."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from rolegend_desktop.keystone import armour_class
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import Status
from rolegend_desktop.ui.features.order.model import Column
from rolegend_desktop.ui.kit import painting
from rolegend_desktop.ui.kit.painting import CENTRE, paint_text
from rolegend_desktop.ui.kit.theme import Theme
from rolegend_desktop.wording import describe
from rolegend_desktop.wording.spans import Span

ROW_HEIGHT = 42
_PADDING = 8
_MARK_RADIUS = 7


class Look(NamedTuple):
    """How a row is drawn, apart from its creature."""

    edges: tuple[int, ...]  # Of the columns, from left to right.
    acting: bool
    selected: bool
    chips: tuple[Span, ...]
    marks: tuple[float, float] | None  # While they are filling.
    flash: tuple[str, float] | None  # A colour, and how strongly it washes the row.


def cell(edges: Sequence[int], column: Column) -> QRectF:
    width = edges[column + 1] - edges[column]
    return QRectF(edges[column] + _PADDING, 0, width - 2 * _PADDING, ROW_HEIGHT)


def paint_row(
    painter: QPainter, creature: Creature, table: Table, look: Look, theme: Theme
) -> None:
    edges, ink = look.edges, theme.muted if creature.dead else theme.text
    whole = QRectF(0, 0, edges[-1], ROW_HEIGHT)
    ground = theme.selected if look.selected else theme.glow if look.acting else theme.panel
    painter.fillRect(whole, QColor(ground))
    if look.flash:
        painter.fillRect(whole, painting.tinted(*look.flash))
    painter.fillRect(QRectF(0, ROW_HEIGHT - 1, edges[-1], 1), painting.tinted(theme.border, 0.7))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if look.acting:
        painter.setPen(QColor(theme.warn))
        painter.setBrush(QColor(theme.warn))
        middle = ROW_HEIGHT / 2
        painter.drawPolygon([QPointF(0, middle - 8), QPointF(8, middle), QPointF(0, middle + 8)])
    if look.selected:
        painter.fillRect(QRectF(edges[-1] - 3, 0, 3, ROW_HEIGHT - 1), QColor(theme.text))

    initiative = "–" if creature.initiative is None else str(creature.initiative)
    for column, text, colour in (
        (Column.INITIATIVE, initiative, theme.warn if look.acting else theme.muted),
        (Column.AC, str(armour_class(creature)), ink),
        (Column.PERCEPTION, str(creature.passive_perception), theme.muted),
    ):
        paint_text(painter, cell(edges, column), text, colour, 15, align=CENTRE)
    name = Span(creature.name, "muted" if creature.dead else "plain")
    subtitle = describe.subtitle(creature)
    _two_lines(painter, cell(edges, Column.NAME), name, subtitle, theme, True)
    bar = cell(edges, Column.HP).adjusted(0, 9, 0, -9)
    painting.paint_hp_bar(painter, bar, creature, table.options, theme)
    _paint_state(painter, cell(edges, Column.STATE), creature, table, look, theme)
    painting.paint_chips(painter, cell(edges, Column.CONDITIONS), look.chips, theme, 11)


def _two_lines(
    painter: QPainter, rect: QRectF, first: Span, second: str, theme: Theme, bold: bool = False
) -> None:
    top = rect.adjusted(0, 2, 0, -17) if second else rect
    paint_text(painter, top, first.text, theme.tones[first.tone], 15 if bold else 14, bold=bold)
    if second:
        paint_text(painter, rect.adjusted(0, 22, 0, -4), second, theme.muted, 11)


def _paint_state(
    painter: QPainter, rect: QRectF, creature: Creature, table: Table, look: Look, theme: Theme
) -> None:
    state = describe.state(creature, table)
    if creature.status is not Status.DYING and look.marks is None:
        _two_lines(painter, rect, state, describe.waking(creature), theme)
        return
    paint_text(
        painter, rect.adjusted(0, 2, 0, -24), state.text, theme.tones[state.tone], 11, bold=True
    )
    successes, failures = look.marks or (creature.successes, creature.failures)
    left = QPointF(rect.left() + 1, rect.top() + 28)
    painting.paint_track(painter, left, _MARK_RADIUS, successes, failures, theme)
