"""The Help menu's own pages: shortcuts and credits."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPlainTextEdit, QTreeWidget, QTreeWidgetItem

from rolegend_desktop import __version__
from rolegend_desktop.compendium.credits import SRD_CREDITS
from rolegend_desktop.ui.desk import Desk
from rolegend_desktop.ui.kit.dialog import Dialog
from rolegend_desktop.ui.kit.widgets import give_caret, keys, label

_WITHOUT_MENUS = (
    ("Select the row above or below (with Shift, select more)", "Up, Down"),
    ("Clear the command bar, then the selection", "Esc"),
    ("Complete a word in the command bar", "Tab"),
    ("In the table: edit the cell or the creature", "Enter"),
    ("In the table: remove the selection", "Delete"),
    ("In the log: open the rule behind the top line", "Enter"),
    ("Skip an animation", "Any key"),
)


def show_shortcuts(desk: Desk, actions: Mapping[str, QAction]) -> None:
    dialog = Dialog(desk, "Shortcuts", None)
    tree = QTreeWidget()
    tree.setAccessibleName("Shortcuts")
    tree.setHeaderLabels(["ACTION", "KEYS"])
    tree.setRootIsDecorated(False)
    bound = [(a.iconText(), keys(a.shortcut().toString())) for a in actions.values()]
    for name, chord in (*bound, *_WITHOUT_MENUS):
        if chord:
            QTreeWidgetItem(tree, [name.removesuffix("…"), chord])
    tree.resizeColumnToContents(0)
    dialog.body.addWidget(tree)
    dialog.resize(600, 640)
    dialog.open()


def show_about(desk: Desk) -> None:
    from rolegend_desktop.licences import notices

    dialog = Dialog(desk, f"Rolegend Desktop {__version__}", None)
    about = "An offline DM screen for fifth edition. Keystone counts, and ROWAN narrates."
    credits = QPlainTextEdit("\n\n".join((*SRD_CREDITS, notices())))
    credits.setAccessibleName("Credits and licences")
    credits.setReadOnly(True)
    give_caret(credits)
    credits.setTabChangesFocus(True)
    dialog.body.addWidget(label(about, wrap=True))
    dialog.body.addWidget(credits)
    dialog.resize(680, 520)
    dialog.open()
