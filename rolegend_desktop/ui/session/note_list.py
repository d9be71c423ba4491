"""Notes to read, each with what can be done to it."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QUrl

from rolegend_desktop.campaign.notes import Listed
from rolegend_desktop.model.commands import KeepNote
from rolegend_desktop.pages.notes import note_html
from rolegend_desktop.ui.kit.page import Page
from rolegend_desktop.ui.session.desk import Desk

_AT_A_TIME = 30


class NoteList(Page):
    def __init__(self, desk: Desk, name: str, when_empty: str = "") -> None:
        super().__init__(name)
        self._desk, self._when_empty = desk, when_empty
        self._notes: Sequence[Listed] = ()
        self._most = _AT_A_TIME
        self.setProperty("role", "bare")
        self.setFocusPolicy(self.focusPolicy().TabFocus)  # A click leaves typing to the bar.
        self.anchorClicked.connect(self._follow)

    def show_notes(self, notes: Sequence[Listed]) -> None:
        self._notes = notes
        body = "".join(map(note_html, range(self._most), notes))
        more = "<p><a href='more:0'>Older notes</a></p>" * (len(notes) > self._most)
        self.keeping_place(
            lambda: self.show_html(body + more or f"<p class=muted>{self._when_empty}</p>")
        )

    def fit(self, width: int, most: int) -> None:
        self.document().setTextWidth(width)
        self.setFixedHeight(min(most, ceil(self.document().size().height()) + 2))

    def _follow(self, url: QUrl) -> None:
        desk, deed = self._desk, url.scheme()
        note, number = self._notes[int(url.path())]
        if deed == "more":
            self._most *= 2
            self.show_notes(self._notes)
        elif number is None and note.creature:
            desk.open("edit_creature", note.creature)
        elif number is None:
            desk.open("bestiary", "Encounters", encounter=note.about)
        elif deed == "edit":
            desk.open("notes", str(number))
        else:
            desk.perform(
                KeepNote(note.text if deed == "tell" else None, number, secret=not note.secret)
            )
