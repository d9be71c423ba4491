"""The code that a phone scans: black on white in either theme, as cameras need it."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from rolegend_desktop.ui.features.players.canvas import SMALLEST, Canvas, write
from rolegend_desktop.ui.kit.painting import CENTRE
from rolegend_desktop.ui.kit.theme import Theme
from rolegend_desktop.ui.session.invitation import Invitation

CAPTION = 50
_QUIET = 4  # Modules of white around it, which the standard asks for.


class JoinCode(Canvas):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Code to join by")
        self.invitation: Invitation | None = None
        self._image = QImage()

    def show_invitation(self, invitation: Invitation | None) -> None:
        self.invitation = invitation
        rows = invitation.modules if invitation else ()
        side = len(rows) + 2 * _QUIET
        self._image = QImage(side, side, QImage.Format.Format_RGB32)
        self._image.fill(Qt.GlobalColor.white)
        for y, row in enumerate(rows, _QUIET):
            for x, dark in enumerate(row, _QUIET):
                if dark:
                    self._image.setPixelColor(x, y, Qt.GlobalColor.black)
        self.update()

    def paint(self, painter: QPainter, stale: QRectF, theme: Theme) -> None:
        if not self.invitation:
            return
        width = self.area.width()
        painter.drawImage(QRectF(0, 0, width, width), self._image)
        caption = QRectF(0, width, width, CAPTION)
        write(painter, caption, self.invitation.caption, theme.muted, "text", (SMALLEST,), CENTRE)
