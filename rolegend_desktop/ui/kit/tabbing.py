"""The order in which Tab visits controls."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QSplitter, QWidget


def order_tabs(part: QWidget) -> None:
    """Make Tab follow the layout of this part's window, whenever its controls were made."""
    if part.isVisible():
        for before, after in pairwise(_controls(part.window())):
            QWidget.setTabOrder(before, after)


def _controls(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for item in filter(None, map(part.itemAt, range(part.count()))):
            yield from _controls(item.widget() or item.layout())
    elif isinstance(part, QScrollArea):
        yield from _controls(part.widget())
    elif isinstance(part, QSplitter):
        for place in range(part.count()):
            yield from _controls(part.widget(place))
    elif part is not None and part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    elif part is not None:
        yield from _controls(part.layout())
