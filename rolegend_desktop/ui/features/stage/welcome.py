"""The Stage of an empty campaign."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from rolegend_desktop.model.options import PRESET_NAMES
from rolegend_desktop.ui.kit.typefaces import display
from rolegend_desktop.ui.kit.widgets import Button, Panel, column, label, row
from rolegend_desktop.ui.session.claims import Priority
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.step_button import StepButton
from rolegend_desktop.wording.table_rules import preset_differences


class Welcome(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        title = label("Who is at the table?", "title")
        title.setFont(display(30))
        lead = label("Everything is saved as it happens, and everything can be undone.", "muted")
        typing = label("Or type in the bar below, such as “add Aria 15”.", "muted")
        for centred in (title, lead, typing):
            centred.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        add = partial(desk.open, "add_creature", "character")
        self.add = StepButton(desk, "Add a hero", add, Priority.SUGGESTED, icon="account-plus")
        self.bring = Button("Import a party", partial(desk.open, "import"), icon="tray-arrow-down")
        sample = partial(desk.open, "sample", with_a_fight=True)
        self.sample = Button("Try the sample", sample, icon="account-group")
        for button in (self.add, self.bring, self.sample):
            button.setFixedHeight(44)
        self.preset, self.differences = label(role="caption"), label(role="muted", wrap=True)
        change = Button("Change", partial(desk.open, "table_rules"), "chip")
        heading = row(self.preset, None, change)
        rules = Panel(column(heading, self.differences, spacing=2, margin=14), "well")
        offers = row(None, self.add, self.bring, self.sample, None)
        self.setLayout(column(None, title, lead, 12, offers, 4, typing, None, rules))

    def refresh(self) -> None:
        options = self._desk.table.options
        self.preset.setText(f"{PRESET_NAMES[options.preset]} rules are in use")
        self.differences.setText("\n".join(preset_differences(options)))
