"""The dialog's controls, and keeping the preview in step with them."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut

from rolegend_desktop.campaign import Change
from rolegend_desktop.campaign.held import HeldDice
from rolegend_desktop.campaign.preview import Preview, Range, faces_of, preview
from rolegend_desktop.model.commands import Damage, as_one
from rolegend_desktop.model.errors import Refused, UserError
from rolegend_desktop.model.events import DamageRolled, MadeCritical, PartsRolled
from rolegend_desktop.model.vocabulary import DAMAGE_TYPES, DamageType
from rolegend_desktop.ui.features.order.damage.delivery import Delivery
from rolegend_desktop.ui.features.order.damage.order import Order
from rolegend_desktop.ui.features.order.damage.targets import TargetModel, TargetView
from rolegend_desktop.ui.kit.choices import CreaturePicker, Dropdown, Segments
from rolegend_desktop.ui.kit.typefaces import display, font
from rolegend_desktop.ui.kit.widgets import (
    SPOKEN_LINES,
    Button,
    ElidedLabel,
    column,
    reader_listening,
    row,
    text_field,
    toggle,
)
from rolegend_desktop.ui.session.chance_label import ChanceLabel
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog
from rolegend_desktop.ui.session.draft import Draft, Mode
from rolegend_desktop.wording.clauses import clause
from rolegend_desktop.wording.phrases import count
from rolegend_desktop.wording.spans import Span, plain

_TITLES: dict[Mode, str] = {"damage": "Damage", "heal": "Healing", "temp": "Temporary hit points"}
_EXAMPLES: dict[Mode, str] = {
    "damage": "14 fire, or 2d6+3 slashing + 1d6 fire",
    "heal": "7, or 2d8+3",
    "temp": "5, or 2d4+4",
}
_KINDS: dict[DamageType | None, str] = {
    None: "No type",
    **{k: k.capitalize() for k in DAMAGE_TYPES},
}
_LAST_KIND = re.compile(rf"\s*({'|'.join(DAMAGE_TYPES)})$", re.IGNORECASE)
_TOO_FEW = "There are more dice. Type them, or press Roll for the rest. A total goes on the left."


class DamageDialog(Dialog):
    def __init__(self, desk: Desk, draft: Draft | None = None) -> None:
        draft = draft or Draft()
        super().__init__(desk, _TITLES[draft.mode])
        self._draft = draft
        self._held: HeldDice | None = None  # The app's dice, once it has thrown the shared roll.
        self._too_few = False
        self.order = Order(name=draft.name, attacker=draft.attacker, on_failure=draft.on_failure)
        self.mode = Segments[Mode](
            "What changes", {"damage": "Damage", "heal": "Heal", "temp": "Temp HP"}
        )
        self.mode.value = draft.mode
        self.amount = text_field("Amount, or dice with types")
        self.amount.setFont(font(19))
        self.amount.setText(draft.notation)
        self.kind = Dropdown[DamageType | None]("Damage type", _KINDS)
        self.kind.setMaxVisibleItems(len(_KINDS))
        self.roll = Button("Roll", self._roll_shared, hint="Ctrl+R")
        self.faces = text_field("The faces of real dice, in order", "or type the dice: 6 5 4")
        self.faces.setFixedWidth(190)
        self.delivery = Delivery(draft)
        self.replace = toggle("Replace what they have, even if this is less", self._refresh)
        self.headline = ElidedLabel(display(19))
        self.chances = ChanceLabel(desk)
        self.picker = CreaturePicker(
            desk.table, desk.selection if draft.targets is None else draft.targets
        )
        if draft.saved is not None:
            self.order.declared = {who: who in draft.saved for who in self.picker.chosen}
        self.model = TargetModel(self.order, desk.table, self)
        self.targets = TargetView(self.model)

        self.heading.addWidget(self.mode)
        self.chances.setParent(self)
        self.chances.hide()  # Its figures go in the rows.
        self.chances.worked_out.connect(self._show_chances)
        main = column(
            row(self.amount, self.kind, self.roll, self.faces),
            self.delivery,
            row(self.replace, None),
            self.headline,
            self.targets,
        )
        self.body.addLayout(row(main, self.picker, spacing=14))
        self.offer_secrecy()
        self.resize(1120, min(680, 370 + 44 * max(6, len(self.picker.chosen))))

        for changed in (self.picker.changed, self.delivery.changed, self.model.edited):
            changed.connect(self._refresh)
        self.mode.changed.connect(self._start_afresh)
        self.amount.textEdited.connect(self._start_afresh)
        self.kind.activated.connect(self._write_kind)
        self.faces.textEdited.connect(self._faces_typed)
        self.delivery.save_changed.connect(self._saves_changed)
        self.delivery.roll_saves.connect(self._roll_saves)
        desk.changed.connect(self._table_changed)
        QShortcut(QKeySequence("Ctrl+R"), self, self._roll_shared)
        self._refresh()
        if draft.awaits_total:
            self.targets.setFocus()
        else:
            (self.picker if draft.notation and not self.picker.chosen else self.amount).setFocus()

    def apply(self) -> None:
        if not self.order.notation.strip():
            self.show_error("Type a number or dice first.")
            self.amount.setFocus()
        elif not self.order.targets:
            self.show_error("Choose who it is for, on the right.")
            self.picker.setFocus()
        elif self.model.preview:
            draft, title = self._draft, _TITLES[self.order.mode]
            command = as_one((*draft.first, self.order.command()), draft.name or title)
            self.submit(command, self.model.preview.faces)

    def _table_changed(self, change: Change) -> None:
        if change.kind != "amend":
            self.reject()

    def _start_afresh(self) -> None:
        self.faces.clear()
        self._faces_typed()

    def _write_kind(self) -> None:
        """The list is the mouse's way to type the last word."""
        untyped = _LAST_KIND.sub("", self.amount.text().rstrip())
        self.amount.setText(f"{untyped} {self.kind.value or ''}".rstrip())
        self.amount.setCursorPosition(len(untyped))
        self.amount.setFocus(Qt.FocusReason.MouseFocusReason)
        self._refresh()

    def _faces_typed(self) -> None:
        self._held = None
        self._refresh()

    def _roll_shared(self) -> None:
        """Dice typed so far stay; a whole roll is thrown again."""
        if not self.roll.isEnabled():
            return
        if self._too_few:
            self.order.throw(self.desk.table, self.desk.campaign.dice)
            self._show_faces()
        else:
            self._held = HeldDice(self.desk.campaign.dice)
        self._refresh()
        self.amount.setFocus()
        if self.model.preview is None:
            self._held = None
            self.apply()  # It says what is missing.

    def _show_faces(self) -> None:
        self.faces.setText(" ".join(map(str, self.order.faces)))
        self.faces.setCursorPosition(0)

    def _roll_saves(self, monsters_only: bool) -> None:
        if self.model.preview is None:
            self.apply()  # It says what is missing.
            return
        if not self.faces.text():
            self._held = HeldDice(self.desk.campaign.dice)
        creatures = self.desk.table.creatures
        rolling = tuple(
            w for w in self.order.targets if creatures[w].kind == "monster" or not monsters_only
        )
        for who in rolling:
            if who not in self.order.totals:
                self.order.reopen(who)
        self._refresh()
        self.order.throw(self.desk.table, self.desk.campaign.dice, rolling)
        self._refresh()
        self.targets.setFocus()

    def _read_controls(self) -> None:
        order, mode = self.order, self.mode.value
        order.mode, order.notation, order.targets = mode, self.amount.text(), self.picker.chosen
        order.replace = self.replace.isChecked()
        self.delivery.fill(order)
        if mode != "damage":
            order.save = None
        self.title.setText(self._draft.name or _TITLES[mode])
        self.amount.setPlaceholderText(_EXAMPLES[mode])
        self.delivery.setVisible(mode == "damage")
        self.kind.setVisible(mode == "damage")
        last = _LAST_KIND.search(order.notation.rstrip())
        self.kind.value = next((k for k in DAMAGE_TYPES if last and k == last[1].lower()), None)
        self.replace.setVisible(mode == "temp")
        self.targets.show_saves(
            order.save is not None, bool(order.save and order.save.dc is not None)
        )
        self.apply_button.set_label(
            f"Apply to {len(order.targets)}" if len(order.targets) > 1 else "Apply"
        )

    def _refresh(self) -> None:
        self._read_controls()
        order, shown, error = self.order, None, ""
        self._too_few = False
        try:
            if (most := self._draft.most_targets) and len(order.targets) > most:
                raise Refused(
                    f"The darts reach only {count(most, 'target')}. Cast it with fewer each."
                )
            if order.notation.strip() and order.targets:
                self._read_faces()
                shown = preview(self.desk.table, order.command(), order.all_faces())
        except UserError as refusal:
            error = str(refusal)
        self.show_error(error)
        self.model.show_preview(shown)
        self.headline.show_span(self._headline(shown) if shown else self._prompt())
        unrolled = shown and not shown.exact and not order.all_faces()
        command = order.command() if unrolled else None
        self.chances.show_command(command if isinstance(command, Damage) else None)
        for control in (self.roll, self.faces):
            control.setEnabled(order.has_dice)
        if reader_listening():
            lines = shown.lines(SPOKEN_LINES) if shown else ()
            self.tell_preview("\n".join(line.text for line in lines))

    def _show_chances(self) -> None:
        self.model.fates = self.chances.fates
        self.model.show_preview(self.model.preview)

    def _read_faces(self) -> None:
        order, table = self.order, self.desk.table
        if self._held:
            order.faces = order.held_faces(table, self._held)
            self._show_faces()
            return
        words = self.faces.text().replace(",", " ").split()
        if not all(word.isdecimal() and len(word) < 8 for word in words):
            raise Refused("Type each die's face as a number, with spaces between.")
        order.faces = tuple(map(int, words))
        rolled = order.shared_roll(table) if order.has_dice else None
        if rolled is None and order.has_dice:
            order.rolled.clear()
            if words:
                self._too_few = True
                raise Refused(_TOO_FEW)
        elif rolled and faces_of(rolled) != order.faces:
            raise Refused(f"That roll has {len(faces_of(rolled))} dice, not {len(order.faces)}.")

    def _saves_changed(self, magic_only: bool) -> None:
        """Saves already thrown stand, unless they would now be thrown differently."""
        creatures = self.desk.table.creatures
        for who in list(self.order.rolled):
            if not magic_only or "magic_resistance" in creatures[who].features:
                self.order.reopen(who)

    def _prompt(self) -> Span:
        return Span("" if self.order.targets else "Choose who it is for, on the right.", "muted")

    def _headline(self, shown: Preview) -> Span:
        first = shown.outcomes[0]
        rolls = [e for o in shown.outcomes for e in o.events if isinstance(e, PartsRolled)]
        if not rolls:
            return Span("")
        total = Range.of(roll.total for roll in rolls)
        if not isinstance(rolls[0], DamageRolled):
            return Span(f"The dice come to {total}", "warn")
        if rolls[0].on_save is not None:
            saved = Range.of(r.on_save or 0 for r in rolls if isinstance(r, DamageRolled))
            return Span(f"Fail takes {total}, save takes {saved}", "warn")
        if isinstance(first.events[0], MadeCritical):
            return Span(f"{plain(clause(first.events[0], first.cast))}: {total}", "warn")
        return Span(f"{total} damage{', critical' * rolls[0].critical}", "warn")
