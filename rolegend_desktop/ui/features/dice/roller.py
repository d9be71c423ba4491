"""The controls that build a roll and make it."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from rolegend_desktop.campaign.rolls import amount_of, history, notation_of
from rolegend_desktop.dice import NotationError, parse
from rolegend_desktop.dice.building import Edge, add_bonus, add_die, edge_of, with_edge
from rolegend_desktop.model.abilities import parts_text
from rolegend_desktop.model.commands import RollDice
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS
from rolegend_desktop.ui.kit.widgets import Button, column, holder, row, toggle
from rolegend_desktop.ui.session.desk import Desk

DICE_SET = (4, 6, 8, 10, 12, 20, 100)
_EDGES: dict[Edge, str] = {"kh": "Advantage", "kl": "Disadvantage"}
_RECALLED = 30


class Roller(QWidget):
    """The text in its field is the whole roll: every button only edits that.

    All but the dice are folded away until it has the focus.
    """

    refused = Signal(str)  # Empty once the trouble is over.
    folded = Signal()  # Or unfolded.

    def __init__(self, desk: Desk, menu_button: Button) -> None:
        super().__init__()
        self._desk = desk
        self._just_rolled = False  # The next die clicked starts a new roll.
        self._recalled: list[str] | None = None
        self._recall_place = -1
        self.dice = {
            sides: _named(Button(f"d{sides}", partial(self._add_die, sides)), f"Add a d{sides}")
            for sides in DICE_SET
        }
        self.less = _named(Button("−1", partial(self._add_bonus, -1)), "Take 1 from the roll")
        self.more = _named(Button("+1", partial(self._add_bonus, 1)), "Add 1 to the roll")
        self.field = QLineEdit(placeholderText="d20")
        self.field.setAccessibleName("Dice to roll")
        self.field.setToolTip("Type dice such as 2d6+3 fire. Up and Down recall earlier rolls.")
        self.field.textChanged.connect(self._edited)
        self.edges = {
            edge: toggle(name, partial(self._toggle, edge), "plain")
            for edge, name in _EDGES.items()
        }
        self.secret = toggle("Secret", self.field.setFocus, "plain")
        self.secret.setToolTip("Keep these rolls off the player screen")
        self.roll_button = Button("Roll", self.roll, "primary")
        self.roll_button.setMinimumWidth(52)
        for button in self.dice.values():
            button.setMinimumWidth(button.fontMetrics().horizontalAdvance(button.text()) + 6)
        ways = row(*self.edges.values(), self.secret, spacing=3)
        typed = row(self.field, self.less, self.more, self.roll_button, spacing=3)
        typed.setStretchFactor(self.field, 1)
        self.entry = holder(rows := column(typed, ways, spacing=4))
        rows.setContentsMargins(0, 0, 0, 4)
        self._chips = row(*self.dice.values(), menu_button, spacing=3)
        self.setLayout(column(self.entry, self._chips, spacing=0))
        for button in self.findChildren(Button):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the focus in the field.
        self.setFocusProxy(self.field)
        self.entry.setMaximumHeight(0)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._fold)

    @property
    def wanted_height(self) -> int:
        return self._chips.sizeHint().height() + self.entry.maximumHeight()

    @property
    def notation(self) -> str:
        return self.field.text() if self.field.text().strip() else self.field.placeholderText()

    def roll(self, name: str = "") -> None:
        try:
            dice = parse(self.notation).has_dice
        except NotationError as error:
            self.field.setSelection(error.start, error.end - error.start)
            self.refused.emit(str(error))
            return
        self.refused.emit("" if dice else "There are no dice in that. Try d20+5.")
        command, secret = RollDice(self.notation, name), self.secret.isChecked()
        if dice and self._desk.perform(command, secret=secret, on_error=self.refused.emit):
            self.field.selectAll()
            self._just_rolled = True

    def forget_recalled(self) -> None:
        self._recalled = None

    def roll_saved(self, name: str, notation: str) -> None:
        self.field.setText(notation)
        self.roll(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in ENTER_KEYS:
            self.roll()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._recall(1 if key == Qt.Key.Key_Up else -1)
        elif key == Qt.Key.Key_Escape:
            self.field.clear()
            event.ignore()  # The window goes back to the command bar.
        else:
            super().keyPressEvent(event)

    def _has_focus(self) -> bool:
        focused = self.window().focusWidget()
        return focused is not None and self.isAncestorOf(focused)

    def _fold(self) -> None:
        # Not hidden, so that Tab still reaches it. Secret stays in sight while it is on.
        wanted = self._has_focus() or self.secret.isChecked()
        if wanted != bool(self.entry.maximumHeight()):
            self.entry.setMaximumHeight(self.entry.sizeHint().height() * wanted)
            self.folded.emit()

    def _edited(self, text: str) -> None:
        self._just_rolled = False
        for edge, button in self.edges.items():
            button.setChecked(edge_of(text) == edge)
        self.refused.emit("")

    def _set(self, text: str) -> None:
        self.field.setText(text)
        self._edited(text)
        if not self._has_focus():
            self.field.setFocus()

    def _add_die(self, sides: int) -> None:
        self._set(add_die("" if self._just_rolled else self.field.text(), sides))

    def _add_bonus(self, step: int) -> None:
        self._set(add_bonus(self.field.text(), step))

    def _toggle(self, edge: Edge) -> None:
        text = self.field.text()
        stale = self._just_rolled and "d20" not in text.lower()
        self._set(with_edge("" if stale else text, None if edge_of(text) == edge else edge))

    def _recall(self, step: int) -> None:
        if self._recalled is None:
            try:
                rolled = map(amount_of, history(self._desk.campaign, _RECALLED))
            except UserError as error:
                self.refused.emit(str(error))
                return
            texts = [parts_text(notation_of(each)) for each in rolled if each]
            self._recalled = list(dict.fromkeys(texts))
            self._recall_place = 0 if self._just_rolled else -1
        self._recall_place = max(-1, min(len(self._recalled) - 1, self._recall_place + step))
        self._set(self._recalled[self._recall_place] if self._recall_place >= 0 else "")


def _named(button: Button, name: str) -> Button:
    button.setAccessibleName(name)
    button.setToolTip(name)
    return button
