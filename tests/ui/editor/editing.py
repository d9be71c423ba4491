from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.fight.table import shown


def named(desk, name):
    return next(creature for creature in desk.table.creatures.values() if creature.name == name)


def editing(desk, who):
    desk.open("edit_creature", who)
    return shown(desk)


def turn_to(dialog, title):
    tabs = dialog.pages.tabs
    place = next(n for n in range(tabs.count()) if tabs.tabText(n) == title)
    QTest.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(place).center())
    return dialog.pages.made[title]
