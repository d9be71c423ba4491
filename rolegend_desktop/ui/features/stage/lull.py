"""When no foe is left standing, the Stage offers the end of the fight, or the next wave."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rolegend_desktop.model.commands import CallWave, EndCombat, Remove, as_one
from rolegend_desktop.model.vocabulary import Status
from rolegend_desktop.ui.kit.typefaces import display, font
from rolegend_desktop.ui.kit.widgets import Button, ElidedLabel, Panel, announce, column, row
from rolegend_desktop.ui.session.claims import Priority
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.step_button import StepButton
from rolegend_desktop.wording.phrases import listed
from rolegend_desktop.wording.spans import Span


class Lull(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.hide()

    def _build(self) -> None:
        desk = self._desk
        self.what, self.detail = ElidedLabel(display(19)), ElidedLabel(font(13))
        self.wave = Button("Call the wave", partial(desk.perform, CallWave()), icon="bugle")
        self.end = StepButton(desk, "End the fight", self._end, None, by_enter=False, icon="flag")
        line = row(column(self.what, self.detail, spacing=0), self.wave, self.end)
        line.setStretch(0, 1)
        line.setContentsMargins(14, 6, 8, 6)
        self.setLayout(whole := column(Panel(line, "well")))
        whole.setContentsMargins(0, 0, 0, 10)

    def refresh(self) -> None:
        table = self._desk.table
        if not table.lull:
            self.hide()
            return
        if not self.layout():
            self._build()
        dying = [each.name for each in table.party if each.status is Status.DYING]
        captives = [each.name for each in table.foes_left]
        detail = Span("Ending it shows the summary, and what it earned.", "muted")
        if dying:
            detail = Span(f"{listed(dying)} {'are' if dying[1:] else 'is'} still dying.", "bad")
        elif table.waves:
            coming = min(squad.arrives for squad in table.waves)
            detail = Span(f"A wave arrives in round {coming}.", "muted")
        elif captives:
            detail = Span(f"{listed(captives)} will stay at the table.", "muted")
        self.what.show_span(Span("A lull" if table.waves else "The last foe has fallen"))
        self.detail.show_span(detail)
        self.wave.setVisible(bool(table.waves))
        self.end.set_priority(None if dying or table.waves else Priority.LULL)
        if self.isHidden():
            self.show()
            announce(self, f"{self.what.span.text}. {detail.text}")

    def _end(self) -> None:
        table = self._desk.table
        dead = tuple(c.id for c in table.creatures.values() if c.dead and not c.in_party)
        if any(table.foes_left):
            self._desk.perform(as_one([EndCombat(), *[Remove(dead)] * bool(dead)], "End the fight"))
        else:
            self._desk.perform(EndCombat(clear_foes=True))
