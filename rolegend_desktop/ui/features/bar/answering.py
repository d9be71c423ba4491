"""A line of bare numbers, which answers what the Stage is asking for."""

import re

from PySide6.QtWidgets import QLineEdit

from rolegend_desktop.model.errors import UserError
from rolegend_desktop.ui.features.bar.display import Display, Row
from rolegend_desktop.ui.session.claims import Ask
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording.spans import Span

_NUMBERS = re.compile(r"\s*[0-9]{1,7}(\s+[0-9]{1,7})*\s*")


class Answering:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.ask: Ask | None = None
        self._numbers: tuple[int, ...] = ()

    def read(self, text: str) -> None:
        numbers = tuple(map(int, text.split())) if _NUMBERS.fullmatch(text) else ()
        ask = self._desk.asking.current
        fewest = (ask.while_selected if self._desk.selection else ask.fewest) if ask else None
        if not (ask and fewest and fewest <= len(numbers) <= ask.most):
            ask, numbers = None, ()
        old, changed = self.ask, numbers != self._numbers
        self.ask, self._numbers = ask, numbers
        if old and old.preview and not (ask and ask.preview == old.preview):
            old.preview(())
        if ask and ask.preview and (changed or ask != old):
            ask.preview(numbers)

    def give(self, field: QLineEdit) -> None:
        """A line that is refused stays in the field."""
        ask, numbers, line = self.ask, self._numbers, field.text()
        assert ask
        field.clear()
        try:
            ask.answer(numbers)
        except UserError as error:
            field.setText(line)
            self._desk.complain(str(error))

    def display(self, news: Row) -> Display:
        assert self.ask
        said = Span(", ".join(map(str, self._numbers)), "strong")
        row = news if news.spans else Row([Span(f"{self.ask.prompt}: "), said])
        return Display(row, keys="Enter applies · Esc clears")
