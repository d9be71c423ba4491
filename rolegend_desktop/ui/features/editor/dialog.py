"""Adding creatures and editing one: the figures that everyone needs, above the pages."""

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QShowEvent,
)

from rolegend_desktop.campaign.pictures import key_of, storing
from rolegend_desktop.campaign.preview import preview
from rolegend_desktop.content.classes import levelled
from rolegend_desktop.content.heroes.hit_points import hit_points_gained, usual_hit_points
from rolegend_desktop.model.commands import AddCreatures, AnyCommand, EditCreature
from rolegend_desktop.model.creature import Creature, new_creature
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.events import Noted
from rolegend_desktop.model.vocabulary import MAX_CREATURES, CreatureId, Kind
from rolegend_desktop.ui.features.editor.calling import Calling
from rolegend_desktop.ui.features.editor.library import keep_what_is_new
from rolegend_desktop.ui.features.editor.page import captioned, number, words
from rolegend_desktop.ui.features.editor.pages import Pages
from rolegend_desktop.ui.kit.pictures import picture_in
from rolegend_desktop.ui.kit.roll_call import SpanLine
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import Button, NumberField, row, shorten
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.live import LiveDialog, Unfinished, needed
from rolegend_desktop.ui.session.portrait_well import PortraitWell
from rolegend_desktop.wording.cells import happenings
from rolegend_desktop.wording.spans import Span


class _Editor(LiveDialog):
    def __init__(self, desk: Desk, title: str, apply_text: str, creature: Creature) -> None:
        super().__init__(desk, title, apply_text)
        self.creature = creature
        self.edition = desk.table.options.edition
        self.face = PortraitWell(desk, 62, self.show_error)
        self.face.show_creature(creature, desk.table.picture_of(creature))
        self.name = words("Name", creature.name)
        self.name.setFont(font(18))
        self.max_hp = _figure("Hit point maximum", creature.max_hp if creature.id else None)
        self.ac = _figure("AC", creature.ac if creature.id else None, str(creature.ac))
        self.hp = _figure("Hit points now", creature.hp if creature.id else None, "full")
        self.temp_hp = _figure("Temporary hit points", creature.temp_hp or None, "0")
        first = next(iter(creature.classes.items()), ("", creature.level))
        self.calling = Calling(*first, "No class")
        for field in (self.calling.name, self.calling.level):
            field.setFont(font(18))
        self.figures = row(
            self.face,
            captioned(self.name),
            captioned(self.max_hp, "Max HP"),
            captioned(self.ac),
            captioned(self.hp, "HP now"),
            captioned(self.temp_hp, "Temp HP"),
            spacing=12,
        )
        self.figures.setStretch(1, 1)
        if creature.kind == "character" or creature.classes:
            self.figures.insertLayout(4, captioned(self.calling, "Class and level"))
        self.news = SpanLine()
        self.heading.insertSpacing(1, 12)
        self.heading.insertWidget(2, self.news, 1000)
        self.pages = self.new_pages()
        self.body.addLayout(self.figures)
        self.body.addWidget(self.pages, 1)
        self.calling.changed.connect(self._calling_changed)
        for typed_in in (self.name, self.max_hp, self.ac, self.hp, self.temp_hp):
            typed_in.installEventFilter(self)
            typed_in.setAcceptDrops(False)
        self.setAcceptDrops(True)
        room = desk.window.height() - 120 if desk.window else 0
        self.resize(1100, max(660, min(780, room)))
        self.name.setFocus()

    def new_pages(self) -> Pages:
        pages = Pages(self.creature, self.desk, self._headed)
        pages.changed.connect(self._follow_sheet)
        pages.refused.connect(self.refuse)
        return pages

    def _calling_changed(self) -> None:
        self.pages.follow_heading()
        self._follow_sheet()

    def _follow_sheet(self) -> None:
        try:
            self.show_usual(sheet := self.pages.written())
        except UserError as error:
            self.show_error(str(error))
        else:
            self.face.show_creature(sheet, self.face.image)
            self.refresh()

    def show_usual(self, sheet: Creature) -> None:
        """Shows the hit points and AC that follow from the sheet."""
        raise NotImplementedError

    def _headed(self, creature: Creature) -> Creature:
        """With whatever has been filled in above the pages so far."""
        classes = self.calling.classes
        further = list(creature.classes.items())[1:] if classes else []
        classes |= {name: level for name, level in further if name not in classes}
        sheet = replace(
            creature,
            name=self.name.text().strip(),
            max_hp=self.max_hp.value or 0,
            ac=self.ac.value if self.ac.isModified() and self.ac.value is not None else creature.ac,
            classes=classes,
            level=sum(classes.values()) or self.calling.level.value(),
        )
        return sheet if classes else levelled(self.creature, sheet)

    def with_figures(self, creature: Creature) -> Creature:
        name = needed(self.name.text().strip() or None, "Give a name.", self.name)
        max_hp = self.max_hp.value
        if max_hp is None:
            usual = usual_hit_points(self._headed(creature), self.edition)
            other = ", or a class" * (creature.kind == "character")
            max_hp = needed(usual, f"Give the hit point maximum{other}.", self.max_hp)
        return replace(
            creature,
            name=name,
            max_hp=max_hp,
            hp=max_hp if self.hp.value is None else self.hp.value,
            temp_hp=self.temp_hp.value or 0,
            ac=creature.ac if self.ac.value is None else self.ac.value,
            picture=self._picture(),
        )

    def _picture(self) -> str:
        same = self.face.image == self.desk.table.picture_of(self.creature)
        return self.creature.picture if same else key_of(self.face.image)

    def sheet(self) -> Creature | None:
        """None, once the DM has been shown what is wrong."""
        try:
            self.with_figures(self.creature)
            if self.face.job.running:
                raise UserError("The picture is still being read. Try again in a moment.")
            sheet = self.pages.written()
            self.show_usual(sheet)
            return self.with_figures(sheet)
        except UserError as error:
            self.refuse(error)
            return None

    def with_picture(self, command: AnyCommand, label: str) -> AnyCommand:
        return storing(self.desk.table, command, [self.face.image], label)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # Qt selects the first field's text, and the first key would replace the name.
        QTimer.singleShot(0, self, self._keep_name)
        self._keep_name()

    def _keep_name(self) -> None:
        if not self.name.isModified():
            self.name.end(False)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.face.dragEnterEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.face.dropEvent(event)

    def _pastes_picture(self, event: QEvent) -> bool:
        pasting = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)
        if not pasting or event.type() != QEvent.Type.KeyPress:
            return False
        if (source := picture_in(QGuiApplication.clipboard().mimeData())) is not None:
            self.face.take(source)
        return source is not None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return self._pastes_picture(event)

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
        elif not self._pastes_picture(event):
            super().keyPressEvent(event)


