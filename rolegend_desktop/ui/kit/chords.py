"""While Alt is held, each control that has a chord shows it."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from rolegend_desktop.ui.kit.painting import CENTRE, keycap_width, paint_text
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.widgets import keys

_HOLD_MS = 350  # Longer than it takes to press a chord that is already known.
_HEIGHT = 18


def mark_chord(control: QWidget, chord: str) -> None:
    """It binds nothing."""
    control.setProperty("chord", chord)


def paint_chord(painter: QPainter, rect: QRectF, text: str) -> None:
    theme = current_theme()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.text))
    painter.drawRoundedRect(rect, 4, 4)
    paint_text(painter, rect, text, theme.window, 12, bold=True, align=CENTRE)


class Chords(QWidget):
    """It lies over the whole window."""

    shown = Signal(bool)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self._hold = QTimer(self, singleShot=True, interval=_HOLD_MS)
        self._hold.timeout.connect(self._reveal)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._watch)

    def marked(self) -> list[tuple[QWidget, str]]:
        window = self.window()
        return [
            (control, keys(chord))
            for control in window.findChildren(QWidget)
            if (chord := control.property("chord"))
            and control.isVisible()
            and control.isEnabled()
            and control.window() is window
        ]

    def _watch(self, _left: QWidget | None, entered: QWidget | None) -> None:
        self._put_away()
        if entered and entered.window() is self.parent():
            entered.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Alt:
            if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
                self._hold.start()
            elif event.type() == QEvent.Type.KeyRelease and not event.isAutoRepeat():
                self._put_away()
        return False

    def _reveal(self) -> None:
        # The menu bar takes the keyboard after a lone Alt, unless it has seen this in between.
        QApplication.sendEvent(self, QEvent(QEvent.Type.ActivationChange))
        self.setGeometry(self.window().rect())
        self.raise_()
        self.show()
        self.shown.emit(True)

    def _put_away(self) -> None:
        self._hold.stop()
        if not self.isHidden():
            self.hide()
            self.shown.emit(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for control, text in self.marked():
            foot = control.mapTo(self.window(), QPoint(control.width() // 2, control.height()))
            width = keycap_width(text)
            left = min(foot.x() - width / 2, self.width() - width - 2)
            top = min(foot.y() - 7, self.height() - _HEIGHT)
            paint_chord(painter, QRectF(left, top, width, _HEIGHT), text)
