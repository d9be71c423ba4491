"""The list of shortcuts, read from the menus."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHeaderView, QMenu, QTreeWidget, QTreeWidgetItem

from rolegend_desktop.ui.kit.keyboard import PAGE_UP
from rolegend_desktop.ui.kit.typefaces import caption_font
from rolegend_desktop.ui.kit.widgets import keys
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog

_MOST_USED_FIRST = ("Fight", "In the command bar", "Table", "Edit")
_WITHOUT_MENUS = {
    "In the command bar": [
        ("Select the row above or below (with Shift, select more)", "Up, Down"),
        ("Press the gold button, while the line is empty", "Enter"),
        ("Complete a word", "Tab"),
        ("Recall an earlier line", PAGE_UP),
        ("Clear the line, then the selection", "Esc"),
    ],
    "On the Stage": [
        ("Choose a card", f"{keys('Alt+1')} to 9"),
        ("Turn a switch on or off", f"{keys('Alt+Q')}, W, R, Y and on"),
        ("From one total to the next", "Space"),
        ("Back to whoever has the turn", "Esc"),
    ],
    "Elsewhere": [
        ("In the Order: open the cell or the creature", "Enter"),
        ("In the Order: put the creature on the Stage", "Space"),
        ("In the Order: remove the selection", "Delete"),
        ("In the Feed: the rule behind an entry", "Enter"),
        ("In the Feed: an entry’s full working", "Space"),
        ("Show the chords on the screen", f"Hold {keys('Alt+A')[:-1].rstrip('+')}"),
        ("In the bestiary: go to a tab", f"{keys('Ctrl+1')} to 5"),
        ("Skip an animation", "Any key"),
    ],
}


def _shortcuts(actions: Mapping[str, QAction]) -> dict[str, list[tuple[str, str]]]:
    groups: dict[str, list[tuple[str, str]]] = {title: [] for title in _MOST_USED_FIRST}
    for action in actions.values():
        if isinstance(menu := action.parent(), QMenu) and (chord := action.shortcut().toString()):
            entry = action.iconText().removesuffix("…"), keys(chord)
            groups.setdefault(menu.menuAction().iconText(), []).append(entry)
    return groups | _WITHOUT_MENUS


def shortcuts_dialog(desk: Desk, actions: Mapping[str, QAction]) -> Dialog:
    dialog = Dialog(desk, "Shortcuts", None)
    tree = QTreeWidget(columnCount=2)
    tree.setHeaderHidden(True)
    tree.setRootIsDecorated(False)
    tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
    tree.setAccessibleName("Shortcuts")
    for title, entries in _shortcuts(actions).items():
        heading = QTreeWidgetItem(tree, [title])
        heading.setFont(0, caption_font())
        heading.setForeground(0, dialog.palette().placeholderText())
        for entry in entries:
            QTreeWidgetItem(tree, entry)
    dialog.body.addWidget(tree)
    dialog.resize(600, 640)
    return dialog