class AddDialog(_Editor):
    def __init__(self, desk: Desk, kind: Kind = "character") -> None:
        title = "Add a character" if kind == "character" else "Add quick monsters"
        blank = replace(new_creature("", 0, kind), rolls_own=kind == "character")
        super().__init__(desk, title, "Add", blank)
        self.count = _figure("How many", None, "1")
        if kind == "monster":
            self.figures.insertLayout(4, captioned(self.count))
        self.another_button = Button("Add, then another", self.apply_otherwise, hint="Ctrl+Return")
        self.footer.insertWidget(self.footer.indexOf(self.apply_button), self.another_button)
        for field in (self.name, self.max_hp, self.count):
            field.textEdited.connect(self.refresh)

    def show_usual(self, sheet: Creature) -> None:
        self.max_hp.setPlaceholderText(str(usual_hit_points(sheet, self.edition) or ""))
        self.ac.setPlaceholderText(str(sheet.ac))

    def carry_out(self) -> None:
        unknown = self.max_hp.value is None and not self.calling.classes
        if self.name.hasFocus() and self.name.text().strip() and unknown:
            self.max_hp.setFocus()  # Enter after the name is no mistake.
        elif self._add():
            self.accept()

    def apply_otherwise(self) -> None:
        if not self._add():
            return
        for field in (self.name, self.max_hp, self.ac, self.hp, self.temp_hp, self.count):
            field.clear()
        used, self.pages = self.pages, self.new_pages()
        self.calling.name.value = ""  # The level stays, since a party's is usually the same.
        self.face.show_creature(self.creature, b"")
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
        action = self.perform(
            self.with_picture(AddCreatures((sheet,) * count), f"Add {sheet.name}")
        )
        if action:
            keep_what_is_new(self.desk, self.creature, sheet)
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

    def show_usual(self, sheet: Creature) -> None:
        if not self.max_hp.isModified():
            gain = hit_points_gained(self.creature, sheet, self.edition)
            self.max_hp.value = (
                max(1, self.creature.max_hp + gain) if gain else self.creature.max_hp
            )
            self._keep_unhurt()
        if not self.ac.isModified():
            self.ac.value = sheet.ac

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
        elif sheet and self.perform(self.with_picture(EditCreature(sheet), f"Edit {sheet.name}")):
            keep_what_is_new(self.desk, self.creature, sheet)
            self.accept()


def _figure(name: str, value: int | None, placeholder: str = "") -> NumberField:
    field = number(name, value, placeholder, 84)
    field.setFont(font(18))
    return field
