"""The Stage for one who is at 0 hit points: the die, the marks, the odds, and help."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QHideEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedLayout, QWidget

from rolegend_desktop.campaign.waiting import waiting
from rolegend_desktop.keystone.death_saves import verdicts_by_face
from rolegend_desktop.model.commands import DeathSave
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import DeathSaveDue
from rolegend_desktop.model.errors import refuse
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import Status
from rolegend_desktop.ui.features.stage.first_aid import FirstAid
from rolegend_desktop.ui.features.stage.frame import fallen
from rolegend_desktop.ui.features.stage.pad import Pad
from rolegend_desktop.ui.kit import flourishes
from rolegend_desktop.ui.kit.death_save import DeathSaveStage
from rolegend_desktop.ui.kit.icons import paint_icon
from rolegend_desktop.ui.kit.theme import current_theme
from rolegend_desktop.ui.kit.typefaces import display, font
from rolegend_desktop.ui.kit.widgets import (
    Button,
    ElidedLabel,
    column,
    holder,
    label,
    laid_out_after,
    row,
    settle_layouts,
    shorten,
    toggle,
)
from rolegend_desktop.ui.session.claims import Ask, Priority, Step
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.step_button import StepButton
from rolegend_desktop.ui.session.suspense import SUSPENSE_MS
from rolegend_desktop.wording.fallen import plight
from rolegend_desktop.wording.moments import Spotlight
from rolegend_desktop.wording.phrases import THEIR, THEM
from rolegend_desktop.wording.spans import Span, Tone

_MIDDLE = Qt.AlignmentFlag.AlignHCenter
_EMBLEMS: dict[Tone, str] = {"muted": "skull", "good": "heart-pulse", "warn": "sleep"}


class _Emblem(QWidget):
    """In place of the die, when there are no marks to count."""

    tone: Tone = "muted"

    def paintEvent(self, event: QPaintEvent) -> None:
        icon, colour = _EMBLEMS.get(self.tone, "heart-broken"), current_theme().tones[self.tone]
        with QPainter(self) as painter:
            paint_icon(painter, QRectF(self.rect()), icon, colour, min(150, self.height()))


class Dying(QWidget):
    creature: Creature

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._played: Spotlight | None = None
        self._typed: int | None = None
        self.title, self.line = ElidedLabel(display(30), _MIDDLE), ElidedLabel(font(), _MIDDLE)
        self.saves, self.emblem = DeathSaveStage(spin_ms=SUSPENSE_MS), _Emblem()
        self._middle = QStackedLayout()
        for each in (self.saves, self.emblem):
            each.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
            self._middle.addWidget(each)
        self.roll = StepButton(desk, "", self.roll_save, None)
        self.back = StepButton(desk, "", lambda: desk.put_on_stage(None), None)
        for button in (self.roll, self.back):
            button.setFont(font(17, bold=True))
            button.setFixedHeight(44)
        self.roll.setMinimumWidth(240)
        self.own, self.pad, self.aid = label(role="caption"), Pad(), FirstAid(desk)
        self.edges: list[Button] = [toggle(t, lambda: None) for t in ("Advantage", "Disadvantage")]
        self._calling = holder(column(row(self.own, None, *self.edges), self.pad))
        kept = self._calling.sizePolicy()
        kept.setRetainSizeWhenHidden(True)  # The die mustn't jump as it lands.
        self._calling.setSizePolicy(kept)
        buttons = row(None, self.roll, self.back, None)
        buttons.addStrut(44)
        layout = column(self.title, self.line, spacing=0)
        layout.addLayout(self._middle, 1)
        layout.addLayout(column(buttons, 4, self._calling, self.aid))
        self.setLayout(layout)
        self.pad.called.connect(self._call)
        self.saves.revealed.connect(desk.suspense.end)
        desk.suspense.ended.connect(lambda: self.saves.die.skip())
        desk.next_step.changed.connect(self._follow_gold)
        desk.typing_changed.connect(self._follow_typing)

    def refresh(self) -> None:
        desk, creature = self._desk, fallen(self._desk)
        assert creature
        landing = self._played is not None and self._played == desk.spotlight
        self.creature, options = creature, desk.table.options
        title, line, self.emblem.tone = plight(creature, options)
        self.title.show_span(Span(title))
        self.line.show_span(Span(line, "muted"))
        with laid_out_after(self.layout()):
            self._show_middle()
            self.roll.setVisible(self.can_roll)
            self._calling.setVisible(self.can_roll)
            lead = "What" if creature.rolls_own else "Or what"
            self.own.setText(f"{lead} {THEIR[creature.pronouns]} own die shows")
            for edge in self.edges:
                edge.setVisible(options.death_save_modifiers)
            self._show_roll()
            self._show_way_back()
            self.aid.setMinimumHeight(self.aid.height() if landing else 0)
            if not desk.suspense.change:
                self.aid.show_creature(creature)
        self.update()
        if self.isVisible():
            settle_layouts()

    @property
    def can_roll(self) -> bool:
        return self.creature.status is Status.DYING

    def _show_middle(self) -> None:
        desk, creature, spotlight = self._desk, self.creature, self._desk.spotlight
        counted = self.can_roll or creature.died_of is Rule.THREE_MARKS
        lived = spotlight and (spotlight.moment.face or spotlight.moment.fate == "stable")
        self._middle.setCurrentWidget(self.saves if counted or lived else self.emblem)
        self.emblem.update()
        if spotlight is None:
            self.saves.show_marks(creature.successes, creature.failures)
        elif spotlight != self._played:
            self.saves.play(spotlight.moment, spotlight.before, spotlight.after, desk.animate)
        self._played = spotlight

    def _priority(self) -> int | None:
        """Off its turn, a save is possible, but is never the thing to do."""
        table, mine = self._desk.table, (self.creature.id, DeathSaveDue())
        if DeathSaveDue() not in self.creature.due:
            return None if table.combat else Priority.SUGGESTED
        first = waiting(table)[0]
        return Priority.WAITING + 1 if (first.who, first.due) == mine else Priority.TURN

    def _show_roll(self) -> None:
        desk, creature, typed = self._desk, self.creature, self._typed
        ready = self.can_roll and not desk.suspense.change
        priority, their = self._priority(), THEIR[creature.pronouns]
        if typed is not None:
            text = f"Use {their} {typed}"
        elif desk.spotlight and desk.spotlight.moment.face and priority is None:
            text = "Roll another"
        elif creature.rolls_own:
            text = f"Roll it for {THEM[creature.pronouns]}"
        else:
            text = f"Roll {their} death save"
        self.roll.set_label(text)
        asks = creature.rolls_own and typed is None
        self.roll.set_priority(None if asks else priority)
        step = Step(self.own.text(), self._remind) if asks and ready and priority else None
        desk.next_step.claim(self, step, priority or 0)
        # A line such as "save 14" is a real die too, and a roll would throw it away.
        self.roll.setEnabled(ready and not desk.typing)
        self.pad.setEnabled(ready)
        if self.can_roll:
            self.pad.show_faces(verdicts_by_face(creature, desk.table.options), typed)
        about = creature.id, DeathSaveDue(), 0
        ask = Ask(f"{creature.name}’s death save", self._answer, 1, self._preview, about=about)
        desk.asking.claim(self, ask if ready else None, priority or Priority.PLAY_ON)

    def _show_way_back(self) -> None:
        desk, creature, acting = self._desk, self.creature, self._desk.table.acting
        own_turn = acting is not None and acting.id == creature.id
        if own_turn:
            text = f"Take {THEIR[creature.pronouns]} turn" * (not creature.incapacitated)
        elif acting:
            text = f"Back to {shorten(acting.name, 16)}"
        else:
            text = "Carry on" * bool(desk.called_up or not self.can_roll)
        self.back.set_label(text)
        self.back.setVisible(bool(text) and not (own_turn and creature.dead))
        self.back.set_priority(Priority.SUGGESTED - 1 if desk.spotlight else None)

    def _remind(self) -> None:
        self._desk.say(f"Type what {self.creature.name}’s die shows, or click its face.")

    def _follow_gold(self) -> None:
        self.pad.set_asked(self._desk.next_step.holder is self)

    def _follow_typing(self) -> None:
        if self.isVisible():
            self._show_roll()

    def roll_save(self) -> None:
        self._call(self._typed)

    def _call(self, face: int | None, on_error: Callable[[str], None] | None = None) -> None:
        advantage, disadvantage = (edge.isChecked() and edge.isVisible() for edge in self.edges)
        save = DeathSave(self.creature.id, None, advantage, disadvantage, face)
        if self._desk.perform(save, on_error=on_error):
            self._typed = None
            self._desk.answered.emit()
            for edge in self.edges:
                edge.setChecked(False)

    def _preview(self, numbers: tuple[int, ...]) -> None:
        self._typed = numbers[0] if numbers else None
        if self.isVisible():
            self._show_roll()

    def _answer(self, numbers: tuple[int, ...]) -> None:
        self._call(numbers[0], refuse)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """On a short Stage the pad gives way, and the die stays large."""
        self.pad.setFixedHeight(max(62, min(96, self.height() // 7 - 8)))

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.saves.skip()
            self._desk.asking.claim(self, None)
            self._desk.next_step.claim(self, None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.saves.die.skip()

    def paintEvent(self, event: QPaintEvent) -> None:
        middle = QRectF((self.saves if self.saves.isVisible() else self.emblem).geometry())
        light = QRectF(0, 0, self.width(), 2 * middle.center().y())
        with QPainter(self) as painter:
            flourishes.glow(painter, light, current_theme().tones[self.emblem.tone], 0.24)
