"""What was read, what was flagged, and the DM's choices about it."""

from itertools import accumulate
from typing import Literal

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from rolegend_desktop.importers import Findings, Watch
from rolegend_desktop.importers.party import read_sheet
from rolegend_desktop.importers.plan import Choice, corrected
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.table import Encounter
from rolegend_desktop.model.vocabulary import MAX_NUMBER
from rolegend_desktop.pages.imports import detail_html
from rolegend_desktop.pages.markup import escaped
from rolegend_desktop.ui.features.transfer.columns import ColumnStrip
from rolegend_desktop.ui.features.transfer.model import Column, PreviewModel
from rolegend_desktop.ui.kit.choices import Segments
from rolegend_desktop.ui.kit.items import RowsView
from rolegend_desktop.ui.kit.page import Page
from rolegend_desktop.ui.kit.widgets import (
    Button,
    NumberField,
    column,
    holder,
    label,
    row,
    shorten,
)
from rolegend_desktop.ui.session.block_page import BlockPage
from rolegend_desktop.ui.session.desk import Desk

_UPDATE = {True: "Update", False: "Keep both"}
_WIDTHS = (0, 132, 78, 44, 104, 80)
_LINES_IN_VIEW, _LINE_LENGTH = 5, 140  # Of the notes, which then scroll.
_NAME_THE_COLUMNS = "Say which columns hold the name and the hit points."


