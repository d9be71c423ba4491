"""A hero's spells, features, feats and items from outside the SRD, as prose."""

from functools import partial
from typing import Literal

from msgspec.structs import asdict, replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QMenu, QPlainTextEdit

from rolegend_desktop.content.spells import level_name
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.hero import Homebrew
from rolegend_desktop.model.vocabulary import MAX_NAME_LENGTH
from rolegend_desktop.pages.readings import homebrew_html
from rolegend_desktop.ui.features.editor.library import forget, kept_for_heroes
from rolegend_desktop.ui.features.editor.page import Current, Page, words
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.widgets import Button, column, literal, row, shorten
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.live import Unfinished
from rolegend_desktop.ui.session.manuscript import ReadingPage

_Kind = Literal["spell", "feature", "feat", "item"]
_KINDS: dict[_Kind, str] = {"feature": "Feature", "spell": "Spell", "feat": "Feat", "item": "Item"}
_UNNAMED = "New"


class HomebrewPage(Page):
    """There is always one to type into. One that is left blank is left out."""

    def __init__(self, creature: Creature, current: Current, desk: Desk) -> None:
        super().__init__(creature, current)
        self._desk, self._edition = desk, desk.table.options.edition
        self._brews = list(creature.homebrew) or [Homebrew("")]
        self._filling = False
        self.list = QListWidget()
        self.list.setAccessibleName("Homebrew")
        self.list.setFixedWidth(190)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.addItems([brew.name or _UNNAMED for brew in self._brews])
        self.add_button = Button("Another", self._add, "chip", icon="plus")
        self.remove_button = Button("Remove", self._remove, "chip")
        self.library = QMenu(self)
        self.library.aboutToShow.connect(self._offer_library)
        borrow = Button("From your library…", role="chip")
        borrow.setMenu(self.library)
        self.name = words("Its name", "", "Name")
        self.name.setMaxLength(MAX_NAME_LENGTH)
        self.kind = Dropdown("Kind", _KINDS)
        levels = {level: level_name(level) for level in range(10)}
        self.level = Dropdown[int | None]("Spell level", {None: "Level as written"} | levels)
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setAccessibleName("Its text")
        self.text.setPlaceholderText(
            "Type or paste a spell, feature, feat or item, as it is printed."
        )
        self.reading = ReadingPage()
        self.reading.setFixedWidth(370)
        listing = column(self.list, row(self.add_button, self.remove_button, spacing=4), spacing=6)
        listing.addWidget(borrow)
        form = column(row(self.name, self.kind, self.level), self.text)
        self.setLayout(row(listing, form, self.reading, spacing=14))
        self.name.textEdited.connect(lambda name: self._set(name=name.strip()))
        self.kind.activated.connect(lambda: self._set(kind=self.kind.value))
        self.level.activated.connect(lambda: self._set(level=self.level.value))
        self.text.textChanged.connect(lambda: self._set(text=self.text.toPlainText()))
        self.list.currentRowChanged.connect(self._open)
        self.list.setCurrentRow(0)

    def _open(self, place: int) -> None:
        if not 0 <= place < len(self._brews):
            return
        brew, self._filling = self._brews[place], True
        self.name.setText(brew.name)
        self.kind.value, self.level.value = brew.kind, brew.level
        self.text.setPlainText(brew.text)
        self._filling = False
        self._read(brew)

    def _set(self, **fields: object) -> None:
        if not self._filling:
            place = self.list.currentRow()
            brew = self._brews[place] = replace(self._brews[place], **fields)
            self.list.currentItem().setText(brew.name or _UNNAMED)
            self._read(brew)

    def _read(self, brew: Homebrew) -> None:
        self.level.setVisible(brew.kind == "spell")
        self.reading.read(partial(homebrew_html, brew, self.current(), self._edition))

    def _add(self) -> None:
        self._brews.append(Homebrew("", kind=self.kind.value))
        self.list.addItem(_UNNAMED)
        self.list.setCurrentRow(len(self._brews) - 1)
        self.name.setFocus()

    def _offer_library(self) -> None:
        menu, brews = self.library, kept_for_heroes(self._desk)
        menu.clear()
        if not brews:
            menu.addAction("What you type here is kept for other heroes").setEnabled(False)
            return
        forgetting = QMenu("Remove from the library", menu)
        for brew in brews:
            text = f"{literal(shorten(brew.name))}\t{_KINDS[brew.kind]}"
            menu.addAction(text, partial(self._borrow, brew))
            forgetting.addAction(text, partial(forget, self._desk, brew))
        menu.addSeparator()
        menu.addMenu(forgetting)

    def _borrow(self, brew: Homebrew) -> None:
        names = [each.name for each in self._brews]
        if brew.name in names:
            self.list.setCurrentRow(names.index(brew.name))
            return
        current = self._brews[self.list.currentRow()]
        if current.name or current.text:
            self._add()
        self._set(**asdict(brew))
        self._open(self.list.currentRow())

    def _remove(self) -> None:
        place = self.list.currentRow()
        self.list.blockSignals(True)
        self.list.takeItem(place)
        self.list.blockSignals(False)
        del self._brews[place]
        if self._brews:
            self._open(self.list.currentRow())
        else:
            self._add()

    def follow(self, creature: Creature) -> bool:
        self._open(self.list.currentRow())  # Its DC and dice follow the level.
        return True

    def written(self, creature: Creature) -> Creature:
        for place, brew in enumerate(self._brews):
            if brew.text.strip() and not brew.name:
                self.list.setCurrentRow(place)
                raise Unfinished(f"Give the {brew.kind} a name.", self.name)
        return replace(creature, homebrew=tuple(brew for brew in self._brews if brew.name))
