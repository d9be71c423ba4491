"""The main window's dice: the tray, with the roller laid on its felt."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu

from rolegend_desktop.campaign import Change
from rolegend_desktop.model.abilities import parts_text
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.commands import Damage, Heal
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.events import PartsRolled
from rolegend_desktop.ui.features.dice.results import (
    amount_of,
    as_parts,
    headline,
    history,
    notation_of,
    rolls_of,
)
from rolegend_desktop.ui.features.dice.roller import Roller
from rolegend_desktop.ui.kit.dice.felt import STYLE
from rolegend_desktop.ui.kit.dice.tray import DiceTray
from rolegend_desktop.ui.kit.painting import paint_spans
from rolegend_desktop.ui.kit.theme import DARK
from rolegend_desktop.ui.kit.widgets import (
    Button,
    announce,
    column,
    explain,
    label,
    literal,
    row,
    shorten,
)
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.draft import Draft
from rolegend_desktop.wording.spans import Span, plain

_HISTORY = 15
_ROOMY_HEIGHT = 240


class DicePanel(DiceTray):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.action: Action | None = None  # The one whose dice lie in the tray.
        self._rolled: PartsRolled | None = None
        self.headline: list[Span] = []
        self.setStyleSheet(STYLE)
        self._caption = label("Dice", "caption")
        self.damage_button = Button("Damage", self._apply_damage)
        self.heal_button = Button("Heal", self._apply_healing)
        self.menu_button = Button("More")
        self.menu_button.setAccessibleName("Saved rolls, history, odds and guide")
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.menu_button.setMenu(self.menu)
        self.error = label(role="error", wrap=True)
        self.error.setMinimumHeight(1)
        self.roller = Roller(desk)
        self.roller.refused.connect(self._show_error)
        self.roller.resized.connect(self.update)
        buttons = self.damage_button, self.heal_button, self.menu_button
        self._header = row(4, self._caption, None, *buttons, spacing=3)
        self._middle = column(None, self.error)
        frame = column(self._header, self._middle, self.roller, spacing=0, margin=7)
        frame.setStretchFactor(self._middle, 1)
        self.setLayout(frame)
        self.setFocusProxy(self.roller)
        self._show_error("")
        self._forget()
        desk.changed.connect(self._follow)
        desk.campaign_changed.connect(self._forget)
        desk.selection_changed.connect(self._describe_buttons)

    def show_action(self, action: Action, animate: bool = False) -> None:
        if rolls := rolls_of(action):
            self._show_error("")
            self._set_action(action)
            self.throw(rolls, animate)

    def arena(self) -> QRectF:
        return QRectF(self._middle.geometry())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.roller.set_roomy(self.height() >= _ROOMY_HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.headline:
            first_button = self.menu_button if self.heal_button.isHidden() else self.damage_button
            room = QRectF(self._header.geometry()).adjusted(5, 0, 0, 0)
            room.setRight(first_button.x() - 4)
            with QPainter(self) as painter:
                paint_spans(painter, room, self.headline, DARK, 15)

    def _follow(self, change: Change) -> None:
        if change.kind in ("perform", "redo"):
            self.show_action(change.action, change.kind == "perform" and self._desk.animate)
        elif change.kind == "undo" and self.action and change.action.number <= self.action.number:
            self._forget()

    def _forget(self) -> None:
        self.clear()
        self._set_action(None)

    def _set_action(self, action: Action | None) -> None:
        self.action = action
        self.roller.forget_recalled()
        self._rolled = amount_of(action) if action else None
        self.headline = headline(action) if action else []
        self._caption.setHidden(action is not None)
        self.setAccessibleName(f"Dice: {plain(self.headline)}" if action else "Dice")
        for button in (self.damage_button, self.heal_button):
            button.setHidden(self._rolled is None)
        self._describe_buttons()

    def _describe_buttons(self) -> None:
        if rolled := self._rolled:
            names = ", ".join(creature.name for creature in self._desk.selected)
            whom = shorten(names, 120) or "creatures that you choose next"
            explain(self.damage_button, f"Deal {parts_text(as_parts(rolled))} to {whom}")
            explain(self.heal_button, f"Heal {whom} by {max(0, rolled.total)}")

    def _show_error(self, message: str) -> None:
        self.error.setText(message)
        self.error.setHidden(not message)
        if message:
            announce(self, message)

    def _to_apply(self) -> PartsRolled | None:
        self._show_error("" if self._rolled else "There is no roll to apply. Roll some dice first.")
        return self._rolled

    def _apply_damage(self) -> None:
        if rolled := self._to_apply():
            parts, targets = as_parts(rolled), self._desk.selection
            # For someone who is down, how the hit arrived decides what it costs.
            if targets and not any(creature.down for creature in self._desk.selected):
                damage = Damage(targets, parts, rolled.critical, name=rolled.name)
                self._desk.perform(damage, on_error=self._show_error)
            else:
                self._desk.open(
                    "damage",
                    Draft("damage", parts_text(parts), critical=rolled.critical, name=rolled.name),
                )

    def _apply_healing(self) -> None:
        if rolled := self._to_apply():
            amount, targets = max(0, rolled.total), self._desk.selection
            if targets:
                healing = Heal(targets, amount, name=rolled.name)
                self._desk.perform(healing, on_error=self._show_error)
            else:
                self._desk.open("damage", Draft("heal", str(amount), name=rolled.name))

    def _fill_menu(self) -> None:
        desk, menu, typed = self._desk, self.menu, self.roller.field.text()
        menu.clear()
        for saved in desk.table.saved_rolls:
            text = f"{literal(shorten(saved.name))}\t{literal(shorten(saved.notation))}"
            menu.addAction(text, partial(self.roller.roll_saved, saved.name, saved.notation))
        menu.addAction("&Save a roll…", partial(desk.open, "saved_rolls", typed))
        menu.addSeparator()
        try:
            earlier = history(desk.campaign, _HISTORY)
        except UserError as error:
            earlier = []
            self._show_error(str(error))
        for action in earlier:
            rolled = amount_of(action)
            assert rolled
            what = shorten(rolled.name or parts_text(notation_of(rolled)))
            menu.addAction(
                f"{literal(what)}\t= {rolled.total:,}", partial(self._bring_back, action)
            )
        menu.addSeparator()
        menu.addAction("&Odds…", partial(desk.open, "odds", typed))
        menu.addAction("Dice Notation &Guide", partial(desk.open, "guide"))

    def _bring_back(self, action: Action) -> None:
        """Its dice as they fell, ready to apply, and its notation, ready to roll again."""
        if rolled := amount_of(action):
            self.roller.field.setText(parts_text(notation_of(rolled)))
        self.show_action(action)
