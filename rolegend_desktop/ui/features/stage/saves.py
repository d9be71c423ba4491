"""Saving throws for many: rolled for the monsters, typed for the players."""

from msgspec.structs import replace

from rolegend_desktop.campaign.held import HeldDice
from rolegend_desktop.campaign.preview import preview
from rolegend_desktop.content.named_effects import KNOWN_EFFECTS
from rolegend_desktop.model.abilities import LEGENDARY_RESISTANCE
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.commands import (
    AnyCommand,
    Concentrate,
    SavingThrow,
    SetCondition,
    as_one,
)
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import effect_title
from rolegend_desktop.model.events import EffectAdded, SaveRolled
from rolegend_desktop.model.vocabulary import ABILITY_NAMES, CONDITIONS, Ability, CreatureId
from rolegend_desktop.ui.kit.choices import CreaturePicker, Dropdown, Segments
from rolegend_desktop.ui.kit.fields import Form
from rolegend_desktop.ui.kit.roll_call import CallField, CallRow, RollCall, SpanLine
from rolegend_desktop.ui.kit.widgets import (
    SPOKEN_LINES,
    NumberField,
    column,
    explain,
    label,
    row,
    shorten,
    text_field,
    toggle,
)
from rolegend_desktop.ui.session.cells import d20_spans, listed
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.duration_field import Lasts
from rolegend_desktop.ui.session.live import LiveDialog, Unfinished, needed
from rolegend_desktop.wording import working
from rolegend_desktop.wording.clauses import clause
from rolegend_desktop.wording.spans import Span, joined

_COLUMNS = {"Target": 170, "Total": 64, "Save": 84, "Working": 0}
_VERDICTS = {True: Span("✓ Saved", "good"), False: Span("✗ Failed", "bad")}


class _Row(CallRow):
    def __init__(self, creature: Creature, dialog: LiveDialog) -> None:
        self.creature = creature
        self.dice: HeldDice | None = None
        self.faces: tuple[int, ...] = ()
        self.saved: bool | None = None  # None while its die is still to be thrown.
        self._blank = "roll" if creature.kind == "monster" else "call"
        field = CallField(f"{creature.name}’s total", self._blank, _COLUMNS["Total"])
        field.textEdited.connect(dialog.refresh)
        self.verdict, self.working = SpanLine(width=_COLUMNS["Save"]), SpanLine()
        name = SpanLine(Span(creature.name, "name"), width=_COLUMNS["Target"])
        counter, self.legendary = creature.counter(LEGENDARY_RESISTANCE), None
        if counter and counter.left:
            self.legendary = toggle(f"Legendary ({counter.left})", dialog.refresh)
            self.legendary.setAccessibleName(f"{creature.name} spends {LEGENDARY_RESISTANCE}")
            explain(self.legendary, f"Spend {LEGENDARY_RESISTANCE} if the save fails.")
        cells = (name, field, self.verdict, self.working, self.legendary)
        super().__init__(field, *filter(None, cells))

    @property
    def resists(self) -> bool:
        return self.legendary is not None and self.legendary.isChecked()

    def show_nothing(self) -> None:
        self.saved = None
        self.verdict.show_spans(())
        self.working.show_spans(())

    def show_save(self, outcome: Outcome, settled: bool) -> None:
        events = [event for event in outcome.events if event.creature == self.creature.id]
        place, save = next((n, e) for n, e in enumerate(events) if isinstance(e, SaveRolled))
        test = save.test
        how = d20_spans(test) if test and test.d20 else []
        self.saved = save.success if settled else None
        self.field.setPlaceholderText(str(test.total) if test and settled else self._blank)
        if not settled:
            self.verdict.show_spans(())
            self.working.show_spans(how)
            return
        if test and how:
            how.insert(1, Span(f" = {test.total}"))
        reason = [Span(save.reason, "muted")] if save.reason else []
        after = (
            # How long it lasts is in the form above.
            [Span(e.effect.title, "warn")]
            if isinstance(e, EffectAdded)
            else clause(e, outcome.cast)
            for e in events[place + 1 :]
        )
        self.verdict.show_spans([_VERDICTS[save.success]])
        self.working.show_spans(joined([how, reason, *after]))


