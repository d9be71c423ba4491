"""The help that can be given to a creature at 0 hit points."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from rolegend_desktop.campaign.first_aid import Help, help_for, helpers
from rolegend_desktop.model.commands import Revive, Stabilize
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.vocabulary import CreatureId, Status
from rolegend_desktop.ui.kit.chips import ChipAction, ChipRow
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.widgets import Button, NumberField, column, holder, label, row, shorten
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.draft import Draft
from rolegend_desktop.wording.phrases import THEM


class FirstAid(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._who: CreatureId = ""
        self.caption, self.help = label(role="caption"), ChipRow()
        self.medic = Dropdown[CreatureId]("Who makes the Medicine check")
        self.total = NumberField("The Medicine total, if the player rolls", "total")
        self.total.returnPressed.connect(self._medicine)
        check = Button("Make the check", self._medicine)
        self._checking = holder(row(label("Medicine, DC 10"), self.medic, self.total, check, None))
        self._checking.hide()
        helping = row(self.caption, self.help)
        helping.setStretch(1, 1)
        self.setLayout(column(self._checking, helping))

    def show_creature(self, creature: Creature) -> None:
        if creature.id != self._who or creature.status is not Status.DYING:
            self._checking.hide()
        self._who = creature.id
        offers = self._offers(creature)
        self.caption.setText(f"Help {THEM[creature.pronouns]}" if offers else "")
        self.help.show_chips(offers)

    def _offers(self, creature: Creature) -> list[ChipAction]:
        desk, who = self._desk, creature.id
        correct = ChipAction(
            "Correct", "Set hit points or marks", partial(desk.open, "hit_points", who, "set")
        )
        if creature.dead:
            revive = partial(desk.perform, Revive(who))
            return [ChipAction("Revive", "Revive with 1 hit point", revive), correct]
        if not (creature.down or creature.knocked_out):
            return []
        offers = [
            ChipAction(shorten(each.label), each.label, self._give(each), about=each.about)
            for each in help_for(desk.table, creature)
        ]
        if creature.status is not Status.STABLE:
            offers.append(ChipAction("Medicine", "Make a Medicine check", self._offer_check))
        heal = partial(desk.open, "damage", Draft("heal", targets=(who,)))
        offers.append(ChipAction("Heal", "Heal by any amount", heal))
        if creature.status is Status.DYING:
            spell = partial(desk.perform, Stabilize(who, "spell"))
            return [*offers, ChipAction("Spare", "Cast Spare the Dying", spell)]
        return [*offers, ChipAction("Wait", "Let time pass", partial(desk.open, "time")), correct]

    def _give(self, help: Help) -> Callable[[], object]:
        desk, who = self._desk, self._who

        def play() -> None:
            desk.select(())
            desk.play(help.helper, help.ability)
            desk.select([who])

        return partial(desk.perform, help.command) if help.command else play

    def _offer_check(self) -> None:
        table = self._desk.table
        if self._checking.isVisible():
            self._checking.hide()
        elif able := helpers(table, table.creatures[self._who]):
            self.medic.set_choices({c.id: f"{c.name} {c.medicine_bonus:+}" for c in able})
            self.total.clear()
            self._checking.show()
            self.total.setFocus()
        else:
            self._desk.complain("Nobody on that side is able to help.")

    def _medicine(self) -> None:
        if self._desk.perform(Stabilize(self._who, "medicine", self.medic.value, self.total.value)):
            self._checking.hide()
