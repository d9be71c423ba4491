"""The attack dialog: declare, roll, answer, apply."""

from typing import NamedTuple

from rolegend_desktop.campaign.held import HeldDice
from rolegend_desktop.campaign.preview import preview
from rolegend_desktop.model.abilities import Attack
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.commands import AnyCommand, MakeAttack, as_one
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.features.stage.attack_answers import AttackAnswers
from rolegend_desktop.ui.features.stage.attack_form import AttackForm
from rolegend_desktop.ui.features.stage.attack_result import (
    AttackResult,
    attack_roll,
    mastery_offered,
)
from rolegend_desktop.ui.kit.widgets import Button, label, shorten
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.live import LiveDialog
from rolegend_desktop.wording import working


class _Settled(NamedTuple):
    """An attack with no die left to throw."""

    command: AnyCommand
    faces: tuple[int, ...]
    attack: MakeAttack
    outcome: Outcome


class AttackDialog(LiveDialog):
    def __init__(
        self,
        desk: Desk,
        attacker: CreatureId | None = None,
        attack: Attack | None = None,
        first: tuple[AnyCommand, ...] = (),
    ) -> None:
        super().__init__(desk, "Attack")
        self._first = first
        self._dice: HeldDice | None = None
        self._just_thrown = False
        self._settled: _Settled | None = None
        self.form = AttackForm(desk.table, *_opponents(desk, attacker), attack)
        self._opened_with = self._declared
        self._cleaved = False
        self.answers = AttackAnswers()
        self.result_panel = AttackResult(desk)
        self.last = label(role="muted")
        self.heading.addWidget(self.last)
        self.reroll_button = Button("Roll again", self._roll)
        self.cleave_button = Button("Apply and Cleave", self._cleave)
        self.again_button = Button("Apply and attack again", self._again, hint="Ctrl+Return")
        self.footer.insertWidget(0, self.reroll_button)
        for button in (self.cleave_button, self.again_button):
            self.footer.insertWidget(self.footer.indexOf(self.apply_button), button)
        self.body.addWidget(self.form)
        self.body.addWidget(self.answers)
        self.body.addWidget(self.result_panel, 1)
        self.form.changed.connect(self.refresh)
        self.answers.changed.connect(self.refresh)
        self.offer_secrecy()
        self.resize(900, 620 if self.form.multiattack.text() else 580)
        self._begin()

    def _begin(self) -> None:
        self.refresh()
        form = self.form
        blanks = [
            field for field in (form.attacker, form.target, form.bonus) if field.value is None
        ]
        (blanks[0] if blanks else self.answers.natural).setFocus()

    @property
    def _cost(self) -> tuple[AnyCommand, ...]:
        """What the dialog was opened to spend belongs to the attack that it was opened with."""
        return self._first if self._opened_with == self._declared else ()

    @property
    def _declared(self) -> tuple[CreatureId | None, Attack]:
        return self.form.attacker.value, self.form.attack

    def work_out(self) -> None:
        table = self.desk.table
        reaction, attack = self.answers.commands(table, self.form.command())
        commands = [*self._cost, *reaction, attack]
        seen = preview(table, as_one(commands))
        outcome, faces = seen.outcomes[0], seen.faces
        rolled = attack_roll(outcome)
        if not seen.exact and self._dice is None:
            self._settle(None)
            self.result_panel.show_chances(table, attack, rolled)
            return
        if self._dice:
            outcome, faces = self._dice.rehearse(table, as_one(commands))
        command = as_one(commands, working.label(attack, outcome))
        self._settle(_Settled(command, faces, attack, outcome))
        self.result_panel.show_outcome(outcome, attack, self._just_thrown)

    def show_nothing(self) -> None:
        self._settle(None)
        self.result_panel.show_nothing()

    def _settle(self, settled: _Settled | None) -> None:
        self._settled = settled
        self.apply_button.set_label("Apply" if settled else "Roll")
        self.again_button.setVisible(settled is not None)
        self.reroll_button.setVisible(bool(settled and settled.faces))
        cleaves = settled is not None and mastery_offered(settled.outcome) == "cleave"
        self.cleave_button.setVisible(cleaves and not self._cleaved)

    def _roll(self) -> None:
        self._dice = HeldDice(self.desk.campaign.dice)
        self._just_thrown = True
        self.refresh()
        self._just_thrown = False

    def carry_out(self) -> None:
        if self._settled:
            self.submit(self._settled.command, self._settled.faces)
        else:
            self._roll()

    def apply_otherwise(self) -> None:
        if self._settled:
            self._again()
        else:
            self.apply()

    def _again(self) -> None:
        self._go_on(cleave=False)

    def _cleave(self) -> None:
        self._go_on(cleave=True)

    def _go_on(self, cleave: bool) -> None:
        if not self._settled:
            return
        command, faces, attack, _ = self._settled
        action = self.perform(command, faces)
        if action is None:
            return
        self._first, self._dice = (), None
        self._cleaved |= cleave
        form = self.form
        target = None if cleave else form.cleaving_from or attack.target
        form.cleaving_from = attack.target if cleave else None
        form.show_table(self.desk.table, attack.attacker, target)
        form.extras.choose(n for n in form.extras.chosen if form.attack.extras[n].replaces_first)
        self.answers.reset()
        self.title.setText("Cleave: the second swing" if cleave else "Attack")
        self.last.setText(f"Applied: {shorten(action.label, 60)}")
        self.cancel_button.set_label("Done")
        self._begin()


def _opponents(
    desk: Desk, attacker: CreatureId | None
) -> tuple[CreatureId | None, CreatureId | None]:
    selected = [creature.id for creature in desk.selected if not creature.dead]
    if attacker is None and desk.table.combat:
        attacker = desk.table.combat.turn
    elif attacker is None and len(selected) == 2:
        attacker = selected[0]
    return attacker, next((who for who in reversed(selected) if who != attacker), None)


def open_attack(
    desk: Desk,
    attacker_id: CreatureId | None = None,
    attack: Attack | None = None,
    first: tuple[AnyCommand, ...] = (),
) -> AttackDialog | None:
    if sum(not creature.dead for creature in desk.table.creatures.values()) < 2:
        desk.complain("An attack needs an attacker and a target. Add creatures first.")
        return None
    return AttackDialog(desk, attacker_id, attack, first)
