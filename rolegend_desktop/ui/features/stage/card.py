"""Whom the card shows, and putting its parts together."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea

from rolegend_desktop.campaign import Change
from rolegend_desktop.keystone import armour_class
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import DeathSaveDue
from rolegend_desktop.model.vocabulary import CreatureId, Status
from rolegend_desktop.ui.kit.typefaces import display, font
from rolegend_desktop.ui.kit.widgets import (
    ElidedLabel,
    Panel,
    column,
    holder,
    label,
    laid_out_after,
    settle_layouts,
    steady_scroll_bar,
)
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording import describe
from rolegend_desktop.wording.moments import moments
from rolegend_desktop.wording.spans import Span

if TYPE_CHECKING:
    from rolegend_desktop.ui.features.stage.first_aid import FirstAid

_MIDDLE = Qt.AlignmentFlag.AlignHCenter
_FIRST_STEPS = """Or just type, in the bar below:

add Aria 15
add 4 goblin warrior
aria 14 fire

It shows the result before you press Enter."""


class Card(Panel):
    shown = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setAccessibleName("Creature card")
        self._desk = desk
        self._spotlight: CreatureId | None = None  # Whom the last action's moment is about.
        self._held = False  # The die is in the air, so the card must not give the outcome away.
        self.creature: Creature | None = None
        self.name = ElidedLabel(display(24), _MIDDLE)
        self.status = ElidedLabel(font(13), _MIDDLE)
        self._first_aid: FirstAid | None = None
        self._hint = label(_FIRST_STEPS, "muted", wrap=True)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        heading = column(self.name, self.status, spacing=0)
        self._parts = column(heading, self._hint, None)
        self._parts.setContentsMargins(12, 6, 2, 10)
        self._scroll = QScrollArea()
        self._scroll.setWidgetResizable(True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        steady_scroll_bar(self._scroll)
        self._scroll.setWidget(holder(self._parts))
        self.setLayout(column(self._scroll, margin=2))

        desk.changed.connect(self._follow)
        desk.selection_changed.connect(self._look_again)
        desk.campaign_changed.connect(self._look_again)
        self.refresh()

    @property
    def first_aid(self) -> "FirstAid":
        """Built when first needed, since its die would slow every start."""
        if self._first_aid is None:
            from rolegend_desktop.ui.features.stage.first_aid import FirstAid

            self._first_aid = FirstAid(self._desk)
            self._first_aid.stage.revealed.connect(self._reveal)
            self._parts.insertWidget(2, self._first_aid)
            self._first_aid.hide()
        return self._first_aid

    def skip_moment(self) -> None:
        if self._first_aid:
            self._first_aid.stage.skip()

    def _choose(self) -> Creature | None:
        table = self._desk.table
        chosen = table.creatures.get(self._spotlight or "") or self._desk.subject
        dying = (c for c in table.creatures.values() if c.status is Status.DYING)
        return chosen or next(dying, None) or next(iter(table.creatures.values()), None)

    def _look_again(self) -> None:
        # A selection that an action has just cleared does not end that action's moment.
        if self._desk.selection or self._spotlight not in self._desk.table.creatures:
            self._spotlight, self._held = None, False
            self.refresh()

    def _follow(self, change: Change) -> None:
        if change.kind == "amend":
            return
        before, after = change.before.creatures, change.after.creatures
        found = moments(change.action.events) if change.kind == "perform" else {}
        cast = [w for w in found if w in before and w in after and after[w].death_saves]
        self._spotlight, self._held = None, False
        subject = self._desk.subject
        new_turn = change.before.combat != change.after.combat
        # A save that has just fallen due matters more than someone else's moment.
        if subject and (subject.id in cast or (new_turn and subject.status is Status.DYING)):
            cast = [who for who in cast if who == subject.id]
        if not cast:
            self.refresh()
            return
        who = self._spotlight = min(cast, key=lambda w: after[w].dead)  # One who can be saved.
        old, new = before[who], after[who]
        if found[who].face is not None and self._desk.animate:
            self._show(old)
            self._held = True
        marks = (old.successes, old.failures), (new.successes, new.failures)
        self.first_aid.stage.play(found[who], *marks, self._desk.animate)

    def _reveal(self) -> None:
        self._held = False
        self.refresh()

    def refresh(self) -> None:
        if not self._held:
            self._show(self._choose())

    def _show(self, creature: Creature | None) -> None:
        if not (creature and self.creature and creature.id == self.creature.id):
            self._scroll.verticalScrollBar().setValue(0)
        self.creature = creature
        self.name.show_span(Span(creature.name if creature else ""))
        self.status.show_span(self._status(creature) if creature else Span(""))
        with laid_out_after(self._parts):
            self._hint.setVisible(creature is None)
            self._show_first_aid(creature)
        self.shown.emit()
        if self.isVisible():
            settle_layouts()

    def _show_first_aid(self, creature: Creature | None) -> None:
        if not creature or (creature.hp and not creature.knocked_out and not self._spotlight):
            if self._first_aid:
                self._first_aid.stage.show_marks(0, 0)
                self._first_aid.hide()
            return
        aid = self.first_aid
        if self._spotlight is None:
            aid.stage.show_marks(creature.successes, creature.failures)
        aid.stage.setVisible(creature.death_saves and bool(self._spotlight or not creature.hp))
        aid.show_creature(creature)
        aid.show()

    def _status(self, creature: Creature) -> Span:
        if creature.hp and not creature.knocked_out:
            notes = [describe.subtitle(creature), f"AC {armour_class(creature)}"]
            return Span(" · ".join(filter(None, notes)), "muted")
        state = describe.state(creature, self._desk.table)
        due = "death save due" * (DeathSaveDue() in creature.due)
        notes = [state.text, due, describe.waking(creature)]
        return Span(" · ".join(filter(None, notes)), state.tone)
