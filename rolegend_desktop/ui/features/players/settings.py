"""Where the players' screen opens, and how much it shows."""

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox

from rolegend_desktop.model.commands import SetOptions
from rolegend_desktop.ui.features.players.projector import (
    AUTOMATIC,
    MONITOR,
    WINDOWED,
    Projector,
    monitor_key,
)
from rolegend_desktop.ui.kit.choices import Dropdown
from rolegend_desktop.ui.kit.widgets import label, row
from rolegend_desktop.ui.session.desk import MONSTER_HIT_POINTS, Desk
from rolegend_desktop.ui.session.dialog import Dialog

_ADVICE = (
    "Players never see a monster’s AC, defences or notes, and a hidden creature leaves no trace. "
    "To give a monster another name, edit it."
)


def _monitors(chosen: str) -> dict[str, str]:
    choices = {AUTOMATIC: "Another monitor, if there is one", WINDOWED: "An ordinary window"}
    for number, screen in enumerate(QGuiApplication.screens(), 1):
        size = screen.size() * screen.devicePixelRatio()
        name = screen.model() or screen.name() or "Monitor"
        choices[monitor_key(screen)] = f"{number}: {name}, {size.width()} × {size.height()}"
    choices.setdefault(chosen, f"{chosen} (not connected)")
    return choices


class PlayerSettings(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Player screen", "Show the screen")
        self.monitor = Dropdown("Show it on", _monitors(desk.text(MONITOR)))
        self.monitor.value = desk.text(MONITOR)
        self.hit_points = QCheckBox("Show monsters’ hit points")
        self.hit_points.setChecked(desk.flag(MONSTER_HIT_POINTS))
        self.early = QCheckBox("Show monsters before the fight starts in this campaign")
        self.early.setChecked(desk.table.options.show_foes_early)
        self.secret_saves = QCheckBox("Keep death saves secret in this campaign")
        self.secret_saves.setChecked(desk.table.options.secret_death_saves)
        self.body.addLayout(row(label("Show it on"), self.monitor, None))
        for box in (self.hit_points, self.early, self.secret_saves):
            box.setAccessibleName(box.text())
            self.body.addWidget(box)
        self.body.addWidget(label(_ADVICE, "muted", wrap=True))
        self.setMinimumWidth(480)

    def apply(self) -> None:
        desk = self.desk
        options = replace(
            desk.table.options,
            secret_death_saves=self.secret_saves.isChecked(),
            show_foes_early=self.early.isChecked(),
        )
        changed = options != desk.table.options
        if changed and not desk.perform(SetOptions(options), on_error=self.show_error):
            return
        desk.remember(MONSTER_HIT_POINTS, self.hit_points.isChecked())
        if self.monitor.value != desk.text(MONITOR):
            desk.remember(MONITOR, self.monitor.value)
        projector = Projector.of(desk)
        if not projector.screen.isVisible():
            projector.toggle()
        self.accept()
