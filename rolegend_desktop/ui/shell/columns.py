"""The Order, the Stage and the Feed, side by side."""

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtWidgets import QSplitter, QWidget

GUTTER = 10
_KEY = "layout/columns"
_SHARES = (372, 638, 316)  # They keep these proportions as the window grows.
_NARROWEST = (330, 480, 270)


class Columns(QSplitter):
    def __init__(self, order: QWidget, stage: QWidget, feed: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setHandleWidth(GUTTER)
        self.setChildrenCollapsible(False)
        for each, narrowest in zip((order, stage, feed), _NARROWEST, strict=True):
            each.setMinimumWidth(narrowest)
            self.addWidget(each)

    def reset(self) -> None:
        self.setSizes([share * 10 for share in _SHARES])

    def restore(self, settings: QSettings) -> None:
        state = settings.value(_KEY)
        if not (isinstance(state, QByteArray) and self.restoreState(state)):
            self.reset()

    def save(self, settings: QSettings) -> None:
        settings.setValue(_KEY, self.saveState())
