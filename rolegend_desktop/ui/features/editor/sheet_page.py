"""Who a creature is, its ability scores, and the bonuses that follow from them."""

from collections.abc import Mapping

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from rolegend_desktop.content.catalogue import TYPES
from rolegend_desktop.content.challenge import proficiency_of
from rolegend_desktop.content.manuscript import read_skills, skill_name, write_skills
from rolegend_desktop.model.creature import Creature, Pronouns
from rolegend_desktop.model.definitions import Casting
from rolegend_desktop.model.vocabulary import ABILITY_NAMES, SIZES, Ability, ability_modifier
from rolegend_desktop.ui.features.editor.page import (
    Current,
    Page,
    bonus,
    captioned,
    number,
    show_bonus,
    tick,
    words,
)
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.widgets import NumberField, Panel, column, label, row
from rolegend_desktop.ui.session.live import Unfinished

_PRONOUNS: dict[Pronouns, str] = {"they": "they", "she": "she", "he": "he", "it": "it"}
_AVERAGE = 10  # The score of a creature that is given none, and passive Perception's base.
_WIDE = 150
_DC_BASE = 8


class SheetPage(Page):
    def __init__(self, creature: Creature, current: Current) -> None:
        super().__init__(creature, current)
        self._creature = creature
        self.player = words("Player", creature.player)
        self.character_class = words("Described as", creature.character_class, "Dwarf fighter")
        self.bulk = Dropdown("Size", {size: size.capitalize() for size in SIZES})
        self.bulk.value = creature.size
        kinds = (*(kind.lower() for kind in TYPES), creature.type)
        self.type = Dropdown("Type", {kind: kind.capitalize() for kind in kinds})
        self.type.value = creature.type
        self.pronouns = Dropdown("Pronouns", _PRONOUNS)
        self.pronouns.setFixedWidth(96)
        self.pronouns.value = creature.pronouns
        abilities = ABILITY_NAMES.items()
        self.scores = {a: number(n, creature.scores.get(a), str(_AVERAGE)) for a, n in abilities}
        self.saves = {a: bonus(f"{n} save", creature.saves.get(a)) for a, n in abilities}
        self._modifiers = {a: self._modifier(a) for a in ABILITY_NAMES}
        self.proficient = {a: tick("", self._is_proficient(a)) for a in ABILITY_NAMES}
        self.initiative = bonus("Initiative", creature.initiative_bonus, _WIDE)
        self.perception = number("Passive Perception", creature.passive_perception, "10", _WIDE)
        self.medicine = bonus("Medicine", creature.medicine_bonus, _WIDE)
        self.kit = number("Healer’s kit uses", creature.healers_kit_uses or None, "0", _WIDE)

        self.attacks = number("Attacks an action", creature.attacks_per_action, "1", _WIDE)
        self.xp = number("XP", creature.xp or None, "0", _WIDE)
        casting = creature.casting
        self.dc = number("Spell save DC", casting.dc if casting else None, "none", _WIDE)
        self.spell_attack = bonus("Spell attack", casting.attack if casting else None, _WIDE)
        self._skills = write_skills({skill_name(name): n for name, n in creature.skills.items()})
        self.skills = words("Skills", self._skills, "Perception +3, Stealth +4")

        who = (self.player, self.character_class, self.bulk, self.type, self.pronouns)
        others = (self.initiative, self.perception, self.medicine, self.kit, self.attacks, self.xp)
        note = "A bonus follows its score until you type another. A save is its full bonus."
        self.setLayout(
            column(
                row(*map(captioned, who), spacing=12),
                Panel(self._score_grid(), "well"),
                row(*map(captioned, others), None, spacing=12),
                row(*map(captioned, (self.dc, self.spell_attack, self.skills)), spacing=12),
                label(note, "muted"),
                None,
                spacing=12,
            )
        )
        for ability in ABILITY_NAMES:
            self.scores[ability].textEdited.connect(self._follow_scores)
            self.saves[ability].textEdited.connect(self._show_proficiencies)
            self.proficient[ability].clicked.connect(self._proficiency_ticked)

    def _score_grid(self) -> QGridLayout:
        grid, centre = QGridLayout(), Qt.AlignmentFlag.AlignCenter
        grid.setContentsMargins(12, 10, 12, 10)
        for place, (ability, name) in enumerate(ABILITY_NAMES.items(), 1):
            grid.addWidget(label(name, "caption"), 0, place, centre)
            grid.setColumnStretch(place, 1)
            self.proficient[ability].setAccessibleName(f"Proficient in {name} saves")
        lines: dict[str, Mapping[Ability, QWidget]] = {
            "Score": self.scores,
            "Save": self.saves,
            "Proficient": self.proficient,
        }
        for line, (caption, fields) in enumerate(lines.items(), 1):
            grid.addWidget(label(caption, "caption"), line, 0)
            for place, ability in enumerate(ABILITY_NAMES, 1):
                grid.addWidget(fields[ability], line, place, centre)
        return grid

    def _modifier(self, ability: Ability) -> int:
        score = self.scores[ability].value
        return ability_modifier(_AVERAGE if score is None else score)

    def _proficient_save(self, ability: Ability) -> int:
        return self._modifiers[ability] + proficiency_of(self._creature)

    def _is_proficient(self, ability: Ability) -> bool:
        scored = self.scores[ability].value is not None or bool(self._creature.classes)
        return scored and self.saves[ability].value == self._proficient_save(ability)

    def _follow_scores(self) -> None:
        for ability, old in self._modifiers.items():
            new = self._modifiers[ability] = self._modifier(ability)
            followers: list[tuple[NumberField, int]] = [(self.saves[ability], 0)]
            if ability == "dex":
                followers.append((self.initiative, 0))
            elif ability == "wis":
                followers += [(self.medicine, 0), (self.perception, _AVERAGE)]
            for field, base in followers:
                if new != old and field.value in (None, base + old):
                    field.setText(str(base + new) if base else f"{new:+}")
        self._show_proficient_saves()
        self.changed.emit()

    def _show_proficient_saves(self) -> None:
        for ability, box in self.proficient.items():
            if box.isChecked():
                show_bonus(self.saves[ability], self._proficient_save(ability))

    def _show_proficiencies(self) -> None:
        for ability, box in self.proficient.items():
            if self.saves[ability] is self.sender():
                box.setChecked(self._is_proficient(ability))

    def _proficiency_ticked(self) -> None:
        for ability, box in self.proficient.items():
            if box is self.sender():
                show_bonus(self.saves[ability], self._modifiers[ability])
        self._show_proficient_saves()

    def follow(self, creature: Creature) -> bool:
        return creature.level == self._creature.level and super().follow(creature)

    def _casting(self, creature: Creature) -> Casting | None:
        dc, attack = self.dc.value, self.spell_attack.value
        if dc is None:
            if attack is None:
                return None
            raise Unfinished("Give the spell save DC too, or clear the spell attack.", self.dc)
        attack = dc - _DC_BASE if attack is None else attack
        usual = Casting(dc, attack, attack - proficiency_of(creature), max(1, creature.level))
        return replace(creature.casting or usual, dc=dc, attack=attack)

    def _read_skills(self) -> dict[str, int]:
        if (text := self.skills.text()) == self._skills:
            return self._creature.skills
        found = {name.lower(): bonus for name, bonus in read_skills(text).items()}
        if len(found) < len([piece for piece in text.split(",") if piece.strip()]):
            raise Unfinished("Give each skill once, with its bonus: Stealth +4.", self.skills)
        return found

    def written(self, creature: Creature) -> Creature:
        block, size, kind = creature.block, self.bulk.value, self.type.value
        if block and (size, kind) != (creature.size, creature.type):
            block = replace(block, size=size.capitalize(), type=kind.title())
        return replace(
            creature,
            block=block,
            size=size,
            type=kind,
            attacks_per_action=self.attacks.value or 1,
            xp=max(0, self.xp.value or 0),
            casting=self._casting(creature),
            skills=self._read_skills(),
            player=self.player.text().strip(),
            character_class=self.character_class.text().strip(),
            pronouns=self.pronouns.value,
            scores=_filled(self.scores),
            saves=_filled(self.saves),
            initiative_bonus=self.initiative.value or 0,
            passive_perception=_AVERAGE if self.perception.value is None else self.perception.value,
            medicine_bonus=self.medicine.value or 0,
            healers_kit_uses=self.kit.value or 0,
        )


def _filled(fields: dict[Ability, NumberField]) -> dict[Ability, int]:
    return {ability: field.value for ability, field in fields.items() if field.value is not None}
