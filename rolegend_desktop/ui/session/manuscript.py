"""Traits and actions as text to type, and the page that shows what is understood of them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from rolegend_desktop.content.manuscript import EXAMPLES, read_entries, with_entry, write_entries
from rolegend_desktop.model.statblock import Entry
from rolegend_desktop.pages.markup import escaped
from rolegend_desktop.ui.kit.flow import Flow
from rolegend_desktop.ui.kit.job import Job
from rolegend_desktop.ui.kit.page import Page
from rolegend_desktop.ui.kit.widgets import Button, column


class Manuscript(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Entry, ...] = ()
        self._as_shown = ""
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setAccessibleName("Traits and actions")
        self.text.setPlaceholderText("ACTIONS\n\nName. What it does, worded as in either book.")
        self.text.textChanged.connect(self.edited)
        adders = [
            Button(name, partial(self._add, entry), "chip", icon="plus")
            for name, entry in EXAMPLES.items()
        ]
        layout = column(Flow(*adders, spacing=4), self.text)
        layout.setStretchFactor(self.text, 1)
        self.setLayout(layout)

    def show_entries(self, entries: tuple[Entry, ...]) -> None:
        self._shown = entries
        self.blockSignals(True)
        self.text.setPlainText(write_entries(entries))
        self.blockSignals(False)
        self._as_shown = self.text.toPlainText()

    @property
    def entries(self) -> tuple[Entry, ...]:
        """Untouched text keeps its paragraphs exactly, however oddly an import named them."""
        text = self.text.toPlainText()
        return self._shown if text == self._as_shown else read_entries(text)

    def _add(self, entry: Entry) -> None:
        text = write_entries(with_entry(self.entries, entry))
        self.text.selectAll()
        self.text.insertPlainText(text)  # Unlike setPlainText, it can be undone.
        cursor = self.text.textCursor()
        cursor.setPosition(text.rindex(f"{entry.name}. {entry.text}"))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfWord, QTextCursor.MoveMode.KeepAnchor)
        self.text.setTextCursor(cursor)
        self.text.setFocus()


class ReadingPage(Page):
    """Filled from another thread, so that typing never waits for the reader."""

    def __init__(self) -> None:
        super().__init__("What was understood", 14)
        self.setProperty("role", "well")
        self.job = Job(self)
        self.job.done.connect(self._show)
        self.job.refused.connect(
            lambda error: self._show(f"<p class=warn>{escaped(str(error))}</p>")
        )

    def read(self, html: Callable[[], str]) -> None:
        self.job.start(lambda _: html())

    def _show(self, html: str) -> None:
        self.keeping_place(lambda: self.show_html(html))
