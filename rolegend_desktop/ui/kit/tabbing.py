"""The order in which Tab visits controls: that of the layout, read when Tab is pressed.

Qt's own order is that in which widgets were made. Mending it with `setTabOrder` slows each
dialog's opening, and can strand a panel after its focus proxy, which traps the keyboard there.
"""

from collections.abc import Iterator
from itertools import chain

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLayout, QScrollArea, QSplitter, QTabWidget, QWidget


def tab_through(part: QWidget, forwards: bool) -> bool:
    """For a window's `focusNextPrevChild`."""
    focus, step = part.window().focusWidget(), 1 if forwards else -1
    onward = _stops_after(focus, part, step) if focus else ()
    stop = next(chain(onward, _stops(part, step)), None)
    if stop:
        reasons = Qt.FocusReason
        stop.setFocus(reasons.TabFocusReason if forwards else reasons.BacktabFocusReason)
    return stop is not None


def tab_stops(part: QWidget) -> list[QWidget]:
    return list(_stops(part, 1))


def _stops(part: QWidget, step: int) -> Iterator[QWidget]:
    if not (part.isVisibleTo(part.window()) and part.isEnabled()):
        return
    if isinstance(part, QAbstractButton) and part.group():
        # A row of exclusive buttons is one stop, along which the arrows move.
        yield from [part] * part.isChecked()
    elif inner := _parts_of(part):
        for each in inner[::step]:
            yield from _stops(each, step)
    elif part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part


def _stops_after(focus: QWidget, part: QWidget, step: int) -> Iterator[QWidget]:
    """It looks only into the parts on the way, since a roll call can have hundreds of rows."""
    parts = iter(_parts_of(part)[::step])
    if holder := next((each for each in parts if each.isAncestorOf(focus)), None):
        yield from _stops_after(focus, holder, step)
        for later in parts:
            yield from _stops(later, step)


def _parts_of(part: QWidget) -> list[QWidget]:
    """In reading order. A control has none."""
    inner: list[QWidget | None] = []
    if isinstance(part, QScrollArea):
        inner = [part.widget()]
    elif isinstance(part, QSplitter):
        inner = [part.widget(place) for place in range(part.count())]
    elif isinstance(part, QTabWidget):
        inner = [part.tabBar(), part.currentWidget()]
    elif placed := getattr(part, "tab_parts", None):  # It places them itself, with no layout.
        inner = placed()
    elif not part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        layout = part.layout()
        inner = [part.focusProxy()] if layout is None else list(_laid_out(layout))
    return [each for each in inner if each is not None]


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if widget := item.widget():
            yield widget
        elif (inner := item.layout()) is not None:
            yield from _laid_out(inner)
