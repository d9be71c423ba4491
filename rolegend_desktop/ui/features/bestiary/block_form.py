"""The fields of a homebrew stat block."""

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QTabWidget, QWidget

from rolegend_desktop.content.challenge import RATINGS
from rolegend_desktop.content.creatures import full_saves
from rolegend_desktop.content.defences import DEFENCE_LISTS, describe_list, noted, with_defences
from rolegend_desktop.content.manuscript import (
    read_skills,
    write_skills,
)
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.vocabulary import ABILITIES, MAX_NAME_LENGTH, Edition, ability_modifier
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.widgets import (
    NumberField,
    column,
    holder,
    label,
    row,
    text_field,
)
from rolegend_desktop.ui.session.manuscript import Manuscript

# The block's field: its caption, and an example.
_TEXTS = {
    "name": ("Name", ""),
    "size": ("Size", "Medium"),
    "type": ("Type", "Humanoid"),
    "alignment": ("Alignment", "Neutral"),
    "ac_note": ("Armor", "natural armor"),
    "hit_dice": ("Hit Dice", "2d8+2"),
    "speed": ("Speed", "30 ft., Fly 60 ft."),
    "gear": ("Gear", ""),
    "senses": ("Senses", "Darkvision 60 ft."),
    "languages": ("Languages", "Common"),
    "skills": ("Skills", "Perception +3, Stealth +4"),
    "vulnerabilities": ("Vulnerabilities", "fire"),
    "resistances": ("Resistances", "cold; slashing from nonmagical attacks"),
    "immunities": ("Immunities", "poison; charmed, poisoned"),
}
_NUMBERS = {
    "ac": "AC",
    "max_hp": "HP",
    "initiative_bonus": "Init.",
    "passive_perception": "Passive",
}
_WORDED = ("skills", *DEFENCE_LISTS)
_LAYOUT = (
    ("name", "cr", "edition"),
    ("size", "type", "alignment"),
    ("ac", "ac_note", "max_hp", "hit_dice"),
    ("initiative_bonus", "speed", "passive_perception", "senses"),
    ("scores",),
    ("skills", "languages"),
    ("resistances", "vulnerabilities"),
    ("immunities", "gear"),
)


class BlockForm(QTabWidget):
    """Whatever is typed makes a stat block, so there is always something to save."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Homebrew monster")
        self._original = StatBlock("", 10, 1)
        self.texts = {
            key: text_field(name, example and f"e.g. {example}")
            for key, (name, example) in _TEXTS.items()
        }
        self.texts["name"].setMaxLength(MAX_NAME_LENGTH - 5)  # Room for a number at the table.
        self.numbers = {key: NumberField(name, width=52) for key, name in _NUMBERS.items()}
        self.scores = {a: NumberField(f"{a.upper()} score", "10", 52) for a in ABILITIES}
        self.saves = {a: NumberField(f"{a.upper()} save", width=52) for a in ABILITIES}
        self.cr = Dropdown("Challenge Rating", {"": "—"} | {cr: cr for cr in RATINGS})
        self.edition = Dropdown[Edition]("Rules", {"2024": "2024", "2014": "2014"})
        self.manuscript = Manuscript()
        self.addTab(self._figures(), "Figures")
        self.addTab(holder(column(6, self.manuscript)), "Traits and actions")
        fields: list[QLineEdit] = self.findChildren(QLineEdit)
        for field in fields:
            field.textEdited.connect(self.edited)
        for dropdown in (self.cr, self.edition):
            dropdown.activated.connect(self.edited)
        self.manuscript.edited.connect(self.edited)

    def _figures(self) -> QWidget:
        widgets: dict[str, QWidget] = {**self.texts, **self.numbers}
        widgets |= {"cr": self.cr, "edition": self.edition}
        captions = {key: words[0] for key, words in _TEXTS.items()} | _NUMBERS
        captions |= {"cr": "CR", "edition": "Rules"}
        page = column(6, spacing=5)
        for keys in _LAYOUT:
            if keys == ("scores",):
                page.addLayout(self._abilities())
                continue
            line = row(spacing=6)
            for key in keys:
                field = column(label(captions[key], "caption"), widgets[key], spacing=1)
                line.addLayout(field, int(key in self.texts))
            page.addLayout(line)
        page.addStretch()
        return holder(page)

    def _abilities(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(3)
        grid.setColumnStretch(len(ABILITIES) + 1, 1)
        for line, (caption, fields) in enumerate((("Score", self.scores), ("Save", self.saves)), 1):
            grid.addWidget(label(caption, "caption"), line, 0)
            for place, field in enumerate(fields.values(), 1):
                grid.addWidget(field, line, place)
        for place, ability in enumerate(ABILITIES, 1):
            grid.addWidget(label(ability, "caption"), 0, place, Qt.AlignmentFlag.AlignCenter)
        return grid

    def show_block(self, block: StatBlock) -> None:
        self._original = block
        self.blockSignals(True)
        worded: dict[str, str] = {name: describe_list(block, name) for name in DEFENCE_LISTS}
        worded["skills"] = write_skills(block.skills)
        for key, field in self.texts.items():
            field.setText(worded[key] if key in worded else getattr(block, key))
            field.setCursorPosition(0)
        usual = self._usual(block)
        for key, number in self.numbers.items():
            number.value = None if getattr(block, key) == usual.get(key) else getattr(block, key)
        for ability, plain in full_saves(block.scores, {}).items():
            self.scores[ability].value = block.scores.get(ability)
            listed = block.saves.get(ability, plain)
            self.saves[ability].value = None if listed == plain else listed
        self.cr.value = block.cr if block.cr in RATINGS else ""
        self.edition.value = block.edition
        self.manuscript.show_entries(block.entries)
        self.blockSignals(False)

    @staticmethod
    def _usual(block: StatBlock) -> dict[str, int]:
        """What a field left empty stands for."""
        dexterity, wisdom = (ability_modifier(block.scores.get(a, 10)) for a in ("dex", "wis"))
        return {
            "initiative_bonus": dexterity,
            "passive_perception": 10 + block.skills.get("Perception", wisdom),
        }

    def block(self) -> StatBlock:
        """It also shows, in each empty field, the number that it stands for."""
        typed = {key: " ".join(field.text().split()) for key, field in self.texts.items()}
        scores = {a: 10 if f.value is None else max(f.value, 0) for a, f in self.scores.items()}
        listed = {a: f.value for a, f in self.saves.items() if f.value is not None}
        block = replace(
            self._original,
            **{key: text for key, text in typed.items() if key not in _WORDED},
            cr=self.cr.value,
            edition=self.edition.value,
            scores=scores,
            saves=full_saves(scores, listed),
            skills=read_skills(typed["skills"]),
            entries=self.manuscript.entries,
        )
        numbers = {"ac": 10, "max_hp": 1} | self._usual(block)
        for key, field in self.numbers.items():
            field.setPlaceholderText(str(numbers[key]))
            numbers[key] = numbers[key] if field.value is None else field.value
        for ability, field in self.saves.items():
            field.setPlaceholderText(f"{block.saves[ability]:+}")
        numbers |= {"ac": max(numbers["ac"], 0), "max_hp": max(numbers["max_hp"], 1)}
        block = with_defences(replace(block, **numbers), {n: typed[n] for n in DEFENCE_LISTS})
        notes = filter(None, (block.defence_notes, noted(self._original, None)))
        return replace(block, defence_notes="\n".join(notes))
