"""The fields of one attack."""

from typing import get_args

from PySide6.QtWidgets import QWidget

from rolegend_desktop.model.abilities import Attack, Extra, Part
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.vocabulary import Mastery
from rolegend_desktop.ui.features.editor.page import bonus, number, tick, words
from rolegend_desktop.ui.kit.choices import Dropdown, Segments
from rolegend_desktop.ui.kit.fields import REACHES, DamageField, Form
from rolegend_desktop.ui.kit.widgets import Button, column, label, row
from rolegend_desktop.ui.session.live import Unfinished

_NATURAL_CRITICAL = Attack("", 0).critical_on


def _parts(field: DamageField, owner: str) -> tuple[Part, ...]:
    try:
        return field.parts
    except UserError as error:
        raise Unfinished(f"{owner}: {error}", field) from error


class ExtraRow(QWidget):
    def __init__(self, extra: Extra) -> None:
        super().__init__()
        self.when = words("When the extra applies", extra.when, "Sneak Attack")
        self.damage = DamageField("The extra’s damage", "2d6")
        self.damage.show_parts(extra.parts)
        self.instead = tick("Instead", extra.replaces_first)
        self.instead.setToolTip("In place of the attack’s first damage, not on top of it")
        self.remove_button = Button("Remove", role="flat")
        self.remove_button.setAccessibleName("Remove this extra")
        self.setLayout(row(self.when, self.damage, self.instead, self.remove_button))

    def extra(self) -> Extra | None:
        """None if it was left blank."""
        when = self.when.text().strip()
        parts = _parts(self.damage, when or "An extra")
        if parts and not when:
            raise Unfinished("Say when the extra damage applies.", self.when)
        if when and not parts:
            raise Unfinished(f"Give the damage of {when}.", self.damage)
        return Extra(when, parts, self.instead.isChecked()) if when else None


class AttackSheet(QWidget):
    def __init__(self, attack: Attack) -> None:
        super().__init__()
        self.name = words("The attack’s name", attack.name, "Longsword")
        self.bonus = bonus("Attack bonus", attack.bonus if attack.name else None)
        self.damage = DamageField("Damage", "Such as 1d8+3 slashing", tagged=True)
        self.damage.show_parts(attack.parts)
        self.reach = Segments("Reach", REACHES)
        self.reach.value = attack.reach
        self.either = tick("Either, as when thrown", attack.either_reach)
        self.critical_on = number("The lowest critical roll", attack.critical_on, "20", 52)
        self._rider, self._tags = attack.rider, attack.tags
        masteries = {mastery: mastery.capitalize() for mastery in get_args(Mastery)}
        self.mastery = Dropdown[Mastery | None]("Mastery", {None: "None"} | masteries)
        self.mastery.value = attack.mastery
        self.modifier = bonus("The ability modifier in it", attack.ability_modifier)
        self.extras: list[ExtraRow] = []
        self._extras = column(spacing=4)
        self.add_extra = Button("Add an extra", self._add_blank_extra, "chip")
        for extra in attack.extras:
            self._add_extra(extra)

        critical = (label("Critical on", "caption"), self.critical_on)
        modifier = (self.modifier, label("ability modifier, for Graze and Cleave", "muted"))
        hint = label("Switched on at the roll, such as Sneak Attack", "muted")
        form = Form(
            ("Name", row(self.name, 4, label("To hit", "caption"), self.bonus)),
            ("Damage", self.damage),
            ("Reach", row(self.reach, self.either, None, *critical)),
            ("Mastery", row(self.mastery, *modifier, None)),
            ("Extras", row(self.add_extra, hint, None)),
        )
        form.addLayout(self._extras, form.rowCount(), 1)
        self.setLayout(column(form, None))

    def attack(self) -> Attack | None:
        """None if it was left blank."""
        name = self.name.text().strip()
        parts = _parts(self.damage, name or "An attack")
        extras = tuple(filter(None, (each.extra() for each in self.extras)))
        if not name:
            if parts or extras or self.bonus.text():
                raise Unfinished("An attack needs a name.", self.name)
            return None
        return Attack(
            name,
            self.bonus.value or 0,
            parts,
            self.reach.value,
            self.either.isChecked(),
            self.critical_on.value or _NATURAL_CRITICAL,
            extras,
            self.mastery.value,
            self.modifier.value or 0,
            self._rider,
            self._tags,
        )

    def _add_extra(self, extra: Extra) -> None:
        self.extras.append(made := ExtraRow(extra))
        made.remove_button.clicked.connect(self._remove_extra)
        self._extras.addWidget(made)

    def _add_blank_extra(self) -> None:
        self._add_extra(Extra("", ()))
        self.extras[-1].when.setFocus()

    def _remove_extra(self) -> None:
        gone = next(each for each in self.extras if each.remove_button is self.sender())
        self.extras.remove(gone)
        self.add_extra.setFocus()
        gone.hide()
        gone.deleteLater()
