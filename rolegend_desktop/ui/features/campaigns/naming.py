"""Starting a campaign, and renaming one."""

from rolegend_desktop.campaign import opening
from rolegend_desktop.model.commands import Rename
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.options import PRESET_NAMES, PRESETS
from rolegend_desktop.ui.kit.choices import Segments
from rolegend_desktop.ui.kit.widgets import Panel, column, label, row, text_field
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.dialog import Dialog
from rolegend_desktop.wording.table_rules import CHOICES


class NewCampaignDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "New campaign", "Start")
        self.name = text_field("Campaign name", opening.FIRST_NAME)
        self.preset = Segments("Rules preset", PRESET_NAMES)
        self.preset.value = desk.table.options.preset
        self.preset.changed.connect(self._describe)
        self._values = [label() for _ in CHOICES]
        titles = column(*(label(choice.title, "muted") for choice in CHOICES), spacing=4)
        rules = row(titles, column(*self._values, spacing=4), None, spacing=18, margin=12)
        self.body.addLayout(column(label("Name", "caption"), self.name, spacing=4))
        self.body.addLayout(column(label("Rules", "caption"), row(self.preset, None), spacing=4))
        self.body.addWidget(Panel(rules, "well"))
        self.body.addWidget(label("The open campaign is saved. It stays under Recent.", "muted"))
        self.setMinimumWidth(480)
        self.name.setFocus()
        self._describe()

    def apply(self) -> None:
        name = self.name.text().strip() or opening.FIRST_NAME
        try:
            campaign = opening.start_campaign(name, PRESETS[self.preset.value])
        except UserError as error:
            self.show_error(str(error))
        else:
            self.desk.switch_to(campaign)  # Which closes every dialog.

    def _describe(self) -> None:
        for choice, value in zip(CHOICES, self._values, strict=True):
            value.setText(choice.of(PRESETS[self.preset.value]))


class RenameDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Rename the campaign", "Rename")
        self.name = text_field("Campaign name")
        self.name.setText(desk.table.name)
        self.name.selectAll()
        self.body.addWidget(self.name)
        self.setMinimumWidth(480)
        self.name.setFocus()

    def apply(self) -> None:
        if self.name.text() == self.desk.table.name:
            self.accept()
        else:
            self.submit(Rename(self.name.text()))
