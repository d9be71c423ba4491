"""A wrapping row of small buttons that is cheap to fill again after every action."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QWidget

from rolegend_desktop.ui.kit.flow import Flow
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import (
    Button,
    ButtonRole,
    laid_out_after,
    literal,
    shorten,
    tooltip,
)


class ChipAction(NamedTuple):
    text: str
    name: str  # What pressing it does, for a screen reader and the tooltip.
    press: Callable[[], object]
    reverse: Callable[[], object] | None = None  # With Shift, or the other mouse button.
    about: str = ""


class _Chip(Button):
    def __init__(self, role: ButtonRole) -> None:
        super().__init__("", role=role)
        self.setFont(font(14, bold=role == "plain"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.chip: ChipAction | None = None
        self.clicked.connect(self._press)

    def take(self, chip: ChipAction) -> None:
        old, self.chip = self.chip, chip
        if old is None or (old.text, old.name, old.about) != (chip.text, chip.name, chip.about):
            self.setText(literal(shorten(chip.text, 44)))
            self.setAccessibleName(chip.name)
            self.setToolTip(tooltip(f"{chip.name}\n{chip.about}".strip()))
            self.setAccessibleDescription(chip.about or " ")  # If empty, the tooltip is read.

    def _press(self) -> None:
        shifted = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        if self.chip:
            (self.chip.reverse if shifted and self.chip.reverse else self.chip.press)()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.chip and self.chip.reverse:
            self.chip.reverse()


class ChipRow(QWidget):
    """Buttons are kept and relabelled, which is fast and keeps the keyboard's place."""

    def __init__(self, *, centred: bool = False, role: ButtonRole = "chip") -> None:
        super().__init__()
        self._role = role
        self._flow = Flow(spacing=4, centred=centred)
        self.setLayout(self._flow)
        self._chips: list[_Chip] = []

    def show_chips(self, actions: Sequence[ChipAction]) -> None:
        while len(self._chips) < len(actions):
            self._flow.addWidget(chip := _Chip(self._role))
            self._chips.append(chip)
        for chip, action in zip(self._chips, actions, strict=False):
            chip.take(action)
        with laid_out_after(self._flow):
            for n, chip in enumerate(self._chips):
                if chip.isHidden() == (n < len(actions)):
                    chip.setVisible(n < len(actions))

    @property
    def buttons(self) -> list[Button]:
        return [chip for chip in self._chips if not chip.isHidden()]
