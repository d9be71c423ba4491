"""A grid of cards, and the search that stands behind Cast and Other."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from rolegend_desktop.campaign.turn.cards import Card
from rolegend_desktop.ui.kit.cards import CardButton, CardText
from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS
from rolegend_desktop.ui.kit.widgets import Button, column, label, row, text_field

DIGITS = 9
_GAP, _NARROWEST, _NARROWEST_LOW = 8, 128, 170


class Choice(NamedTuple):
    text: CardText
    choose: Callable[[], object]
    chosen: bool = False


def card_text(card: Card, note: str = "") -> CardText:
    return CardText(card.icon, card.name, note or card.caption, "", bool(card.why_not))


class CardGrid(QWidget):
    """It places its cards itself, which is quicker than a layout."""

    def __init__(self, low: bool = False) -> None:
        super().__init__()
        self._low, self._numbered = low, True
        self.choices: Sequence[Choice] = ()
        self.buttons: list[CardButton] = []

    def show_choices(self, choices: Sequence[Choice], numbered: bool = True) -> None:
        self.choices, self._numbered = choices, numbered
        while len(self.buttons) < len(choices):
            self.buttons.append(button := CardButton())
            button.setParent(self)
            button.clicked.connect(partial(self.press, len(self.buttons) - 1))
        self._arrange()

    def tab_parts(self) -> list[QWidget]:
        return [*self.buttons]

    def press(self, place: int, *_: object) -> None:
        if place < len(self.choices):
            self.choices[place].choose()

    def _arrange(self) -> None:
        count, room = len(self.choices), self.width() + _GAP
        low = self._low or count * (_NARROWEST + _GAP) > room
        across = max(1, room // (_NARROWEST_LOW + _GAP)) if low else max(count, 4)
        across = across if low else min(across, max(1, room // (_NARROWEST + _GAP)))
        step, height = room / across, 0
        for n, button in enumerate(self.buttons):
            if n < count:
                key = str(n + 1) if self._numbered and n < DIGITS else ""
                button.show_card(self.choices[n].text._replace(key=key, low=low))
                button.setChecked(self.choices[n].chosen)
                height = button.height() + _GAP
                left = round(n % across * step)
                button.setGeometry(left, n // across * height, round(step) - _GAP, height - _GAP)
            button.setVisible(n < count)
        self.setFixedHeight(max(0, ceil(count / across) * height - _GAP))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()


class Picker(QWidget):
    """Nine at a time, so that each has a digit."""

    def __init__(self) -> None:
        super().__init__()
        self.search = text_field("Search")
        self.more = Button("", self._turn_page, "flat", icon="chevron-right", icon_after=True)
        self.grid = CardGrid(low=True)
        self.nothing = label(role="muted", wrap=True)
        self._find: Callable[[str], list[str]] = lambda _: []
        self._make: Callable[[str], Choice | None] = lambda _: None
        self._first = 0
        self.setLayout(column(row(self.search, self.more), self.grid, self.nothing))
        self.search.textEdited.connect(lambda: self._show(0))

    def begin(
        self, prompt: str, find: Callable[[str], list[str]], make: Callable[[str], Choice | None]
    ) -> None:
        self._find, self._make = find, make
        self.search.clear()
        self.search.setPlaceholderText(prompt)
        self.search.setAccessibleName(prompt)
        self._show(0)

    def _turn_page(self) -> None:
        self._show(self._first + DIGITS)

    def _show(self, first: int) -> None:
        text = self.search.text().strip()
        names = self._find(text)
        self._first = first = first if first < len(names) else 0
        choices = [*filter(None, map(self._make, names[first : first + DIGITS]))]
        self.grid.show_choices(
            [c._replace(chosen=bool(text) and not n) for n, c in enumerate(choices)]
        )
        left = len(names) - first - DIGITS
        self.more.set_label(f"{left} more" if left > 0 else "First page")
        self.more.setVisible(len(names) > DIGITS)
        self.nothing.setText(f"Nothing is called “{text}”." if text else "Type its name.")
        self.nothing.setVisible(not choices)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            buttons = enumerate(self.grid.buttons)
            self.grid.press(next((n for n, each in buttons if each.hasFocus()), 0))
        else:
            super().keyPressEvent(event)
