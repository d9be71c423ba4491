"""The code that a phone scans."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from rolegend_desktop.ui.features.players.canvas import SMALLEST, Canvas, write
from rolegend_desktop.ui.kit.painting import CENTRE
from rolegend_desktop.ui.kit.theme import Theme
from rolegend_desktop.ui.session.invitation import Invitation

CAPTION = 50


class JoinCode(Canvas):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Code to join by")
        self.invitation: Invitation | None = None
        self._image = QImage()

    def show_invitation(self, invitation: Invitation | None) -> None:
        self.invitation = invitation
        self._image = invitation.image() if invitation else QImage()
        self.update()

    def paint(self, painter: QPainter, stale: QRectF, theme: Theme) -> None:
        if not self.invitation:
            return
        width = self.area.width()
        painter.drawImage(QRectF(0, 0, width, width), self._image)
        caption = QRectF(0, width, width, CAPTION)
        write(painter, caption, self.invitation.caption, theme.muted, "text", (SMALLEST,), CENTRE)
