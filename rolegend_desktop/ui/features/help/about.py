"""The version, the credits and the licences."""

from PySide6.QtWidgets import QPlainTextEdit

from rolegend_desktop import __version__
from rolegend_desktop.licences import notices
from rolegend_desktop.ui.kit.widgets import give_caret, label
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog


def about_dialog(desk: Desk) -> Dialog:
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
    return dialog
