"""The head of the Stage between fights: how the last one went, its XP, and who can level up."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from rolegend_desktop.campaign import Change
from rolegend_desktop.campaign.fights import fight_ending_at, fresh_ending
from rolegend_desktop.keystone.rewards import can_level_up, share_owed
from rolegend_desktop.model.commands import AwardXp, LevelUp, as_one
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.events import CombatEnded, LevelGained, Rested
from rolegend_desktop.model.hero import MAX_LEVEL
from rolegend_desktop.ui.kit.typefaces import display
from rolegend_desktop.ui.kit.widgets import (
    Button,
    ElidedLabel,
    column,
    explain,
    label,
    literal,
    row,
    shorten,
)
from rolegend_desktop.ui.session.claims import Priority
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.step_button import StepButton
from rolegend_desktop.wording import aftermath
from rolegend_desktop.wording.spans import Span
from rolegend_desktop.wording.summaries import COLUMNS, Fight, cells


class Summary(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._fight: Fight | None = None
        self._risen = False  # Someone has gained a level since.
        self._known = False  # Whether those two still follow from the journal.
        self.title, self.line = ElidedLabel(display(26)), label(role="muted", wrap=True)
        self.details = Button("", self._show_details, "flat", icon="chart-bar")
        self.details.setAccessibleName("Everyone’s figures")
        explain(self.details, "What each creature dealt and took")
        award = partial(desk.perform, AwardXp())
        self.award = StepButton(desk, "", award, Priority.REWARD, by_enter=False)
        self.rise = StepButton(desk, "", self._level_up, None, by_enter=False, icon="arrow-up-bold")
        head = row(self.title, self.details, self.award, self.rise, spacing=4)
        head.setStretch(0, 1)
        self.setLayout(column(head, self.line, spacing=0))
        desk.changed.connect(self._follow)

    def forget(self) -> None:
        self._known = False

    def _follow(self, change: Change) -> None:
        if any(
            isinstance(event, CombatEnded | Rested | LevelGained) for event in change.action.events
        ):
            self._known = False
            if self.isVisible():  # The Stage heard first, and has drawn the old one.
                self.refresh()

    def refresh(self) -> None:
        table, campaign = self._desk.table, self._desk.campaign
        if not self._known:
            try:
                ending = fresh_ending(campaign)
                self._fight = fight_ending_at(campaign, ending) if ending else None
                self._risen = bool(
                    ending and campaign.latest(LevelGained, campaign.position, ending)
                )
            except UserError:  # The Feed says what is wrong with the file.
                self._fight = None
            self._known = True
        fight, share = self._fight, share_owed(table)
        self.title.show_span(Span(aftermath.title(fight) if fight else "Between fights"))
        self.line.setText(aftermath.figures(fight) if fight else aftermath.how_they_are(table))
        self.details.setVisible(fight is not None)
        self.award.set_label(f"Award {share:,} XP{' each' * (len(table.heroes) > 1)}")
        self.award.setVisible(bool(share))
        names = [shorten(hero.name, 14) for hero in self._rising()]
        everyone = len(names) == len(table.heroes) > 1
        who = f"{len(names)} heroes" if names[2:] else " and ".join(names)
        self.rise.set_label(f"Level up {'the party' if everyone else who}")
        explain(self.rise, ", ".join(f"{h.name} to level {h.level + 1}" for h in self._rising()))
        self.rise.set_priority(None if table.options.milestones else Priority.REWARD)
        self.rise.setVisible(bool(names) and not share)

    def _rising(self) -> list[Creature]:
        table = self._desk.table
        if table.options.milestones:
            due = self._fight and not self._risen
            return [hero for hero in table.heroes if due and 0 < hero.level < MAX_LEVEL]
        return [hero for hero in table.heroes if can_level_up(hero)]

    def _level_up(self, chosen: tuple[LevelUp, ...] = ()) -> None:
        """One click, and one more for each hero who has several classes."""
        ups = list(chosen)
        for hero in self._rising()[len(ups) :]:
            if len(hero.classes) > 1:
                menu = QMenu(self)
                menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
                for name, level in hero.classes.items():
                    go_on = partial(self._level_up, (*ups, LevelUp(hero.id, name)))
                    menu.addAction(literal(f"{hero.name}: {name} {level + 1}"), go_on)
                menu.popup(self.rise.mapToGlobal(self.rise.rect().bottomLeft()))
                return
            ups.append(LevelUp(hero.id))
        self._desk.perform(as_one(ups, f"Level up {len(ups)} heroes"))

    def _show_details(self) -> None:
        from rolegend_desktop.pages.spells import text_html
        from rolegend_desktop.ui.kit.popover import show_popover

        assert self._fight
        everyone = (*self._fight.side(True), *self._fight.side(False))
        rows = "\n".join("\t".join(each) for each in (COLUMNS, *map(cells, everyone)))
        corner = self.line.mapToGlobal(QPoint(0, self.line.height()))
        show_popover(self, "Everyone’s figures", text_html(rows), corner, self.width())
