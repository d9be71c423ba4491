"""A creature's face: round and blue for the party, square and coral for a foe."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPaintEvent, QPen, QPixmap, QTransform
from PySide6.QtWidgets import QWidget

from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.table import Table
from rolegend_desktop.ui.kit.icons import paint_icon
from rolegend_desktop.ui.kit.painting import tinted
from rolegend_desktop.ui.kit.pictures import pixmap_of
from rolegend_desktop.ui.kit.theme import Theme, current_theme
from rolegend_desktop.wording.icons import creature_icon


class Face(NamedTuple):
    icon: str
    in_party: bool
    picture: QPixmap | None = None  # A portrait, shown in place of the icon.
    dead: bool = False

    @staticmethod
    def of(creature: Creature, picture: QPixmap | None = None) -> "Face":
        icon = creature_icon(creature.type, creature.character_class, creature.kind == "character")
        return Face(icon, creature.in_party, picture, creature.dead)

    @staticmethod
    def at(table: Table, creature: Creature) -> "Face":
        """With its portrait, as the DM sees it."""
        return Face.of(creature, pixmap_of(table.picture_of(creature)))


def paint_face(painter: QPainter, rect: QRectF, face: Face, theme: Theme) -> None:
    colour = theme.faint if face.dead else theme.side(face.in_party)
    edge = max(1.5, rect.width() / 36)
    shape = rect.adjusted(edge / 2, edge / 2, -edge / 2, -edge / 2)
    radius = shape.width() * (0.5 if face.in_party else 0.24)
    painter.save()
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    if face.picture:
        painter.setOpacity(painter.opacity() * (0.45 if face.dead else 1))
        painter.setPen(QPen(QColor(colour), edge))
        painter.setBrush(_filling(face.picture, rect, painter.device().devicePixelRatioF()))
    else:
        painter.setPen(QPen(tinted(colour, 0.6), edge))
        painter.setBrush(tinted(colour, 0.13))
    painter.drawRoundedRect(shape, radius, radius)
    if not face.picture:
        paint_icon(painter, rect, face.icon, colour, round(rect.width() * 0.56))
    painter.restore()


def _filling(picture: QPixmap, rect: QRectF, ratio: float) -> QBrush:
    """Scaled first, since a brush would only sample a large picture."""
    fitted = picture.scaled(
        (rect.size() * ratio).toSize(),
        Qt.AspectRatioMode.KeepAspectRatioByExpanding,
        Qt.TransformationMode.SmoothTransformation,
    )
    fitted.setDevicePixelRatio(ratio)
    brush, spare = QBrush(fitted), fitted.deviceIndependentSize() - rect.size()
    brush.setTransform(QTransform.fromTranslate(rect.x() - spare.width() / 2, rect.y()))
    return brush


class FaceView(QWidget):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self.face: Face | None = None

    def show_face(self, face: Face | None) -> None:
        self.face = face
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.face:
            paint_face(QPainter(self), QRectF(self.rect()), self.face, current_theme())
