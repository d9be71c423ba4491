"""Encounters drawn up for a difficulty, each with how it played."""

from functools import partial
from secrets import randbits
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from rolegend_desktop.content.catalogue import TYPES
from rolegend_desktop.content.difficulty import difficulty
from rolegend_desktop.model.table import Encounter
from rolegend_desktop.ui.kit.cards import CardButton, CardText
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.widgets import Button, column, label, row, text_field
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.forecast.oracle import Oracle, stream_for
from rolegend_desktop.ui.session.homebrew import homebrew_of
from rolegend_desktop.wording.icons import creature_icon

if TYPE_CHECKING:
    from rolegend_desktop.forecast.suggesting import Suggestion


class Suggestions(QWidget):
    picked = Signal(Encounter)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.found: list[Suggestion] = []
        self.message = label(role="muted", wrap=True)
        self.stream = stream_for(desk, self)
        self.stream.grew.connect(self._show)
        self.stream.done.connect(lambda: self.message.setText("The best fit is first."))
        self.stream.refused.connect(lambda error: self.message.setText(str(error)))
        self.search = text_field("Monsters to suggest from", "Any monsters, or a name")
        self.search.setMaxLength(200)
        self.search.textEdited.connect(self.ask)
        names = list(difficulty((), [1], desk.table.options.edition).marks)
        self.wanted = Dropdown("Difficulty", {name: name for name in names})
        self.wanted.value = names[1]
        self.kind = Dropdown("Type", {"": "Any type"} | {kind: kind for kind in TYPES})
        for dropdown in (self.wanted, self.kind):
            dropdown.activated.connect(self.ask)
        self.cards: list[CardButton] = []
        self._cards = column(spacing=4)
        self.others = Button("Others", self.ask, icon="dice-multiple")
        choices = row(self.wanted, self.kind, self.others, spacing=4)
        self.setLayout(column(self.search, choices, self._cards, self.message, None))
        self.setFocusProxy(self.search)

    def ask(self) -> None:
        self._show([])
        self.message.setText("Playing each a hundred times…")
        desk, asked = self._desk, (self.wanted.value, self.search.text(), self.kind.value)
        homebrew = list(homebrew_of(desk).values())
        suggest = partial(Oracle.of(desk).suggestions, desk.table, *asked, homebrew, randbits(32))
        self.stream.follow(suggest)

    def _show(self, found: list["Suggestion"]) -> None:
        self.found = found
        while len(self.cards) < len(found):
            card = CardButton()
            card.clicked.connect(partial(self._pick, len(self.cards)))
            self.cards.append(card)
            self._cards.addWidget(card)
        for card, (encounter, tally, _) in zip(self.cards, found, strict=False):
            wins, drops = tally.percent(tally.wins), tally.percent(tally.anyone_drops)
            icon = creature_icon(encounter.squads[0].creature.type, "", False)
            note = f"{wins}% win · {drops}% someone drops"
            card.show_card(CardText(icon, encounter.name, note, low=True))
        for place, card in enumerate(self.cards):
            card.setVisible(place < len(found))
            card.setChecked(False)

    def _pick(self, place: int, _checked: bool = False) -> None:
        for other, card in enumerate(self.cards):
            card.setChecked(other == place)
        self.picked.emit(self.found[place].encounter)

    def showEvent(self, event: QShowEvent) -> None:
        if not self.found:
            self.ask()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.stream.running:
            self.stream.cancel()
            self.message.clear()
