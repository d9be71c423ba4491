"""Who attacks whom, with what and how: everything that goes into a MakeAttack."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rolegend_desktop.campaign.attack_commands import attack_command, cleave_command
from rolegend_desktop.keystone import armour_class
from rolegend_desktop.keystone.harm import is_near
from rolegend_desktop.model.abilities import Attack, parts_text
from rolegend_desktop.model.commands import MakeAttack
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.kit.choices import Dropdown, Segments
from rolegend_desktop.ui.kit.fields import REACHES, Chips, DamageField, Form
from rolegend_desktop.ui.kit.widgets import NumberField, label, row, shorten, toggle
from rolegend_desktop.ui.session.cells import living
from rolegend_desktop.ui.session.live import needed

_TYPED = Attack("", 0)


class AttackForm(QWidget):
    changed = Signal()

    def __init__(
        self,
        table: Table,
        attacker: CreatureId | None,
        target: CreatureId | None,
        attack: Attack | None,
    ) -> None:
        super().__init__()
        self._table = table
        self._attacks: list[Attack] = []
        self.cleaving_from: CreatureId | None = None  # The first target, during a second swing.
        self.attacker = Dropdown[CreatureId | None]("Attacker")
        self.target = Dropdown[CreatureId | None]("Target")
        self.attacks = Chips[int]({}, single=True, role="plain")
        self.multiattack = label(role="muted", wrap=True)
        self.bonus = NumberField("Attack bonus", "bonus")
        self.damage = DamageField("Damage", "Such as 2d6+3 slashing", tagged=True)
        self.extras = Chips[int]({})
        self.reach = Segments("Reach", REACHES)
        self.near = toggle("Within 5 ft", self.changed.emit, "plain")
        self.knock_out = toggle("Knock out", self.changed.emit, "plain")
        self.advantage = toggle("Advantage", self.changed.emit, "plain")
        self.disadvantage = toggle("Disadvantage", self.changed.emit, "plain")
        for box in (self.attacker, self.target):
            box.setFixedWidth(260)
        manner = (self.near, self.knock_out, 12, self.advantage, self.disadvantage)
        self._form = Form(
            ("Who", row(self.attacker, label("attacks", "muted"), self.target, None)),
            ("With", self.attacks),
            ("Multiattack", self.multiattack),
            ("To hit", row(self.bonus, 6, label("Damage", "caption"), self.damage)),
            ("Extras", self.extras),
            ("How", row(self.reach, 12, *manner, None, spacing=4)),
        )
        self.setLayout(self._form)

        self.show_table(table, attacker, target)
        self._list_attacks(attack)
        self.attacker.activated.connect(self._attacker_chosen)
        self.target.activated.connect(self.changed)
        self.attacks.changed.connect(self._attack_chosen)
        self.bonus.textEdited.connect(self.changed)
        self.damage.changed.connect(self.changed)
        self.extras.changed.connect(self.changed)
        self.reach.changed.connect(self._reach_chosen)

    def show_table(
        self, table: Table, attacker: CreatureId | None, target: CreatureId | None
    ) -> None:
        self._table = table
        creatures = living(table)
        self.attacker.set_choices({None: "Choose an attacker"} | {c.id: c.name for c in creatures})
        self.attacker.value = attacker
        self.target.set_choices(
            {None: "Choose a target"}
            | {
                c.id: f"{c.name}  ·  AC {armour_class(c)}"
                for c in creatures
                if c.id != self.cleaving_from
            }
        )
        self.target.value = target

    @property
    def attack(self) -> Attack:
        return self._attacks[self.attacks.chosen[0]]

    def command(self) -> MakeAttack:
        attacker = needed(self.attacker.value, "Choose who attacks.", self.attacker)
        target = needed(self.target.value, "Choose a target.", self.target)
        attack = replace(
            self.attack,
            bonus=needed(self.bonus.value, "Give the attack bonus.", self.bonus),
            parts=self.damage.parts,
            reach=self.reach.value,
        )
        extras = [attack.extras[n] for n in self.extras.chosen]
        command = attack_command(attacker, attack, target, extras)
        if self.cleaving_from and command.parts:
            command = cleave_command(attacker, replace(attack, parts=command.parts), target)
        near = self.near.isChecked()
        return replace(
            command,
            within_5_ft=None if near == is_near(attack.reach, None) else near,
            knock_out=self.knock_out.isChecked(),
            advantage=self.advantage.isChecked(),
            disadvantage=self.disadvantage.isChecked(),
        )

    def _attacker_chosen(self) -> None:
        self._list_attacks(None)
        self.changed.emit()

    def _attack_chosen(self) -> None:
        self._show_attack()
        self.changed.emit()

    def _reach_chosen(self) -> None:
        self._show_reach()
        self.changed.emit()

    def _list_attacks(self, wanted: Attack | None) -> None:
        who = self.attacker.value
        creature = self._table.creatures[who] if who else None
        self._attacks = list(creature.attacks) if creature else []
        entries = creature.block.entries if creature and creature.block else ()
        routine = next((e.text for e in entries if e.name.startswith("Multiattack")), "")
        self.multiattack.setText(shorten(routine, 200))
        self._form.show_row(self.multiattack, bool(routine))
        if wanted and wanted not in self._attacks:
            self._attacks = [wanted, *(a for a in self._attacks if a.name != wanted.name)]
        titles = [f"{attack.name} {attack.bonus:+}" for attack in self._attacks]
        self._attacks.append(_TYPED)
        chosen = self._attacks.index(wanted) if wanted else 0
        self.attacks.set_choices(dict(enumerate([*titles, "Something else"])), [chosen])
        self._show_attack()

    def _show_attack(self) -> None:
        attack = self.attack
        self.bonus.setText("" if attack is _TYPED else f"{attack.bonus:+}")
        self.damage.show_parts(attack.parts)
        self.extras.set_choices(
            {
                n: f"{extra.when[:1].upper()}{extra.when[1:]}: "
                f"{'' if extra.replaces_first else '+'}{parts_text(extra.parts)}"
                for n, extra in enumerate(attack.extras)
            }
        )
        self._form.show_row(self.extras, bool(attack.extras))
        self.reach.value = attack.reach
        self._show_reach()

    def _show_reach(self) -> None:
        self.near.setChecked(is_near(self.reach.value, None))
        self.knock_out.setChecked(False)
