"""The part of the card for a creature at 0 hit points: its saves, its odds, and help."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from rolegend_desktop.dice.summary import percent
from rolegend_desktop.keystone import can_act, chance_to_live
from rolegend_desktop.model.commands import DeathSave, Revive, Stabilize
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.vocabulary import CreatureId, Status
from rolegend_desktop.ui.kit.chips import ChipAction, ChipRow
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.death_save import DeathSaveStage
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import (
    Button,
    ElidedLabel,
    NumberField,
    column,
    holder,
    literal,
    row,
    shorten,
    toggle,
)
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.draft import Draft
from rolegend_desktop.wording.phrases import count
from rolegend_desktop.wording.spans import Span

_THEM = {"they": "them", "she": "her", "he": "him", "it": "it"}
_THEIR = {"they": "their", "she": "her", "he": "his", "it": "its"}


class FirstAid(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._who: CreatureId = ""
        self.stage = DeathSaveStage()
        self.odds = ElidedLabel(font(14), Qt.AlignmentFlag.AlignHCenter)
        self.roll = Button("Roll death save", self.roll_save, "primary", "Ctrl+R")
        self.face = NumberField("The player's own d20", width=112)
        self.face.returnPressed.connect(self._take_face)
        self.advantage = toggle("Advantage", lambda: None)
        self.disadvantage = toggle("Disadvantage", lambda: None)
        self._edges = holder(row(None, self.advantage, self.disadvantage, None, spacing=4))
        self._rolling = holder(
            column(row(None, self.roll, self.face, None, spacing=6), self._edges, spacing=4)
        )
        self.help = ChipRow(centred=True)

        self.medic = Dropdown[CreatureId]("Who makes the Medicine check")
        self.medic.setFixedWidth(130)
        self.total = NumberField("The Medicine total, if the player rolls", "or total", 76)
        self.total.returnPressed.connect(self._medicine)
        self.check = Button("Roll", self._medicine)
        self._checking = holder(row(None, self.medic, self.check, self.total, None, spacing=4))
        self._checking.hide()
        self.setLayout(
            column(self.stage, self.odds, self._rolling, self._checking, self.help, spacing=6)
        )

    def show_creature(self, creature: Creature) -> None:
        options, dying = self._desk.table.options, creature.status is Status.DYING
        self._who = creature.id
        self._checking.hide()
        self._rolling.setVisible(dying)
        self._edges.setVisible(options.death_save_modifiers)
        self.odds.setVisible(dying)
        self.face.clear()
        self.face.setPlaceholderText(f"or {_THEIR[creature.pronouns]} d20")
        for edge in (self.advantage, self.disadvantage):
            edge.setChecked(False)
        if dying:
            chance = percent(chance_to_live(creature, options), places=4)
            them = _THEM[creature.pronouns]
            self.odds.show_span(Span(f"{chance} to live if nobody helps or hits {them}"))
        self.help.show_chips(self._offers(creature))

    def roll_save(self, natural: int | None = None) -> None:
        edges = self.advantage.isChecked(), self.disadvantage.isChecked()
        self._desk.perform(DeathSave(self._who, None, *edges, natural))

    def _take_face(self) -> None:
        if self.face.value is not None:
            self.roll_save(self.face.value)

    def _offers(self, creature: Creature) -> list[ChipAction]:
        desk, who, name = self._desk, creature.id, creature.name
        correct = ChipAction(
            "Correct", "Set hit points or marks", partial(desk.open, "hit_points", who, "set")
        )
        if creature.dead:
            revive = partial(desk.perform, Revive(who))
            return [ChipAction("Revive", f"Revive {name} with 1 hit point", revive), correct]
        if not (creature.down or creature.knocked_out):
            return []
        heal = partial(desk.open, "damage", Draft("heal", targets=(who,)))
        offers = [ChipAction("Heal", f"Heal {name}", heal)]
        if creature.status is not Status.STABLE:
            offers.append(ChipAction("Medicine", "Make a DC 10 Medicine check", self._offer_check))
        if creature.status is not Status.DYING:
            return [
                *offers,
                ChipAction("Wait", "Let time pass", partial(desk.open, "time")),
                correct,
            ]
        uses = sum(helper.healers_kit_uses for helper in self._helpers())
        spell = partial(desk.perform, Stabilize(who, "spell"))
        return [
            *offers,
            ChipAction(
                f"Kit · {uses}", f"Use a healer’s kit: {count(uses, 'use')} left", self._kit
            ),
            ChipAction("Spare", "Cast Spare the Dying", spell),
        ]

    def _helpers(self) -> list[Creature]:
        """Those on the same side first, and of them the one whose turn it is."""
        table = self._desk.table
        side = table.creatures[self._who].in_party
        able = [c for c in table.creatures.values() if can_act(c) and c.in_party == side]
        return sorted(able, key=lambda c: (c is not table.acting, -c.medicine_bonus))

    def _offer_check(self) -> None:
        if self._checking.isVisible():
            self.show_creature(self._desk.table.creatures[self._who])
            return
        helpers = self._helpers()
        if not helpers:
            self._desk.complain("Nobody on that side is able to help.")
            return
        self.medic.set_choices({c.id: f"{c.name} {c.medicine_bonus:+}" for c in helpers})
        self.total.clear()
        self._rolling.hide()  # The check takes its place, so that the card needs no more room.
        self._checking.show()
        self.total.setFocus()

    def _medicine(self) -> None:
        self._desk.perform(Stabilize(self._who, "medicine", self.medic.value, self.total.value))

    def _kit(self) -> None:
        def use(helper: Creature) -> Callable[[], object]:
            return partial(self._desk.perform, Stabilize(self._who, "healers_kit", helper.id))

        holders = [helper for helper in self._helpers() if helper.healers_kit_uses]
        if not holders:
            self._desk.complain("Nobody able to help has a healer’s kit. Give one in the editor.")
        elif len(holders) == 1 or holders[0] is self._desk.table.acting:
            use(holders[0])()
        else:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for helper in holders:
                text = f"{shorten(helper.name)}’s kit ({helper.healers_kit_uses} left)"
                menu.addAction(literal(text), use(helper))
            menu.popup(self.help.mapToGlobal(self.help.rect().center()))
