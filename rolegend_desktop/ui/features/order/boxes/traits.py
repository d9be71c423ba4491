"""What an effect does to the numbers."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rolegend_desktop.model.effects import Traits
from rolegend_desktop.ui.kit.fields import DamageField, DefenceList, Form
from rolegend_desktop.ui.kit.widgets import NumberField, row, text_field, toggle
from rolegend_desktop.wording.reminders import D20_KINDS


class TraitsForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.resistances = DefenceList("the effect’s resistances")
        self.die = text_field("A die or number added to d20 rolls", "1d4")
        self.kinds = {
            kind: toggle(text.capitalize(), self.changed.emit) for kind, text in D20_KINDS.items()
        }
        for kind in Traits().d20_kinds:
            self.kinds[kind].setChecked(True)
        self.ac = NumberField("A bonus to AC", "+0")
        self.ongoing = DamageField("Damage at the start of each turn", "Damage, such as 1d6 fire")
        self.fragile = toggle("Ends if Incapacitated", self.changed.emit)
        kinds = row(*self.kinds.values(), spacing=4)
        self.setLayout(
            Form(
                ("On d20s", row(self.die, kinds, spacing=6)),
                ("AC", row(self.ac, None, self.fragile)),
                ("Each turn", self.ongoing),
                ("Resists", self.resistances),
            )
        )
        for signal in (
            self.resistances.changed, self.die.textEdited, self.ac.textEdited, self.ongoing.changed
        ):  # fmt: skip
            signal.connect(self.changed)

    @property
    def traits(self) -> Traits:
        return Traits(
            self.resistances.entries,
            self.die.text().strip().removeprefix("+") or None,
            tuple(kind for kind, button in self.kinds.items() if button.isChecked()),
            self.ac.value or 0,
            self.ongoing.parts,
            self.fragile.isChecked(),
        )
