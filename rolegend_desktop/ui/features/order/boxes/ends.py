"""What ends an effect: a time, a turn, a save, or what becomes of whoever caused it."""

from functools import partial
from typing import Literal

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from rolegend_desktop.model.commands import SetCondition
from rolegend_desktop.model.effects import OWN_TURN, SaveEnds, Until
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import ABILITY_NAMES, ROUND_SECONDS, Ability, CreatureId
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.flow import Flow
from rolegend_desktop.ui.kit.widgets import (
    NumberField,
    column,
    explain,
    label,
    row,
    shorten,
    toggle,
)
from rolegend_desktop.wording.rows import short_name

Length = Literal["usual", "removed"] | Until | int  # A number is the rounds in a unit of time.

_MOST_HEROES = 8
_UNITS: dict[Length, str] = {
    1: "Rounds",
    60 // ROUND_SECONDS: "Minutes",
    3600 // ROUND_SECONDS: "Hours",
}


class Ends(QWidget):
    changed = Signal()

    def __init__(self, table: Table, shown: SetCondition) -> None:
        super().__init__()
        self._table, self._shown = table, shown
        self.length = Dropdown[Length]("How long it lasts")
        self.number = NumberField("How many", width=52)
        self.save = Dropdown[Ability | None](
            "A save that ends it",
            {None: "No save"} | {a: f"{name} save" for a, name in ABILITY_NAMES.items()},
        )
        self.dc = NumberField("The DC of the save that ends it", "DC", 52)
        cause = shown.caster or shown.source
        others = (c for c in table.creatures.values() if not c.dead or c.id == cause)
        self.source = Dropdown[CreatureId | None](
            "Who causes it", {None: "From nobody"} | {c.id: f"From {c.name}" for c in others}
        )
        self.held = toggle("While it concentrates", self._edited)
        explain(self.held, "It ends with the concentration of whoever causes it.")
        explain(self.source, "The grappler, the charmer, the thing feared, or the caster.")
        self.source_chosen = False
        for box in (self.length, self.save, self.source):
            box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMaximumWidth(999)
            box.activated.connect(self._edited)
        first = row(self.length, self.number, self.save, self.dc, spacing=6)
        first.setStretchFactor(self.length, 3)
        first.setStretchFactor(self.save, 2)
        second = row(self.source, self.held, spacing=6)
        second.setStretchFactor(self.source, 1)
        heroes = table.party[:_MOST_HEROES] if table.combat else []
        self.turns = {c.id: toggle(short_name(c.name), partial(self._until, c.id)) for c in heroes}
        for who, button in self.turns.items():
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The keyboard has the lists.
            explain(button, f"Until the end of {table.creatures[who].name}’s next turn")
        self.setLayout(whole := column(first, second, spacing=6))
        if heroes:
            lead = label("Through the next turn of", "muted")
            whole.addLayout(Flow(lead, *self.turns.values(), spacing=4))

        self.source.value = cause
        self.held.setChecked(shown.caster is not None)
        units = (unit for unit in reversed(_UNITS) if isinstance(unit, int))
        unit = next((each for each in units if shown.rounds and shown.rounds % each == 0), None)
        self._list_lengths(shown.until or unit or "usual")
        self.number.value = shown.rounds // unit if shown.rounds and unit else 1
        if shown.save_ends:
            self.save.value, self.dc.value = shown.save_ends.ability, shown.save_ends.dc
        self._show_fields()
        self.source.activated.connect(self._source_picked)
        for field in (self.number, self.dc):
            field.textEdited.connect(self.changed)

    def _list_lengths(self, chosen: Length) -> None:
        lengths: dict[Length, str] = (
            {"usual": "As long as usual"} if self._shown.amends is None else {}
        )
        lengths["removed"] = "Until removed"
        whose = [
            OWN_TURN,
            self.source.value,
            chosen.creature if isinstance(chosen, Until) else None,
        ]
        for who in whose if self._table.combat else ():
            if who is not None:
                name = f"{shorten(self._table.creatures[who].name, 12)}’s" if who else "its next"
                lengths[Until(who, "end")] = f"Until {name} turn ends"
                lengths[Until(who, "start")] = f"Until {name} turn starts"
        self.length.set_choices(lengths | _UNITS)
        self.length.value = chosen

    def _until(self, who: CreatureId) -> None:
        self._list_lengths(Until(who, "end") if self.turns[who].isChecked() else "removed")
        self._edited()

    def _source_picked(self) -> None:
        self.source_chosen = True
        self._list_lengths(self.length.value)

    def _edited(self) -> None:
        self._show_fields()
        for box, field in ((self.length, self.number), (self.save, self.dc)):
            if self.sender() is box and not field.isHidden():
                field.setFocus()
                field.selectAll()
        self.changed.emit()

    def _show_fields(self) -> None:
        self.number.setHidden(not isinstance(self.length.value, int))
        for who, button in self.turns.items():
            button.setChecked(self.length.value == Until(who, "end"))
        self.dc.setHidden(self.save.value is None)
        self.held.setEnabled(self.source.value is not None)

    def timed(self, effect: SetCondition) -> SetCondition:
        length, source, rounds, save_ends = self.length.value, self.source.value, None, None
        if isinstance(length, int):
            if self.number.value is None:
                raise Refused(f"Say how many {_UNITS[length].lower()}.")
            rounds = self.number.value * length
        if ability := self.save.value:
            if self.dc.value is None:
                raise Refused("Give the DC of the save that ends it.")
            save_ends = SaveEnds(ability, self.dc.value)
        until = length if isinstance(length, Until) else None
        if until and until == self._shown.until:
            rounds = self._shown.rounds  # The rules can give both, and the list shows only one.
        caster = source if self.held.isChecked() else None
        return replace(
            effect, rounds=rounds, until=until, save_ends=save_ends, caster=caster, source=source
        )
