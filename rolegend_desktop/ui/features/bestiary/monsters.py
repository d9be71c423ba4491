"""The bestiary: find a monster, read it, add some."""

from collections.abc import Iterable
from threading import Thread

from PySide6.QtCore import QTimer

from rolegend_desktop.content.catalogue import HOMEBREW, SIZES, TYPES, Filters, Listing, warm_up
from rolegend_desktop.content.challenge import RATINGS
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.srd.files import SOURCES
from rolegend_desktop.model.commands import AddCreatures
from rolegend_desktop.ui.features.bestiary.monster_finder import (
    CR,
    NAME,
    RULES,
    TYPE,
    MonsterFinder,
)
from rolegend_desktop.ui.features.bestiary.squads import count_field, roll_hp_box, table_summary
from rolegend_desktop.ui.features.bestiary.window import START, Compendium, Tab
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.widgets import Button, column, row, shorten
from rolegend_desktop.ui.session.block_page import BlockPage

_NOTHING = "<p class=muted>No monster fits. Try fewer letters, or fewer filters.</p>"
_SETTLED_MS = 300


def _choices(anything: str, values: Iterable[str], prefix: str = "") -> dict[str, str]:
    return {"": anything} | {value: prefix + value for value in values}


class MonstersTab(Tab):
    def __init__(self, compendium: Compendium) -> None:
        super().__init__(compendium)
        self.filters = [
            Dropdown("Lowest Challenge Rating", _choices("From CR 0", RATINGS[1:], "From CR ")),
            Dropdown("Highest Challenge Rating", _choices("To CR 30", RATINGS[:-1], "To CR ")),
            Dropdown("Type", _choices("Any type", TYPES)),
            Dropdown("Size", _choices("Any size", SIZES)),
            Dropdown("Source", _choices("Any book", (*SOURCES.values(), HOMEBREW))),
        ]
        for dropdown in self.filters:
            dropdown.currentIndexChanged.connect(self._filter)
            dropdown.setMinimumWidth(96)
        self.finder = MonsterFinder(
            self.desk, [NAME, CR, TYPE, RULES], row(*self.filters, spacing=4)
        )
        self.finder.moved.connect(self._show_current)
        self.finder.moved.connect(self._name_start)
        self.finder.picked.connect(self.add)
        self.finder.view.clicked.connect(self._note_click)
        self._clicked = False
        self.page = BlockPage("Stat block")
        self.count = count_field("How many")
        self.roll_hp = roll_hp_box(self.desk)
        self.add_button = Button("Add", self.add, "primary", "Return")
        self.edit_button = Button("Edit a copy", self._edit)
        actions = row(self.edit_button, None, self.roll_hp, self.count, self.add_button)
        layout = row(self.finder, column(self.page, actions), spacing=14)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.finder)
        # The spelling library takes several frames to load, so not at the first typo.
        # Nor at once: the thread would fight the window's first paint for the interpreter.
        QTimer.singleShot(_SETTLED_MS, self, lambda: Thread(target=warm_up).start())

    def enter(self) -> None:
        self.finder.refresh()
        self.compendium.say(table_summary(self.desk.table))

    def add(self) -> None:
        listing, count = self.finder.current, self.count.value()
        if listing is None:
            return
        if self.finder.typed_count == 0:
            self.compendium.show_error("Add at least one.")
            return
        creatures = (creature_from(listing.block),) * (self.finder.typed_count or count)
        if self.compendium.perform(AddCreatures(creatures, self.roll_hp.isChecked())):
            self._clicked = False
            self.finder.stand_by()
            self.finder.field.setModified(False)
            self._name_start()
            self.count.setValue(self.finder.typed_count or 1)
            added = f"Added {len(creatures)} × {shorten(listing.name)}."
            self.compendium.say(f"{added} {table_summary(self.desk.table)}")

    @property
    def _typed_in(self) -> Listing | None:
        """One that is searched for and not yet added; or clicked, with no foe at the table."""
        field = self.finder.field
        typed = field.isModified() and field.text().strip()
        clicked = self._clicked and not any(self.desk.table.foes_left)
        return self.finder.current if typed or clicked else None

    def _note_click(self) -> None:
        self._clicked = True
        self._name_start()

    def _name_start(self) -> None:
        listing = self._typed_in
        text = f"Add {shorten(listing.name, 20)} and start" if listing else START
        self.compendium.start_button.set_label(text)

    def before_fight(self) -> bool:
        if self._typed_in:
            self.add()
        return not self._typed_in

    def leave(self) -> bool:
        self.compendium.start_button.set_label(START)
        return True

    def _filter(self) -> None:
        self.finder.filters = Filters(*(dropdown.value for dropdown in self.filters))
        self.finder.refresh()

    def _show_current(self) -> None:
        listing, typed = self.finder.current, self.finder.typed_count
        if listing:
            self.page.show_block(listing.block)
        else:
            self.page.show_other(_NOTHING)
        if typed is not None or not self.count.isEnabled():
            self.count.setValue(typed or 1)
        self.count.setEnabled(typed is None)
        self.add_button.setEnabled(listing is not None)
        self.edit_button.setEnabled(listing is not None)
        self.edit_button.set_label(
            "Edit" if listing and listing.source == HOMEBREW else "Edit a copy"
        )

    def _edit(self) -> None:
        if listing := self.finder.current:
            self.compendium.homebrew.start_from(listing.block, copy=listing.source != HOMEBREW)
