"""Where the Order's dialogs open."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from rolegend_desktop.ui.features.order.table import OrderTable


def beside_the_order(dialog: QWidget, width: int, height: int) -> None:
    """Over the Stage, so that the rows stay in view with their previews."""
    dialog.resize(width, height)
    window = dialog.parentWidget()
    if window and (order := window.findChild(OrderTable)):
        corner = order.mapToGlobal(QPoint(order.width() + 10, -40))
        room = window.screen().availableGeometry()
        left, top = (
            min(corner.x(), room.right() - width),
            min(corner.y(), room.bottom() - height - 30),
        )
        dialog.move(max(room.left(), left), max(room.top(), top))
