"""A page that opens where it was asked for, and goes with Esc or a click elsewhere."""

from math import ceil

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rolegend_desktop.ui.kit.page import Page

_WIDTH, _TALLEST, _CLEARANCE = 460, 440, 34


class _Popover(Page):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()
        else:
            super().keyPressEvent(event)


def show_popover(owner: QWidget, name: str, html: str, corner: QPoint, width: int = _WIDTH) -> Page:
    """Below `corner`, which is on the screen, or above its line if there is no room."""
    page = _Popover(name)
    page.setParent(owner, Qt.WindowType.Popup)
    page.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    page.setProperty("role", "popover")
    page.setCursorWidth(0)
    page.show_html(html)
    page.document().setTextWidth(width - 14)
    height = min(_TALLEST, ceil(page.document().size().height()) + 6)
    room = owner.screen().availableGeometry()
    top = corner.y() if corner.y() + height <= room.bottom() else corner.y() - height - _CLEARANCE
    page.setGeometry(min(corner.x(), room.right() - width), max(top, room.top()), width, height)
    page.show()
    page.setFocus()
    return page
