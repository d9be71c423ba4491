"""Prepared encounters: build one, see how hard it is, keep it, and drop it into play."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QScrollArea

from rolegend_desktop.content.challenge import xp_of
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.difficulty import difficulty, party_levels
from rolegend_desktop.content.names import unused_name
from rolegend_desktop.model.commands import AddCreatures, KeepEncounter
from rolegend_desktop.model.table import Encounter, Squad
from rolegend_desktop.model.vocabulary import MAX_CREATURES, MAX_NAME_LENGTH
from rolegend_desktop.ui.features.bestiary.gauge import Gauge
from rolegend_desktop.ui.features.bestiary.monster_finder import CR, NAME, RULES, MonsterFinder
from rolegend_desktop.ui.features.bestiary.remembered import EncounterDraft, Unsaved
from rolegend_desktop.ui.features.bestiary.squads import count_field, roll_hp_box
from rolegend_desktop.ui.features.bestiary.window import Compendium, Tab
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.widgets import (
    Button,
    NumberField,
    Panel,
    clear,
    column,
    holder,
    label,
    row,
    shorten,
    text_field,
)

_MOST_CHARACTERS = 100


class EncountersTab(Tab):
    """The encounter on show is saved when the DM turns away from it, as one action."""

    def __init__(self, compendium: Compendium) -> None:
        super().__init__(compendium)
        self._saved: Encounter | None = None
        self._kept = EncounterDraft(self.desk)
        self.squads: list[Squad] = []
        self._played: list[Squad] = []
        self.finder = MonsterFinder(self.desk, [NAME, CR, RULES])
        self.finder.picked.connect(self._recruit)
        self.chooser = Dropdown[str]("Saved encounters")
        self.chooser.setMinimumWidth(190)
        self.chooser.activated.connect(self._choose)
        self.name = text_field("Encounter name", "Name this encounter")
        self.name.setMaxLength(MAX_NAME_LENGTH)
        self.delete_button = Button("Delete", self._delete)
        self._rows = column(spacing=4)
        roster = QScrollArea(widgetResizable=True)
        roster.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        roster.setWidget(holder(column(self._rows, None)))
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
        of_level = label("characters of level", "muted")
        party = row(self.verdict, None, self.characters, of_level, self.level)
        sheet = column(roster, self.notes, party, self.gauge, self.working, margin=12)
        sheet.setStretch(0, 1)
        right = column(
            row(self.chooser, self.name, self.delete_button),
            Panel(sheet),
            row(Button("Save", self.leave), None, self.roll_hp, self.play_button),
        )
        left = column(
            self.finder, row(None, Button("Add to the encounter", self._recruit, hint="Return"))
        )
        layout = row(left, right, spacing=14)
        layout.setStretch(0, 2)
        layout.setStretch(1, 3)
        self.setLayout(layout)
        self.setFocusProxy(self.finder)
        self._recover()
        self.name.textChanged.connect(self._keep_draft)
        self.notes.textChanged.connect(self._keep_draft)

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
        if not self.compendium.perform(KeepEncounter(old_name or name, replace(draft, name=name))):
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
        creatures = tuple(s.creature for s in self.squads for _ in range(s.count))
        command = AddCreatures(creatures, self.roll_hp.isChecked())
        if self.leave() and self.compendium.perform(command):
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
        return Encounter(name, tuple(self.squads), self.notes.toPlainText())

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
        self.squads = list(encounter.squads)
        self._show_squads()

    def _choose(self) -> None:
        wanted = self.chooser.value
        if self.leave():
            self._show(wanted)

    def _delete(self) -> None:
        if self._saved and self.compendium.perform(KeepEncounter(self._saved.name, None)):
            self.compendium.say(f"Deleted {shorten(self._saved.name)}. Undo brings it back.")
            self.chooser.setFocus()  # The next stop is the notes, which would take Ctrl+Z.
            self._show("")

    def _recruit(self) -> None:
        if self.finder.current is None:
            return
        recruit, count = creature_from(self.finder.current.block), self.finder.typed_count or 1
        place = next((n for n, s in enumerate(self.squads) if s.creature == recruit), None)
        if place is None:
            place = len(self.squads)
            self.squads.append(Squad(recruit, 0))
        self.squads[place] = Squad(recruit, min(self.squads[place].count + count, MAX_CREATURES))
        self.finder.start_over()
        self._show_squads()
        count = self.squads[place].count
        self.compendium.say(f"Now {count} × {shorten(recruit.name)}. {self.verdict.text()}.")

    def _show_squads(self) -> None:
        clear(self._rows)
        for place, squad in enumerate(self.squads):
            creature = squad.creature
            count = count_field(f"How many of {creature.name}")
            count.setValue(squad.count)
            count.valueChanged.connect(partial(self._recount, place))
            rating = f"CR {creature.block.cr} · " if creature.block and creature.block.cr else ""
            remove = Button("Remove", partial(self._dismiss, place), "flat")
            remove.setAccessibleName(f"Remove {creature.name}")
            worth = label(f"{rating}{xp_of(creature):,} XP each", "muted")
            self._rows.addLayout(row(count, label(shorten(creature.name)), None, worth, remove))
        if not self.squads:
            self._rows.addWidget(label("Find monsters on the left, and press Enter.", "muted"))
        self.play_button.setEnabled(bool(self.squads))
        self._judge()
        self._keep_draft()

    def _recount(self, place: int, count: int) -> None:
        self.squads[place] = replace(self.squads[place], count=count)
        self._judge()
        self._keep_draft()

    def _dismiss(self, place: int) -> None:
        del self.squads[place]
        self._show_squads()
        self.finder.setFocus()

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
