"""Painting one row of the Order."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from rolegend_desktop.ui.features.order.spots import (
    HEIGHTS,
    NAME_SIZES,
    SMALL,
    Spot,
    chip_icon,
    spots,
)
from rolegend_desktop.ui.kit.faces import Face, paint_face
from rolegend_desktop.ui.kit.icons import paint_icon
from rolegend_desktop.ui.kit.painting import (
    CENTRE,
    RIGHT,
    paint_pill,
    paint_text,
    paint_track,
    text_width,
    tinted,
    track_width,
)
from rolegend_desktop.ui.kit.theme import Theme
from rolegend_desktop.wording.row_text import Foreseen, Health, RowText
from rolegend_desktop.wording.rows import RowKind, name_and_number
from rolegend_desktop.wording.spans import Span

_MARK_RADIUS, _BAR_HEIGHT = 5.6, 5


class Look(NamedTuple):
    """Everything that a row's picture depends on."""

    kind: RowKind
    open: bool
    text: RowText
    face: Face
    width: int
    acting: bool
    selected: bool
    foreseen: Foreseen | None
    marks: tuple[float, float] | None  # While they are filling.
    flash: tuple[str, float] | None  # A colour, and how strongly it washes the row.


def paint_row(painter: QPainter, look: Look, theme: Theme) -> None:
    whole = QRectF(0, 0, look.width, HEIGHTS[look.kind])
    lit = look.acting and not (look.kind == "group" and look.open)  # Or its member is.
    painter.fillRect(whole, QColor(theme.glow if lit else theme.panel))
    painter.fillRect(whole.adjusted(0, whole.height() - 1, 0, 0), tinted(theme.border, 0.6))
    if look.flash:
        painter.fillRect(whole, tinted(*look.flash))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if look.selected:
        painter.setPen(QPen(tinted(theme.text, 0.7), 1.5))
        painter.setBrush(tinted(theme.text, 0.06))
        painter.drawRoundedRect(whole.adjusted(3.75, 0.75, -0.75, -1.75), 8, 8)
    if look.acting:
        painter.fillRect(QRectF(0, 0, 3, whole.height()), QColor(theme.accent))
    for spot in spots(look.kind, look.text, look.width):
        _paint_spot(painter, spot, look, theme)


