"""Adding and ending conditions and other effects, with Exhaustion and concentration."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QFrame, QLineEdit

from rolegend_desktop.campaign.preview import preview
from rolegend_desktop.content.named_effects import KNOWN_EFFECTS, rules_from
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.commands import AnyCommand, Concentrate, SetCondition, Targets, as_one
from rolegend_desktop.model.effects import Effect, Traits, effect_title
from rolegend_desktop.model.vocabulary import CONDITIONS
from rolegend_desktop.ui.features.order.present import Present
from rolegend_desktop.ui.features.order.traits import TraitsForm
from rolegend_desktop.ui.kit.choices import CreaturePicker
from rolegend_desktop.ui.kit.fields import Chips, scrolling
from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS
from rolegend_desktop.ui.kit.typefaces import font
from rolegend_desktop.ui.kit.widgets import Panel, SpanLabel, column, explain, row
from rolegend_desktop.ui.session.cells import first_lines, listed
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.duration_field import Lasts
from rolegend_desktop.ui.session.live import LiveDialog, Unfinished
from rolegend_desktop.wording import working
from rolegend_desktop.wording.reminders import reminder
from rolegend_desktop.wording.spans import Span

_TITLES = {name: effect_title(name) for name in (*CONDITIONS, *KNOWN_EFFECTS)}
_NAMES = {name.casefold(): name for name in _TITLES}
_MOST_LINES = 6


class _NameField(QLineEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Condition or effect")
        self.setPlaceholderText("Type a condition, or an effect of your own")
        self.setFont(font(18))
        completer = QCompleter(list(_TITLES.values()), self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self.setCompleter(completer)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            event.ignore()  # Qt would spend it on accepting the completion.
        else:
            super().keyPressEvent(event)


class EffectsDialog(LiveDialog):
    def __init__(
        self,
        desk: Desk,
        targets: Targets | None = None,
        draft: SetCondition | None = None,
        first: tuple[AnyCommand, ...] = (),
    ) -> None:
        super().__init__(desk, "Conditions and effects")
        table = desk.table
        self._first = first
        self._edition = table.options.edition
        if targets is None:
            targets = desk.selection or ((table.combat.turn,) if table.combat else ())
        self.picker = CreaturePicker(table, targets)
        self.name = _NameField()
        self.offered = Chips(_TITLES, single=True)
        for name, button in self.offered.buttons.items():
            explain(button, self._reminder(name, KNOWN_EFFECTS.get(name, Traits())))
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # By keyboard, the name completes.
        self.lasts = Lasts(table)
        self.traits = TraitsForm()
        self.traits.hide()
        self._traits_edited = False
        self.present = Present(self._edition)
        self.working = SpanLabel()
        result = Panel(column(self.working, None, margin=10))
        rule = QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken)
        form = column(self.offered, 2, self.lasts, self.traits, rule, self.present, result)
        form.setStretchFactor(result, 1)
        right = column(self.name, scrolling(form))
        self.body.addLayout(row(right, self.picker, spacing=14))

        self.picker.changed.connect(self._list_targets)
        self.name.textChanged.connect(self._named)
        self.offered.changed.connect(self._picked)
        self.lasts.changed.connect(self.refresh)
        self.traits.changed.connect(self._retraited)
        self.present.changed.connect(self.refresh)
        self.offer_secrecy()
        self.resize(1120, 640)
        if draft and draft.add:
            self.lasts.show_draft(draft)
            self.name.setText(effect_title(draft.add))
        self._list_targets()
        (self.name if self.picker.chosen else self.picker).setFocus()

    @property
    def _name(self) -> str:
        typed = " ".join(self.name.text().split())
        return _NAMES.get(typed.casefold(), typed)

    def _reminder(self, name: str, traits: Traits) -> str:
        return reminder(Effect(name, rules_from(name, traits)), self._edition)

    def _list_targets(self) -> None:
        self.present.show_creatures([self.desk.table.creatures[w] for w in self.picker.chosen])
        self.refresh()

    def _picked(self) -> None:
        (name,) = self.offered.chosen
        self._traits_edited = False
        self.name.setText("" if name == self._name else _TITLES[name])
        self.name.setFocus()

    def _named(self) -> None:
        name = self._name
        self.offered.choose([name])
        self.lasts.suit(name)
        if not self._traits_edited:  # Typing a name loses nothing that was filled in by hand.
            self.traits.show_traits(KNOWN_EFFECTS.get(name, Traits()))
        self.traits.setHidden(not name or name in CONDITIONS)
        self.refresh()

    def _retraited(self) -> None:
        self._traits_edited = True
        self.refresh()

    def _commands(self) -> list[AnyCommand]:
        if not self.picker.chosen:
            raise Unfinished("Tick those who are affected.", self.picker)
        commands, name = self.present.commands(), self._name
        if name:
            casters = {c.target for c in self._first if isinstance(c, Concentrate)}
            casting = self.lasts.casting(name if name in KNOWN_EFFECTS else "", name)
            commands += [*self._first, *(c for c in casting if c.target not in casters)]
            traits = None if name in CONDITIONS else self.traits.traits
            commands.append(self.lasts.timed(SetCondition(self.picker.chosen, name, traits=traits)))
        if not commands:
            raise Unfinished("Choose a condition, or type the name of an effect.", self.name)
        return commands

    def work_out(self) -> None:
        commands = self._commands()
        lines = first_lines(preview(self.desk.table, as_one(commands)), _MOST_LINES)
        last, notes = commands[-1], []
        if isinstance(last, SetCondition) and last.add:
            notes = [self._reminder(last.add, last.traits or Traits())]
        notes += [
            self._reminder(f"Exhaustion {n}", Traits()) for n in self.present.exhaustion.chosen
        ]
        self.working.show_lines([*([Span(note, "muted")] for note in notes if note), *lines])

    def preview_text(self) -> str:
        return self.working.plain_text

    def show_nothing(self) -> None:
        self.working.show_lines([[Span("What will change is shown here first.", "muted")]])

    def carry_out(self) -> None:
        commands, table = self._commands(), self.desk.table
        title = f"Effects on {listed([table.creatures[who] for who in self.picker.chosen])}"
        if self._name:
            title = working.label(commands[-1], Outcome(table, (), {}))
        self.submit(as_one(commands, title))
