"""The main window's dice: the tray, with the roller laid on its felt. Empty, it folds."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu

from rolegend_desktop.campaign import Change
from rolegend_desktop.campaign.rolls import (
    amount_of,
    as_parts,
    headline,
    history,
    notation_of,
    rolls_of,
)
from rolegend_desktop.model.abilities import parts_text
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.commands import Damage, Heal
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.events import DeathSaveRolled, DiceRolled, PartsRolled
from rolegend_desktop.model.rolls import Roll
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
    holder,
    label,
    literal,
    row,
    shorten,
)
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.draft import Draft
from rolegend_desktop.wording.spans import Span, plain

_HISTORY = 15
_MARGIN = 7


class DicePanel(DiceTray):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.action: Action | None = None  # The one whose dice lie in the tray.
        self._rolled: PartsRolled | None = None
        self.headline: list[Span] = []
        self.setStyleSheet(STYLE)
        self._open_height = 180
        self._proposed: list[Roll] = []  # What lies in the tray and is not yet applied.
        self.damage_button = Button("Damage", self._apply_damage)
        self.heal_button = Button("Heal", self._apply_healing)
        self.menu_button = Button("•••")
        self.menu_button.setAccessibleName("Saved rolls, history, odds and guide")
        self.menu_button.setToolTip(self.menu_button.accessibleName())
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.menu_button.setMenu(self.menu)
        self.error = label(role="error", wrap=True)
        self.error.setMinimumHeight(1)
        self.roller = Roller(desk, self.menu_button)
        self.roller.refused.connect(self._show_error)
        self.roller.folded.connect(self._fit)
        self._header = holder(row(None, self.damage_button, self.heal_button, spacing=3))
        self._header.setFixedHeight(24)
        self._middle = column(None, self.error)
        frame = column(self._header, self._middle, self.roller, spacing=0, margin=_MARGIN)
        frame.setStretchFactor(self._middle, 1)
        self.setLayout(frame)
        self.setFocusProxy(self.roller)
        self.error.hide()
        self._forget()
        desk.proposal_changed.connect(self._show_proposal)
        desk.changed.connect(self._follow)
        desk.campaign_changed.connect(self._forget)
        desk.selection_changed.connect(self._describe_buttons)

    def show_action(self, action: Action, animate: bool = False) -> None:
        if rolls := rolls_of(action):
            seen, self._proposed = rolls == self._proposed, []
            self._set_action(action)
            if not seen:
                self._throw_open(rolls, animate)

    def set_open_height(self, height: int) -> None:
        self._open_height = height
        self._fit()

    def _throw_open(self, rolls: list[Roll], animate: bool) -> None:
        """It opens first, since the throw is planned for the room that there is."""
        self.error.hide()
        self._fit(opening=True)
        self.throw(rolls, animate)

    def _fit(self, opening: bool = False) -> None:
        self.roller.setFixedHeight(height := self.roller.wanted_height)
        if opening or self.pieces:
            height += self._open_height - 2 * _MARGIN - self.roller.dice[4].sizeHint().height()
        elif not self.error.isHidden():
            height += self.error.heightForWidth(self.width() - 2 * _MARGIN) + _MARGIN
        self.setFixedHeight(height + 2 * _MARGIN)
        if frame := self.layout():
            frame.activate()
        self.update()

    def arena(self) -> QRectF:
        return QRectF(self._middle.geometry())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.headline:
            room = QRectF(self._header.geometry()).adjusted(5, 0, 0, 0)
            if not self.damage_button.isHidden():
                room.setWidth(self.damage_button.x() - 9)
            with QPainter(self) as painter:
                paint_spans(painter, room, self.headline, DARK, 15)

    def _follow(self, change: Change) -> None:
        action = change.action
        if change.kind in ("perform", "redo") and rolls_of(action):
            # A death save has had its throw, on the Stage.
            thrown = any(isinstance(event, DeathSaveRolled) for event in action.events)
            self.show_action(action, change.kind == "perform" and self._desk.animate and not thrown)
        elif change.turn_passed or (
            change.kind == "undo" and self.action and action.number <= self.action.number
        ):
            self._forget()

    def _show_proposal(self) -> None:
        proposal = self._desk.proposal
        rolls = rolls_of(proposal.outcome) if proposal else []
        if rolls == self._proposed or self._desk.typing:
            return
        if rolls:
            self._proposed = rolls
            self._set_action(None)
            self._throw_open(rolls, self._desk.animate)
        else:
            self._forget()

    def _forget(self) -> None:
        self._proposed = []
        self.clear()
        self._set_action(None)
        self._fit()

    def _set_action(self, action: Action | None) -> None:
        self.action = action
        self.roller.forget_recalled()
        self._rolled = amount_of(action) if action else None
        self.headline = headline(action) if action else []
        self._header.setHidden(action is None)
        self.update()  # The dice make room for it.
        self.setAccessibleName(f"Dice: {plain(self.headline)}" if action else "Dice")
        # The damage of an attack has been dealt, and must not look as if it still waits.
        self._offer_to_apply(isinstance(self._rolled, DiceRolled))

    def _offer_to_apply(self, offered: bool) -> None:
        for button in (self.damage_button, self.heal_button):
            button.setHidden(not offered)
        self._describe_buttons()

    def _describe_buttons(self) -> None:
        if rolled := self._rolled:
            names = ", ".join(creature.name for creature in self._desk.selected)
            whom = shorten(names, 120) or "creatures that you choose next"
            explain(self.damage_button, f"Deal {parts_text(as_parts(rolled))} to {whom}")
            explain(self.heal_button, f"Heal {whom} by {max(0, rolled.total)}")

    def _show_error(self, message: str) -> None:
        self.error.setText(message)
        if message or not self.error.isHidden():
            self.error.setHidden(not message)
            self._fit()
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
        self._offer_to_apply(True)
