"""The dialog's controls, and keeping the preview in step with them."""

import re
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut

from rolegend_desktop.campaign import Change
from rolegend_desktop.campaign.damage_form import DamageForm
from rolegend_desktop.campaign.damage_working import fates, headline
from rolegend_desktop.campaign.held import HeldDice
from rolegend_desktop.campaign.preview import faces_of, preview
from rolegend_desktop.model.commands import Damage
from rolegend_desktop.model.errors import Refused, UserError
from rolegend_desktop.model.vocabulary import DAMAGE_TYPES, CreatureId, DamageType
from rolegend_desktop.ui.features.order.damage.delivery import Delivery
from rolegend_desktop.ui.features.order.damage.targets import TargetModel, TargetView
from rolegend_desktop.ui.features.order.placing import beside_the_order
from rolegend_desktop.ui.kit.choices import CreaturePicker, Dropdown, Segments
from rolegend_desktop.ui.kit.job import Job
from rolegend_desktop.ui.kit.typefaces import font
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
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog
from rolegend_desktop.ui.session.draft import Draft, Mode
from rolegend_desktop.wording.spans import Span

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
        self._held: HeldDice | None = None  # The app's dice, once it has thrown the shared roll.
        self._too_few = False
        self.form = DamageForm(name=draft.name, attacker=draft.attacker)
        self.mode = Segments[Mode](
            "What changes", {"damage": "Damage", "heal": "Heal", "temp": "Temp HP"}
        )
        self.mode.value = draft.mode
        self.amount = text_field("Amount, or dice with types")
        self.amount.setFont(font(19))
        self.amount.setText(draft.notation)
        self.kind = Dropdown[DamageType | None]("Damage type", _KINDS)
        self.kind.setMaxVisibleItems(len(_KINDS))
        self.roll = Button("Roll", self._roll_shared, hint="Ctrl+R", icon="dice-d20")
        self.faces = text_field("The faces of real dice, in order", "or real dice: 6 5 4")
        self.faces.setFixedWidth(150)
        self.delivery = Delivery(draft)
        self.replace = toggle("Replace what they have, even if this is less", self._refresh)
        self.headline = ElidedLabel(font(18, bold=True))
        self.chances = Job(self)
        self._chanced: object = None  # The command whose chances are shown.
        self.picker = CreaturePicker(
            desk.table, desk.selection if draft.targets is None else draft.targets
        )
        if draft.saved is not None:
            self.form.declared = {who: who in draft.saved for who in self.picker.chosen}
        self.model = TargetModel(self.form, desk.table, self)
        self.targets = TargetView(self.model)

        self.heading.addWidget(self.mode)
        self.chances.done.connect(self._show_chances)
        self.chances.refused.connect(lambda: self._show_chances({}))
        main = column(
            row(self.amount, self.kind, self.roll, self.faces),
            self.delivery,
            row(self.replace, None),
            self.headline,
            self.targets,
        )
        self.body.addLayout(row(main, self.picker, spacing=14))
        self.offer_secrecy()
        self.picker.setFixedWidth(190)
        beside_the_order(self, 900, min(600, 345 + 44 * max(4, len(self.picker.chosen))))
        self.finished.connect(lambda: desk.foresee(self, ()))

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
        (self.picker if draft.notation and not self.picker.chosen else self.amount).setFocus()

    def apply(self) -> None:
        if not self.form.notation.strip():
            self.show_error("Type a number or dice first.")
            self.amount.setFocus()
        elif not self.form.targets:
            self.show_error("Choose who it is for, on the right.")
            self.picker.setFocus()
        elif self.model.preview:
            self.submit(self.form.command(), self.model.preview.faces)

    def _table_changed(self, change: Change) -> None:
        if change.kind != "amend":
            (self._refresh if self.desk.by_phone else self.reject)()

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
        if not self.form.has_dice:
            return
        if self._too_few:
            self.form.throw(self.desk.table, self.desk.campaign.dice)
            self._show_faces()
        else:
            self._held = HeldDice(self.desk.campaign.dice)
        self._refresh()
        self.amount.setFocus()
        if self.model.preview is None:
            self._held = None
            self.apply()  # It says what is missing.

    def _show_faces(self) -> None:
        self.faces.setText(" ".join(map(str, self.form.faces)))
        self.faces.setCursorPosition(0)

    def _roll_saves(self, monsters_only: bool) -> None:
        if self.model.preview is None:
            self.apply()  # It says what is missing.
            return
        if not self.faces.text():
            self._held = HeldDice(self.desk.campaign.dice)
        creatures = self.desk.table.creatures
        rolling = tuple(
            w for w in self.form.targets if creatures[w].kind == "monster" or not monsters_only
        )
        for who in rolling:
            if who not in self.form.totals:
                self.form.reopen(who)
        self._refresh()
        self.form.throw(self.desk.table, self.desk.campaign.dice, rolling)
        self._refresh()
        self.targets.setFocus()

    def _read_controls(self) -> None:
        form, mode = self.form, self.mode.value
        form.mode, form.notation, form.targets = mode, self.amount.text(), self.picker.chosen
        form.replace = self.replace.isChecked()
        self.delivery.fill(form, self.desk.table)
        if mode != "damage":
            form.save = None
        self.title.setText(form.name or _TITLES[mode])
        self.amount.setPlaceholderText(_EXAMPLES[mode])
        self.delivery.setVisible(mode == "damage")
        self.kind.setVisible(mode == "damage")
        last = _LAST_KIND.search(form.notation.rstrip())
        self.kind.value = next((k for k in DAMAGE_TYPES if last and k == last[1].lower()), None)
        self.replace.setVisible(mode == "temp")
        self.targets.show_saves(form.save is not None, bool(form.save and form.save.dc is not None))
        self.apply_button.set_label(
            f"Apply to {len(form.targets)}" if len(form.targets) > 1 else "Apply"
        )

    def _refresh(self) -> None:
        self._read_controls()
        form, shown, error = self.form, None, ""
        self._too_few = False
        try:
            if form.notation.strip() and form.targets:
                self._read_faces()
                shown = preview(self.desk.table, form.command(), form.all_faces())
        except UserError as refusal:
            error = str(refusal)
        self.show_error(error)
        self.model.show_preview(shown)
        self.desk.foresee(self, shown.outcomes if shown else ())
        prompt = Span("" if form.targets else "Choose who it is for, on the right.", "muted")
        self.headline.show_span(Span(headline(shown)) if shown else prompt)
        unrolled = shown and not shown.exact and not form.all_faces()
        command = form.command() if unrolled else None
        if command != self._chanced:
            self._work_out_chances(command)
        for control in (self.roll, self.faces):
            control.setVisible(form.has_dice)
        if reader_listening():
            lines = shown.lines(SPOKEN_LINES) if shown else ()
            self.tell_preview("\n".join(line.text for line in lines))

    def _work_out_chances(self, command: object) -> None:
        self._chanced = command
        self.chances.cancel()
        self._show_chances({})
        if isinstance(command, Damage):
            self.chances.start(partial(fates, self.desk.table, command))

    def _show_chances(self, found: dict[CreatureId, str]) -> None:
        self.model.fates = found
        self.model.show_preview(self.model.preview)

    def _read_faces(self) -> None:
        form, table = self.form, self.desk.table
        if self._held:
            form.faces = form.held_faces(table, self._held)
            self._show_faces()
            return
        words = self.faces.text().replace(",", " ").split()
        if not all(word.isdecimal() and len(word) < 8 for word in words):
            raise Refused("Type each die's face as a number, with spaces between.")
        form.faces = tuple(map(int, words))
        rolled = form.shared_roll(table) if form.has_dice else None
        if rolled is None and form.has_dice:
            form.rolled.clear()
            if words:
                self._too_few = True
                raise Refused(_TOO_FEW)
        elif rolled and faces_of(rolled) != form.faces:
            raise Refused(f"That roll has {len(faces_of(rolled))} dice, not {len(form.faces)}.")

    def _saves_changed(self, magic_only: bool) -> None:
        self.form.reopen_changed(self.desk.table, magic_only)
