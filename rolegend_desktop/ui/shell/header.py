"""The strip along the top: where the fight stands, and the most used actions."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from rolegend_desktop.campaign.opening import title_of
from rolegend_desktop.model.options import PRESET_NAMES
from rolegend_desktop.model.table import Table
from rolegend_desktop.ui.kit.typefaces import display, font
from rolegend_desktop.ui.kit.widgets import Button, ButtonRole, ElidedLabel, column, row, tooltip
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording.phrases import clock_text
from rolegend_desktop.wording.spans import Span

_TURN_WIDTH, _UNDO_WIDTH, _HEIGHT = 182, 190, 34


def _standing(table: Table) -> Span:
    if not (table.combat and table.acting):
        rules = PRESET_NAMES[table.options.preset]
        return Span(f"{clock_text(table.clock)} · {rules} rules", "muted")
    on_deck = f" · then {following.name}" if (following := table.on_deck) else ""
    return Span(f"Round {table.combat.round} · {table.acting.name}’s turn{on_deck}", "warn")


class Header(QWidget):
    def __init__(self, desk: Desk, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._desk = desk
        self.name = ElidedLabel(display(19))
        self.standing = ElidedLabel(font(13))
        self.buttons: dict[str, Button] = {}

        def button(key: str, text: str, role: ButtonRole = "plain", hint: bool = False) -> Button:
            shortcut = actions[key].shortcut().toString()
            made = self.buttons[key] = Button(text, actions[key].trigger, role, shortcut * hint)
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Each has a shortcut and a menu entry.
            made.setToolTip(
                tooltip(f"{actions[key].iconText()}  {actions[key].shortcut().toString()}")
            )
            return made

        add = self.buttons["add"] = Button("Add")
        add.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        add.setMenu(menu := QMenu(add))
        menu.addActions(
            [actions[key] for key in ("character", "monster", "bestiary", "encounters", "import")]
        )
        titles = column(self.name, self.standing, spacing=0)
        line = row(
            2,
            titles,
            button("turn", "Start fight", "primary", hint=True),
            button("damage", "Damage", hint=True),
            button("heal", "Heal"),
            button("attack", "Attack"),
            add,
            18,
            button("undo", "Undo"),
            button("redo", "Redo"),
            button("players", "Player view"),
            spacing=6,
        )
        line.setStretchFactor(titles, 1)
        self.setLayout(line)
        for each in self.buttons.values():
            each.setFixedHeight(_HEIGHT)
        # Fixed, so that a button never moves from under the pointer.
        self.buttons["turn"].setMinimumWidth(_TURN_WIDTH)
        self.buttons["undo"].setFixedWidth(_UNDO_WIDTH)
        desk.changed.connect(self._refresh)
        desk.campaign_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        table, campaign = self._desk.table, self._desk.campaign
        self.name.show_span(Span(title_of(campaign)))
        self.standing.show_span(_standing(table))
        self.buttons["turn"].set_label("Next turn" if table.combat else "Start fight")
        for key, label in (("undo", campaign.undo_label), ("redo", campaign.redo_label)):
            button, text = self.buttons[key], f"{key.title()}: {label}" if label else key.title()
            button.setEnabled(label is not None)
            if key == "undo":
                elide = Qt.TextElideMode.ElideRight
                button.set_label(button.fontMetrics().elidedText(text, elide, _UNDO_WIDTH - 24))
            button.setAccessibleName(text)
            button.setToolTip(tooltip(text))
