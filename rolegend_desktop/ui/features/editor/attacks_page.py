"""A creature's attacks: typed by hand, or made from a weapon."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidget, QStackedLayout

from rolegend_desktop.content.weapons import Weapon, weapon_attack, weapons
from rolegend_desktop.model.abilities import Attack, parts_text
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.vocabulary import Edition
from rolegend_desktop.ui.features.editor.attack_sheet import AttackSheet
from rolegend_desktop.ui.features.editor.page import Current, Page, tick
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.widgets import Button, Panel, column, label, row

_UNNAMED = "New attack"
_MAGIC = {0: "Not magic", 1: "+1", 2: "+2", 3: "+3"}


class AttacksPage(Page):
    def __init__(self, creature: Creature, current: Current, edition: Edition) -> None:
        super().__init__(creature, current)
        # An attack stays as it came until it is opened.
        self._attacks: list[Attack | AttackSheet] = list(creature.attacks)
        self.list = QListWidget()
        self.list.setAccessibleName("Attacks")
        self.list.setFixedWidth(190)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.addItems([attack.name for attack in creature.attacks])
        self.add_button = Button("Type one", self._add_blank, "chip")
        self.add_button.setAccessibleName("Type an attack")
        self.remove_button = Button("Remove", self._remove, "chip")
        self.remove_button.setAccessibleName("Remove this attack")
        self._sheets = QStackedLayout()
        self._empty = label("No attacks yet. Add a weapon, or type one.", "muted")
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)

        table = sorted(weapons(edition), key=lambda weapon: weapon.name)
        self.weapon = Dropdown[Weapon]("Weapon", {weapon: weapon.name for weapon in table})
        self.weapon.setMaxVisibleItems(16)
        self.magic = Dropdown("Magic bonus", _MAGIC)
        self.proficient = tick("Proficient", True)
        self.mastered = tick("Mastery", False)
        self.give_button = Button("Add weapon", self._add_weapon)
        self.about = label(role="muted", wrap=True)
        choices = row(self.weapon, self.magic, self.proficient, self.mastered, None, spacing=10)
        choices.addWidget(self.give_button)
        armoury = Panel(column(choices, self.about, spacing=4, margin=10), "well")
        listing = column(self.list, row(self.add_button, self.remove_button, spacing=4), spacing=6)
        self.setLayout(column(armoury, row(listing, self._sheets, spacing=14), spacing=12))
        self._sheets.addWidget(self._empty)
        self.mastered.setVisible(any(weapon.mastery for weapon in table))

        for box in (self.weapon, self.magic):
            box.activated.connect(self._describe_weapon)
        for ticked in (self.proficient, self.mastered):
            ticked.clicked.connect(self._describe_weapon)
        self.list.currentRowChanged.connect(self._open)
        self.list.setCurrentRow(0)
        self._open(self.list.currentRow())

    @property
    def sheet(self) -> AttackSheet | None:
        shown = self._sheets.currentWidget()
        return shown if isinstance(shown, AttackSheet) else None

    def showEvent(self, event: QShowEvent) -> None:
        self._describe_weapon()  # The scores may have changed on another page.
        super().showEvent(event)

    def _armed(self) -> Attack:
        return weapon_attack(
            self.weapon.value,
            self.current(),
            self.magic.value,
            self.proficient.isChecked(),
            self.mastered.isChecked(),
        )

    def _describe_weapon(self) -> None:
        weapon, attack = self.weapon.value, self._armed()
        facts = (
            f"{attack.bonus:+} to hit",
            parts_text(attack.parts),
            ", ".join((weapon.category, *weapon.properties)),
            (weapon.mastery or "").capitalize(),
            weapon.cost,
        )
        self.about.setText(" · ".join(filter(None, facts)))

    def _add(self, attack: Attack) -> None:
        self._attacks.append(attack)
        self.list.addItem(attack.name or _UNNAMED)
        self.list.setCurrentRow(len(self._attacks) - 1)

    def _add_weapon(self) -> None:
        self._add(self._armed())

    def _add_blank(self) -> None:
        self._add(Attack("", 0))
        if self.sheet:
            self.sheet.name.setFocus()

    def _remove(self) -> None:
        place = self.list.currentRow()
        self.list.blockSignals(True)
        self.list.takeItem(place)
        self.list.blockSignals(False)
        if isinstance(gone := self._attacks.pop(place), AttackSheet):
            self._sheets.removeWidget(gone)
            gone.deleteLater()
        self._open(self.list.currentRow())

    def _open(self, place: int) -> None:
        self.remove_button.setEnabled(place >= 0)
        if place < 0:
            self._sheets.setCurrentWidget(self._empty)
            return
        sheet = self._attacks[place]
        if isinstance(sheet, Attack):
            sheet = self._attacks[place] = AttackSheet(sheet)
            sheet.name.textEdited.connect(self._renamed)
            self._sheets.addWidget(sheet)
        self._sheets.setCurrentWidget(sheet)

    def _renamed(self, name: str) -> None:
        self.list.currentItem().setText(name or _UNNAMED)

    def written(self, creature: Creature) -> Creature:
        attacks = []
        for place, each in enumerate(self._attacks):
            try:
                attacks.append(each if isinstance(each, Attack) else each.attack())
            except UserError:
                self.list.setCurrentRow(place)
                raise
        return replace(creature, attacks=tuple(filter(None, attacks)))
