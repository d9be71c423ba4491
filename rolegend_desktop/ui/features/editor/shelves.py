"""What a hero has from the SRD: a row of chips for each kind, and one field that finds any."""

from collections import Counter
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QMenu, QWidget

from rolegend_desktop.content.heroes import choices, shelves
from rolegend_desktop.content.heroes.shelves import Shelf
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.vocabulary import MAX_NAME_LENGTH, Edition
from rolegend_desktop.ui.kit.fields import Form
from rolegend_desktop.ui.kit.flow import Flow
from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS
from rolegend_desktop.ui.kit.widgets import (
    Button,
    clear,
    column,
    holder,
    literal,
    shorten,
    text_field,
    toggle,
)
from rolegend_desktop.ui.session.live import Unfinished


class Shelves(QWidget):
    changed = Signal()
    refused = Signal(UserError)

    def __init__(self, edition: Edition) -> None:
        super().__init__()
        self._edition = edition
        self._hero = Creature("", 1, 1)
        self._shown: object = None
        self.search = text_field(
            "Add anything", "Add a species, feat, skill, weapon, potion or spell"
        )
        self.search.setMaxLength(MAX_NAME_LENGTH)
        self.search.installEventFilter(self)
        self.adders: dict[str, Button] = {}
        self.chips: dict[str, Button] = {}
        self.mastered: dict[str, Button] = {}
        self._rows = column()
        self.setLayout(column(self.search, self._rows))

    def show_hero(self, hero: Creature) -> None:
        self._hero = hero
        held = shelves.shelved(hero, self._edition)
        if (held, hero.masteries) == self._shown:
            return
        self._shown = held, hero.masteries
        clear(self._rows)
        self.adders, self.chips = {}, {}
        rows: list[tuple[str, QWidget]] = []
        for shelf, names in held.items():
            rows.append((shelf.title, holder(self._shelf(shelf, names))))
            if shelf.title == shelves.WEAPONS and (masteries := self._masteries()):
                rows.append(("Mastery", holder(Flow(*masteries, spacing=4))))
        self._rows.addWidget(holder(Form(*rows)))

    def written(self, creature: Creature) -> Creature:
        """With whatever is still in the field."""
        creature = replace(creature, has=self._hero.has, masteries=self._hero.masteries)
        if text := self.search.text().strip():
            name = choices.placed(text, self._edition, creature.classes)
            if name is None:
                advice = "Put its text on the Homebrew page, or clear the field."
                raise Unfinished(f"The SRD has no {text} for this hero. {advice}", self.search)
            return replace(creature, has=shelves.with_one_more(creature, name, self._edition))
        return creature

    def _shelf(self, shelf: Shelf, names: list[str]) -> Flow:
        flow = Flow(spacing=4)
        for name, times in Counter(names).items():
            text = shorten(name, 40) + f" ({times})" * (times > 1)
            chip = self.chips[name] = Button(text, role="chip", icon="close", icon_after=True)
            chip.setAccessibleName(f"Remove {name}")
            chip.setCheckable(True)
            chip.setChecked(True)
            chip.clicked.connect(partial(self._remove, shelf, name))
            flow.addWidget(chip)
        if shelf.title != shelves.OTHER:
            text = "Add" if not shelf.single else "Change" if names else "Choose"
            adder = self.adders[shelf.title] = Button(f"{text}…", role="chip")
            adder.setAccessibleName(f"{text}: {shelf.title}")
            menu = QMenu(adder)
            menu.aboutToShow.connect(partial(self._offer, menu, shelf))
            adder.setMenu(menu)
            flow.addWidget(adder)
        return flow

    def _offer(self, menu: QMenu, shelf: Shelf) -> None:
        menu.clear()
        for heading, names in shelves.on_offer(shelf, self._hero, self._edition).items():
            inner = QMenu(heading, menu) if heading else menu
            if heading:
                menu.addMenu(inner)
            for name in names:
                inner.addAction(literal(name), partial(self._add, shelf, name))

    def _masteries(self) -> list[Button]:
        self.mastered = {}
        for name, mastery in shelves.masterable(self._hero, self._edition).items():
            self.mastered[name] = toggle(f"{name}: {mastery.title()}", partial(self._master, name))
            self.mastered[name].setChecked(name in self._hero.masteries)
        return list(self.mastered.values())

    def _master(self, name: str) -> None:
        others = tuple(other for other in self._hero.masteries if other != name)
        masteries = (*others, name) if self.mastered[name].isChecked() else others
        self._hero = replace(self._hero, masteries=masteries)
        self._shown = shelves.shelved(self._hero, self._edition), masteries
        self.changed.emit()

    def _add(self, shelf: Shelf, name: str) -> None:
        self._have(shelves.with_one_more(self._hero, name, self._edition), shelf)

    def _remove(self, shelf: Shelf, name: str, _checked: bool = False) -> None:
        has = list(self._hero.has)
        has.remove(name)
        self._have(tuple(has), shelf)

    def _have(self, has: tuple[str, ...], shelf: Shelf | None = None) -> None:
        self.search.setFocus()  # Whatever has it is about to go.
        self.show_hero(replace(self._hero, has=has))
        if shelf and shelf.title in self.adders:
            self.adders[shelf.title].setFocus()
        self.changed.emit()

    def _add_typed(self) -> None:
        try:
            has = self.written(self._hero).has
        except UserError as error:
            self.refused.emit(error)
        else:
            self.search.clear()
            self._have(has)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in ENTER_KEYS and self.search.text():
            self._add_typed()
            return True
        if self.search.completer() is None and event.text().strip():
            self._complete()
        return False

    def _complete(self) -> None:
        names = sorted(set(choices.everything(self._edition)), key=str.casefold)
        completer = QCompleter(self)
        completer.setModel(QStringListModel(names, completer))
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self.search.setCompleter(completer)
