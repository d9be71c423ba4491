"""The Stage's frame: a strip at the top, and under it the one state that applies."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QStackedLayout

from rolegend_desktop.campaign import Change
from rolegend_desktop.campaign.waiting import waiting
from rolegend_desktop.model.commands import DeathSave
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.vocabulary import Status
from rolegend_desktop.ui.features.stage.lull import Lull
from rolegend_desktop.ui.features.stage.strip import Strip
from rolegend_desktop.ui.kit.widgets import Panel, column, settle_layouts
from rolegend_desktop.ui.session.desk import Desk

MARGIN = 18
DYING, INITIATIVE = "dying:Dying", "initiative:Initiative"
_DYING = Status.DYING


def fallen(desk: Desk) -> Creature | None:
    """Whom the Stage shows at death's door. Between fights, that is anyone who is dying."""
    creatures, staged = desk.table.creatures, desk.on_stage
    if desk.spotlight:
        return creatures[desk.spotlight.who]
    if desk.offer:  # The dead can still burst.
        return None
    if staged:
        return staged if staged.knocked_out or not staged.hp else None
    return next((c for c in (*desk.selected, *creatures.values()) if c.status is _DYING), None)


# The first that applies is shown. Each is a widget in this folder, made with the desk when first
# needed. Its `refresh()` is called whenever it is shown and the table or the actor has changed.
STATES: dict[str, Callable[[Desk], object]] = {
    "welcome:Welcome": lambda desk: not desk.table.creatures,
    DYING: fallen,
    "turn:Turn": lambda desk: desk.on_stage,
    "between:Between": lambda desk: True,
}


class Stage(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setAccessibleName("Stage")
        self._desk = desk
        self._states: dict[str, Any] = {}
        self._form = ""  # A state that was asked for, and is shown in place of any other.
        self._pages = QStackedLayout()
        self.strip, self.lull = Strip(desk), Lull(desk)
        whole = column(self.lull, self.strip, spacing=0)
        whole.addLayout(self._pages, 1)
        whole.setContentsMargins(MARGIN, MARGIN - 2, MARGIN, MARGIN - 4)
        self.setLayout(whole)
        desk.changed.connect(self._follow)
        desk.selection_changed.connect(self._follow_selection)
        desk.stage_changed.connect(self._close_form)
        desk.card_wanted.connect(self._make_way)
        desk.campaign_changed.connect(self._start_over)
        desk.suspense.began.connect(self._show_the_die)
        self._painted = not desk.table.creatures
        if self._painted:
            self.refresh()

    @staticmethod
    def of(desk: Desk) -> "Stage":
        stage = desk.window.findChild(Stage) if desk.window else None
        assert stage
        return stage

    @property
    def page(self) -> Any:
        return self._pages.currentWidget()

    @property
    def form(self) -> Any:
        return self._states.get(self._form)

    @property
    def initiative_is_called(self) -> bool:
        return self._form == INITIATIVE

    def paintEvent(self, event: QPaintEvent) -> None:
        """A turn loads the rules, which the first paint mustn't wait for."""
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self.refresh)

    def state(self, name: str) -> Any:
        if name not in self._states:
            self._states[name] = resolve_name(f"{__package__}.{name}")(self._desk)
            self._pages.addWidget(self._states[name])
        return self._states[name]

    def refresh(self) -> None:
        desk = self._desk
        self.strip.refresh()
        self.lull.refresh()
        name = self._form or next(name for name, applies in STATES.items() if applies(desk))
        page = self.state(name)
        swapped = page is not self.page or not page.isVisible()
        if swapped and self.page and self.page.isAncestorOf(self.window().focusWidget() or self):
            desk.bar_wanted.emit()
        if swapped:  # A stack would keep room for the tallest of them all.
            policies = QSizePolicy.Policy
            for each in self._states.values():
                policy = policies.Preferred if each is page else policies.Ignored
                each.setSizePolicy(policy, policy)
        self._pages.setCurrentWidget(page)
        page.refresh()
        if self.isVisible():
            while self.strip.lines[1:] and self._overflows() and self.strip.give_way():
                pass
            if swapped:
                settle_layouts()

    def _overflows(self) -> bool:
        settle_layouts()
        page = self.page.layout()
        needed = max(page.minimumHeightForWidth(self.page.width()), page.minimumSize().height())
        return bool(needed > self.page.height())

    def open_form(self, name: str) -> Any:
        if name not in self._states:
            self.state(name).finished.connect(self._close_form)
        self._form = name
        self.refresh()
        return self.form

    def start_what_is_prepared(self) -> bool:
        """With no foes at the table, the encounter on show is the fight that the DM means."""
        start: QPushButton | None = getattr(self.page, "start", None)
        if start is None or not start.isVisible() or any(self._desk.table.foes_left):
            return False
        start.click()
        return True

    def roll_due(self) -> None:
        """The first roll in the strip, unless the one who is dying on the Stage comes before it."""
        desk, line = self._desk, self.strip.first_roll
        desk.suspense.end()
        dying = self.page if self.page is self._states.get(DYING) else None
        chosen = next((c for c in desk.selected if c.status is _DYING and not c.due), None)
        rolls = (item for item in waiting(desk.table, desk.selection) if item.roll)
        if line and line.item.key == next(rolls).key:
            line.answer()
        elif chosen and not (dying and dying.creature is chosen):
            desk.perform(DeathSave(chosen.id))
        elif dying and dying.can_roll:
            dying.roll_save()
        elif line:
            line.answer()
        else:
            desk.complain("No roll is due.")

    def _close_form(self) -> None:
        if self._form:
            self._form = ""
            self._desk.bar_wanted.emit()
        self.refresh()

    def _show_the_die(self) -> None:
        (self.refresh if self._desk.by_phone else self._close_form)()

    def _make_way(self) -> None:
        if self._form:
            self._close_form()

    def _start_over(self) -> None:
        for page in self._states.values():
            getattr(page, "forget", lambda: None)()
        self._close_form()

    def _follow_selection(self) -> None:
        if self.page is self._states.get(DYING):
            self.refresh()
        else:
            self.strip.refresh()

    def fill_menu(self, menu: QMenu) -> None:
        menu.clear()
        if fill := getattr(self._pages.currentWidget(), "fill_menu", None):
            fill(menu)
        else:
            menu.addAction("Nobody can act").setEnabled(False)

    def _follow(self, change: Change) -> None:
        if change.kind == "amend":
            return
        nobody = self._form and all(each.dead for each in change.after.creatures.values())
        passed = change.turn_passed and not self._desk.by_phone
        (self._close_form if passed or nobody else self.refresh)()
