"""XP for what was no fight: a riddle solved, a town saved."""

from rolegend_desktop.campaign.damage_working import first_lines
from rolegend_desktop.campaign.preview import preview
from rolegend_desktop.keystone.rewards import share_owed
from rolegend_desktop.model.commands import AwardXp
from rolegend_desktop.ui.kit.choices import Segments
from rolegend_desktop.ui.kit.widgets import NumberField, Panel, SpanLabel, column, label, row
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.live import LiveDialog, needed

_MOST_LINES = 12


class AwardDialog(LiveDialog):
    """For the heroes who are selected, or else for them all."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Give XP", "Award")
        self._chosen = tuple(each.id for each in desk.selected if each in desk.table.heroes)
        self.amount = NumberField("XP", "", 100)
        self.amount.value = None if self._chosen else share_owed(desk.table) or None
        self.each = Segments("How it is shared", {True: "Each", False: "Between them"})
        self.each.value = True
        self.working = SpanLabel()
        self.body.addLayout(row(self.amount, label("XP", "muted"), 8, self.each, None))
        self.body.addWidget(Panel(column(self.working, None, margin=12), "well"), 1)
        self.amount.textEdited.connect(self.refresh)
        self.each.changed.connect(self.refresh)
        self.resize(520, 360)
        self.amount.selectAll()
        self.amount.setFocus()
        self.refresh()

    def _command(self) -> AwardXp:
        amount = needed(self.amount.value, "Say how much.", self.amount)
        return AwardXp(amount, self._chosen, bool(self.each.value))

    def work_out(self) -> None:
        self.working.show_lines(first_lines(preview(self.desk.table, self._command()), _MOST_LINES))

    def show_nothing(self) -> None:
        self.working.show_lines(())

    def preview_text(self) -> str:
        return self.working.plain_text

    def carry_out(self) -> None:
        self.submit(self._command())
