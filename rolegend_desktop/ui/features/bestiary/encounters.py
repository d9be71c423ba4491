"""Prepared encounters: build one, see how hard it is, keep it, and drop it into play."""

from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QPlainTextEdit, QStackedLayout

from rolegend_desktop.campaign.pictures import storing
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.difficulty import difficulty, party_levels
from rolegend_desktop.content.names import unused_name
from rolegend_desktop.model.commands import KeepEncounter, PlaceEncounter
from rolegend_desktop.model.table import Encounter, Squad
from rolegend_desktop.model.vocabulary import MAX_NAME_LENGTH
from rolegend_desktop.pages.blocks import Typeset
from rolegend_desktop.ui.features.bestiary.gauge import Gauge
from rolegend_desktop.ui.features.bestiary.monster_finder import CR, NAME, RULES, MonsterFinder
from rolegend_desktop.ui.features.bestiary.remembered import EncounterDraft, Unsaved
from rolegend_desktop.ui.features.bestiary.roster import Roster
from rolegend_desktop.ui.features.bestiary.squads import roll_hp_box
from rolegend_desktop.ui.features.bestiary.suggestions import Suggestions
from rolegend_desktop.ui.features.bestiary.window import Compendium, Tab
from rolegend_desktop.ui.kit.choices import Dropdown, Segments
from rolegend_desktop.ui.kit.popover import show_popover
from rolegend_desktop.ui.kit.widgets import (
    Button,
    NumberField,
    Panel,
    column,
    explain,
    holder,
    label,
    row,
    shorten,
    text_field,
    toggle,
)
from rolegend_desktop.ui.session.forecast.page import ForecastPage

_MOST_CHARACTERS = 100


