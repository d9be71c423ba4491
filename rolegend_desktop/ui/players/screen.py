"""The window that the players watch. Everything in it scales with its size."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from rolegend_desktop.campaign.players import ActionView, TableView
from rolegend_desktop.ui.dice.tray import DiceTray
from rolegend_desktop.ui.dying.moments import moments
from rolegend_desktop.ui.dying.stage import DeathSaveStage
from rolegend_desktop.ui.kit.painting import CENTRE, LEFT, paint_text
from rolegend_desktop.ui.kit.theme import Theme, current_theme, serif
from rolegend_desktop.ui.players.board import Board, paint_card

# Shares of the window: left, top, width and height. The margins allow for a television's overscan.
_HEADING = (0.03, 0.025, 0.94, 0.08)
_BOARD = (0.03, 0.12, 0.645, 0.69)
_TURN = (0.69, 0.12, 0.28, 0.25)
_SHOW = (0.69, 0.39, 0.28, 0.42)
_STAGE_NAME = (0.70, 0.42, 0.26, 0.08)
_STAGE = (0.693, 0.51, 0.274, 0.26)
_LINE = (0.05, 0.825, 0.90, 0.155)


class PlayerScreen(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Player screen")
        self.setAccessibleName("Player screen")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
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
        elif acting and acting.marks and (view.acting, view.rows) != self._last_turn():
            self._take_stage(acting.name)
            self.stage.show_marks(*acting.marks)
        elif view != self.view:
            self._take_stage("")
            self.tray.clear()
        self._reveal()

    def tell(self, line: str) -> None:
        self._coming_line = line
        self._reveal()

    def forget(self) -> None:
        self.view, self._coming_line = TableView(), ""
        self.tray.clear()
        self.stage.show_marks(0, 0)
        self._take_stage("")

    def _last_turn(self) -> tuple[object, ...]:
        return self.view.acting, self.view.rows

    def _take_stage(self, name: str) -> None:
        self.on_stage = name
        self.stage.setVisible(bool(name))
        self.tray.setVisible(not name)
        self.update()

    def _reveal(self) -> None:
        self.view, self.line = self._coming, self._coming_line
        self.board.show_view(self.view)
        self.setAccessibleDescription(self.line)
        self.update()

    def _area(self, shares: tuple[float, float, float, float]) -> QRectF:
        x, y, width, height = shares
        wide, high = self.width(), self.height()
        return QRectF(x * wide, y * high, width * wide, height * high)

    def _size(self, at_1080: int) -> int:
        return max(8, round(at_1080 * min(self.height() / 1080, self.width() / 1920)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        for widget, shares in ((self.board, _BOARD), (self.tray, _SHOW), (self.stage, _STAGE)):
            widget.setGeometry(self._area(shares).toRect())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11:
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        elif event.key() == Qt.Key.Key_Escape:
            self.close()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, dirty = current_theme(), event.rect()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(dirty, QColor(theme.window))
            for shares, paint in (
                (_HEADING, self._paint_heading),
                (_TURN, self._paint_turn),
                (_SHOW, self._paint_stage),
                (_LINE, self._paint_line),
            ):
                if self._reaches(dirty, area := self._area(shares)):
                    paint(painter, area, theme)

    @staticmethod
    def _reaches(dirty: QRect, area: QRectF) -> bool:
        return area.adjusted(-2, -2, 2, 2).intersects(QRectF(dirty))

    def _paint_serif(
        self, painter: QPainter, area: QRectF, text: str, size: int, align: Qt.AlignmentFlag
    ) -> None:
        """Smaller if it must be, and only then cut short."""
        wide = QFontMetricsF(serif(self._size(size))).horizontalAdvance(text)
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
        view, pad = self.view, self._size(24)
        paint_card(painter, area, theme.panel, theme.border, self._size(14))

        def band(top: float, height: float) -> QRectF:
            y, high = area.y() + top * area.height(), height * area.height()
            return QRectF(area.x() + pad, y, area.width() - 2 * pad, high)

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
            self._paint_serif(painter, self._area(_STAGE_NAME), self.on_stage, 56, CENTRE)

    def _paint_line(self, painter: QPainter, area: QRectF, theme: Theme) -> None:
        flags = int(CENTRE) | int(Qt.TextFlag.TextWordWrap)
        painter.setPen(QColor(theme.story))
        for size in (48, 40, 33, 27, 22):
            painter.setFont(serif(self._size(size), italic=True))
            if painter.boundingRect(area, flags, self.line).height() <= area.height():
                break
        painter.drawText(area, flags, self.line)
