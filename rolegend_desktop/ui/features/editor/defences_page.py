"""What keeps a creature alive: defences, features and regeneration."""

from typing import Literal

from msgspec.structs import replace

from rolegend_desktop.model.abilities import Defence, Regeneration
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.vocabulary import (
    CONDITIONS,
    FEATURES,
    Condition,
    Feature,
    feature_name,
)
from rolegend_desktop.ui.features.editor.page import Current, Page, number, tick
from rolegend_desktop.ui.kit.fields import Chips, DefenceList, Form
from rolegend_desktop.ui.kit.widgets import column, explain, label, row

_IMMUNITIES: tuple[Condition | Literal["exhaustion"], ...] = (*CONDITIONS, "exhaustion")
_ABOUT: dict[Feature, str] = {
    "evasion": "A Dexterity save for half takes none on a success and half on a failure.",
    "undead_fortitude": "A Constitution save to stay at 1 hit point.",
    "relentless_endurance": "1 hit point in place of 0, once between long rests.",
    "death_ward": "1 hit point in place of 0, once; then the spell ends.",
    "magic_resistance": "Advantage on saves against whatever is marked magical.",
}
_ONE_USE: tuple[Feature, ...] = ("relentless_endurance",)


class DefencesPage(Page):
    def __init__(self, creature: Creature, current: Current) -> None:
        super().__init__(creature, current)
        self.resistances = DefenceList("resistances", creature.resistances)
        self.vulnerabilities = DefenceList("vulnerabilities", creature.vulnerabilities)
        self.immunities = DefenceList("immunities", creature.immunities)
        self.conditions = Chips(
            {name: name.capitalize() for name in _IMMUNITIES}, creature.condition_immunities
        )
        for name, button in self.conditions.buttons.items():
            button.setAccessibleName(f"Immune to {name.capitalize()}")
        self.reduction = number("Damage reduction", creature.damage_reduction or None, "0")
        self.features = Chips({each: feature_name(each) for each in FEATURES}, creature.features)
        for feature, button in self.features.buttons.items():
            explain(button, _ABOUT[feature])
        spendable = [each for each in FEATURES if each in (*_ONE_USE, *creature.spent)]
        self.spent = Chips(
            {f: f"{feature_name(f)} is spent" for f in spendable},
            [f for f in spendable if f in creature.spent],
        )
        old = creature.regeneration or Regeneration(0)
        self.regeneration = number("Hit points regained each turn", old.amount or None, "0")
        self.from_zero = tick("Even from 0, like a troll", old.from_zero)
        stoppers = map(Defence, old.stopped_by)
        self.stopped_by = DefenceList("what stops regeneration", stoppers, plain=True)

        regains = row(self.regeneration, label("a turn", "muted"), 12, self.from_zero, None)
        self._form = Form(
            ("Resistant", self.resistances),
            ("Vulnerable", self.vulnerabilities),
            ("Immune", self.immunities),
            ("Can’t be", self.conditions),
            ("Reduction", row(self.reduction, label("off each hit", "muted"), None)),
            ("Features", self.features),
            ("Spent", self.spent),
            ("Regenerates", regains),
            ("Stopped by", self.stopped_by),
        )
        self.setLayout(column(self._form, None))
        self.features.changed.connect(self._show_rows)
        self.regeneration.textEdited.connect(self._show_rows)
        self._show_rows()

    def _show_rows(self) -> None:
        self._form.show_row(self.spent, any(f in self.features.chosen for f in self.spent.buttons))
        self._form.show_row(self.stopped_by, bool(self.regeneration.value))
        self.from_zero.setEnabled(bool(self.regeneration.value))

    def written(self, creature: Creature) -> Creature:
        regeneration = None
        if amount := self.regeneration.value:
            types = tuple(each.type for each in self.stopped_by.entries if each.type != "all")
            regeneration = Regeneration(amount, types, self.from_zero.isChecked())
        return replace(
            creature,
            resistances=self.resistances.entries,
            vulnerabilities=self.vulnerabilities.entries,
            immunities=self.immunities.entries,
            condition_immunities=self.conditions.chosen,
            damage_reduction=self.reduction.value or 0,
            features=self.features.chosen,
            spent=tuple(each for each in self.spent.chosen if each in self.features.chosen),
            regeneration=regeneration,
        )
