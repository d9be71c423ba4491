"""Real keys and clicks."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QMainWindow

from rolegend_desktop.ui.features.order.boxes.box import Box
from rolegend_desktop.wording.rows import title

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


def focused():
    QApplication.processEvents()
    active = QApplication.activeWindow()
    if not (active and active.isVisible()):
        # Off screen there is no window manager to return to the window under a closed dialog.
        shown = [w for w in QApplication.topLevelWidgets() if w.isVisible()]
        main = (w for w in shown if isinstance(w, QMainWindow))
        if below := QApplication.activeModalWidget() or next(main, None):
            below.activateWindow()
            QApplication.processEvents()
    return QApplication.focusWidget()


def press(*chords):
    for chord in chords:
        combination = QKeySequence(chord)[0]
        QTest.keyClick(focused(), combination.key(), combination.keyboardModifiers())
    QApplication.processEvents()


def write(text):
    for character in text:
        if character.isascii():
            QTest.keyClicks(focused(), character)
        else:
            QTest.sendKeyEvent(
                QTest.KeyAction.Click, focused(), Qt.Key.Key_unknown, character, PLAIN
            )


def enter(line):
    write(line)
    press("Return")


def click(widget, modifiers=PLAIN):
    QApplication.processEvents()
    assert widget.isVisible() and widget.isEnabled()
    QTest.mouseClick(widget, LEFT, modifiers)
    QApplication.processEvents()


def button(parent, text):
    QApplication.processEvents()
    shown = (b for b in parent.findChildren(QAbstractButton) if b.isVisible())
    return next(b for b in shown if b.text().startswith(text))


def dialog():
    QApplication.processEvents()
    [shown] = [
        w for w in QApplication.topLevelWidgets() if isinstance(w, QDialog) and w.isVisible()
    ]
    return shown


def creature(window, name):
    return next(c for c in window.desk.table.creatures.values() if c.name == name)


def cell(window, name, part="name"):
    """The middle of a part of the row with this name, or of the chip with this text."""
    QApplication.processEvents()
    view = window.party
    place = [title(row, view.order.table) for row in view.order.rows].index(name)
    view.reveal(place)
    spot = next(s for s in view.spots_of(place) if part in (s.part, s.chip and s.chip.text))
    return spot.rect.center().toPoint() + QPoint(0, view.rowViewportPosition(place))


def click_row(window, name, modifiers=PLAIN):
    QTest.mouseClick(window.party.viewport(), LEFT, modifiers, cell(window, name))


def click_cell(window, name, part):
    QTest.mouseClick(window.party.viewport(), LEFT, PLAIN, cell(window, name, part))
    QApplication.processEvents()


def double_click_cell(window, name, part):
    point = cell(window, name, part)
    QTest.mouseClick(window.party.viewport(), LEFT, PLAIN, point)
    QTest.mouseDClick(window.party.viewport(), LEFT, PLAIN, point)
    QApplication.processEvents()


def box(window):
    """The Order's small box that is open, if any."""
    QApplication.processEvents()
    return next((each for each in window.findChildren(Box) if each.isVisible()), None)
