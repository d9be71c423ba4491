"""A monster's traits and actions as prose, beside what is understood of them."""

from functools import partial

from msgspec.structs import replace

from rolegend_desktop.content.creatures import block_of, reworded
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.pages.readings import reading_html
from rolegend_desktop.ui.features.editor.page import Current, Page
from rolegend_desktop.ui.kit.widgets import row
from rolegend_desktop.ui.session.manuscript import Manuscript, ReadingPage


class AbilitiesPage(Page):
    def __init__(self, creature: Creature, current: Current) -> None:
        super().__init__(creature, current)
        self.manuscript = Manuscript()
        self.manuscript.show_entries(block_of(creature).entries)
        self.manuscript.edited.connect(self._read)
        self.reading = ReadingPage()
        layout = row(self.manuscript, self.reading, spacing=14)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._read()

    def _read(self) -> None:
        block = replace(block_of(self.current()), entries=self.manuscript.entries)
        self.reading.read(partial(reading_html, block))

    def written(self, creature: Creature) -> Creature:
        return reworded(creature, self.manuscript.entries)
