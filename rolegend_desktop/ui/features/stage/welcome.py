"""What an empty campaign shows in place of the table."""

from collections.abc import Mapping
from pathlib import Path

import msgspec
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from rolegend_desktop.assets import resource
from rolegend_desktop.model.commands import AddCreatures, Batch
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.options import PRESET_NAMES
from rolegend_desktop.ui.kit.widgets import Button, Panel, column, label, row
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording.table_rules import preset_differences


def add_sample_party(desk: Desk, path: Path | None = None) -> None:
    party = msgspec.json.decode(
        (path or resource("sample-party.json")).read_bytes(), type=tuple[Creature, ...]
    )
    desk.perform(Batch("Load the sample party", (AddCreatures(party),)))


class Welcome(QWidget):
    def __init__(self, desk: Desk, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._desk = desk
        title = label("Who is at the table?", "title")
        lead = label("Everything is saved as it happens, and everything can be undone.", "muted")
        for centred in (title, lead):
            centred.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.add = Button("Add a character", actions["character"].trigger, "primary", "Ctrl+N")
        self.bring = Button("Import a party", actions["import"].trigger)
        self.sample = Button("Load the sample party", actions["sample"].trigger)
        self.preset = label(role="caption")
        self.differences = label(wrap=True)
        heading = row(self.preset, None, Button("Change", actions["rules"].trigger, "chip"))
        rules = Panel(column(heading, self.differences, spacing=2, margin=12), "inset")
        offers = row(None, self.add, self.bring, self.sample, None)
        self.setLayout(column(None, title, lead, 4, offers, 8, rules, None, margin=10))
        desk.changed.connect(self._refresh)
        desk.campaign_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        table = self._desk.table
        if not table.creatures:
            self.preset.setText(f"{PRESET_NAMES[table.options.preset]} rules are in use")
            self.differences.setText("\n".join(preset_differences(table.options)))
