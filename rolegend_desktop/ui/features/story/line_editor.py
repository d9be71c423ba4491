"""The DM's own wording for an action."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit

from rolegend_desktop.model.action import Action
from rolegend_desktop.ui.features.story.voice import Voice
from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS
from rolegend_desktop.ui.kit.typefaces import serif
from rolegend_desktop.ui.kit.widgets import Button, label
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog

_LONGEST = 10_000


class _Paragraph(QPlainTextEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            event.ignore()  # Enter is the dialog's.
        else:
            super().keyPressEvent(event)


class LineEditor(Dialog):
    def __init__(self, desk: Desk, action: Action) -> None:
        super().__init__(desk, "ROWAN’s line", "Keep")
        self._action = action
        self.text = _Paragraph(action.narration)
        self.text.setAccessibleName("The line")
        self.text.setFont(serif(17))
        self.text.setTabChangesFocus(True)
        self.text.setPlaceholderText("Leave it empty for no line.")
        self.text.selectAll()
        self.body.addWidget(label(action.label, "muted", wrap=True))
        self.body.addWidget(self.text)
        self.another_button = Button("Suggest another", self._suggest)
        self.heading.addWidget(self.another_button)
        self.text.setFocus()
        self.resize(600, 280)

    def _suggest(self) -> None:
        if line := Voice.of(self.desk).another(self._action):
            self.text.selectAll()
            self.text.insertPlainText(line)  # Unlike setPlainText, this can be undone.

    def apply(self) -> None:
        line = " ".join(self.text.toPlainText().split())
        if len(line) > _LONGEST:
            self.show_error(f"A line can have {_LONGEST:,} characters, not {len(line):,}.")
            return
        Voice.of(self.desk).amend(self._action, narration=line)
        self.accept()
