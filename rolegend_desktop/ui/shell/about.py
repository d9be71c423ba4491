"""The Help menu's own pages: shortcuts and credits."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHeaderView, QMenu, QPlainTextEdit, QTreeWidget, QTreeWidgetItem

from rolegend_desktop import __version__
from rolegend_desktop.ui.kit.keyboard import PAGE_UP
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import give_caret, keys, label
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog

_MOST_USED_FIRST = ("Fight", "In the command bar", "Table", "Edit")
_WITHOUT_MENUS = {
    "In the command bar": [
        ("Select the row above or below (with Shift, select more)", "Up, Down"),
        ("Complete a word", "Tab"),
        ("Recall an earlier line", PAGE_UP),
        ("Clear the line, then the selection", "Esc"),
    ],
    "Elsewhere": [
        ("In the table: edit the cell or the creature", "Enter"),
        ("In the table: remove the selection", "Delete"),
        ("In the log: open the rule behind the top line", "Enter"),
        ("In the compendium: go to a tab", f"{keys('Ctrl+1')} to 5"),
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


def show_shortcuts(desk: Desk, actions: Mapping[str, QAction]) -> None:
    dialog = Dialog(desk, "Shortcuts", None)
    tree = QTreeWidget(columnCount=2)
    tree.setHeaderHidden(True)
    tree.setRootIsDecorated(False)
    tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
    tree.setAccessibleName("Shortcuts")
    for title, entries in _shortcuts(actions).items():
        heading = QTreeWidgetItem(tree, [title])
        heading.setFont(0, font(12, bold=True))
        heading.setForeground(0, dialog.palette().link())
        for entry in entries:
            QTreeWidgetItem(tree, entry)
    dialog.body.addWidget(tree)
    dialog.resize(600, 640)
    dialog.open()


def show_about(desk: Desk) -> None:
    from rolegend_desktop.licences import notices

    dialog = Dialog(desk, f"Rolegend Desktop {__version__}", None)
    about = "An offline DM screen for fifth edition. Keystone counts, and ROWAN narrates."
    credits = QPlainTextEdit(notices())
    credits.setAccessibleName("Credits and licences")
    credits.setReadOnly(True)
    give_caret(credits)
    credits.setTabChangesFocus(True)
    dialog.body.addWidget(label(about, wrap=True))
    dialog.body.addWidget(credits)
    dialog.resize(680, 520)
    dialog.open()
