"""How long an effect lasts: a time, a turn, a save, or someone's concentration."""

from typing import Literal

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rolegend_desktop.content.casting import concentration_on, starts_anew
from rolegend_desktop.keystone.effects import spell_behind, with_usual_length
from rolegend_desktop.model.commands import Concentrate, SetCondition
from rolegend_desktop.model.effects import OWN_TURN, SaveEnds, Until
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import ABILITY_NAMES, ROUND_SECONDS, Ability, CreatureId
from rolegend_desktop.ui.kit.choices import Dropdown, Segments
from rolegend_desktop.ui.kit.fields import Form
from rolegend_desktop.ui.kit.widgets import NumberField, row, shorten, text_field
from rolegend_desktop.ui.session.cells import names
from rolegend_desktop.ui.session.live import needed

Length = Literal["removed", "rounds", "minutes", "hours", "start", "end"]

_LENGTHS: dict[Length, str] = {
    "removed": "Until removed",
    "rounds": "Rounds",
    "minutes": "Minutes",
    "hours": "Hours",
    "start": "Turn starts",
    "end": "Turn ends",
}
_ROUNDS_IN: dict[Length, int] = {
    "rounds": 1,
    "minutes": 60 // ROUND_SECONDS,
    "hours": 3600 // ROUND_SECONDS,
}


class Lasts(QWidget):
    changed = Signal()

    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table
        self._given = False  # By the DM or a draft, so that a name must not change it.
        creatures = names(table)
        self.length = Segments("Lasts", _LENGTHS)
        self.number = NumberField("How many")
        self.number.value = 1
        self.whose = Dropdown(
            "Whose next turn", {OWN_TURN: "Its own"} | {w: f"{n}’s" for w, n in creatures.items()}
        )
        self.save = Dropdown[Ability | None](
            "A save that ends it",
            {None: "No save ends it"} | {a: f"{name} save" for a, name in ABILITY_NAMES.items()},
        )
        self.dc = NumberField("The DC of the save that ends it", "DC")
        self.caster = Dropdown[CreatureId | None](
            "Whose concentration it needs",
            {None: "No concentration"}
            | {w: f"{shorten(n, 10)} concentrates" for w, n in creatures.items()},
        )
        self.spell = text_field("The spell that is concentrated on")
        self.whose.setFixedWidth(150)
        self.caster.setFixedWidth(200)
        if table.combat:
            self.whose.value = table.combat.turn
        for turn in ("start", "end"):
            self.length.buttons[turn].setEnabled(table.combat is not None)
        self.setLayout(
            Form(
                ("Lasts", row(self.length, self.number, self.whose, None)),
                ("Or until", row(self.save, self.dc, 8, self.caster, self.spell, None)),
            )
        )
        self._show_fields()
        self.length.changed.connect(self._edited)
        for box in (self.whose, self.save, self.caster):
            box.activated.connect(self._edited)
        for field in (self.number, self.dc, self.spell):
            field.textEdited.connect(self.changed)
        for signal in (self.length.changed, self.number.textEdited, self.whose.activated):
            signal.connect(self._take_as_given)

    def show_draft(self, draft: SetCondition) -> None:
        self._given = bool(draft.until or draft.rounds or draft.caster)
        self._show_length(draft)
        if draft.save_ends:
            self.save.value, self.dc.value = draft.save_ends.ability, draft.save_ends.dc
        self.caster.value = draft.caster
        self._show_fields()

    def suit(self, name: str | None) -> None:
        """Offer the usual length of an effect of this name."""
        if not self._given:
            self._show_length(with_usual_length(SetCondition(add=name), self._table))
            self._show_fields()

    def _take_as_given(self) -> None:
        self._given = True

    def _show_length(self, draft: SetCondition) -> None:
        self.length.value, self.number.value = "removed", 1
        if draft.until and self._table.combat:
            self.length.value, self.whose.value = draft.until.turn, draft.until.creature
        elif rounds := draft.rounds:
            unit = next(unit for unit in reversed(_ROUNDS_IN) if rounds % _ROUNDS_IN[unit] == 0)
            self.length.value, self.number.value = unit, rounds // _ROUNDS_IN[unit]

    def timed(self, effect: SetCondition, usual_dc: int | None = None) -> SetCondition:
        length, rounds, until, save_ends = self.length.value, None, None, None
        if length == "start" or length == "end":
            until = Until(self.whose.value, length)
        elif length != "removed":
            number = needed(self.number.value, f"Say how many {length}.", self.number)
            rounds = number * _ROUNDS_IN[length]
        self.dc.setPlaceholderText("DC" if usual_dc is None else f"DC {usual_dc}")
        if ability := self.save.value:
            dc = usual_dc if self.dc.value is None else self.dc.value
            save_ends = SaveEnds(ability, needed(dc, "Give the DC that ends it.", self.dc))
        return replace(
            effect, rounds=rounds, until=until, save_ends=save_ends, caster=self.caster.value
        )

    def casting(self, known_spell: str, effect_name: str) -> list[Concentrate]:
        """What starts the caster's concentration, unless it is already on this spell."""
        caster = self.caster.value
        if caster is None:
            return []
        held = self._table.creatures[caster].concentrating
        usual = known_spell or held or spell_behind(effect_name)
        self.spell.setPlaceholderText(f"on {usual}")
        spell = self.spell.text().strip() or usual
        casting = concentration_on(caster, spell, self._table.options.edition)
        # A condition joins the spell in hand, as when another foe walks into a Web.
        joins = not known_spell and spell.casefold() == (held or "").casefold()
        return [casting] if not joins and starts_anew(casting, self._table) else []

    def _edited(self) -> None:
        self._show_fields()
        self.changed.emit()

    def _show_fields(self) -> None:
        self.number.setHidden(self.length.value not in _ROUNDS_IN)
        self.whose.setHidden(self.length.value not in ("start", "end"))
        self.dc.setHidden(self.save.value is None)
        self.spell.setHidden(self.caster.value is None)