class EncountersTab(Tab):
    """The encounter on show is saved when the DM turns away from it, as one action."""

    def __init__(self, compendium: Compendium) -> None:
        super().__init__(compendium)
        self._saved: Encounter | None = None
        self._kept = EncounterDraft(self.desk)
        self._played: list[Squad] = []
        self._suggested: Encounter | None = None
        self.finder = MonsterFinder(self.desk, [NAME, CR, RULES])
        self.finder.picked.connect(self._recruit)
        self.source = Segments("Monsters from", {False: "Find monsters", True: "Suggest"})
        self.source.buttons[True].set_icon("auto-fix")
        self.source.changed.connect(lambda: self.suggest(self.source.value))
        self.suggestions: Suggestions | None = None
        self.chooser = Dropdown[str]("Saved encounters")
        self.chooser.setFixedWidth(160)
        self.chooser.activated.connect(self._choose)
        self.name = text_field("Encounter name", "Name this encounter")
        self.name.setMaxLength(MAX_NAME_LENGTH)
        self.delete_button = Button("Delete", self._delete)
        self.roster = Roster(compendium)
        self.roster.dismissed.connect(self.finder.setFocus)
        self.lair = toggle("In its lair", self._edited)
        explain(self.lair, "Lair actions on initiative 20, and any extra legendary uses.")
        self.forecast = ForecastPage(self.desk)
        self.notes = QPlainTextEdit(placeholderText="Notes", tabChangesFocus=True)
        self.notes.setAccessibleName("Notes")
        self.notes.setFixedHeight(62)
        self.verdict = label(role="headline")
        self.working = label(role="muted", wrap=True)
        self.gauge = Gauge()
        self.characters = NumberField("Number of characters", width=44)
        self.level = NumberField("Level of the characters", width=56)
        for field in (self.characters, self.level):
            field.textChanged.connect(self._judge)
        self.roll_hp = roll_hp_box(self.desk)
        self.play_button = Button("Add to the table", self.play, "primary")
        self._lay_out()
        self.roster.changed.connect(self._edited)
        self.setFocusProxy(self.finder)
        self._recover()
        self.name.textChanged.connect(self._keep_draft)
        self.notes.textChanged.connect(self._keep_draft)

    def _lay_out(self) -> None:
        add = Button("Add", self._recruit, hint="Return")
        add.setAccessibleName("Add to the encounter")
        self._sources = QStackedLayout()
        self.read_button = Button("Stat block", self._read, icon="book-open-variant")
        self._sources.addWidget(holder(column(self.finder, row(self.read_button, add, spacing=6))))
        left = holder(column(self.source, self._sources))
        left.setFixedWidth(350)
        party = row(self.characters, label("of level", "muted"), self.level, spacing=6)
        verdict = row(self.verdict, None, party)
        sheet = column(self.roster, self.notes, verdict, self.gauge, self.working, margin=12)
        sheet.setStretch(0, 1)
        middle = column(
            row(self.chooser, self.name, self.delete_button),
            Panel(sheet, "well"),
            row(Button("Save", self.leave), self.lair, None, self.roll_hp, self.play_button),
        )
        ahead = (label("Forecast", "caption"), row(self.forecast.rests, None), self.forecast)
        right = Panel(column(*ahead, None, spacing=10, margin=12), "well")
        right.setFixedWidth(330)
        self.setLayout(row(left, middle, right, spacing=14))

    @property
    def squads(self) -> list[Squad]:
        return self.roster.squads

    def edit(self, name: str) -> None:
        if self.leave():
            self._show(name)

    def suggest(self, suggesting: bool = True) -> None:
        if suggesting and self.suggestions is None:
            self.suggestions = Suggestions(self.desk)
            self.suggestions.picked.connect(self._take_suggestion)
            self._sources.addWidget(self.suggestions)
        self.source.value = suggesting
        self._sources.setCurrentIndex(suggesting)
        self.setFocusProxy(self.suggestions if self.suggestions and suggesting else self.finder)

    def _take_suggestion(self, encounter: Encounter) -> None:
        """One that was only looked at makes way for the next. Anything else is saved first."""
        if self._draft() == self._suggested or self.leave():
            self._show("", encounter)
            self._suggested = self._draft()

    def enter(self) -> None:
        self.finder.refresh()
        if not self._changed():
            self._show(self._saved.name if self._saved else "")

    def leave(self) -> bool:
        if not self._changed():
            return True
        draft, old_name = self._draft(), self._saved.name if self._saved else None
        taken = [kept.name for kept in self.desk.table.encounters if kept.name != old_name]
        name = unused_name(draft.name or self._describe(), taken)
        keep = KeepEncounter(old_name or name, replace(draft, name=name))
        command = storing(self.desk.table, keep, self.roster.images, f"Save {name}")
        if not self.compendium.perform(command):
            return False
        self._show(name)
        self.compendium.say(f"Saved {shorten(name)}.")
        return True

    def undo(self) -> None:
        if self.leave():
            super().undo()

    def before_fight(self) -> bool:
        """The encounter on show is the fight that the DM means."""
        if self.squads and self.squads != self._played:
            self.play()
            return self.squads == self._played
        return self.leave()

    def play(self) -> None:
        if not self.leave():  # Which gives it the name by which it will count as played.
            return
        if self.compendium.perform(PlaceEncounter(self._draft(), self.roll_hp.isChecked())):
            self._played = list(self.squads)
            self.compendium.say(f"{shorten(self.name.text())} is at the table.")

    def _recover(self) -> None:
        if unsaved := self._kept.read():
            self._show(unsaved.saved_as, unsaved.encounter)
            self.compendium.say("This is the encounter that you were building, not yet saved.")

    def _keep_draft(self) -> None:
        if self._changed():
            self._kept.write(Unsaved(self._draft(), self._saved.name if self._saved else ""))
        else:
            self._kept.forget()

    def _draft(self) -> Encounter:
        name = " ".join(self.name.text().split())
        return Encounter(name, tuple(self.squads), self.notes.toPlainText(), self.lair.isChecked())

    def _changed(self) -> bool:
        return self._draft() != (self._saved or Encounter(""))

    def _describe(self) -> str:
        names = ", ".join(squad.creature.name for squad in self.squads)
        return shorten(names, 60) or "Encounter"

    def _show(self, name: str, draft: Encounter | None = None) -> None:
        kept = {encounter.name: encounter for encounter in self.desk.table.encounters}
        self._saved = kept.get(name)
        encounter = draft or self._saved or Encounter("")
        self.chooser.set_choices({"": "New encounter"} | {name: shorten(name) for name in kept})
        self.chooser.value = name
        self.delete_button.setEnabled(self._saved is not None)
        self.name.setText(encounter.name)
        self.notes.setPlainText(encounter.notes)
        self.lair.setChecked(encounter.lair)
        self.roster.show_squads(list(encounter.squads))

    def _choose(self) -> None:
        self.edit(self.chooser.value)

    def _delete(self) -> None:
        if self._saved and self.compendium.perform(KeepEncounter(self._saved.name, None)):
            self.compendium.say(f"Deleted {shorten(self._saved.name)}. Undo brings it back.")
            self.chooser.setFocus()  # The next stop is the notes, which would take Ctrl+Z.
            self._show("")

    def _read(self) -> None:
        """Over the roster, so that the list stays in view."""
        if listing := self.finder.current:
            html, corner = Typeset(listing.block).html, self.roster.mapToGlobal(QPoint())
            show_popover(self, listing.name, html, corner, self.roster.width())

    def _recruit(self) -> None:
        if self.finder.current is None:
            return
        recruit = creature_from(self.finder.current.block)
        count = self.roster.recruit(recruit, self.finder.typed_count or 1)
        self.finder.stand_by()
        self.compendium.say(f"Now {count} × {shorten(recruit.name)}. {self.verdict.text()}.")

    def _edited(self) -> None:
        self.play_button.setEnabled(bool(self.squads))
        self.forecast.ask(self._draft())
        self._judge()
        self._keep_draft()

    def _judge(self) -> None:
        """For the party at the table, unless the DM types another size or level."""
        known = party_levels(self.desk.table)
        span = sorted({level or 1 for level in known}) or [1]
        self.characters.setPlaceholderText(str(len(known) or 4))
        self.level.setPlaceholderText(f"{span[0]}–{span[-1]}" if span[1:] else str(span[0]))
        size = min(max(self.characters.value or len(known) or 4, 1), _MOST_CHARACTERS)
        usual = known or [0]
        levels = [self.level.value or usual[n % len(usual)] for n in range(size)]
        found = difficulty(self.squads, levels, self.desk.table.options.edition)
        self.verdict.setText(f"{found.name} · {found.xp:,} XP" if found.name else "No monsters yet")
        self.gauge.show_difficulty(found)
        notes = [f"{found.xp // size:,} XP a character."] if found.name else []
        if found.multiplier != 1:
            notes.append(f"Their number weighs it ×{found.multiplier:g}: {found.weighed_xp:,}.")
        if not all(levels):
            notes.append("Where no level is given, it counts as 1.")
        self.working.setText(" ".join(notes))
