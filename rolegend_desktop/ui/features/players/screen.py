"""The window that the players watch. Everything in it scales with its size."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QWidget

from rolegend_desktop.players.screen import ActionView
from rolegend_desktop.players.table import TableView
from rolegend_desktop.ui.features.players.board import ONE_COLUMN, Board, paint_card
from rolegend_desktop.ui.kit.death_save import DeathSaveStage
from rolegend_desktop.ui.kit.dice.tray import DiceTray
from rolegend_desktop.ui.kit.painting import CENTRE, ENGLISH, LEFT, paint_text
from rolegend_desktop.ui.kit.theme import Theme, current_theme
from rolegend_desktop.ui.kit.typefaces import display, serif
from rolegend_desktop.wording.moments import moments


class _Areas(NamedTuple):
    heading: QRectF
    board: QRectF
    turn: QRectF
    show: QRectF  # The dice, or the death-save stage.
    line: QRectF


def _part(area: QRectF, x: float, y: float, width: float, height: float) -> QRectF:
    wide, high = area.width(), area.height()
    return QRectF(area.x() + x * wide, area.y() + y * high, width * wide, height * high)


class PlayerScreen(QWidget):
    showing = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Player screen")
        self.setAccessibleName("Player screen")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        # Whatever the DM types next must still go to the command bar.
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setMinimumSize(480, 270)
        self.view = self._coming = TableView()
        self.line = self._coming_line = self.on_stage = ""
        self.board, self.tray, self.stage = Board(self), DiceTray(self), DeathSaveStage(self)
        self.stage.revealed.connect(self._reveal)
        self.stage.hide()

    @property
    def told(self) -> str:
        """The words that stay up from one action to the next."""
        return f"{self._coming_line}\n{self.on_stage}"

    def present(self, view: TableView, happened: ActionView, animate: bool) -> None:
        """What has nothing to show leaves the last line and dice where they are."""
        shows = happened.line or happened.rolls or happened.drama
        self._coming = view
        if shows:
            self._coming_line = happened.line
        acting = None if view.acting is None else view.rows[view.acting]
        if drama := happened.drama:
            self._take_stage(drama.name)
            # The board waits for the die to land, or it would give the result away.
            (moment,) = moments(drama.events).values()
            self.stage.play(moment, drama.before, drama.after, animate)
            return
        if happened.rolls:
            self._take_stage("")
            self.tray.throw(happened.rolls, animate)
        elif acting and acting.marks and (view != self.view or self._blank):
            self._take_stage(acting.name)
            self.stage.show_marks(*acting.marks)
        elif view != self.view or shows:
            self._take_stage("")
            self.tray.clear()
        self._reveal()

    def tell(self, line: str) -> None:
        self._coming_line = line
        self._reveal()

    def forget(self) -> None:
        self._coming_line = ""
        self.tray.clear()
        self.stage.show_marks(0, 0)
        self._take_stage("")

    @property
    def _blank(self) -> bool:
        return not (self.on_stage or self.tray.pieces)

    def _take_stage(self, name: str) -> None:
        if name != self.on_stage:
            self.on_stage = name
            self.stage.setVisible(bool(name))
            self.tray.setVisible(not name)
            self._repaint(self._areas.show)

    def _reveal(self) -> None:
        before, old, old_line = self._areas, self.view, self.line
        self.view, self.line = self._coming, self._coming_line
        self.board.show_view(self.view)
        self.setAccessibleDescription(self.line)
        if self._areas != before:
            self._arrange()
        if (self.view.title, self.view.round) != (old.title, old.round):
            self._repaint(before.heading)
        if self.view != old:
            self._repaint(before.turn)
        if self.line != old_line:
            self._repaint(before.line)

    def _repaint(self, area: QRectF) -> None:
        self.update(area.adjusted(-2, -2, 2, 2).toAlignedRect())

    @property
    def _areas(self) -> _Areas:
        """The margins allow for a television's overscan. A short list leaves more for the dice."""
        whole, split = QRectF(self.rect()), 0.58 if len(self.view.rows) <= ONE_COLUMN else 0.69
        return _Areas(
            _part(whole, 0.03, 0.025, 0.94, 0.08),
            _part(whole, 0.03, 0.12, split - 0.045, 0.69),
            _part(whole, split, 0.12, 0.97 - split, 0.25),
            _part(whole, split, 0.39, 0.97 - split, 0.42),
            _part(whole, 0.05, 0.825, 0.90, 0.155),
        )

    def _arrange(self) -> None:
        areas = self._areas
        self.board.setGeometry(areas.board.toRect())
        self.tray.setGeometry(areas.show.toRect())
        self.stage.setGeometry(_part(areas.show, 0.02, 0.27, 0.96, 0.67).toRect())
        self.update()

    def _size(self, at_1080: int) -> int:
        return max(8, round(at_1080 * min(self.height() / 1080, self.width() / 1920)))

    def showEvent(self, event: QShowEvent) -> None:
        self.showing.emit(True)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.showing.emit(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, areas = current_theme(), self._areas
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for area, paint in (
                (areas.heading, self._paint_heading),
                (areas.turn, self._paint_turn),
                (areas.show, self._paint_stage),
                (areas.line, self._paint_line),
            ):
                if event.region().intersects(area.toAlignedRect()):
                    paint(painter, area, theme)

    def _paint_serif(
        self, painter: QPainter, area: QRectF, text: str, size: int, align: Qt.AlignmentFlag
    ) -> None:
        """Smaller if it must be, and only then cut short."""
        wide = QFontMetricsF(display(self._size(size))).horizontalAdvance(text)
        face = serif(self._size(round(size * max(0.55, min(1, area.width() / (wide + 20))))))
        painter.setFont(face)
        short = QFontMetricsF(face).elidedText(text, Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area, align | Qt.TextFlag.TextSingleLine, short)

    def _paint_heading(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        painter.setPen(QColor(theme.text))
        title = area.adjusted(0, 0, -area.width() * 0.3, 0)
        self._paint_serif(painter, title, self.view.title, 52, LEFT)
        if self.view.round:
            painter.setPen(QColor(theme.warn))
            right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            self._paint_serif(painter, area, f"Round {self.view.round}", 52, right)

    def _paint_turn(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        view = self.view
        paint_card(painter, area, theme.panel, theme.border, self._size(14))

        def band(top: float, height: float) -> QRectF:
            return _part(area, 0.04, top, 0.92, height)

        if view.acting is None:
            painter.setPen(QColor(theme.muted))
            self._paint_serif(painter, band(0, 1), "Between fights", 44, CENTRE)
            return
        small = self._size(26)
        paint_text(painter, band(0.07, 0.16), "NOW", theme.muted, small, bold=True, align=CENTRE)
        painter.setPen(QColor(theme.warn))
        self._paint_serif(painter, band(0.22, 0.42), view.rows[view.acting].name, 80, CENTRE)
        if view.next is not None:
            following = f"Next: {view.rows[view.next].name}"
            paint_text(
                painter, band(0.68, 0.22), following, theme.text, self._size(36), align=CENTRE
            )

    def _paint_stage(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        if self.on_stage:
            paint_card(painter, area, theme.panel, theme.border, self._size(14))
            painter.setPen(QColor(theme.text))
            self._paint_serif(
                painter, _part(area, 0.04, 0.06, 0.92, 0.2), self.on_stage, 56, CENTRE
            )

    def _paint_line(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        flags = int(CENTRE) | int(Qt.TextFlag.TextWordWrap) | ENGLISH
        painter.setPen(QColor(theme.story))
        for size in (48, 40, 33, 27, 22):
            painter.setFont(serif(self._size(size)))
            if painter.boundingRect(area, flags, self.line).height() <= area.height():
                break
        painter.drawText(area, flags, self.line)
