"""The order in which Tab visits controls: that of the layout, read when Tab is pressed.

Qt's own order is that in which widgets were made. Mending it with `setTabOrder` slows each
dialog's opening, and can strand a panel after its focus proxy, which traps the keyboard there.
"""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLayout, QScrollArea, QSplitter, QTabWidget, QWidget


def tab_through(part: QWidget, forwards: bool) -> bool:
    """For a window's `focusNextPrevChild`."""
    focus, stops = part.window().focusWidget(), tab_stops(part)
    if not stops:
        return False
    if not forwards:
        stops.reverse()
    here = next((n for n, stop in enumerate(stops) if focus and _holds(stop, focus)), -1)
    if focus and here < 0:  # It has just been disabled or hidden.
        every = list(_controls(part))[:: 1 if forwards else -1]
        passed = set(every[: every.index(focus)] if focus in every else ())
        here = sum(stop in passed for stop in stops) - 1
    reason = Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason
    stops[(here + 1) % len(stops)].setFocus(reason)
    return True


def tab_stops(part: QWidget) -> list[QWidget]:
    return [c for c in _controls(part) if c.isVisibleTo(c.window()) and c.isEnabled()]


def _holds(stop: QWidget, focus: QWidget) -> bool:
    return stop.isAncestorOf(focus) or stop is _chosen(focus)


def _chosen(widget: QWidget) -> QWidget | None:
    """A row of exclusive buttons is one stop, along which the arrows move."""
    group = widget.group() if isinstance(widget, QAbstractButton) else None
    return group.checkedButton() if group else None


def _controls(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if part is None:
        return
    if isinstance(part, QLayout):
        for item in filter(None, map(part.itemAt, range(part.count()))):
            yield from _controls(item.widget() or item.layout())
    elif isinstance(part, QScrollArea):
        yield from _controls(part.widget())
    elif isinstance(part, QSplitter):
        for place in range(part.count()):
            yield from _controls(part.widget(place))
    elif isinstance(part, QTabWidget):
        yield part.tabBar()
        yield from _controls(part.currentWidget())
    elif chosen := _chosen(part):
        yield from [part] * (part is chosen)
    elif part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    else:
        yield from _controls(part.layout() or part.focusProxy())
