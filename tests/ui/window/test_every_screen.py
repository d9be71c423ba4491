"""What must hold for every window that a menu opens."""

from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication, QMenu, QScrollBar, QTabBar, QTabWidget, QWidget

from rolegend_desktop.content import catalogue
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.model.commands import AddCreatures
from tests.keystone.playing import hit
from tests.ui.driving import click_row, creature, focused, press

SCREENS = [
    *("new", "rename", "rules", "restore", "character", "monster", "edit"),
    *("damage", "heal", "temp", "wait", "short"),
    *("long", "bestiary", "spells", "weapons", "homebrew", "encounters", "saved_rolls", "odds"),
    *("monitor", "narration", "commands", "shortcuts", "guide", "coverage", "about"),
    *("loot", "recap", "phones"),
]


def unnamed(top):
    def speaks(widget):
        return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name).strip()

    return [
        f"{type(w).__name__} in {type(w.parent()).__name__}"
        for w in top.findChildren(QWidget)
        if w.isVisible()
        and w.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not (w.focusProxy() or isinstance(w, QScrollBar | QTabBar))
        and not speaks(w)
    ]


@pytest.fixture
def busy(window):
    ogre = creature_from(catalogue.search("ogre")[0].block)
    window.desk.perform(AddCreatures((ogre,)))
    window.desk.perform(hit(creature(window, "Aria").id, 15))
    return window


@pytest.mark.parametrize("name", ["Aria", "Borin", "Ogre"])
def test_every_control_of_the_main_window_has_a_name_and_fits(busy, name):
    click_row(busy, name)
    QApplication.processEvents()
    assert unnamed(busy) == []
    assert busy.minimumSizeHint().width() <= 1280 and busy.minimumSizeHint().height() <= 660


@pytest.mark.parametrize("key", SCREENS)
def test_a_screen_names_its_controls_fits_and_gives_the_focus_back(busy, key):
    click_row(busy, "Borin")
    busy.menus.actions[key].trigger()
    screen = focused().window()
    assert screen is not busy
    for tabs in screen.findChildren(QTabWidget) or [None]:
        for page in range(tabs.count() if tabs else 1):
            if tabs:
                tabs.setCurrentIndex(page)
            QApplication.processEvents()
            assert unnamed(screen) == []
            least = screen.minimumSizeHint()
            assert least.width() <= 1260 and least.height() <= 670
    press("Esc")
    assert not [w for w in QApplication.topLevelWidgets() if w.isVisible() and w is not busy]
    assert focused() is busy.bar.field


def test_no_shortcut_or_menu_letter_is_given_twice(window):
    chords = Counter(k.toString() for a in window.menus.actions.values() for k in a.shortcuts())
    assert [chord for chord, uses in chords.items() if uses > 1] == []
    for menu in (window.menuBar(), *window.findChildren(QMenu)):
        letters = [a.text().split("&")[1][0].lower() for a in menu.actions() if "&" in a.text()]
        assert len(letters) == len(set(letters)), letters
