"""A check or a saving throw that the DM calls for, of one creature or of many."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent

from rolegend_desktop.campaign import Change, checks
from rolegend_desktop.campaign.calling import Test, d20_of
from rolegend_desktop.campaign.held import HeldDice
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import UserError
from rolegend_desktop.model.vocabulary import ABILITY_NAMES, SKILLS, Ability, CreatureId
from rolegend_desktop.ui.features.stage.failure import OnFailure
from rolegend_desktop.ui.features.stage.form import StageForm
from rolegend_desktop.ui.features.stage.frame import Stage
from rolegend_desktop.ui.kit.choices import Segments
from rolegend_desktop.ui.kit.keyboard import ENTER_KEYS
from rolegend_desktop.ui.kit.roll_call import CallField, CallRow, RollCall, SpanLine
from rolegend_desktop.ui.kit.widgets import (
    Button,
    NumberField,
    column,
    explain,
    keys,
    label,
    laid_out_after,
    row,
    toggle,
)
from rolegend_desktop.ui.session.ask_phones import AskPhones
from rolegend_desktop.ui.session.claims import Ask, Priority
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording.phrases import skill_title
from rolegend_desktop.wording.spans import Span

_STATE = "checks:Checks"
_COLUMNS = {"Who": 116, "Total": 58, "Result": 0}
_MOST_ROWS = 24  # The rest are rolled too, and are in the Feed.


def call_check(desk: Desk) -> None:
    Stage.of(desk).open_form(_STATE).begin(saving=False)


def call_save(desk: Desk, ability: Ability | None = None) -> None:
    page: Checks = Stage.of(desk).open_form(_STATE)
    page.abilities.value = ability or page.abilities.value
    page.begin(saving=True)


class _DcField(NumberField):
    """Letters typed here pick the skill, so that "ste15" is a whole check."""

    def __init__(self, pick: Callable[[str], bool]) -> None:
        super().__init__("DC. Type letters to pick the skill.", "none", 58)
        self._pick, self.letters = pick, ""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        letter = event.text().lower()
        if letter.isalpha():
            self.letters = next((t for t in (self.letters + letter, letter) if self._pick(t)), "")
        else:
            self.letters = ""
            super().keyPressEvent(event)


class _Row(CallRow):
    def __init__(self, creature: Creature, edited: Callable[[], None]) -> None:
        self.who = creature.id
        field = CallField(f"{creature.name}’s total", "", _COLUMNS["Total"])
        field.textEdited.connect(edited)
        self.result = SpanLine()
        self.name = SpanLine(width=_COLUMNS["Who"])
        super().__init__(field, self.name, field, self.result)


class Checks(StageForm):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._made: dict[CreatureId, _Row] = {}
        self._rolled: Action | None = None  # Its results are what the rows show.
        self.rows: list[_Row] = []
        self.saving = Segments("What is rolled", {False: "Check", True: "Save"})
        self.heading.addWidget(self.saving)
        names = {skill: skill_title(skill) for skill in SKILLS}
        scores = {str(key): name for key, name in ABILITY_NAMES.items()}
        short = {key: key.capitalize() for key in scores}
        self.skills = Segments("Skill", names | short, pills=True)
        self.abilities = Segments("Ability", scores, pills=True)
        self.skills.value, self.abilities.value = "perception", "wis"
        self.dc, self.failure = _DcField(self._pick), OnFailure()
        self.edges = [toggle(text, self._edited) for text in ("Advantage", "Disadvantage")]
        self.secret = toggle("Secret", self._edited)
        explain(self.secret, "The app rolls for everyone, and players are shown nothing.")
        sides = [
            Button("Party", lambda: desk.select(each.id for each in desk.table.party), "flat"),
            Button("Foes", lambda: desk.select(each.id for each in desk.table.foes_left), "flat"),
        ]
        for button in (*self.edges, self.secret, *sides, *self.saving.buttons.values()):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the DC to be typed.
        terms = row(
            label("DC", "caption"), self.dc, *self.edges, self.secret, None, *sides, spacing=6
        )
        self.call = RollCall(_COLUMNS, "Click a row, or Party or Foes.")
        self.call.setProperty("role", "well")
        self.again = Button("Roll again", self._edited, "flat")
        self.foot.insertWidget(1, self.again)
        self.ask_phones = AskPhones(desk, self._take_from_phone)
        self.ask_phones.clicked.connect(self._note_the_call)
        self.heading.insertWidget(1, self.ask_phones)
        self._held: HeldDice | None = None  # Once a phone has seen its die.
        self._as_asked: Test | None = None
        parts = self.heading, self.skills, self.abilities, self.failure, terms, self.call, self.foot
        layout = column(*parts)
        layout.setStretchFactor(self.call, 1)
        self.setLayout(layout)
        self.call.finished.connect(self.go)
        self.dc.textEdited.connect(self._edited)
        for chooser in (self.saving, self.skills, self.abilities, self.failure):
            chooser.changed.connect(self._edited)
        desk.changed.connect(self._follow)
        desk.selection_changed.connect(self._aim)
        desk.phones.changed.connect(self._follow_phones)

    def begin(self, saving: bool) -> None:
        self.saving.value, self.dc.value = saving, None
        self.failure.clear()
        for switch in (*self.edges, self.secret):
            switch.setChecked(False)
        self._edited()
        self.dc.letters = ""
        self.dc.setFocus()

    def forget(self) -> None:
        self.call.drop_rows()
        self._made, self.rows, self._rolled = {}, [], None

    def _pick(self, letters: str) -> bool:
        pills = self.abilities if self.saving.value else self.skills
        keys = (key for key in pills.buttons if skill_title(key).lower().startswith(letters))
        if found := min(keys, key=lambda key: key != pills.value, default=None):
            pills.value = found
            self._edited()
        return found is not None

    def _edited(self) -> None:
        if self._rolled:
            for each in self._made.values():
                each.field.clear()
        self._rolled = None
        if self.isVisible():
            self.refresh()

    def _aim(self) -> None:
        """Once it is rolled, a click on a row is the DM moving on."""
        if self.isVisible():
            (self.finished.emit if self._rolled else self.refresh)()

    def _follow(self, change: Change) -> None:
        if not (self._rolled and change.kind != "amend" and self.isVisible()):
            return
        if self.desk.by_phone and not checks.is_replay(change.action):
            return
        if change.kind != "perform":
            self._edited()
        elif checks.is_replay(change.action):  # As for Legendary Resistance.
            self._rolled = change.action
            self.refresh()
        else:
            self.finished.emit()

    def _targets(self) -> list[Creature]:
        chosen = self.desk.selected or self.desk.table.party
        return [each for each in chosen if not each.dead]

    def _to_call(self) -> list[_Row]:
        creatures = self.desk.table.creatures
        own = [r for r in self.rows if r.who in creatures and creatures[r.who].rolls_own]
        return [] if self.secret.isChecked() else [r for r in own if r.who not in self._answered]

    # Players' phones

    @property
    def _answered(self) -> set[CreatureId]:
        return self.ask_phones.calling.answered if self.ask_phones.calling else set()

    def _follow_phones(self) -> None:
        if self.isVisible():
            self.refresh()

    def _offer_to_phones(self) -> None:
        tests: dict[CreatureId, Test] = {}
        if self.desk.phones.seated and not (self._rolled or self.secret.isChecked()):
            test = replace(self._command(), dc=None, totals={})
            test = replace(test, on_failure=None) if isinstance(test, c.SavingThrow) else test
            blank = (each.who for each in self.rows if each.field.value is None)
            tests = {who: replace(test, targets=(who,)) for who in blank}
        self.ask_phones.offer(tests)

    def _note_the_call(self) -> None:
        self._as_asked = replace(self._command(), totals={})

    def _take_from_phone(self, who: CreatureId, total: int | None) -> int | None:
        """The last answer rolls the rest, unless the DM has more to say."""
        desk, d20 = self.desk, None
        self._made[who].field.value = total
        if total is None:
            self._held = self._held or HeldDice(desk.campaign.dice)
            d20 = d20_of(self._held.rehearse(desk.table, self._command())[0].events, who)
        self.refresh()
        calling, blank = self.ask_phones.calling, (r.field.value is None for r in self._to_call())
        ready = self._as_asked == replace(self._command(), totals={}) and not desk.table.replay
        ready &= self.dc.value is not None or not self.saving.value
        if ready and calling and not (calling.unanswered or any(blank) or desk.typing):
            self._roll(by_phone=True)
        return d20

    # Rolling

    def _command(self) -> c.MakeCheck | c.SavingThrow:
        targets, dc = tuple(each.id for each in self._targets()), self.dc.value
        totals = {r.who: total for r in self.rows if (total := r.field.value) is not None}
        better, worse = (edge.isChecked() for edge in self.edges)
        if not self.saving.value:
            return c.MakeCheck(targets, self.skills.value, None, dc, totals, better, worse)
        ability = next(key for key in ABILITY_NAMES if key == self.abilities.value)
        save = c.SavingThrow(targets, ability, dc or 1, totals)
        return self.failure.added_to(
            replace(save, advantage=better, disadvantage=worse), self.desk.table
        )

    def refresh(self) -> None:
        saving, rolled = self.saving.value, self._rolled
        self.desk.aims_at_many = rolled is None
        # After a click on a row, a number lands in the bar, where it would be that row's damage.
        ask = Ask("DC", self._take_dc, while_selected=1)
        self.desk.asking.claim(self, None if rolled else ask, Priority.ROLLED)
        what = skill_title((self.abilities if saving else self.skills).value)
        self.title.show_span(Span(f"{what} {'save' if saving else 'check'}"))
        with laid_out_after(self.layout()):
            self.skills.setVisible(not saving)
            self.abilities.setVisible(saving)
            self.failure.setVisible(saving)
            self.again.setVisible(rolled is not None)
            self.leave.setVisible(rolled is None)
            if not rolled:
                self._list_targets()
        self.dc.setPlaceholderText("?" if saving else "none")
        self.go_on.set_label("Done" if rolled else "Roll")
        self.go_on.set_priority(Priority.TURN if rolled else Priority.ROLLED)
        self.go_on.setEnabled(bool(self.rows or rolled))
        try:
            self._offer_to_phones()
            if rolled:
                self._show(checks.results(rolled))
            else:
                self._show(checks.prospects(self.desk.table, self._command(), _MOST_ROWS))
        except UserError as error:
            self.complain(str(error))

    def _list_targets(self) -> None:
        shown = sorted(self._targets(), key=lambda each: not each.rolls_own)[:_MOST_ROWS]
        for each in shown:
            self._made[each.id] = self._made.get(each.id) or _Row(each, self._edited)
            self._made[each.id].name.show_spans([Span(each.name, "name")])
        self.rows = [self._made[each.id] for each in shown]
        self.call.show_rows(self.rows)
        self.call.last = next(reversed(self._to_call()), None)

    def _show(self, found: checks.Results) -> None:
        asked = self._to_call()
        for each in self.rows:
            total, spans = found.lines.get(each.who, (None, ()))
            each.result.show_spans(spans)
            each.field.setReadOnly(self._rolled is not None)
            blank = "rolled" if each.who in self._answered else "?" if each in asked else "roll"
            each.field.setPlaceholderText("" if self._rolled else blank)
            if self._rolled:
                each.field.value = total
        if self._rolled:
            self.tell(found.verdict, "plain")
        elif asked:
            self.tell(
                f"Type each player’s total, then Enter. {keys('Ctrl+Return')} rolls the rest."
            )
        else:
            self.tell("Type the first letters to pick one, and the DC. Click rows to choose who.")

    def go(self, at_once: bool = False) -> None:
        blank = [each for each in self._to_call() if each.field.value is None]
        if self._rolled:
            self.finished.emit()
        elif not self.rows:
            self.complain("Click a row, or Party or Foes.")
        elif self.saving.value and self.dc.value is None:
            self.complain("Give the DC.")
            self.dc.setFocus()
        elif blank and self.dc.hasFocus() and not at_once:
            self.call.focus_on(blank[0])
        else:
            self._roll()

    def _take_dc(self, numbers: tuple[int, ...]) -> None:
        self.dc.value = numbers[0]
        self.dc.setFocus()
        self.go()

    def _roll(self, by_phone: bool = False) -> None:
        desk = self.desk
        command = self._command()
        faces = self._held.rehearse(desk.table, command)[1] if self._held else ()
        if action := desk.perform(command, faces, self.secret.isChecked(), self.complain, by_phone):
            self._rolled, self._held = action, None
            self.ask_phones.withdraw()
            if not by_phone or self.isAncestorOf(self.window().focusWidget() or self):
                desk.bar_wanted.emit()
            self.refresh()

    def event(self, event: QEvent) -> bool:
        """Ctrl+Enter would otherwise pass the turn, and the check would be lost."""
        if not (
            isinstance(event, QKeyEvent)
            and event.key() in ENTER_KEYS
            and event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress:
            self.go(at_once=True)
        event.accept()
        return True

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._held = None
            self.ask_phones.withdraw()
            self.desk.aims_at_many = False
            self.desk.asking.claim(self, None)
            for each in self._made.values():
                each.field.clear()
