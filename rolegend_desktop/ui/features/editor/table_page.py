"""A creature's part at the table, what players see of it, and the DM's notes."""

from msgspec.structs import replace
from PySide6.QtWidgets import QPlainTextEdit

from rolegend_desktop.keystone.effects import FATAL_EXHAUSTION
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.vocabulary import Kind
from rolegend_desktop.ui.features.editor.page import Current, Page, tick, words
from rolegend_desktop.ui.kit.choices import Segments
from rolegend_desktop.ui.kit.fields import Form
from rolegend_desktop.ui.kit.widgets import row

_KINDS: dict[Kind, str] = {"character": "Character", "monster": "Monster"}


class TablePage(Page):
    def __init__(self, creature: Creature, current: Current) -> None:
        super().__init__(creature, current)
        self.kind = Segments("Kind", _KINDS)
        self.kind.value = creature.kind
        self.death_saves = tick("Makes death saves", creature.death_saves)
        self.ally = tick("An ally: stays when the fight ends", creature.ally)
        self.ally.setEnabled(creature.kind == "monster")
        self.hidden = tick("Hidden from players", creature.hidden)
        self.alias = words("The name that players see", creature.alias, "Its own name")
        # Only someone who is already at the table can die of it.
        levels = range(FATAL_EXHAUSTION + bool(creature.id))
        self.exhaustion = Segments("Exhaustion", {level: str(level) for level in levels})
        for level, button in self.exhaustion.buttons.items():
            button.setAccessibleName(f"Exhaustion {level}")
        self.exhaustion.value = creature.exhaustion
        self.notes = QPlainTextEdit(creature.notes)
        self.notes.setAccessibleName("Notes")
        self.notes.setPlaceholderText("For the DM’s eyes only")
        self.notes.setTabChangesFocus(True)
        self.notes.document().setModified(False)
        self.setLayout(
            Form(
                ("Kind", row(self.kind, 12, self.death_saves, 12, self.ally, None)),
                ("Players see", row(self.alias, 12, self.hidden)),
                ("Exhaustion", row(self.exhaustion, None)),
                ("Notes", self.notes),
            )
        )
        self.kind.changed.connect(self._kind_chosen)

    def _kind_chosen(self) -> None:
        monster = self.kind.value == "monster"
        self.ally.setEnabled(monster)
        if not monster:
            self.death_saves.setChecked(True)

    def written(self, creature: Creature) -> Creature:
        return replace(
            creature,
            kind=self.kind.value,
            death_saves=self.death_saves.isChecked(),
            ally=self.ally.isChecked(),
            hidden=self.hidden.isChecked(),
            alias=self.alias.text().strip(),
            exhaustion=self.exhaustion.value,
            # Qt tidies spaces and line ends, so untouched notes are left as they came.
            notes=self.notes.toPlainText()
            if self.notes.document().isModified()
            else creature.notes,
        )
