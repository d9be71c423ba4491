"""Looking a spell up."""

from itertools import groupby

from rolegend_desktop.campaign.turn.cards import Hand
from rolegend_desktop.content.spells import Spell, SpellListing, level_name, search_spells
from rolegend_desktop.model.statblock import SECTION_TITLES
from rolegend_desktop.model.vocabulary import Edition
from rolegend_desktop.ui.features.bestiary.finder import Column, Finder
from rolegend_desktop.ui.features.bestiary.window import Compendium, Tab
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.page import Page, escaped, line, section, with_run_in_heading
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


def spell_html(spell: Spell) -> str:
    kind = f"Level {spell.level} {spell.school}" if spell.level else f"{spell.school} Cantrip"
    pieces = [
        f"<p class=name>{escaped(spell.name)}</p>",
        f"<p class=kind>{escaped(kind)} ({escaped(', '.join(spell.classes))})</p>",
        line("Casting Time", spell.casting_time),
        line("Range", spell.range),
        line("Components", spell.components),
        line("Duration", spell.duration),
    ]
    for tabular, group in groupby(escaped(spell.text).split("\n"), lambda text: "\t" in text):
        lines = list(group)
        pieces += [_table(lines)] if tabular else map(_paragraph, lines)
    return "".join(pieces)


def _paragraph(text: str) -> str:
    if text in SECTION_TITLES.values():  # Of a summoned creature.
        return section(text)
    style = "class=more" if text.startswith("•") else "style='margin-top: 8px'"
    return f"<p {style}>{with_run_in_heading(text)}</p>"


def _table(lines: list[str]) -> str:
    rows = (
        f"<tr{' class=band' if place % 2 == 0 else ''}>"
        + "".join(f"<td>{cell if place else f'<b>{cell}</b>'}</td>" for cell in text.split("\t"))
        + "</tr>"
        for place, text in enumerate(lines)
    )
    return f"<table cellspacing=0 cellpadding=4 style='margin-top: 8px'>{''.join(rows)}</table>"
