"""The weapon table, and giving one to a creature."""

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox

from rolegend_desktop.content.names import rank_names
from rolegend_desktop.content.weapons import MASTERY_REMINDERS, Weapon, weapon_attack, weapons
from rolegend_desktop.model.abilities import Attack, parts_text
from rolegend_desktop.model.commands import EditCreature
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.ui.features.bestiary.finder import Column, Finder
from rolegend_desktop.ui.features.bestiary.who import WhoDropdown
from rolegend_desktop.ui.features.bestiary.window import Compendium, Tab
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.widgets import Button, Panel, column, label, row, shorten

_COLUMNS = [
    Column[Weapon]("Name", lambda weapon: weapon.name, 140),
    Column[Weapon]("Kind", lambda weapon: f"{weapon.category} {weapon.reach}", 125),
    Column[Weapon]("Damage", lambda weapon: f"{weapon.dice} {weapon.type or '—'}".strip(), 140),
    Column[Weapon]("Properties", lambda weapon: ", ".join(weapon.properties) or "—"),
    Column[Weapon]("Mastery", lambda weapon: (weapon.mastery or "—").title(), 78),
    Column[Weapon]("Cost", lambda weapon: weapon.cost, 70),
    Column[Weapon]("Weight", lambda weapon: weapon.weight, 74),
]


class WeaponsTab(Tab):
    def __init__(self, compendium: Compendium) -> None:
        super().__init__(compendium)
        self.finder = Finder("Weapons", "A name, property or mastery", _COLUMNS, self._find)
        self.finder.moved.connect(self._preview)
        self.finder.picked.connect(self.give)
        self.attack_line = label(role="headline", wrap=True)
        self.notes = label(role="muted", wrap=True)
        self.notes.setMinimumHeight(2 * self.notes.fontMetrics().lineSpacing())
        self.wielder = WhoDropdown("Who gets it")
        self.magic = Dropdown("Magic bonus", {0: "Not magical", 1: "+1", 2: "+2", 3: "+3"})
        self.proficient = QCheckBox("Proficient")
        self.mastered = QCheckBox("Has its mastery")
        self.give_button = Button("Give", self.give, "primary", "Return")
        for dropdown in (self.wielder, self.magic):
            dropdown.activated.connect(self._preview)
        for box in (self.proficient, self.mastered):
            box.setAccessibleName(box.text())
            box.setChecked(True)
            box.toggled.connect(self._preview)
        options = row(
            label("Give to", "caption"), self.wielder, self.magic, self.proficient, self.mastered,
            None, self.give_button, spacing=12,
        )  # fmt: skip
        giving = Panel(column(self.attack_line, self.notes, options, spacing=6, margin=12), "well")
        layout = column(self.finder, giving, spacing=10)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.finder)

    def enter(self) -> None:
        self.wielder.offer(self.desk, self.desk.subject)
        self.finder.refresh()

    def give(self) -> None:
        wielder, attack = self.wielder.creature(self.desk), self._attack()
        if wielder is None:
            self.compendium.show_error("Nobody is at the table. Add a character first.")
        elif attack:
            others = [held for held in wielder.attacks if held.name != attack.name]
            if self.compendium.perform(EditCreature(replace(wielder, attacks=(*others, attack)))):
                self.finder.field.selectAll()
                self.compendium.say(f"{shorten(wielder.name)} now has {attack.name}.")

    def _find(self, text: str) -> list[Weapon]:
        table = weapons(self.desk.table.options.edition)
        ranks = rank_names(text, [weapon.name for weapon in table])
        named = sorted((w for w in table if w.name in ranks), key=lambda w: ranks[w.name])
        wanted = text.strip().lower()
        return named + [
            weapon
            for weapon in table
            if weapon not in named and any(wanted in c.text(weapon).lower() for c in _COLUMNS)
        ]

    def _attack(self) -> Attack | None:
        wielder, weapon = self.wielder.creature(self.desk), self.finder.current
        if wielder is None or weapon is None:
            return None
        options = self.magic.value, self.proficient.isChecked(), self.mastered.isChecked()
        return weapon_attack(weapon, wielder, *options)

    def _preview(self) -> None:
        weapon, attack = self.finder.current, self._attack()
        self.give_button.setEnabled(attack is not None)
        self.mastered.setVisible(bool(weapon and weapon.mastery))
        self.attack_line.setText(
            _describe(attack) if attack else weapon.name if weapon else "No weapon fits"
        )
        self.notes.setText(_notes(weapon, self.wielder.creature(self.desk)) if weapon else "")


def _describe(attack: Attack) -> str:
    damage = [parts_text(attack.parts), *(f"{parts_text(e.parts)} {e.when}" for e in attack.extras)]
    return f"{attack.name}: {attack.bonus:+} to hit, {', or '.join(damage) or 'no damage'}"


def _notes(weapon: Weapon, wielder: Creature | None) -> str:
    notes = [weapon.special]
    if weapon.mastery:
        notes.append(f"{weapon.mastery.title()}. {MASTERY_REMINDERS[weapon.mastery]}")
    if wielder and not wielder.scores:
        notes.append(f"{shorten(wielder.name)} has no ability scores yet, so each counts as 10.")
    return "\n".join(filter(None, notes))
