"""The Notes tab: write one, and read them all."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from rolegend_desktop.campaign import notes
from rolegend_desktop.model.commands import KeepNote
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS
from rolegend_desktop.ui.kit.widgets import Button, column, explain, row, shorten, toggle
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.note_list import NoteList

_EMPTY = "Write one above, or type “note the duke lied” in the bar. Players never see a secret one."


def open_notes(desk: Desk, number: str = "") -> None:
    desk.tab_wanted.emit("notes_tab", number)


class _Field(QPlainTextEdit):
    entered = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            event.key() in ENTER_KEYS
            and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        ):
            self.entered.emit()
        else:
            super().keyPressEvent(event)


class Notes(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._editing: int | None = None
        self.field = _Field(placeholderText="Write a note", tabChangesFocus=True)
        self.field.setAccessibleName("A note")
        self.field.setFixedHeight(58)
        self.field.entered.connect(self._finish)
        self.about = Dropdown[tuple[str | None, str]]("What the note is about")
        self.about.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.secret = toggle("Secret", lambda: None)
        self.secret.setChecked(True)
        explain(self.secret, "One that isn’t secret is in the players’ log and their recap.")
        self.keep_button = Button("Keep", self._finish)
        self.list = NoteList(desk, "Notes", _EMPTY)
        choices = row(self.about, self.secret, self.keep_button, spacing=6)
        choices.setStretch(0, 1)
        form = column(self.field, choices, spacing=6)
        form.setContentsMargins(12, 2, 12, 0)
        self.setLayout(column(form, self.list, spacing=0))
        desk.changed.connect(self._refresh)
        desk.campaign_changed.connect(self._start_over)
        desk.closing.connect(self.keep)

    def enter(self, number: str) -> None:
        """With a note's number, to change it. What was being written is kept first."""
        desk = self._desk
        if number and self.keep():
            note = desk.table.notes[int(number)]
            self._edit(int(number))
            self.field.insertPlainText(note.text)
            self.secret.setChecked(note.secret)
            self.about.value = note.creature, "" if note.creature else note.about
        elif desk.selection and not self.field.toPlainText():
            self.about.value = desk.selection[-1], ""
        self.field.setFocus()

    def _finish(self) -> None:
        if self.keep():
            self._desk.bar_wanted.emit()  # Or the next thing that happens would become a note.

    def keep(self) -> bool:
        text, (creature, encounter) = self.field.toPlainText().strip(), self._subject
        old, secret = self._desk.table.notes.get(self._editing or 0), self.secret.isChecked()
        command = KeepNote(text, self._editing if old else None, creature, encounter, secret)
        unchanged = not text or (old and (old.text, old.secret) == (text, secret))
        if not (unchanged or self._desk.perform(command)):
            return False
        self.field.clear()
        self.secret.setChecked(True)
        self._edit(None)
        return True

    @property
    def _subject(self) -> tuple[str | None, str]:
        creature, encounter = self.about.value if self.about.count() else (None, "")
        return creature if creature in self._desk.table.creatures else None, encounter

    def _edit(self, number: int | None) -> None:
        self._editing = number
        self.about.setEnabled(number is None)
        self.keep_button.set_label("Keep" if number is None else "Change")

    def _start_over(self) -> None:
        self._edit(None)
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible():
            table, chosen = self._desk.table, self._subject
            subjects: dict[tuple[str | None, str], str] = {(None, ""): "Campaign"}
            subjects |= {(None, each.name): shorten(each.name) for each in table.encounters}
            subjects |= {(each.id, ""): shorten(each.name) for each in table.creatures.values()}
            self.about.set_choices(subjects)
            self.about.value = chosen
            self.list.show_notes(notes.search(table))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
