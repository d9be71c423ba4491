"""The homebrew editor. It saves as the DM types, and each save is a step of the library's undo."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QTimer

from rolegend_desktop.content.catalogue import HOMEBREW
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.names import rank_names, unused_name
from rolegend_desktop.dice import parse
from rolegend_desktop.model.commands import AddCreatures
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.pages.readings import reading_html
from rolegend_desktop.ui.features.bestiary.block_form import BlockForm
from rolegend_desktop.ui.features.bestiary.finder import Column, Finder
from rolegend_desktop.ui.features.bestiary.window import Compendium, Tab
from rolegend_desktop.ui.kit.widgets import Button, column, explain, row, shorten
from rolegend_desktop.ui.session.block_page import BlockPage
from rolegend_desktop.ui.session.homebrew import homebrew_of
from rolegend_desktop.ui.session.manuscript import ReadingPage

_PAUSE_MS = 900
_UNNAMED = "New monster"


class HomebrewTab(Tab):
    def __init__(self, compendium: Compendium) -> None:
        super().__init__(compendium)
        self._saved_as: str | None = None
        self._unsaved = False
        self._listing = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.leave)
        self.finder = Finder("Homebrew", "Your monsters", [Column[str]("Name", str)], self._find)
        self.finder.setFixedWidth(220)
        self.finder.moved.connect(self._open_current)
        self.form = BlockForm()
        self.form.edited.connect(self._edited)
        self.finder.picked.connect(self.form.texts["name"].setFocus)
        self.form.currentChanged.connect(self._preview)
        self.page = BlockPage("Preview")
        self.reading = ReadingPage()
        self.delete_button = Button("Delete", self.delete)
        self.undo_button = Button("Undo", self.undo)
        self.redo_button = Button("Redo", self.redo)
        copy = Button("Copy", lambda: self.start_from(self._draft(), copy=True))
        left = column(
            self.finder, row(Button("New", self.new), copy, self.delete_button, spacing=4)
        )
        add = Button("Add to the table", self._add, "primary")
        right = column(
            self.page, self.reading, row(self.undo_button, self.redo_button, None, add, spacing=4)
        )
        layout = row(left, self.form, right, spacing=14)
        layout.setStretch(1, 6)
        layout.setStretch(2, 5)
        self.setLayout(layout)
        self.setFocusProxy(self.finder)

    def enter(self) -> None:
        if not self._unsaved:
            self._open(
                self._saved_as or min(homebrew_of(self.desk), key=str.casefold, default=None)
            )

    def leave(self) -> bool:
        self._pause.stop()
        if not self._unsaved:
            return True
        block, old = self._draft(), self._saved_as
        name = unused_name(block.name, [name for name in homebrew_of(self.desk) if name != old])
        saved = self._change(
            f"{'Edit' if old else 'Create'} {name}",
            [replace(block, name=name)],
            [old] if old else [],
        )
        if saved:
            self._saved_as, self._unsaved = name, False
            self._list()
            clash = "" if name == block.name else f" You already have a {shorten(block.name)}."
            self.compendium.say(f"Saved as {shorten(name)}, for every campaign.{clash}")
            self._check(block)
        return saved

    def new(self) -> None:
        if self.leave():
            self._open(None)
            self._focus_name()

    def start_from(self, block: StatBlock, *, copy: bool) -> None:
        if not self.leave():
            return
        if copy:
            name = unused_name(f"{block.name} (copy)", homebrew_of(self.desk))
            self._saved_as = None
            self.form.show_block(replace(block, name=name, source=HOMEBREW))
            self._edited()
            self.leave()
        else:
            self._open(block.name)
        self._focus_name()

    def delete(self) -> None:
        name = self._saved_as if self.leave() else None
        if name and self._change(f"Delete {name}", [], [name]):
            self._saved_as = None
            self.enter()
            self.compendium.say(f"Deleted {shorten(name)}. Undo brings it back.")

    def undo(self) -> None:
        self._step(lambda: self.desk.library.undo(), "Undone")

    def redo(self) -> None:
        self._step(lambda: self.desk.library.redo(), "Redone")

    def _step(self, move: Callable[[], str], done: str) -> None:
        if not self.leave():
            return
        before = homebrew_of(self.desk)
        try:
            what = move()
        except UserError as error:
            self.compendium.show_error(str(error))
            return
        touched = [
            name for name, block in homebrew_of(self.desk).items() if before.get(name) != block
        ]
        self._open(touched[0] if touched else self._saved_as)
        self.compendium.say(f"{done}: {what}")

    def _change(self, what: str, keep: list[StatBlock], remove: list[str]) -> bool:
        try:
            self.desk.library.change(what, keep, remove)
        except UserError as error:
            self.compendium.show_error(f"Not saved. {error}")
            return False
        return True

    def _check(self, block: StatBlock) -> None:
        try:
            if block.hit_dice:
                parse(block.hit_dice)
        except UserError as error:
            self.compendium.show_error(f"Saved, but its Hit Dice can’t be rolled. {error}")

    def _add(self) -> None:
        block = self._draft()
        if self.leave() and self.compendium.perform(AddCreatures((creature_from(block),))):
            self.compendium.say(f"Added {shorten(block.name)}.")

    def _draft(self) -> StatBlock:
        block = self.form.block()
        return replace(block, name=block.name or _UNNAMED)

    def _edited(self) -> None:
        self._unsaved = True
        self._pause.start()
        self._preview()

    def _preview(self) -> None:
        block, writing = self._draft(), self.form.currentIndex() > 0
        self.page.setHidden(writing)
        self.reading.setHidden(not writing)
        if writing:
            self.reading.read(partial(reading_html, block))
        else:
            self.page.keeping_place(partial(self.page.show_block, block))

    def _focus_name(self) -> None:
        self.form.setCurrentIndex(0)
        self.form.texts["name"].setFocus()
        self.form.texts["name"].selectAll()

    def _find(self, text: str) -> list[str]:
        ranks = rank_names(text, homebrew_of(self.desk))
        return sorted(ranks, key=lambda name: (ranks[name], name.casefold()))

    def _open_current(self) -> None:
        name = self.finder.current
        if name and name != self._saved_as and not self._listing and self.leave():
            self._open(name)

    def _open(self, name: str | None) -> None:
        block = homebrew_of(self.desk).get(name or "")
        self._saved_as = block.name if block else None
        edition = self.desk.table.options.edition
        self.form.show_block(block or StatBlock("", 10, 10, edition, HOMEBREW))
        self._preview()
        self._list()

    def _list(self) -> None:
        names = self._find(self.finder.field.text())
        place = names.index(self._saved_as) if self._saved_as in names else None
        if names != self.finder.model.rows or self.finder.current != self._saved_as:
            self._listing = True
            self.finder.show_rows(names, place)
            self._listing = False
        self.delete_button.setEnabled(self._saved_as is not None)
        try:
            steps = self.desk.library.undo_label, self.desk.library.redo_label
        except UserError as error:
            steps = None, None
            self.compendium.show_error(str(error))
        for button, step in zip((self.undo_button, self.redo_button), steps, strict=True):
            button.setEnabled(step is not None)
            explain(button, step or "")
