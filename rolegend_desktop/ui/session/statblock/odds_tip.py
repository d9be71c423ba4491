"""The chances of the action under the pointer, floating over the stat block."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from rolegend_desktop.model.commands import Damage, MakeAttack
from rolegend_desktop.ui.kit.widgets import Panel, column, label, shorten
from rolegend_desktop.ui.session.chance_label import ChanceLabel
from rolegend_desktop.ui.session.desk import Desk

_CLEARANCE = 22
_LINES = 3


class OddsTip(Panel):
    def __init__(self, desk: Desk, over: QWidget) -> None:
        super().__init__(role="inset")
        self._desk = desk
        self._over = over
        self.setParent(over)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.caption = label(role="caption")
        self.chances = ChanceLabel(desk)
        self.chances.setFixedHeight(_LINES * self.chances.fontMetrics().lineSpacing() + 2)
        self.chances.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(self.caption, self.chances, spacing=2, margin=8))

    def show_for(self, command: Damage | MakeAttack, line: int) -> None:
        """Below that line of the block if it fits in view, else above."""
        targets = command.targets if isinstance(command, Damage) else (command.target,)
        first = self._desk.table.creatures[targets[0]].name
        against = f"{len(targets)} targets" if targets[1:] else shorten(first, 16)
        self.caption.setText(f"{shorten(command.name, 16)} against {against}")
        self.chances.show_command(command)
        height = self.sizeHint().height()
        top = line + _CLEARANCE
        if top + height > self._over.visibleRegion().boundingRect().bottom():
            top = max(line - _CLEARANCE - height, 0)
        self.setGeometry(0, top, self._over.width(), height)
        self.raise_()
        self.show()

    def dismiss(self) -> None:
        self.hide()
        self.chances.show_command(None)