class SavesDialog(LiveDialog):
    def __init__(
        self,
        desk: Desk,
        ability: Ability | None = None,
        dc: int | None = None,
        name: str = "",
        first: tuple[AnyCommand, ...] = (),
        on_failure: SetCondition | None = None,
        magical: bool = False,
    ) -> None:
        super().__init__(desk, "Saving throws")
        self._first, self._draft = first, on_failure or SetCondition()
        self._made: dict[CreatureId, _Row] = {}
        self.rows: list[_Row] = []
        self.picker = CreaturePicker(desk.table, desk.selection)
        self.ability = Segments("Ability", {a: a.capitalize() for a in ABILITY_NAMES})
        for each, button in self.ability.buttons.items():
            button.setAccessibleName(ABILITY_NAMES[each])
        self.ability.value = ability or "wis"
        self.dc = NumberField("DC", "DC")
        self.dc.value = dc
        self.name = text_field("The spell or action", "Spell or action")
        self.name.setText(name)
        self.magical = toggle("Magical", self.refresh)
        self.magical.setToolTip("Creatures with Magic Resistance then save with Advantage.")
        self.magical.setChecked(magical)
        effects = filter(None, (*CONDITIONS, *KNOWN_EFFECTS, self._draft.add))
        self.effect = Dropdown[str | None](
            "What those who fail get", {None: "Nothing"} | {e: effect_title(e) for e in effects}
        )
        self.effect.value = self._draft.add
        self.lasts = Lasts(desk.table)
        self.lasts.show_draft(self._draft)
        self.headline = label(role="headline")
        self.call = RollCall(_COLUMNS, "Tick those who must save.")
        form = Form(
            ("Save", row(self.dc, self.ability, 8, self.name, self.magical)),
            ("On failure", row(self.effect, None)),
        )
        right = column(form, self.lasts, self.headline, self.call)
        right.setStretchFactor(self.call, 1)
        self.body.addLayout(row(right, self.picker, spacing=14))

        self.picker.changed.connect(self._list_targets)
        self.call.finished.connect(self.apply)
        self.effect.activated.connect(lambda: self.lasts.suit(self.effect.value))
        for signal in (
            self.ability.changed, self.dc.textEdited, self.name.textEdited,
            self.effect.activated, self.lasts.changed,
        ):  # fmt: skip
            signal.connect(self.refresh)
        self.offer_secrecy()
        self.resize(1120, 580)
        self._list_targets()
        if not self.rows:
            self.picker.setFocus()
        elif dc is None:
            self.dc.setFocus()
        else:
            self._await_players()

    def _list_targets(self) -> None:
        for who in self.picker.chosen:
            if who not in self._made:
                self._made[who] = _Row(self.desk.table.creatures[who], self)
        self.rows = [self._made[who] for who in self.picker.chosen]
        self.call.show_rows(self.rows)
        self.refresh()

    def _commands(self) -> tuple[list[AnyCommand], SavingThrow]:
        if not self.rows:
            raise Unfinished("Tick those who must save.", self.picker)
        dc, name = needed(self.dc.value, "Give the DC.", self.dc), self.name.text().strip()
        before, on_failure = list(self._first), None
        if effect := self.effect.value:
            traits = self._draft.traits if effect == self._draft.add else None
            on_failure = self.lasts.timed(SetCondition(add=effect, traits=traits), dc)
            casters = {c.target for c in before if isinstance(c, Concentrate)}
            spell = name or (effect if effect in KNOWN_EFFECTS else "")
            casting = self.lasts.casting(spell, effect)
            before += [command for command in casting if command.target not in casters]
        return before, SavingThrow(
            tuple(each.creature.id for each in self.rows),
            self.ability.value,
            dc,
            {r.creature.id: total for r in self.rows if (total := r.field.value) is not None},
            tuple(each.creature.id for each in self.rows if each.resists),
            on_failure,
            name,
            self.magical.isChecked(),
        )

    def work_out(self) -> None:
        self.lasts.setHidden(self.effect.value is None)
        before, save = self._commands()
        for each in self.rows:
            self._work_out_row(each, as_one([*before, replace(save, targets=(each.creature.id,))]))
        if not self._next_to_roll():
            # One's failure can change another's fate, as when the caster is among them.
            outcome = preview(self.desk.table, as_one([*before, save]), self._faces).outcomes[0]
            for each in self.rows:
                each.show_save(outcome, settled=True)
        verdicts = [each.saved for each in self.rows]
        counts = {"saved": True, "failed": False, "to roll": None}
        tally = ", ".join(
            f"{verdicts.count(v)} {word}" for word, v in counts.items() if v in verdicts
        )
        self.headline.setText(f"{ABILITY_NAMES[save.ability]}, DC {save.dc}: {tally}")
        rolling = listed([each.creature for each in self._next_to_roll()])
        self.apply_button.set_label(f"Roll for {shorten(rolling, 40)}" if rolling else "Apply")

    def _work_out_row(self, each: _Row, command: AnyCommand) -> None:
        """One at a time, so that a total typed for one creature moves no other's die."""
        if each.dice:
            outcome, each.faces = each.dice.rehearse(self.desk.table, command)
            each.show_save(outcome, settled=True)
        else:
            seen = preview(self.desk.table, command)
            each.show_save(seen.outcomes[0], seen.exact)

    @property
    def _faces(self) -> list[int]:
        return [face for each in self.rows for face in each.faces]

    def preview_text(self) -> str:
        settled = [f"{r.creature.name} {r.verdict.text}" for r in self.rows if r.saved is not None]
        return "\n".join((self.headline.text(), *settled[:SPOKEN_LINES]))

    def show_nothing(self) -> None:
        self.headline.setText(f"{ABILITY_NAMES[self.ability.value]} save")
        self.apply_button.set_label("Roll")
        for each in self.rows:
            each.show_nothing()

    def _next_to_roll(self) -> list[_Row]:
        """The monsters go first, while the players pick up their dice."""
        waiting = [each for each in self.rows if each.saved is None]
        return [each for each in waiting if each.creature.kind == "monster"] or waiting

    def _await_players(self) -> None:
        waiting = [r for r in self.rows if r.saved is None and r.creature.kind == "character"]
        if waiting:
            self.call.focus_on(waiting[0])
        else:
            self.apply_button.setFocus()

    def carry_out(self) -> None:
        if rolling := self._next_to_roll():
            for each in rolling:
                each.dice = HeldDice(self.desk.campaign.dice)
            self.refresh()
            self._await_players()
            return
        before, save = self._commands()
        title = working.label(save, Outcome(self.desk.table, (), {}))
        self.submit(as_one([*before, save], title), self._faces)
