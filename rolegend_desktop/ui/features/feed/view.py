"""Scrolling, painting and using the log."""

from functools import partial

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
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
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.ui.features.feed.rows import Place, Row, Rows
from rolegend_desktop.ui.kit.painting import paint_text
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.widgets import announce, own_viewport, reader_listening
from rolegend_desktop.ui.session.desk import Desk

_MARGIN = 14
_GAP = 7  # Between actions.
_WHEEL_PER_ROW = 60
_EMPTY = "Every number will show its working here."


class LogView(QAbstractScrollArea):
    """The scroll bar counts actions; the wheel and the keys move by rows."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        own_viewport(self)
        self.setAccessibleName("Log")
        self.setProperty("role", "bare")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setMouseTracking(True)
        self._desk = desk
        self._rows = Rows(desk)
        self._top = Place(0)
        self._wheel = 0
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        desk.changed.connect(self._follow)
        desk.campaign_changed.connect(self._start_over)
        self._start_over()

    def visible(self) -> list[tuple[Place, Row, QRect]]:
        found: list[tuple[Place, Row, QRect]] = []
        width, theme, y = self.viewport().width() - _MARGIN - 4, current_theme(), 0
        place = self._top if self._top.number else None
        while place and y < self.viewport().height():
            row = self._rows.row(place, width, theme)
            y += _GAP if found and place.row == 0 else 0
            found.append((place, row, QRect(_MARGIN, y, width, row.height)))
            y += row.height
            place = self._rows.below(place)
        return found

    def _start_over(self) -> None:
        self._rows.forget()
        self._show(Place(self._desk.campaign.position))

    def _follow(self, change: Change) -> None:
        self._rows.put(change.action)
        amended = change.kind == "amend" and self._top.number
        self._show(self._rows.fit(self._top) if amended else Place(self._desk.campaign.position))

    def _show(self, top: Place) -> None:
        self._top, newest, bar = top, self._desk.campaign.position, self.verticalScrollBar()
        bar.blockSignals(True)
        bar.setRange(0, max(0, newest - 1))
        bar.setPageStep(4)
        bar.setValue(newest - top.number)
        bar.blockSignals(False)
        self.viewport().update()

    def _scrolled(self, value: int) -> None:
        self._top = Place(self._desk.campaign.position - value)
        self.viewport().update()

    def _step(self, rows: int) -> None:
        place = self._top
        for _ in range(abs(rows) if place.number else 0):
            place = (self._rows.below if rows > 0 else self._rows.above)(place) or place
        self._show(place)

    def _at(self, point: QPoint) -> tuple[Place, Row, QRect] | None:
        return next((shown for shown in self.visible() if shown[2].contains(point)), None)

    def _why_at(self, point: QPoint) -> Row | None:
        shown = self._at(point)
        return shown[1] if shown and shown[1].on_why(QPointF(point - shown[2].topLeft())) else None

    def _tell_top(self) -> None:
        if reader_listening():
            announce(self, next((row.line.text for _, row, _ in self.visible()), _EMPTY))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()
        self._tell_top()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheel -= event.angleDelta().y()
        rows = int(self._wheel / _WHEEL_PER_ROW)
        self._wheel -= rows * _WHEEL_PER_ROW
        self._step(rows)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, newest = Qt.Key(event.key()), self._desk.campaign.position
        steps = {
            Qt.Key.Key_Down: 1,
            Qt.Key.Key_Up: -1,
            Qt.Key.Key_PageDown: 6,
            Qt.Key.Key_PageUp: -6,
        }
        if not newest:
            event.ignore()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._desk.open("coverage", self.visible()[0][1].rules)
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self._show(Place(newest if key == Qt.Key.Key_Home else 1))
            self._tell_top()
        elif key in steps:
            self._step(steps[key])
            self._tell_top()
        else:
            event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over = self._why_at(event.position().toPoint())
        shapes = Qt.CursorShape
        self.viewport().setCursor(shapes.PointingHandCursor if over else shapes.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self._why_at(event.position().toPoint())
        if row and event.button() == Qt.MouseButton.LeftButton:
            self._desk.open("coverage", row.rules)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        shown = self._at(QPoint(_MARGIN, 1) if by_key else event.pos())
        if shown is None:
            return
        (place, row, _), desk = shown, self._desk
        action = self._rows.action(place.number)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if row.rules:
            menu.addAction("&Why?", partial(desk.open, "coverage", row.rules))
        menu.addAction(
            "&Copy this line", partial(QGuiApplication.clipboard().setText, row.line.text)
        )
        menu.addAction("&Another line from ROWAN", partial(desk.open, "another_line", action))
        menu.addAction("&Edit ROWAN’s line…", partial(desk.open, "edit_line", action))
        menu.addAction("E&xport the log…", partial(desk.open, "export_log"))
        menu.popup(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, theme = QPainter(self.viewport()), current_theme()
        painter.fillRect(event.rect(), QColor(theme.panel))
        first_line = QRectF(_MARGIN, 0, self.viewport().width() - _MARGIN, 22)
        try:
            rows = self.visible()
        except UserError as error:  # The file was damaged while open.
            paint_text(painter, first_line, str(error), theme.bad)
            return
        if self.hasFocus():
            top = QRectF(rows[0][2]) if rows else first_line
            painter.setPen(QColor(theme.warn))
            painter.setBrush(QColor(theme.selected))
            painter.drawRect(top.adjusted(-6, 0, -1, -1))
        if not rows:
            paint_text(painter, first_line, _EMPTY, theme.muted)
        for _, row, rect in rows:
            row.layout.draw(painter, QPointF(rect.topLeft()))
