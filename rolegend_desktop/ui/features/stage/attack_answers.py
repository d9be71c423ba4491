"""What can still change an attack once it is declared: real dice, and the target's answer."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rolegend_desktop.commandbar.attacks import shielded
from rolegend_desktop.content.named_effects import KNOWN_EFFECTS
from rolegend_desktop.keystone import can_act
from rolegend_desktop.model.abilities import REACTION, Part
from rolegend_desktop.model.commands import AnyCommand, MakeAttack
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import COVER, DamageType
from rolegend_desktop.ui.kit.choices import Segments
from rolegend_desktop.ui.kit.fields import Form
from rolegend_desktop.ui.kit.widgets import NumberField, clear, explain, label, row, toggle

_SHIELD = "Shield"
_SHIELD_AC = KNOWN_EFFECTS[_SHIELD].ac_bonus
_COVER = {0: "No cover"} | {ac: f"{degree.capitalize()} {ac:+}" for degree, ac in COVER.items()}


class AttackAnswers(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.natural = self._number("The player’s own d20", "roll")
        self.totals: list[NumberField] = []
        self._types: list[DamageType | None] = []
        self._totals_row = row()
        self.shield = toggle(f"{_SHIELD} {_SHIELD_AC:+}", self.changed.emit, "plain")
        self.cover = Segments("Cover", _COVER)
        self.cover.changed.connect(self.changed)
        self.other_ac = self._number("Any other bonus to AC, such as Parry", "+0")
        own = row(label("d20", "muted"), self.natural, self._totals_row, None)
        defence = row(
            self.shield, 8, self.cover, 8, label("Other AC", "muted"), self.other_ac, None
        )
        self.setLayout(Form(("Defence", defence), ("Own dice", own)))

    def reset(self) -> None:
        """For the next attack. Cover stays, since nobody has moved."""
        for field in (self.natural, self.other_ac, *self.totals):
            field.clear()
        self.shield.setChecked(False)

    def commands(self, table: Table, attack: MakeAttack) -> tuple[list[AnyCommand], MakeAttack]:
        """The target's reaction, and the attack as it then stands."""
        target = table.creatures[attack.target]
        self._offer_totals(attack.parts)
        self._offer_shield(target)
        ac_bonus = self.cover.value + (self.other_ac.value or 0)
        parts = tuple(
            part if field.value is None else replace(part, amount=field.value, roll=None)
            for part, field in zip(attack.parts, self.totals, strict=True)
        )
        attack = replace(attack, parts=parts, natural=self.natural.value, ac_bonus=ac_bonus)
        return shielded(table, attack) if self.shield.isChecked() else ([], attack)

    def _number(self, name: str, placeholder: str) -> NumberField:
        field = NumberField(name, placeholder)
        field.textEdited.connect(self.changed)
        return field

    def _offer_totals(self, parts: tuple[Part, ...]) -> None:
        """A field for each type, since each meets its own defences."""
        types = [part.type for part in parts]
        if types == self._types:
            return
        typed = {kind: field.value for kind, field in zip(self._types, self.totals, strict=True)}
        clear(self._totals_row)
        self._types, self.totals = types, []
        for kind in types:
            field = self._number(f"The player’s own total of {kind or 'untyped'} damage", "roll")
            field.value = typed.pop(kind, None)
            self.totals.append(field)
            self._totals_row.addSpacing(6)
            self._totals_row.addWidget(label(f"{kind or 'damage'} total", "muted"))
            self._totals_row.addWidget(field)

    def _offer_shield(self, target: Creature) -> None:
        reaction = target.counter(REACTION.name)
        bar = ""
        if any(effect.name == _SHIELD for effect in target.effects):
            bar = f"{target.name}’s Shield is already counted."
        elif not can_act(target) or (reaction and not reaction.left):
            bar = f"{target.name} has no Reaction to spend."
        self.shield.setEnabled(not bar)
        self.shield.setChecked(self.shield.isChecked() and not bar)
        explain(self.shield, bar or "Spends the Reaction; lasts until its turn starts.")
