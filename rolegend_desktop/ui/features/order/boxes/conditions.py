"""The box behind a row's +: one click adds a condition, with whatever ends were chosen."""

from functools import cached_property, partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QGridLayout, QLineEdit, QWidget

from rolegend_desktop.campaign import conditions
from rolegend_desktop.campaign.conditions import OFFERED
from rolegend_desktop.campaign.preview import preview
from rolegend_desktop.content.named_effects import KNOWN_EFFECTS
from rolegend_desktop.model.commands import AnyCommand, SetCondition, Targets
from rolegend_desktop.model.errors import Refused, UserError
from rolegend_desktop.model.vocabulary import CONDITIONS
from rolegend_desktop.ui.features.order.boxes.box import Box
from rolegend_desktop.ui.features.order.boxes.ends import Ends
from rolegend_desktop.ui.features.order.boxes.traits import TraitsForm
from rolegend_desktop.ui.features.order.spots import chip_icon
from rolegend_desktop.ui.features.order.tips import chip_tip
from rolegend_desktop.ui.kit.chords import mark_chord
from rolegend_desktop.ui.kit.flow import Flow
from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import (
    Button,
    column,
    explain,
    holder,
    keys,
    label,
    row,
    shorten,
)
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording.chips import chips
from rolegend_desktop.wording.icons import effect_icon
from rolegend_desktop.wording.phrases import listed
from rolegend_desktop.wording.spans import Span

_LETTERS = dict(zip((*CONDITIONS, "exhaustion"), "BCDFGNIATOPRSUE", strict=True))
_BY_KEY = {ord(letter): name for name, letter in _LETTERS.items()}


def open_conditions(desk: Desk, targets: Targets | None = None) -> "ConditionBox | None":
    staged = desk.on_stage
    if targets := targets or desk.selection or ((staged.id,) if staged else ()):
        return ConditionBox(desk, targets)
    desk.complain("Select a creature first: click its row, or press Up or Down.")
    return None


class _NameField(QLineEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Condition or effect")
        self.setPlaceholderText("Type a condition, or any effect")
        completer = QCompleter([*OFFERED.values(), "Exhaustion"], self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self.setCompleter(completer)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            event.ignore()  # Qt would spend Enter on accepting the completion.
        else:
            super().keyPressEvent(event)


class ConditionBox(Box):
    def __init__(self, desk: Desk, targets: Targets) -> None:
        table = desk.table
        self._targets, self._creatures = targets, [table.creatures[who] for who in targets]
        super().__init__(desk, listed([each.name for each in self._creatures], 2), 440)
        self.offer_secrecy()
        self.name = _NameField()
        self.add = Button("Add", self.enter, hint="Return")
        self.ends = Ends(table, SetCondition(source=conditions.likely_source(table, targets)))
        self.buttons = {name: self._button(name) for name in (*_LETTERS, *KNOWN_EFFECTS)}
        grid = QGridLayout()
        grid.setSpacing(4)
        for place, name in enumerate(_LETTERS):
            grid.addWidget(self.buttons[name], *divmod(place, 3))
        spells = Flow(*(self.buttons[name] for name in KNOWN_EFFECTS), spacing=4)
        self.hold = Button("Concentrating", self._concentrate, "chip", icon="meditation")
        explain(self.hold, "It starts to concentrate, on the spell whose name is typed.")
        self._offered = holder(column(grid, spells))
        self.present = self._list_present() if len(targets) == 1 else []
        self.body.addLayout(row(self.name, self.add, spacing=6))
        self.body.addWidget(self.ends)
        self.body.addWidget(self._offered)
        foot = row(self.note, self.hold)
        foot.setStretchFactor(self.note, 1)
        self.body.addLayout(foot)
        self._showing_traits = False
        self.name.textChanged.connect(self._refresh)
        self.ends.changed.connect(self._refresh)
        self.pop_up(targets[0], self.name, targets)

    def _button(self, name: str) -> Button:
        letter, add = _LETTERS.get(name), partial(self._add, name)
        about = conditions.about(name, self.desk.table)
        if letter:
            button = Button(name.capitalize(), add, icon=effect_icon(name))
            button.setFont(font(14))
            mark_chord(button, f"Alt+{letter}")
            about = f"{about}\n{keys(f'Alt+{letter}')}"
        else:
            button = Button(name, add, "chip")
        explain(button, about)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # By keyboard, the name completes.
        return button

    def _list_present(self) -> list[Button]:
        """The keyboard's way to a chip, and the way to those that the row has no room for."""
        who, buttons = self._targets[0], []
        for chip in chips(self._creatures[0], self.desk.table):
            edit = partial(self.desk.open, "chip", who, chip)
            buttons.append(button := Button(shorten(chip.text), edit, "chip", icon=chip_icon(chip)))
            button.setAccessibleName(f"Change or end {chip.text}")
            explain(button, chip_tip(chip))
        if buttons:
            self.body.addLayout(Flow(label("Now", "caption"), *buttons, spacing=4))
        return buttons

    @cached_property
    def traits(self) -> TraitsForm:
        self.body.insertWidget(self.body.indexOf(self._offered), form := TraitsForm())
        form.changed.connect(self._refresh)
        return form

    @property
    def _name(self) -> str:
        return conditions.effect_name(self.name.text())

    def _command(self, name: str) -> AnyCommand:
        if not name:
            raise Refused("Choose a condition, or type the name of an effect.")
        if name == "exhaustion":
            return conditions.more_exhaustion(self._creatures)
        traits = None if name in OFFERED else self.traits.traits
        effect = self.ends.timed(SetCondition(self._targets, name, traits=traits))
        if not (self.ends.source_chosen or name in conditions.HAVE_A_SOURCE):
            effect = replace(effect, source=None)
        return conditions.adding(self.desk.table, effect, self.ends.length.value == "usual")

    def _refresh(self) -> None:
        name = self._name
        own = bool(name) and name not in self.buttons
        if own != self._showing_traits:
            self._showing_traits = own
            self._offered.setHidden(own)
            self.traits.setVisible(own)
        lines = []
        try:
            if name:
                lines = [
                    list(x.spans) for x in preview(self.desk.table, self._command(name)).lines(2)
                ]
        except UserError as error:
            lines = [[Span(str(error), "muted")]]
        about = conditions.about(name, self.desk.table)
        self.tell(*lines, *([[Span(about, "muted")]] if about else []))
        self.fit()

    def enter(self) -> None:
        self._add(self._name)

    def _add(self, name: str) -> None:
        try:
            self.submit(self._command(name))
        except UserError as error:
            self.refuse(str(error))

    def _concentrate(self) -> None:
        self.submit(conditions.concentrating(self.desk.table, self._targets, self._name))

    def focus_entered(self, control: QWidget) -> None:
        control.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A condition's chord comes before the menus, and before a list that would search by it."""
        if not (isinstance(watched, QWidget) and isinstance(event, QKeyEvent)):
            return super().eventFilter(watched, event)
        alt = event.modifiers() == Qt.KeyboardModifier.AltModifier
        if not (alt and event.key() in _BY_KEY):
            return False
        if event.type() == QEvent.Type.KeyPress:
            self._add(_BY_KEY[event.key()])
        event.accept()
        return True
