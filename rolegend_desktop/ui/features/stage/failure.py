"""What a saving throw that the DM makes up does to those who fail it."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rolegend_desktop.model.commands import SavingThrow, SetCondition
from rolegend_desktop.model.effects import OWN_TURN, SaveEnds, Until, effect_title
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CONDITIONS, ROUND_SECONDS
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.widgets import explain, row, toggle

_MINUTE = 60 // ROUND_SECONDS
_LASTS = {
    "until removed": SetCondition(),
    "for its next turn": SetCondition(until=Until(OWN_TURN, "end")),
    "for 1 minute": SetCondition(rounds=_MINUTE),
    "for 10 minutes": SetCondition(rounds=10 * _MINUTE),
    "for 1 hour": SetCondition(rounds=60 * _MINUTE),
    "for 24 hours": SetCondition(rounds=24 * 60 * _MINUTE),
}


class OnFailure(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.effect = Dropdown[str | None](
            "What those who fail get",
            {None: "No condition"} | {name: effect_title(name) for name in CONDITIONS},
        )
        self.lasts = Dropdown[SetCondition](
            "How long it lasts", {timing: text for text, timing in _LASTS.items()}
        )
        self.repeats = toggle("Save ends", self._edited)
        explain(self.repeats, "It repeats the save at the end of each of its turns.")
        self.magical = toggle("Magical", self._edited)
        explain(self.magical, "Creatures with Magic Resistance then save with Advantage.")
        self.setLayout(row(self.effect, self.lasts, self.repeats, self.magical, None, spacing=6))
        for box in (self.effect, self.lasts):
            box.activated.connect(self._edited)
        self.clear()

    def clear(self) -> None:
        for box in (self.effect, self.lasts):
            box.setCurrentIndex(0)
        for switch in (self.repeats, self.magical):
            switch.setChecked(False)
        self._edited()

    def _edited(self) -> None:
        for control in (self.lasts, self.repeats):
            control.setHidden(self.effect.value is None)
        self.changed.emit()

    def added_to(self, save: SavingThrow, table: Table) -> SavingThrow:
        effect = replace(self.lasts.value, add=self.effect.value)
        if effect.until and not table.combat:  # There are no turns to count.
            effect = replace(effect, until=None, rounds=1)
        if self.repeats.isChecked() and save.dc is not None:
            effect = replace(effect, save_ends=SaveEnds(save.ability, save.dc))
        failure = effect if effect.add else None
        return replace(save, on_failure=failure, magical=self.magical.isChecked())
