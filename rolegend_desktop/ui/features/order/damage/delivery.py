"""The controls for how damage arrives: a hit, a saving throw or otherwise, and with what."""

from typing import Literal

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rolegend_desktop.campaign.damage_form import DamageForm
from rolegend_desktop.keystone.harm import is_near
from rolegend_desktop.model.abilities import Save
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import ABILITY_NAMES, TAGS, Ability
from rolegend_desktop.ui.kit.choices import Dropdown, Segments
from rolegend_desktop.ui.kit.widgets import Button, NumberField, column, holder, label, row, toggle
from rolegend_desktop.ui.session.draft import Draft

How = Literal["melee", "ranged", "save", "other"]
_HOWS: dict[How, str] = {
    "melee": "Melee hit",
    "ranged": "Ranged hit",
    "save": "Saving throw",
    "other": "Other",
}


class Delivery(QWidget):
    changed = Signal()
    save_changed = Signal(bool)  # True if it is only whether the damage is magical.
    roll_saves = Signal(bool)  # True for the monsters only.

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        changed = self.changed.emit
        self.how = Segments[How]("How it arrives", _HOWS)
        self.how.value = "save" if draft.save else draft.attack or "other"
        self.tags = {tag: toggle(tag.capitalize(), changed) for tag in TAGS}
        for tag in draft.tags:
            self.tags[tag].setChecked(True)
        self.critical = toggle("Critical", changed)
        self.near = toggle("Within 5 ft", changed)
        self.knock_out = toggle("Knock out", changed)
        self.critical.setChecked(draft.critical)
        self.near.setChecked(is_near(draft.attack, draft.within_5_ft))
        self.knock_out.setChecked(draft.knock_out)

        save = draft.save or Save("dex")
        self.ability = Dropdown[Ability]("Ability", ABILITY_NAMES)
        self.ability.value = save.ability or "dex"
        self.dc = NumberField("DC", width=52)
        self.dc.value = save.dc
        self.on_success = Dropdown[Literal["half", "none"]](
            "On a success", {"half": "Half on a success", "none": "None on a success"}
        )
        self.on_success.value = save.on_success
        self.roll_monsters = Button("Roll for monsters", lambda: self.roll_saves.emit(True), "chip")
        self.roll_all = Button("Roll all saves", lambda: self.roll_saves.emit(False), "chip")

        self._hit = holder(row(self.critical, self.near, self.knock_out, None, spacing=4))
        self._save = holder(
            row(
                self.ability,
                label("DC", "muted"),
                self.dc,
                self.on_success,
                None,
                self.roll_monsters,
                self.roll_all,
                spacing=6,
            )
        )
        for line in (self._hit, self._save):
            line.setFixedHeight(36)
        self.setLayout(
            column(row(self.how, None, *self.tags.values(), spacing=4), self._hit, self._save)
        )

        self.how.changed.connect(self._how_changed)
        self.ability.currentIndexChanged.connect(lambda: self.save_changed.emit(False))
        self.tags["magical"].toggled.connect(lambda: self.save_changed.emit(True))
        for signal in (
            self.ability.currentIndexChanged,
            self.on_success.currentIndexChanged,
            self.dc.textEdited,
        ):
            signal.connect(self.changed)

    def _how_changed(self) -> None:
        self.near.setChecked(self.how.value == "melee")
        self.changed.emit()

    def fill(self, form: DamageForm, table: Table) -> None:
        how = self.how.value
        form.attack = how if how in ("melee", "ranged") else None
        form.save = (
            Save(self.ability.value, self.dc.value, self.on_success.value)
            if how == "save"
            else None
        )
        form.critical = self.critical.isChecked() and how != "save"
        form.within_5_ft, form.knock_out = self.near.isChecked(), self.knock_out.isChecked()
        form.tags = tuple(tag for tag, button in self.tags.items() if button.isChecked())
        if not form.can_roll_saves:
            form.rolled.clear()
        self._hit.setVisible(how != "save")
        self._save.setVisible(how == "save")
        self.near.setVisible(form.attack is not None)
        self.knock_out.setVisible(how == "melee")
        that_matter = form.tags_that_matter(table)
        for tag, button in self.tags.items():
            button.setVisible(tag in that_matter)
        self.roll_monsters.setVisible(len({table.creatures[who].kind for who in form.targets}) > 1)
        for button in (self.roll_monsters, self.roll_all):
            button.setEnabled(form.can_roll_saves)
            button.setToolTip("" if form.can_roll_saves else "Give the DC first.")
