"""The twenty faces of a player's own die, one click each. By keys, the number is typed."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from rolegend_desktop.model.events import Verdict
from rolegend_desktop.ui.kit.painting import CENTRE, paint_text, tinted
from rolegend_desktop.ui.kit.theme import current_theme

_ACROSS, _GAP = 10, 5
_NOTES: dict[Verdict | None, str] = {"natural_1": "two fails", "natural_20": "awake"}


class Pad(QWidget):
    called = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The faces of a real d20. Or type the number, then Enter.")
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._verdicts: Sequence[Verdict | None] = ()
        self._typed: int | None = None
        self.asked = False  # It is the one thing to do next.
        self._under: int | None = None

    def show_faces(self, verdicts: Sequence[Verdict | None], typed: int | None) -> None:
        self._verdicts, self._typed = verdicts, typed
        self.update()

    def set_asked(self, asked: bool) -> None:
        self.asked = asked
        self.update()

    def place_of(self, face: int) -> QRectF:
        down, across = divmod(face - 1, _ACROSS)
        width, height = (self.width() + _GAP) / _ACROSS, (self.height() + _GAP) / 2
        return QRectF(across * width, down * height, width - _GAP, height - _GAP)

    def _face_at(self, point: QPointF) -> int | None:
        return next((face for face in range(1, 21) if self.place_of(face).contains(point)), None)

    def _hover(self, face: int | None) -> None:
        if face != self._under:
            self._under = face
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._face_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (
            face := self._face_at(event.position())
        ):
            self.called.emit(face)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its second click must not be a second save."""

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, theme = QPainter(self), current_theme()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for face, verdict in enumerate(self._verdicts, 1):
            good = verdict in ("success", "natural_20")
            ink = theme.text if verdict is None else theme.good if good else theme.bad
            place, lit = self.place_of(face), face in (self._typed, self._under)
            edge = QColor(ink) if lit else tinted(theme.now, 0.7 * self.asked)
            painter.setPen(QPen(edge, 1.5 if lit else 1))
            painter.setBrush(tinted(ink, 0.18) if lit else QColor(theme.raised))
            painter.drawRoundedRect(place.adjusted(1, 1, -1, -1), 8, 8)
            if place.height() > 30 and (note := _NOTES.get(verdict)):
                foot = place.adjusted(0, place.center().y() - place.top() + 2, 0, 0)
                foot.setHeight(13)
                paint_text(painter, foot, note, theme.muted, 11, align=CENTRE)
                place.translate(0, -6)
            paint_text(painter, place, str(face), ink, 17, bold=True, align=CENTRE)
