"""Real keys and clicks, counted."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rolegend_desktop.wording.rows import title
from tests.ui import driving
from tests.ui.driving import LEFT, PLAIN


class Hands:
    """Every input goes through here, and is noted."""

    def __init__(self, window):
        self.window = window
        self.inputs = []

    def press(self, *chords):
        self.inputs += chords
        driving.press(*chords)

    def write(self, text):
        self.inputs += text
        driving.write(text)

    def figure(self, *totals):
        """Only the spaces between them count."""
        self.inputs += " " * (len(totals) - 1)
        driving.write(" ".join(map(str, totals)))

    def spent(self):
        """The inputs since this was last asked."""
        inputs, self.inputs = self.inputs, []
        return len(inputs)

    def enter(self, text):
        self.write(text)
        self.press("Return")

    def click_at(self, widget, point):
        self.inputs.append("click")
        assert widget.isVisible() and widget.isEnabled() and widget.rect().contains(point)
        QTest.mouseClick(widget, LEFT, PLAIN, point)
        QApplication.processEvents()

    def click(self, widget):
        self.click_at(widget, widget.rect().center())

    def click_row(self, name, part="name"):
        """Where it is now: a scroll would be one more input."""
        view = self.window.party
        QApplication.processEvents()
        row = [title(row, view.order.table) for row in view.order.rows].index(name)
        self.click_at(view.viewport(), view.rect_of(row, part).center())

    def click_item(self, view, index):
        view.scrollTo(index)
        QApplication.processEvents()
        QTest.mouseMove(view.viewport(), view.visualRect(index).center())
        self.click_at(view.viewport(), view.visualRect(index).center())

    def menu(self, key):
        action, menu_bar = self.window.menus.actions[key], self.window.menuBar()
        top = next(each for each in menu_bar.actions() if action in each.menu().actions())
        self.click_at(menu_bar, menu_bar.actionGeometry(top).center())
        self.click_at(top.menu(), top.menu().actionGeometry(action).center())

    def choose(self, dropdown, text):
        self.click(dropdown)
        row = dropdown.findText(text, Qt.MatchFlag.MatchStartsWith)
        self.click_item(dropdown.view(), dropdown.model().index(row, 0))
        assert dropdown.currentIndex() == row
