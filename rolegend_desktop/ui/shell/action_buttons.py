"""Buttons that stand for entries of the menus."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from rolegend_desktop.ui.kit.chords import mark_chord
from rolegend_desktop.ui.kit.widgets import Button, ButtonRole, explain, keys


def action_button(action: QAction, text: str, icon: str, role: ButtonRole = "plain") -> Button:
    button, chord = Button(text, action.trigger, role, icon=icon), action.shortcut().toString()
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The keyboard has the menus.
    explain(button, f"{action.iconText()}  {keys(chord)}".strip())
    mark_chord(button, chord)
    return button
