"""A face that takes a picture: by a drop, or from its menu."""

from collections.abc import Callable

from PySide6.QtCore import QMimeData, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QAbstractButton, QMenu

from rolegend_desktop.model.creature import Creature
from rolegend_desktop.ui.kit.faces import Face, paint_face
from rolegend_desktop.ui.kit.job import Job
from rolegend_desktop.ui.kit.pictures import Source, picture_in, pixmap_of, scaled_down
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.widgets import explain
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.file_dialogs import pick_a_picture

_NO_PICTURE = "There is no picture there. Copy the picture itself, or save it and drop the file."


class PortraitWell(QAbstractButton):
    changed = Signal()

    def __init__(self, desk: Desk, size: int, complain: Callable[[str], None]) -> None:
        super().__init__()
        self._desk, self._complain = desk, complain
        self._creature = Creature("", 1, 1)
        self.image = b""
        self.job = Job(self)
        self.job.done.connect(self._take_image)
        self.job.refused.connect(lambda error: complain(str(error)))
        self.setFixedSize(size, size)
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Portrait")
        explain(self, "Drop or paste a picture, or click to choose one.")
        self.clicked.connect(self._offer)

    def show_creature(self, creature: Creature, image: bytes) -> None:
        self._creature, self.image = creature, image
        self.update()

    def take(self, source: Source) -> None:
        self.job.start(lambda _: scaled_down(source))

    def take_from(self, data: QMimeData | None) -> None:
        if (source := picture_in(data, any_file=True)) is None:
            self._complain(_NO_PICTURE)
        else:
            self.take(source)

    def _take_image(self, image: bytes) -> None:
        self.show_creature(self._creature, image)
        self.changed.emit()

    def _offer(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Choose a picture…", lambda: pick_a_picture(self._desk, self, self.take))
        menu.addAction("Paste", lambda: self.take_from(QGuiApplication.clipboard().mimeData()))
        menu.addAction("Remove", lambda: self._take_image(b"")).setEnabled(bool(self.image))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasImage():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.take_from(event.mimeData())

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, theme, rect = QPainter(self), current_theme(), QRectF(self.rect())
        face = Face.of(self._creature, pixmap_of(self.image))
        if self.underMouse() and not self.image:
            face = face._replace(icon="image-plus")
        paint_face(painter, rect.adjusted(2, 2, -2, -2), face, theme)
        if self.hasFocus():
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.text), 2))
            painter.drawRoundedRect(rect.adjusted(1, 1, -1, -1), 8, 8)
