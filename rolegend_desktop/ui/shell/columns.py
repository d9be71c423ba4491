"""The Order, the Stage and the Feed, side by side."""

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

GUTTER = 10
_KEY = "layout/columns"
_USUAL = (372, 638, 316)  # In a window 1366 wide.
_OF_MORE = (0.56, 0.27, 0.17)  # The Order has further columns to show, so it gains the most.
_NARROWEST = (330, 480, 270)


class Columns(QSplitter):
    """Once the DM has dragged a divider, they keep those proportions."""

    def __init__(self, order: QWidget, stage: QWidget, feed: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._dragged = False
        self.setHandleWidth(GUTTER)
        self.setChildrenCollapsible(False)
        for each, narrowest in zip((order, stage, feed), _NARROWEST, strict=True):
            each.setMinimumWidth(narrowest)
            self.addWidget(each)
        self.splitterMoved.connect(self._note_drag)

    def _note_drag(self) -> None:
        self._dragged = True

    def reset(self) -> None:
        self._dragged = False
        more = max(0, self.width() - 2 * GUTTER - sum(_USUAL))
        shares = zip(_USUAL, _OF_MORE, strict=True)
        self.setSizes([round(10 * (usual + more * share)) for usual, share in shares])

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._dragged:
            super().resizeEvent(event)
        else:
            self.reset()

    def restore(self, settings: QSettings) -> None:
        state = settings.value(_KEY)
        self._dragged = isinstance(state, QByteArray) and self.restoreState(state)

    def save(self, settings: QSettings) -> None:
        settings.setValue(_KEY, self.saveState() if self._dragged else "")
