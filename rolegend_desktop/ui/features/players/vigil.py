"""A death save, which takes the whole screen."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from rolegend_desktop.ui.features.players.canvas import Canvas, Story, write
from rolegend_desktop.ui.kit.death_save import DeathSaveStage
from rolegend_desktop.ui.kit.painting import CENTRE
from rolegend_desktop.ui.kit.theme import Theme
from rolegend_desktop.ui.session.suspense import SUSPENSE_MS

_STAGE_WIDTH, _STAGE_HEIGHT = 1700, 740  # At this size its captions can be read from afar.


class Vigil(Canvas):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Death save")
        self.name = self.line = ""
        self.stage = DeathSaveStage(self, SUSPENSE_MS)

    def show_words(self, name: str, line: str) -> None:
        if (name, line) != (self.name, self.line):
            self.name, self.line = name, line
            self.setAccessibleDescription(f"{name}. {line}")
            self.paint_again(self._band(-490, 130))
            self.paint_again(self._band(370, 130))

    def place(self, rect: QRectF, unit: float) -> None:
        super().place(rect, unit)
        stage = self._band(-360, _STAGE_HEIGHT)
        self.stage.setGeometry(QRectF(stage.topLeft() * unit, stage.size() * unit).toRect())

    def _band(self, from_middle: float, height: float) -> QRectF:
        middle = self.area.center()
        return QRectF(middle.x() - _STAGE_WIDTH / 2, middle.y() + from_middle, _STAGE_WIDTH, height)

    def paint(self, painter: QPainter, stale: QRectF, theme: Theme) -> None:
        name, line = self._band(-490, 130), self._band(370, 130)
        if stale.intersects(name):
            write(painter, name, self.name, theme.text, "display", (112, 84, 60), CENTRE)
        if self.line and stale.intersects(line):
            Story(self.line, line, CENTRE).paint(painter, line, theme)
