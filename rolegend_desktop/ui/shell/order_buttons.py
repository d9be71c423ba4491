"""The row of buttons under the Order."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from rolegend_desktop.ui.kit.widgets import Button, row
from rolegend_desktop.ui.shell.action_buttons import action_button

_AROUND_TEXT = 34
_ADD = "bestiary", "character", "monster", "encounters", "import"


class OrderButtons(QWidget):
    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        add = Button("Add", icon="plus")
        add.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        add.setMenu(menu := QMenu(add))
        menu.addActions([actions[key] for key in _ADD])
        self.buttons = {
            "add": add,
            "damage": action_button(actions["damage"], "Damage", "sword"),
            "heal": action_button(actions["heal"], "Heal", "heart-plus"),
            "check": action_button(actions["check"], "Check", "eye"),
        }
        self.setLayout(line := row(spacing=6, margin=10))
        for button in self.buttons.values():
            width = button.fontMetrics().horizontalAdvance(button.text()) + _AROUND_TEXT
            button.setMinimumWidth(width)
            line.addWidget(button, width)