def _paint_spot(painter: QPainter, spot: Spot, look: Look, theme: Theme) -> None:
    rect, text = spot.rect, look.text
    match spot.part:
        case "initiative" if look.kind != "member":
            ink = theme.now if look.acting else theme.muted
            paint_text(painter, rect, text.initiative, ink, 16, bold=look.acting, align=CENTRE)
        case "face":
            paint_face(painter, rect, look.face, theme)
        case "name":
            _paint_name(painter, rect, spot.text, look, theme)
        case "ac":
            _paint_figure(painter, rect, "shield-outline", text.ac, theme)
        case "note":
            paint_text(painter, rect, _ending(text.note, rect.width()), theme.muted, SMALL)
        case "chip" if spot.chip and spot.text:
            paint_pill(painter, rect, Span(spot.text, spot.chip.tone), chip_icon(spot.chip), theme)
        case "chip" if spot.chip:
            paint_pill(painter, rect, Span(""), "", theme)
            paint_icon(painter, rect, chip_icon(spot.chip), theme.tones[spot.chip.tone], 14)
        case "more":
            paint_text(painter, rect, spot.text, theme.text, SMALL, align=CENTRE)
        case "hp" if text.health:
            _paint_health(painter, rect.adjusted(4, 0, -4, 0), text.health, look, theme)
        case "fold":
            arrow = QRectF(rect.right() - 40, 0, 30, rect.height()) if look.kind == "dead" else rect
            paint_icon(
                painter, arrow, f"chevron-{'down' if look.open else 'right'}", theme.muted, 18
            )
        case "perception":
            _paint_figure(painter, rect, "eye-outline", text.perception, theme)
        case "saves":
            for n, save in enumerate(text.saves):
                cell = QRectF(rect.x() + n % 3 * 41, rect.center().y() - 17 + n // 3 * 17, 44, 17)
                paint_text(painter, cell, save.replace("-", "−"), theme.muted, 12)
        case "defences":
            lines = (*text.defences[:2], " · ".join(text.defences[2:]))[: len(text.defences)]
            for n, line in enumerate(lines):
                top = rect.center().y() + (n - len(lines) / 2) * 15
                paint_text(painter, QRectF(rect.x(), top, rect.width(), 15), line, theme.muted, 12)


def _paint_name(painter: QPainter, rect: QRectF, name: str, look: Look, theme: Theme) -> None:
    size, bold = NAME_SIZES[look.kind], look.kind in ("creature", "group")
    ink = theme.muted if look.face.dead else theme.text
    if look.kind == "dead":
        paint_icon(painter, QRectF(58, 0, 24, rect.height()), "skull-outline", ink, 15)
    paint_name(painter, rect, name, ink, size, bold)


def paint_name(painter: QPainter, rect: QRectF, name: str, ink: str, size: int, bold: bool) -> None:
    """When it must be cut, its number survives."""
    stem, number = name_and_number(name)
    stem = fitted(stem, rect.width() - text_width(number, size, bold), size, bold)
    paint_text(painter, rect.adjusted(0, 0, 2, 0), stem + number, ink, size, bold=bold)


def fitted(stem: str, room: float, size: int, bold: bool) -> str:
    """Whole words go first."""
    words = stem.split(" ")
    for count in range(len(words), 0, -1):
        text = " ".join(words[:count]) + "…" * (count < len(words))
        if text_width(text, size, bold) <= room:
            return text
    cuts = (words[0][:count] + "…" for count in range(len(words[0]) - 1, 0, -1))
    return next((cut for cut in cuts if text_width(cut, size, bold) <= room), "…")


def _ending(note: str, room: float) -> str:
    """Of "Wood Elf Rogue 5", the class and the level are what survive."""
    last = " ".join(note.split()[-2:])
    return last if text_width(note, SMALL) > room and note[-1:].isdigit() else note


def _paint_figure(painter: QPainter, rect: QRectF, icon: str, text: str, theme: Theme) -> None:
    paint_icon(painter, QRectF(rect.x(), rect.y(), 15, rect.height()), icon, theme.muted)
    paint_text(painter, rect.adjusted(17, 0, 2, 0), text, theme.muted, SMALL)


def _paint_health(
    painter: QPainter, rect: QRectF, health: Health, look: Look, theme: Theme
) -> None:
    text, seen, small = look.text, look.foreseen, look.kind == "member"
    middle = rect.center().y()
    upper = QRectF(rect.x(), middle - (15 if small else 20), rect.width(), 21)
    marks = look.marks or text.marks
    if (text.state or marks) and not (seen and seen.high):
        state = Span(f"→ {seen.fate or 'dead?'}", "bad") if seen else text.state or Span("")
        _paint_fallen(painter, upper, state, text.state_note, marks, theme)
        return
    big = 16 if small else 18
    if seen:
        ink = theme.text if seen.low else theme.bad
        pieces = [(f"{health.hp} → ", theme.muted, SMALL + 1), (seen.text, ink, big)]
        temp = seen.temp
    else:
        limit = theme.bad if health.drained else theme.muted
        pieces = [(str(health.hp), theme.text, big), (f" / {health.maximum}", limit, SMALL)]
        temp = health.temp
    pieces.insert(2 if seen else 1, (f" +{temp}" * bool(temp), theme.hero, SMALL))
    if sum(text_width(words, size, size == big) for words, _, size in pieces) > rect.width() + 8:
        pieces = [
            piece for piece in pieces if piece[1] not in (theme.muted, theme.bad) or piece[2] == big
        ]
    right = upper.right()
    for words, colour, size in reversed(pieces):
        bold = size == big
        right -= (width := text_width(words, size, bold))
        place = QRectF(right, upper.y() + (big - size) * 0.36, width + 1, upper.height())
        paint_text(painter, place, words, colour, size, bold=bold)
    bar = QRectF(rect.x(), upper.bottom() + (2 if small else 6), rect.width(), _BAR_HEIGHT)
    _paint_bar(painter, bar, health, seen, theme)


def _paint_fallen(
    painter: QPainter,
    upper: QRectF,
    state: Span,
    note: str,
    marks: tuple[float, float] | None,
    theme: Theme,
) -> None:
    lower, ink = upper.translated(0, 17).adjusted(-14, 0, 0, -4), theme.tones[state.tone]
    if marks:
        left = QPointF(upper.right() - track_width(_MARK_RADIUS), upper.center().y() - 1)
        paint_track(painter, left, _MARK_RADIUS, *marks, theme)
        paint_text(painter, lower, state.text, ink, SMALL, bold=True, align=RIGHT)
    else:
        first = upper if note else upper.translated(0, 6)
        paint_text(painter, first, state.text, ink, 15, bold=True, align=RIGHT)
        paint_text(painter, lower, note, theme.muted, 12, align=RIGHT)


def _paint_bar(
    painter: QPainter, bar: QRectF, health: Health, seen: Foreseen | None, theme: Theme
) -> None:
    now = health.hp + health.temp
    after = seen.low + seen.temp if seen else now
    best = seen.high + seen.temp if seen else now
    scale = bar.width() / max(1, health.maximum + health.drained, now, best)

    def stretch(start: int, end: int) -> QRectF:
        width = max((end - start) * scale, 2) if end > start else 0
        return QRectF(bar.x() + start * scale, bar.y(), width, bar.height())

    outline = QPainterPath()
    outline.addRoundedRect(bar, bar.height() / 2, bar.height() / 2)
    painter.save()
    painter.setClipPath(outline)
    painter.fillRect(bar, QColor(theme.track))
    kept = min(health.hp, seen.low) if seen else health.hp
    hurt = seen.bloodied if seen else health.bloodied
    painter.fillRect(stretch(0, kept), QColor(theme.bad if hurt else theme.good))
    painter.fillRect(stretch(kept, min(now, after)), QColor(theme.hero))
    drained = stretch(health.maximum, health.maximum + health.drained)
    for part, colour in (
        (drained, theme.faint),
        (stretch(after, now), theme.bad),
        (stretch(now, best), theme.good),
    ):
        _hatch(painter, part, colour)
    painter.restore()


def _hatch(painter: QPainter, rect: QRectF, colour: str) -> None:
    if rect.isEmpty():
        return
    painter.save()
    painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
    painter.setPen(QPen(QColor(colour), 2))
    for x in range(round(rect.left()) - 3, round(rect.right()) + 1, 5):
        painter.drawLine(QPointF(x - 1, rect.bottom() + 1), QPointF(x + 6, rect.top() - 1))
    painter.restore()
