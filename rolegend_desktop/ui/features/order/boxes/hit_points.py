"""The box behind a row's hit points: an amount, and what it is for."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt

from rolegend_desktop.campaign.hit_points import Way, change_of, delivery_matters, signed_way
from rolegend_desktop.campaign.preview import preview
from rolegend_desktop.keystone.status import MARKS
from rolegend_desktop.model.commands import Correct
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.features.order.boxes.box import Box
from rolegend_desktop.ui.kit.fields import Form
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import Button, explain, label, row, text_field
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.draft import Draft
from rolegend_desktop.wording import describe
from rolegend_desktop.wording.spans import Span

_CHANGES: dict[Way, tuple[str, str]] = {
    "damage": ("Damage", "sword"),
    "heal": ("Heal", "heart-plus"),
    "temp": ("Temporary", "shield-plus"),
}
_SETTINGS: dict[Way, str] = {"set": "Hit points", "set_max": "Maximum", "set_temp": "Temporary"}


class HitPointBox(Box):
    def __init__(self, desk: Desk, who: CreatureId, usual: Way = "damage") -> None:
        """`usual` is what Enter does with an amount that has no sign."""
        self._creature = creature = desk.table.creatures[who]
        super().__init__(desk, creature.name, 384)
        self._usual: Way = "set" if creature.dead else usual
        self._pointed_at: Way | None = None
        self.amount = text_field(f"Amount for {creature.name}", "9, +9 to heal, or 2d6 fire")
        self.amount.setFont(font(19))
        self.amount.textEdited.connect(self._refresh)
        self.buttons = {
            way: Button(text, partial(self._apply, way), icon=icon)
            for way, (text, icon) in _CHANGES.items()
        }
        for way, text in _SETTINGS.items():
            self.buttons[way] = button = Button(text, partial(self._apply, way), "chip")
            button.setAccessibleName(f"Set {text.lower()}")
            explain(button, "A correction: it is logged, and sets off no damage rule.")
        for button in self.buttons.values():
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.installEventFilter(self)
        self.body.addWidget(self.amount)
        self.body.addLayout(row(*(self.buttons[way] for way in _CHANGES), spacing=6))
        settings = (self.buttons[way] for way in _SETTINGS)
        self.body.addLayout(row(label("Set", "caption"), 2, *settings, None, spacing=5))
        self.marks: dict[str, list[Button]] = {}
        if creature.death_saves and not creature.hp:
            self._offer_marks()
        self.body.addWidget(self.note)
        self._refresh()
        self.pop_up(who, self.amount)

    def _offer_marks(self) -> None:
        creature, counts = self._creature, range(MARKS + 1)
        for name, now, commands in (
            ("successes", creature.successes, [Correct(creature.id, successes=n) for n in counts]),
            ("failures", creature.failures, [Correct(creature.id, failures=n) for n in counts]),
        ):
            self.marks[name] = [
                Button(str(n), partial(self.submit, commands[n]), "chip") for n in counts
            ]
            for n, button in enumerate(self.marks[name]):
                button.setAccessibleName(f"Set {name} to {n}")
                button.set_icon("check" * (n == now))
        rows = ((name, row(*buttons, None, spacing=5)) for name, buttons in self.marks.items())
        self.body.addLayout(Form(*rows))

    @property
    def _by_enter(self) -> Way:
        return signed_way(self.amount.text())[0] or self._usual

    def enter(self) -> None:
        self._apply(self._by_enter)

    def _apply(self, way: Way) -> None:
        notation, creature = signed_way(self.amount.text())[1], self._creature
        if not notation:
            self.refuse("Type an amount first.")
            self.amount.setFocus()
        elif way == "damage" and delivery_matters(creature):
            self.discard()
            self.desk.open("damage", Draft(notation=notation, targets=(creature.id,)))
        else:
            try:
                self.submit(change_of(way, creature, notation))
            except UserError as error:
                self.refuse(str(error))

    def _refresh(self) -> None:
        for way, button in self.buttons.items():
            button.set_hint("Return" * (way == self._by_enter))
        notation, table = signed_way(self.amount.text())[1], self.desk.table
        self.desk.foresee(self, ())
        if not notation:
            self.tell([Span(describe.hit_points(self._creature, table), "muted")])
            return
        try:
            command = change_of(self._pointed_at or self._by_enter, self._creature, notation)
            seen = preview(table, command)
        except UserError as error:
            self.tell([Span(str(error), "muted")])
        else:
            self.desk.foresee(self, seen.outcomes)
            self.tell(*(list(line.spans) for line in seen.lines(3)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The preview is of whichever button the pointer or the focus is on."""
        kinds = QEvent.Type
        if not isinstance(watched, Button):
            return super().eventFilter(watched, event)
        if event.type() in (kinds.Enter, kinds.FocusIn, kinds.Leave, kinds.FocusOut):
            reached = event.type() in (kinds.Enter, kinds.FocusIn)
            ways = (way for way, button in self.buttons.items() if button is watched and reached)
            self._pointed_at = next(ways, None)
            if self.isVisible():
                self._refresh()
        return False
