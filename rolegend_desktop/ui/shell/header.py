"""The strip along the top: the campaign, its clock, and the actions that are always at hand."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from rolegend_desktop.campaign import Change
from rolegend_desktop.campaign.opening import title_of
from rolegend_desktop.keystone import can_act
from rolegend_desktop.model.events import AbilityUsed, AttackRolled, DeathSaveRolled
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import Status
from rolegend_desktop.ui.features.players import WAS_OPEN
from rolegend_desktop.ui.kit.chords import mark_chord
from rolegend_desktop.ui.kit.typefaces import display, font
from rolegend_desktop.ui.kit.widgets import Button, ElidedLabel, explain, row
from rolegend_desktop.ui.session.claims import Priority
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.step_button import StepButton
from rolegend_desktop.ui.shell.action_buttons import action_button
from rolegend_desktop.wording.phrases import clock_text
from rolegend_desktop.wording.spans import Span

_HEIGHT, _TURN_WIDTH, _CLOCK_WIDTH, _LONGEST_UNDO = 36, 140, 110, 250


def _has_acted(change: Change) -> bool:
    acting = change.after.acting
    deeds = AbilityUsed | AttackRolled | DeathSaveRolled
    own = (event for event in change.action.events if acting and event.creature == acting.id)
    return any(isinstance(event, deeds) for event in own)


class Header(QWidget):
    def __init__(self, desk: Desk, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._desk, self._actions = desk, actions
        self._acted = False  # In this turn, so that passing it is the thing to do.
        self.name = ElidedLabel(display(21))
        self.clock = ElidedLabel(font())
        self.turn = StepButton(
            desk, "", self._play_on, None, by_enter=False, icon="chevron-right", icon_after=True
        )
        self.turn.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.turn.setFixedWidth(_TURN_WIDTH)  # So that it never moves from under the pointer.
        self.buttons: dict[str, Button] = {
            key: action_button(actions[action], text, icon, "flat")
            for key, action, text, icon in (
                ("redo", "redo", "Redo", "redo"),
                ("undo", "undo", "Undo", "undo"),
                ("bestiary", "bestiary", "Bestiary", "book-open-page-variant"),
                ("players", "players", "Player screen", "television"),
                ("phones", "phones", "Phones", "cellphone"),
                ("next", "turn", "Next turn", ""),
            )
        } | {"turn": self.turn}
        self._line = row(self.name, 8, self.clock, *self.buttons.values(), spacing=8)
        self._line.setStretchFactor(self.name, 100)  # Up to its length.
        self._line.setStretchFactor(self.clock, 1)
        self.clock.setMinimumWidth(_CLOCK_WIDTH)
        self.setLayout(self._line)
        for each in self.buttons.values():
            each.setFixedHeight(_HEIGHT)
        desk.changed.connect(self._follow)
        desk.campaign_changed.connect(self._start_over)
        desk.phones.changed.connect(self._count_phones)
        desk.settings_changed.connect(self._follow_player_screen)
        self._refresh()

    def _count_phones(self) -> None:
        joined, button = self._desk.phones.joined, self.buttons["phones"]
        button.set_label("Phones" if joined is None else f"{joined} phone{'s' * (joined != 1)}")
        button.set_icon("cellphone" if joined is None else "cellphone-wireless")

    def _follow_player_screen(self, key: str) -> None:
        """Its window may be out of sight, and the same button closes it."""
        if key == WAS_OPEN:
            showing, button = self._desk.flag(key), self.buttons["players"]
            button.set_role("plain" if showing else "flat")
            button.set_icon("television-play" if showing else "television")

    @property
    def _way_on(self) -> QAction:
        return self._actions["end" if self._desk.table.won else "turn"]

    def _play_on(self) -> None:
        self._way_on.trigger()

    def _start_over(self) -> None:
        self._acted = False
        self._refresh()

    def _follow(self, change: Change) -> None:
        if change.kind == "amend":
            return
        if change.turn_passed:
            self._acted = False
        elif _has_acted(change):
            self._acted = change.kind != "undo"
        self._refresh()

    def _refresh(self) -> None:
        table, campaign = self._desk.table, self._desk.campaign
        title = title_of(campaign)
        self.name.show_span(Span(title))
        self.name.setMaximumWidth(self.name.fontMetrics().horizontalAdvance(title) + 2)
        self.clock.show_span(Span(clock_text(table.clock), "muted"))
        undo, redo = self.buttons["undo"], self.buttons["redo"]
        named = f"Undo {campaign.undo_label or ''}".strip()
        elide = Qt.TextElideMode.ElideRight
        fits = undo.fontMetrics().horizontalAdvance(named) <= _LONGEST_UNDO
        _, _, deed = named.partition(": ")  # After whoever did it.
        text = f"Undo {deed}" if deed and not fits else named
        undo.set_label(undo.fontMetrics().elidedText(text, elide, _LONGEST_UNDO))
        undo.setAccessibleName(named)
        undo.setEnabled(campaign.undo_label is not None)
        explain(undo, named)
        redo.setHidden(campaign.redo_label is None)
        explain(redo, f"Redo {campaign.redo_label or ''}")
        self._show_turn(table)

    def _show_turn(self, table: Table) -> None:
        text = "End the fight" if table.won else "Next turn" if table.combat else "Start fight"
        self.turn.set_label(text)
        self.turn.setEnabled(bool(table.creatures))
        mark_chord(self.turn, self._way_on.shortcut().toString())
        helpless = table.acting and table.acting.hp and not can_act(table.acting)
        ready = table.won or self._acted or helpless if table.combat else any(table.foes_left)
        self.turn.set_priority(Priority.PLAY_ON if ready else None)
        # The dying still have turns to take.
        dying = table.won and any(each.status is Status.DYING for each in table.party)
        self.buttons["next"].setHidden(not dying)
