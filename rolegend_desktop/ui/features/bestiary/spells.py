"""Looking a spell up."""

from rolegend_desktop.campaign.turn.cards import Hand
from rolegend_desktop.content.spells import SpellListing, level_name, search_spells
from rolegend_desktop.model.vocabulary import Edition
from rolegend_desktop.pages.spells import spell_html
from rolegend_desktop.ui.features.bestiary.finder import Column, Finder
from rolegend_desktop.ui.features.bestiary.window import Compendium, Tab
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.page import Page
from rolegend_desktop.ui.kit.widgets import Button, column, row, shorten

_COLUMNS = [
    Column[SpellListing]("Name", lambda listing: listing.name),
    Column[SpellListing]("Level", lambda listing: str(listing.level or "Cantrip"), 76),
]


class SpellsTab(Tab):
    def __init__(self, compendium: Compendium) -> None:
        super().__init__(compendium)
        self.level = Dropdown(
            "Spell level", {-1: "Any level"} | {n: level_name(n) for n in range(10)}
        )
        self.edition = Dropdown[Edition]("Edition", {"2024": "2024 rules", "2014": "2014 rules"})
        self.edition.value = self.desk.table.options.edition
        filters = row(self.level, self.edition, spacing=4)
        self.finder = Finder("Spells", "Fireball, then Enter", _COLUMNS, self._find, filters)
        self.finder.setFixedWidth(340)
        self.page = Page("Spell")
        self.page.setProperty("role", "well")
        self.cast = Button("", self._cast)
        self._close = compendium.accept
        self.finder.moved.connect(self._show_current)
        self.finder.picked.connect(self._cast)
        for dropdown in (self.level, self.edition):
            dropdown.currentIndexChanged.connect(self.finder.refresh)
        reading = column(self.page, row(None, self.cast), spacing=10)
        reading.setStretch(0, 1)
        self.setLayout(row(self.finder, reading, spacing=14))
        self.setFocusProxy(self.finder)

    def enter(self) -> None:
        self.finder.refresh()

    def _cast(self) -> None:
        if self.cast.isVisible() and self.desk.on_stage and self.finder.current:
            self._close()
            self.desk.play(self.desk.on_stage.id, self.finder.current.name)

    def _find(self, text: str) -> list[SpellListing]:
        found = search_spells(text, self.edition.value)
        return [listing for listing in found if self.level.value in (-1, listing.level)]

    def _show_current(self) -> None:
        spell = self.finder.current.read() if self.finder.current else None
        self.page.show_html(spell_html(spell) if spell else "<p class=muted>No spell fits.</p>")
        caster = self.desk.on_stage
        self.cast.set_label(f"{shorten(caster.name)} casts it" if caster else "")
        self.cast.setVisible(
            bool(spell and caster and Hand(self.desk.table, caster.id).find(spell.name))
        )
