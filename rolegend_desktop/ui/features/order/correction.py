"""Setting a creature's figures outright, to mend an old mistake."""

from rolegend_desktop.campaign.preview import preview
from rolegend_desktop.keystone.status import MARKS
from rolegend_desktop.model.commands import AnyCommand, Correct, SetMaxHp, as_one
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.kit.choices import Segments
from rolegend_desktop.ui.kit.fields import Form
from rolegend_desktop.ui.kit.roll_call import HpBar
from rolegend_desktop.ui.kit.widgets import (
    NumberField,
    Panel,
    SpanLabel,
    column,
    label,
    row,
    shorten,
)
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.live import LiveDialog, needed
from rolegend_desktop.wording.spans import Span

_UNCHANGED = Span("A correction is logged, and sets off no damage rule.", "muted")


class CorrectionDialog(LiveDialog):
    def __init__(self, desk: Desk, creature_id: CreatureId) -> None:
        self._creature = creature = desk.table.creatures[creature_id]
        super().__init__(desk, f"Correct {shorten(creature.name)}")
        self.hp = self._number("Hit points", creature.hp)
        self.max_hp = self._number("Hit point maximum", creature.max_hp)
        self.temp_hp = self._number("Temporary hit points", creature.temp_hp)
        self.successes = self._marks("Successes", creature.successes)
        self.failures = self._marks("Failures", creature.failures)
        self._failures_picked = False
        self.failures.changed.connect(self._pick_failures)
        self.bar = HpBar(240)
        self.working = SpanLabel()
        figures = row(
            self.hp, label("of", "muted"), self.max_hp, label("and", "muted"),
            self.temp_hp, label("temporary", "muted"), None,
        )  # fmt: skip
        marks = row(self.successes, 12, label("Failures", "caption"), self.failures, None)
        rows = [("Hit points", figures), ("Successes", marks)]
        self.body.addLayout(Form(*rows[: 1 + creature.death_saves]))
        self.body.addWidget(Panel(column(self.bar, self.working, None, margin=12)), 1)
        self.resize(600, 320)
        self.hp.setFocus()
        self.hp.selectAll()
        self.refresh()

    def _number(self, name: str, value: int) -> NumberField:
        field = NumberField(name, width=80)
        field.value = value
        field.textEdited.connect(self.refresh)
        return field

    def _marks(self, name: str, value: int) -> Segments[int]:
        marks = Segments(name, {n: str(n) for n in range(MARKS + 1)})
        for n, button in marks.buttons.items():
            button.setAccessibleName(f"{name}: {n}")
        marks.value = value
        marks.changed.connect(self.refresh)
        return marks

    def _pick_failures(self) -> None:
        self._failures_picked = True
        self.refresh()

    def _commands(self) -> list[AnyCommand]:
        old = self._creature
        hp = needed(self.hp.value, "Give the hit points.", self.hp)
        max_hp = needed(self.max_hp.value, "Give the hit point maximum.", self.max_hp)
        # One killed outright has no marks, and picking 0 again makes it dying.
        failures: int | None = self.failures.value
        if failures == old.failures and not (old.dead and self._failures_picked):
            failures = None
        correction = Correct(
            old.id,
            _changed(hp, old.hp),
            _changed(self.temp_hp.value or 0, old.temp_hp),
            None if hp else _changed(self.successes.value, old.successes),
            None if hp else failures,
        )
        commands: list[AnyCommand] = [SetMaxHp(old.id, max_hp)] if max_hp != old.max_hp else []
        return commands if correction == Correct(old.id) else [*commands, correction]

    def work_out(self) -> None:
        for marks in (self.successes, self.failures):
            marks.setEnabled(self.hp.value == 0)
        if not (commands := self._commands()):
            self.show_nothing()
            return
        seen = preview(self.desk.table, as_one(commands))
        after = seen.outcomes[0].table
        self.bar.show_creature(after.creatures[self._creature.id], after.options)
        self.working.show_lines(line.spans for line in seen.lines())

    def preview_text(self) -> str:
        return self.working.plain_text

    def show_nothing(self) -> None:
        self.bar.show_creature(self._creature, self.desk.table.options)
        self.working.show_lines([[_UNCHANGED]])

    def carry_out(self) -> None:
        if commands := self._commands():
            self.submit(as_one(commands, f"Correct {self._creature.name}"))
        else:
            self.accept()


def _changed(new: int, old: int) -> int | None:
    return None if new == old else new
