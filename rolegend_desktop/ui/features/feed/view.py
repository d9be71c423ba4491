"""Scrolling, painting and using the Feed."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFocusEvent,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QMenu

from rolegend_desktop.campaign import Change
from rolegend_desktop.campaign.feed import Entries, Entry
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.ui.features.feed.rows import GAP, Place, Row, Stack, laid_out
from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS
from rolegend_desktop.ui.kit.painting import CENTRE, paint_fade, paint_text, text_width
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.widgets import SPOKEN_LINES, announce, own_viewport, reader_listening
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording.spans import Line, Span

_RULE, _TEXT = 14, 26  # From the left.
_TOOLS_HEIGHT = 22
_FADE = 16  # Over a row that is cut off at the top.
_WHEEL_PER_ROW = 40
_PAGE_ROWS = 12
_FURTHEST_UNDO = 10
_EMPTY = "Each result will show here, with its working."


class Shown(NamedTuple):
    place: Place
    row: Row
    rect: QRect


class Tool(NamedTuple):
    text: str
    run: Callable[[], object]
    rect: QRect


class FeedView(QAbstractScrollArea):
    """The scroll bar counts entries, and the wheel moves by rows. The newest is at the foot."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        own_viewport(self)
        self.setAccessibleName("Feed")
        self.setProperty("role", "bare")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setMouseTracking(True)
        self._desk = desk
        self._top: Place | None = None  # None while it follows the newest.
        self._pointer: QPoint | None = None
        self._wheel = 0
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        desk.changed.connect(self._follow)
        desk.campaign_changed.connect(self._start_over)
        self._start_over()

    def list_only(self, numbers: Sequence[int] | None) -> None:
        """The actions that a search has found; None for all."""
        self._found = numbers
        # Kept, not asked for: while a die is in the air, the journal is ahead of the views.
        self._numbers = range(1, self._newest + 1) if numbers is None else numbers
        self._current = len(self._numbers) - 1  # The keyboard's entry.
        self._scroll_to(None)

    def entry(self, index: int = -1) -> Entry:
        return self._entries[self._numbers[index]]

    def visible(self) -> list[Shown]:
        if not self._numbers:
            return []
        stack, height = self._stack, self.viewport().height()
        top, y = (self._top, 0) if self._top else self._at_the_end()
        found: list[Shown] = []
        for place in stack.down_from(top):
            y += GAP if found and place.row == 0 else 0
            if y >= height:
                break
            row = stack.row(place)
            found.append(Shown(place, row, QRect(_TEXT, y, stack.width, row.height)))
            y += row.height
        return found

    def tools(self) -> list[Tool]:
        """Under the newest entry, or at the foot of the one that is pointed at."""
        return self._tools(_boxes(self.visible()))

    def _tools(self, boxes: dict[int, QRect]) -> list[Tool]:
        newest = len(self._numbers) - 1
        y = self._pointer.y() if self._pointer else -GAP
        index = next((n for n, box in boxes.items() if 0 <= y < box.bottom() + GAP), newest)
        if index not in boxes:
            return []
        offered = self._offers(index)
        widths = [round(text_width(text, 13, True)) + 14 for text in offered]
        if index == newest:
            left, top = _TEXT - 7, boxes[index].bottom() + 2
        else:
            left = self.viewport().width() - sum(widths)
            top = min(boxes[index].bottom() + GAP, self.viewport().height()) - _TOOLS_HEIGHT
        return [
            Tool(text, run, QRect(left + sum(widths[:n]), top, widths[n], _TOOLS_HEIGHT))
            for n, (text, run) in enumerate(offered.items())
        ]

    def _offers(self, index: int) -> dict[str, Callable[[], object]]:
        entry = self.entry(index)
        offers: dict[str, Callable[[], object]] = {
            "Less" if entry.in_full else "Working": partial(self._toggle_working, index),
            "Why?": partial(self._explain, index),
        }
        steps = self._newest - entry.action.number + 1
        if steps <= _FURTHEST_UNDO:
            offers["Undo" if steps == 1 else f"Undo the last {steps}"] = partial(self._undo, steps)
        return offers

    def _toggle_working(self, index: int) -> None:
        self._entries.toggle_working(self._numbers[index])
        if self._top:
            self._top = min(self._top, Place(index))
        self._reveal(index)

    def _explain(self, index: int) -> None:
        self._desk.open("coverage", self.entry(index).rules)

    def _undo(self, steps: int) -> None:
        for _ in range(steps):
            if not self._desk.undo():
                return

    # Scrolling

    @property
    def _stack(self) -> Stack:
        width = self.viewport().width() - _TEXT
        return Stack(self._entries, self._numbers, width, current_theme())

    def _at_the_end(self, index: int | None = None) -> tuple[Place, int]:
        last = len(self._numbers) - 1 if index is None else index
        return self._stack.ending_with(last, self.viewport().height() - _TOOLS_HEIGHT - 2)

    def _last_top(self, index: int | None = None) -> Place:
        """The highest whole row from which the end of an entry is in view."""
        top, y = self._at_the_end(index)
        return self._stack.moved(top, 1) if y else top

    def _start_over(self) -> None:
        self._entries, self._newest = Entries(self._desk.campaign), self._desk.campaign.position
        self.list_only(None)

    def _follow(self, change: Change) -> None:
        self._entries.follow(change.action)
        if change.kind != "amend":
            self._newest = self._desk.campaign.position
            self.list_only(self._found and [n for n in self._found if n < change.action.number])
        else:
            self._scroll_to(self._top and Place(self._top.entry))

    def _scroll_to(self, top: Place | None) -> None:
        self._top = top if top and top < self._last_top() else None
        bar, last = self.verticalScrollBar(), max(0, len(self._numbers) - 1)
        bar.blockSignals(True)
        bar.setRange(0, last)
        bar.setPageStep(4)
        bar.setValue(self._top.entry if self._top else last)
        bar.blockSignals(False)
        self.viewport().update()

    def _scrolled(self, value: int) -> None:
        self._top = Place(value) if Place(value) < self._last_top() else None
        self.viewport().update()

    def _step(self, rows: int) -> None:
        if self._numbers:
            self._scroll_to(self._stack.moved(self._top or self._last_top(), rows))

    def _reveal(self, index: int) -> None:
        lowest = self._last_top(index)
        self._scroll_to(min(Place(index), max(self._top or self._last_top(), lowest)))

    # The keyboard and the mouse

    def _go_to(self, index: int) -> None:
        self._current = max(0, min(index, len(self._numbers) - 1))
        self._reveal(self._current)
        self._tell_current()

    def _tell_current(self) -> None:
        if reader_listening():
            lines = self.entry(self._current).texts(SPOKEN_LINES) if self._numbers else [_EMPTY]
            announce(self, ". ".join(lines))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()
        self._tell_current()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, here = Qt.Key(event.key()), self._current
        entries = {
            Qt.Key.Key_Down: here + 1,
            Qt.Key.Key_Up: here - 1,
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: len(self._numbers),
        }
        if not self._numbers:
            event.ignore()
        elif key in ENTER_KEYS:
            self._explain(here)
        elif key == Qt.Key.Key_Space:
            self._toggle_working(here)
            self._tell_current()
        elif key in entries:
            self._go_to(entries[key])
        elif key in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self._step(_PAGE_ROWS if key == Qt.Key.Key_PageDown else -_PAGE_ROWS)
            self._current = self._top.entry if self._top else len(self._numbers) - 1
            self._tell_current()
        else:
            event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheel -= event.angleDelta().y()
        rows = int(self._wheel / _WHEEL_PER_ROW)
        self._wheel -= rows * _WHEEL_PER_ROW
        self._step(rows)

    def _tool_at(self, point: QPoint) -> Tool | None:
        self._pointer = point
        return next((tool for tool in self.tools() if tool.rect.contains(point)), None)

    def _row_at(self, point: QPoint) -> Shown | None:
        return next((each for each in self.visible() if each.rect.contains(point)), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over, shapes = self._tool_at(event.position().toPoint()), Qt.CursorShape
        self.viewport().setCursor(shapes.PointingHandCursor if over else shapes.ArrowCursor)
        self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if tool := self._tool_at(point):
            tool.run()
        elif shown := self._row_at(point):
            self._toggle_working(shown.place.entry)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        shown = None if by_key else self._row_at(event.pos())
        if not (shown or (by_key and self._numbers)):
            return
        index, desk = shown.place.entry if shown else self._current, self._desk
        entry, menu = self.entry(index), QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, run in self._offers(index).items():
            menu.addAction(text, run)
        if shown and shown.row.line.rules:
            menu.addAction("Why this &line?", partial(desk.open, "coverage", shown.row.line.rules))
        menu.addAction(
            "&Copy", lambda: QGuiApplication.clipboard().setText("\n".join(entry.texts()))
        )
        menu.addSeparator()
        menu.addAction("&Another line from ROWAN", partial(desk.open, "another_line", entry.action))
        menu.addAction("&Edit ROWAN’s line…", partial(desk.open, "edit_line", entry.action))
        menu.addAction("E&xport the log…", partial(desk.open, "export_log"))
        menu.popup(event.globalPos())

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, theme = QPainter(self.viewport()), current_theme()
        painter.fillRect(event.rect(), QColor(theme.panel))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        try:
            rows, note = self.visible(), Span(_EMPTY if self._found is None else "", "muted")
        except UserError as error:  # The file was damaged while open.
            rows, note = [], Span(str(error), "bad")
        boxes = _boxes(rows)
        if self.hasFocus():
            box = boxes.get(self._current, self.viewport().rect().adjusted(_RULE, 2, 0, -2))
            painter.setPen(QColor(theme.hero))
            painter.setBrush(QColor(theme.raised))
            painter.drawRoundedRect(QRectF(box).adjusted(-5.5, -1.5, -0.5, 2.5), 5, 5)
        for index, box in boxes.items():
            side = self.entry(index).in_party
            colour = theme.rim if side is None else theme.side(side)
            painter.fillRect(_RULE, box.y() + 1, 2, box.height() - 1, QColor(colour))
        for _, row, rect in rows:
            row.layout.draw(painter, QPointF(rect.topLeft()))
        more_above = bool(rows) and (rows[0].place != Place(0) or rows[0].rect.y() < 0)
        self.verticalScrollBar().setEnabled(more_above or self._top is not None)
        if rows and rows[0].rect.y() < 0:
            paint_fade(painter, self.width(), 0, _FADE)
        if rows:
            self._paint_tools(painter, self._tools(boxes))
        else:
            empty = laid_out(Line((note,)), "working", self._stack.width, theme)
            empty.layout.draw(painter, QPointF(_RULE, 4))

    def _paint_tools(self, painter: QPainter, tools: Sequence[Tool]) -> None:
        theme = current_theme()
        if tools and tools[0].rect.left() > _TEXT:  # They lie over the entry's own text.
            painter.setPen(QColor(theme.rim))
            painter.setBrush(QColor(theme.raised))
            whole = QRectF(tools[0].rect.united(tools[-1].rect))
            painter.drawRoundedRect(whole.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        for text, _, rect in tools:
            colour = theme.text if self._pointer and rect.contains(self._pointer) else theme.muted
            paint_text(painter, QRectF(rect), text, colour, 13, bold=True, align=CENTRE)


def _boxes(rows: Sequence[Shown]) -> dict[int, QRect]:
    """What each entry in view covers."""
    boxes = {}
    for index, own in groupby(rows, lambda shown: shown.place.entry):
        rects = [shown.rect for shown in own]
        boxes[index] = rects[0].united(rects[-1]).adjusted(_RULE - _TEXT, 0, 0, 0)
    return boxes
