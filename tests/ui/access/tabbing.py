"""Walking a window with Tab, and what is wrong with the walk."""

import time
from itertools import groupby

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QApplication, QWidget

from rolegend_desktop.ui.session.forecast.page import ForecastPage
from tests.ui.driving import focused, press

_MOST_PRESSES = 300


def called(widget):
    return f"{type(widget).__name__} “{widget.accessibleName()}”"


def described(widget):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Description)


def controls(window):
    """What Tab owes a visit. Of a row of exclusive buttons that is the chosen one."""

    def is_stop(widget):
        if isinstance(widget, QAbstractButton) and widget.group():
            return widget.isChecked()
        return widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()

    return {
        widget
        for widget in window.findChildren(QWidget)
        if widget.isVisible()
        and widget.isEnabled()
        and widget.window() is window
        and is_stop(widget)
    }


def walk(key, on_arrival=lambda widget: None):
    """The controls in the order visited, until the first comes round again."""
    stops = [focused()]
    for _ in range(_MOST_PRESSES):
        press(key)
        on_arrival(focused())
        if focused() is stops[0] and stops[-1] is not stops[0]:
            return [widget for widget, _ in groupby(stops)]  # A text has a stop for each link.
        stops.append(focused())
    circuit = ", ".join(map(called, dict.fromkeys(stops[-60:])))
    raise AssertionError(f"{key} never gets back to {called(stops[0])}, but goes round {circuit}")


def place(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def follows(before, after):
    """Further along the line, further down, or at the head of a column to the right."""
    return after.left() > before.center().x() or after.top() > before.center().y()


def shows_focus(widget):
    """Whether the part of it that is in view looks different without the focus."""
    if widget.visibleRegion().isEmpty() and not isinstance(widget, QAbstractScrollArea):
        return False
    window, around = widget.window(), place(widget).adjusted(-40, -12, 40, 12)
    with_focus = window.grab(around).toImage()
    widget.clearFocus()
    QApplication.processEvents()
    without = window.grab(around).toImage()
    widget.setFocus(Qt.FocusReason.OtherFocusReason)
    return with_focus != without


def await_forecast(window):
    """Its answer enables a button, which a walk in progress would miss."""
    deadline = time.monotonic() + 60
    QApplication.processEvents()
    while any(page.stream.running for page in window.findChildren(ForecastPage)):
        assert time.monotonic() < deadline, "The forecast never ended."
        time.sleep(0.01)
        QApplication.processEvents()


def faults():
    """Of the window that has the focus."""
    window, unseen, places = focused().window(), {}, {}
    await_forecast(window)

    def look(widget):
        if widget not in unseen:
            QApplication.processEvents()
            places[widget] = place(widget)  # Some are folded away until they are reached.
            unseen[widget] = not shows_focus(widget)

    forwards = walk("Tab", look)
    backwards = walk("Shift+Tab")
    found = [f"Tab misses {called(widget)}" for widget in controls(window) - set(forwards)]
    found += [f"No focus shows on {called(widget)}" for widget in unseen if unseen[widget]]
    found += [f"Markup is read out for {called(w)}" for w in forwards if "<qt>" in described(w)]
    if backwards[1:] != forwards[:0:-1]:
        found.append(f"Shift+Tab goes its own way: {[called(w) for w in backwards]}")
    steps = zip(forwards, forwards[1:] + forwards[:1], strict=True)
    leaps = [(a, b) for a, b in steps if not follows(places[a], places[b])]
    if len(leaps) > 1:  # One is the way back to the top.
        found += [f"Tab leaps from {called(a)} to {called(b)}" for a, b in leaps]
    return found
