"""Adding creatures and editing one: the figures that everyone needs, above the pages."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from rolegend_desktop.campaign.preview import preview
from rolegend_desktop.content.classes import levelled
from rolegend_desktop.model.commands import AddCreatures, EditCreature
from rolegend_desktop.model.creature import Creature, new_creature
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.events import Noted
from rolegend_desktop.model.vocabulary import MAX_CREATURES, CreatureId, Kind
from rolegend_desktop.ui.features.editor.page import captioned, number, words
from rolegend_desktop.ui.features.editor.pages import Pages
from rolegend_desktop.ui.kit.roll_call import SpanLine
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import Button, NumberField, row, shorten
from rolegend_desktop.ui.session.cells import happenings
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.live import LiveDialog, Unfinished, needed
from rolegend_desktop.wording.spans import Span


class _Editor(LiveDialog):
    def __init__(self, desk: Desk, title: str, apply_text: str, creature: Creature) -> None:
        super().__init__(desk, title, apply_text)
        self.creature = creature
        self.name = words("Name", creature.name)
        self.name.setFont(font(18))
        self.max_hp = _figure("Hit point maximum", creature.max_hp if creature.id else None)
        self.ac = _figure("AC", creature.ac if creature.id else None, str(creature.ac))
        self.hp = _figure("Hit points now", creature.hp if creature.id else None, "full")
        self.temp_hp = _figure("Temporary hit points", creature.temp_hp or None, "0")
        self.figures = row(
            captioned(self.name),
            captioned(self.max_hp, "Max HP"),
            captioned(self.ac),
            captioned(self.hp, "HP now"),
            captioned(self.temp_hp, "Temp HP"),
            spacing=12,
        )
        self.news = SpanLine()
        self.heading.insertSpacing(1, 12)
        self.heading.insertWidget(2, self.news, 1000)
        self.pages = Pages(creature, desk.table.options.edition)
        self.body.addLayout(self.figures)
        self.body.addWidget(self.pages, 1)
        self.resize(900, 610)
        self.name.setFocus()

    def with_figures(self, creature: Creature) -> Creature:
        name = needed(self.name.text().strip() or None, "Give a name.", self.name)
        max_hp = needed(self.max_hp.value, "Give the hit point maximum.", self.max_hp)
        return replace(
            creature,
            name=name,
            max_hp=max_hp,
            hp=max_hp if self.hp.value is None else self.hp.value,
            temp_hp=self.temp_hp.value or 0,
            ac=self.creature.ac if self.ac.value is None else self.ac.value,
        )

    def sheet(self) -> Creature | None:
        """None, once the DM has been shown what is wrong."""
        try:
            self.with_figures(self.creature)
            return levelled(self.creature, self.with_figures(self.pages.written()))
        except UserError as error:
            self.refuse(error)
            return None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        chord = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if event.matches(QKeySequence.StandardKey.NextChild) or (
            chord and event.key() == Qt.Key.Key_PageDown
        ):
            self.pages.turn(1)
        elif event.matches(QKeySequence.StandardKey.PreviousChild) or (
            chord and event.key() == Qt.Key.Key_PageUp
        ):
            self.pages.turn(-1)
        else:
            super().keyPressEvent(event)


class AddDialog(_Editor):
    def __init__(self, desk: Desk, kind: Kind = "character") -> None:
        title = "Add a character" if kind == "character" else "Add quick monsters"
        super().__init__(desk, title, "Add", new_creature("", 0, kind))
        self.count = _figure("How many", None, "1")
        if kind == "monster":
            self.figures.insertLayout(3, captioned(self.count))
        self.another_button = Button("Add, then another", self.apply_otherwise, hint="Ctrl+Return")
        self.footer.insertWidget(self.footer.indexOf(self.apply_button), self.another_button)
        for field in (self.name, self.max_hp, self.count):
            field.textEdited.connect(self.refresh)

    def carry_out(self) -> None:
        if self.name.hasFocus() and self.name.text().strip() and self.max_hp.value is None:
            self.max_hp.setFocus()  # Enter after the name is no mistake.
        elif self._add():
            self.accept()

    def apply_otherwise(self) -> None:
        if not self._add():
            return
        for field in (self.name, self.max_hp, self.ac, self.hp, self.temp_hp, self.count):
            field.clear()
        used, self.pages = self.pages, Pages(self.creature, self.desk.table.options.edition)
        self.name.setFocus()
        self.body.replaceWidget(used, self.pages)
        used.hide()
        used.deleteLater()
        self.cancel_button.set_label("Done")
        self.show_error()

    def _add(self) -> bool:
        count = 1 if self.count.value is None else self.count.value
        if not 1 <= count <= MAX_CREATURES:
            self.refuse(Unfinished(f"Add from 1 to {MAX_CREATURES:,} at a time.", self.count))
            return False
        sheet = self.sheet()
        if sheet is None:
            return False
        action = self.desk.perform(AddCreatures((sheet,) * count), on_error=self.show_error)
        if action:
            added = f"{count} × {sheet.name}" if count > 1 else sheet.name
            self.news.show_spans([Span(f"Added {added}", "good")])
        return action is not None


class EditDialog(_Editor):
    def __init__(self, desk: Desk, creature_id: CreatureId) -> None:
        creature = desk.table.creatures[creature_id]
        super().__init__(desk, f"Edit {shorten(creature.name)}", "Apply", creature)
        self.max_hp.textEdited.connect(self._keep_unhurt)
        for field in (self.name, self.max_hp, self.hp, self.temp_hp):
            field.textEdited.connect(self.refresh)

    def _keep_unhurt(self) -> None:
        if self.creature.hp == self.creature.max_hp and not self.hp.isModified():
            self.hp.value = self.max_hp.value

    def work_out(self) -> None:
        """What the new figures will set off, such as waking the dying."""
        command = EditCreature(self.with_figures(self.creature))
        outcome = preview(self.desk.table, command).outcomes[0]
        own = (event for event in outcome.events if event.creature == self.creature.id)
        self.news.show_spans(happenings((e for e in own if not isinstance(e, Noted)), outcome.cast))

    def show_nothing(self) -> None:
        self.news.show_spans(())

    def carry_out(self) -> None:
        sheet = self.sheet()
        if sheet == self.creature:
            self.accept()
        elif sheet:
            self.submit(EditCreature(sheet))


def _figure(name: str, value: int | None, placeholder: str = "") -> NumberField:
    field = number(name, value, placeholder, 84)
    field.setFont(font(18))
    return field
