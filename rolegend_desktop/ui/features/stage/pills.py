"""The row of switches under the cards."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from rolegend_desktop.campaign.turn.switches import Switch
from rolegend_desktop.ui.kit.chords import mark_chord
from rolegend_desktop.ui.kit.flow import Flow
from rolegend_desktop.ui.kit.widgets import Button, explain, keys, laid_out_after, literal, shorten

_LONG = 20
# Ctrl and a digit picks a target, and the menus have the letters left out here.
CHORDS = tuple(f"Alt+{letter}" for letter in "QWRYUIOP")


def drop_menu(under: QWidget, entries: Sequence[tuple[str, bool, Callable[[], object]]]) -> None:
    menu = QMenu(under)
    menu.setStyleSheet("QMenu { menu-scrollable: 1; }" * (len(entries) > _LONG))
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for text, on, run in entries:
        action = menu.addAction(literal(text))
        action.setCheckable(True)
        action.setChecked(on)
        action.triggered.connect(lambda _=False, run=run: run())
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))


class Pills(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._flow = Flow(spacing=7)
        self.setLayout(self._flow)
        self.switches: Sequence[Switch] = ()
        self.buttons: list[Button] = []

    def show_switches(self, switches: Sequence[Switch]) -> None:
        self.switches = switches
        with laid_out_after(self._flow):
            while len(self.buttons) < len(switches):
                self._add()
            for n, button in enumerate(self.buttons):
                if n < len(switches):
                    switch = switches[n]
                    button.set_label(shorten(switch.label, 40))
                    button.set_icon("menu-down" if switch.options else "check" * switch.on)
                    button.setChecked(switch.on)
                button.setVisible(n < len(switches))

    def _add(self) -> None:
        place = len(self.buttons)
        button = Button("", partial(self.press, place), "chip", icon_after=True)
        button.setCheckable(True)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        explain(button, keys(_chord(place)))
        mark_chord(button, _chord(place))
        self.buttons.append(button)
        self._flow.addWidget(button)

    def press(self, place: int) -> None:
        if place >= len(self.switches):
            return
        switch = self.switches[place]
        if switch.flip:
            self._do(switch.flip)
            return
        self.buttons[place].setChecked(switch.on)
        entries = [(o.label, o.on, partial(self._do, o.choose)) for o in switch.options]
        drop_menu(self.buttons[place], entries)

    def _do(self, change: Callable[[], object]) -> None:
        change()
        self.changed.emit()


def _chord(place: int) -> str:
    return CHORDS[place] if place < len(CHORDS) else ""