class Preview(QWidget):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.model = PreviewModel(desk)
        self._files: list[tuple[str, Findings]] = []
        self._sheet_at: int | None = None  # The file whose columns are shown.
        self.strip = ColumnStrip()
        self.notes = Page("Notes on the files")
        self.notes.setProperty("role", "bare")
        self.notes.document().setDocumentMargin(1)
        self.view = RowsView("What will be imported", self.model, _WIDTHS, 30)
        self.page = BlockPage("What was read")
        self.update_all = Segments("For every name that is already here", _UPDATE)
        self._clashes = label(role="accent")
        self.for_all = holder(row(self._clashes, self.update_all))
        self.join = QCheckBox("Put the monsters on the table too")
        self.join.setAccessibleName(self.join.text())
        self.max_hp = NumberField("Hit point maximum")
        self.ac = NumberField("AC", width=48)
        self._figures = holder(
            row(label("HP", "muted"), self.max_hp, label("AC", "muted"), self.ac)
        )
        self.update_one = Segments("For this name", _UPDATE)
        self._ticks = (
            Button("All", lambda: self._want_all(True), "chip"),
            Button("None", lambda: self._want_all(False), "chip"),
        )
        self.page.setFixedWidth(420)
        grid = QGridLayout()
        grid.setSpacing(10)
        grid.addWidget(self.view, 0, 0)
        grid.addWidget(self.page, 0, 1)
        grid.addLayout(row(*self._ticks, 8, self.join, None), 1, 0)
        grid.addLayout(row(self._figures, None, self.update_one), 1, 1)
        grid.setColumnStretch(0, 1)
        self.setLayout(column(self.strip, grid, self.notes))

        self.model.decided.connect(self._show_choices)
        self.view.selectionModel().currentRowChanged.connect(self._show_row)
        self.strip.changed.connect(self._read_sheet_again)
        self.update_all.changed.connect(self._update_all)
        self.update_one.changed.connect(self._update_one)
        self.max_hp.textEdited.connect(self._correct_hp)
        self.ac.textEdited.connect(self._correct_ac)

    def show_files(self, files: list[tuple[str, Findings]]) -> None:
        self._files, self._sheet_at = files, None
        self.strip.hide()
        self._show_sheet(next((i for i, (_, findings) in enumerate(files) if findings.sheet), None))
        self._list([self._choice_for(findings) for _, findings in files], 0)
        self.view.setFocus()

    def _choice_for(self, findings: Findings) -> list[Choice]:
        return [Choice(found, update=self.update_all.value) for found in findings.found]

    def _list(self, groups: list[list[Choice]], current: int) -> None:
        self.model.show([choice for group in groups for choice in group])
        self.view.setCurrentIndex(self.model.index(current, Column.NAME))
        kinds = {choice.found.kind for choice in self.model.choices}
        self.join.setVisible("monster" in kinds)
        files_of: dict[str, list[str]] = {}
        for name, findings in self._files:
            for note in (*findings.all_notes, *[_NAME_THE_COLUMNS] * (not findings.found)):
                files_of.setdefault(note, []).append(name)
        notes = []
        for note, names in files_of.items():
            about = f"{len(names)} files" if names[1:] else shorten(names[0])
            notes.append(f"{about}: {note}" if self._files[1:] else note)
        self.notes.show_html("".join(f"<div class=muted>{escaped(note)}</div>" for note in notes))
        lines = min(sum(1 + len(note) // _LINE_LENGTH for note in notes), _LINES_IN_VIEW)
        self.notes.setFixedHeight(lines * self.notes.fontMetrics().lineSpacing() + 8)
        self.notes.setVisible(bool(notes))

    def _show_sheet(self, place: int | None) -> None:
        if place is None or place == self._sheet_at or not (sheet := self._files[place][1].sheet):
            return
        self._sheet_at = place
        self.strip.show_sheet(sheet)
        self.strip.show()

    def _starts(self) -> list[int]:
        """The first row of each file, and the row after the last."""
        return list(accumulate((len(findings.found) for _, findings in self._files), initial=0))

    def _read_sheet_again(self) -> None:
        place = self._sheet_at or 0
        name = self._files[place][0]
        start, end = self._starts()[place : place + 2]
        findings = read_sheet(self.strip.sheet, Watch())
        self._files[place] = name, findings
        choices = self.model.choices
        self._list([choices[:start], self._choice_for(findings), choices[end:]], start)

    def _show_choices(self) -> None:
        clashes = sum(step.clashes for step in self.model.rows)
        self._clashes.setText(f"{clashes:,} already here")
        self.for_all.setVisible(clashes > 0)
        self._show_row()
        self.changed.emit()

    def _show_row(self) -> None:
        current = self.view.currentIndex().row()
        step = self.model.rows[current] if current >= 0 else None
        detail = detail_html(step, self._desk.table) if step else ""
        if step and isinstance(step.found.item, StatBlock):
            self.page.show_block(step.found.item, detail)
        else:
            self.page.show_other(detail)
        self.update_one.setVisible(bool(step and step.clashes))
        self._figures.setEnabled(bool(step and not isinstance(step.found.item, Encounter)))
        if step is None:
            return
        self.update_one.value = self.model.choices[current].update
        self._show_sheet(sum(start <= current for start in self._starts()) - 1)
        for field, name in ((self.max_hp, "max_hp"), (self.ac, "ac")):
            if not field.hasFocus():
                field.value = getattr(step.found.item, name, None) or None

    def _want_all(self, wanted: bool) -> None:
        choices = enumerate(self.model.choices)
        self.model.choose({row: choice._replace(wanted=wanted) for row, choice in choices})

    def _update_all(self) -> None:
        update, choices = self.update_all.value, enumerate(self.model.choices)
        self.model.choose({row: choice._replace(update=update) for row, choice in choices})

    def _update_one(self) -> None:
        current = self.view.currentIndex().row()
        choice = self.model.choices[current]._replace(update=self.update_one.value)
        self.model.choose({current: choice})

    def _correct_hp(self) -> None:
        self._correct("max_hp", self.max_hp.value)

    def _correct_ac(self) -> None:
        self._correct("ac", self.ac.value)

    def _correct(self, field: Literal["max_hp", "ac"], value: int | None) -> None:
        current = self.view.currentIndex().row()
        if value is None or not 0 < value <= MAX_NUMBER:
            return
        choice = self.model.choices[current]
        self.model.choose({current: choice._replace(found=corrected(choice.found, field, value))})
