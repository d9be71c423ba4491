"""The table rules: this campaign's, beside those of the three presets."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout

from rolegend_desktop.model.commands import SetOptions
from rolegend_desktop.model.options import PRESET_NAMES, PRESETS, Options, Preset
from rolegend_desktop.ui.kit.choices import Dropdown, Segments
from rolegend_desktop.ui.kit.widgets import Panel, SpanLabel, column, label, row
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog
from rolegend_desktop.wording.spans import Span
from rolegend_desktop.wording.table_rules import CHOICES, HABITS, Choice


class RulesDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Table rules")
        options = desk.table.options
        self.preset = Segments("Preset", PRESET_NAMES)
        self.preset.value = options.preset
        self.summary = label(role="accent")
        self.dropdowns = {choice.field: Dropdown(choice.title, choice.values) for choice in CHOICES}
        self.habits = {field: QCheckBox(text) for field, text in HABITS.items()}
        self._cells = {(c.field, preset): SpanLabel() for c in CHOICES for preset in PRESETS}
        self.body.addLayout(row(label("Start from", "muted"), self.preset, 8, self.summary, None))
        self.body.addWidget(Panel(self._grid(), "well"))
        for field, box in self.habits.items():
            box.setAccessibleName(box.text())
            box.setChecked(getattr(options, field))
            self.body.addWidget(box)
        self.body.addWidget(label("Changes apply from now on. Undo takes them back.", "muted"))
        self._show(options)
        self.preset.changed.connect(self._take_preset)
        for dropdown in self.dropdowns.values():
            dropdown.currentIndexChanged.connect(self._compare)
        self.preset.buttons[options.preset].setFocus()

    @property
    def options(self) -> Options:
        chosen = {field: dropdown.value for field, dropdown in self.dropdowns.items()}
        chosen |= {field: box.isChecked() for field, box in self.habits.items()}
        return replace(PRESETS[self.preset.value], **chosen)

    def apply(self) -> None:
        if self.options == self.desk.table.options:
            self.accept()
        else:
            self.submit(SetOptions(self.options))

    def _grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setContentsMargins(14, 12, 14, 12)
        grid.setHorizontalSpacing(18)
        grid.setVerticalSpacing(10)
        for place, heading in enumerate(("Rule", "This campaign", *PRESET_NAMES.values())):
            grid.addWidget(label(heading, "caption"), 0, place)
        for line, choice in enumerate(CHOICES, 1):
            words = column(label(choice.title), label(choice.explanation, "muted"), spacing=0)
            grid.addLayout(words, line, 0, Qt.AlignmentFlag.AlignVCenter)
            self.dropdowns[choice.field].setAccessibleDescription(choice.explanation)
            grid.addWidget(self.dropdowns[choice.field], line, 1)
            for place, preset in enumerate(PRESETS, 2):
                cell = self._cells[choice.field, preset]
                cell.setWordWrap(False)
                # Room for the mark, so that columns hold still.
                cell.setMinimumWidth(cell.fontMetrics().horizontalAdvance(_unlike(choice, preset)))
                grid.addWidget(cell, line, place)
        return grid

    def _take_preset(self) -> None:
        self._show(PRESETS[self.preset.value])

    def _show(self, options: Options) -> None:
        for field, dropdown in self.dropdowns.items():
            dropdown.value = getattr(options, field)
        self._compare()

    def _compare(self) -> None:
        ours = self.options
        for choice in CHOICES:
            for preset, theirs in PRESETS.items():
                same = choice.of(theirs) == choice.of(ours)
                span = (
                    Span(choice.of(theirs), "muted")
                    if same
                    else Span(_unlike(choice, preset), "warn")
                )
                self._cells[choice.field, preset].show_lines([[span]])
        changed = sum(choice.of(ours) != choice.of(PRESETS[ours.preset]) for choice in CHOICES)
        self.summary.setText(f"with {changed} house rule{'s' * (changed > 1)}" if changed else "")


def _unlike(choice: Choice, preset: Preset) -> str:
    return f"≠ {choice.of(PRESETS[preset])}"
