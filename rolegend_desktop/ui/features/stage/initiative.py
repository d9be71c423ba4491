"""Initiative, typed down a column. It starts the fight, or changes totals during one."""

from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from rolegend_desktop.campaign.preview import preview
from rolegend_desktop.model.commands import AnyCommand, SetInitiative, StartCombat, Targets, as_one
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.events import InitiativeSet
from rolegend_desktop.ui.kit.roll_call import ROW_HEIGHT, CallField, CallRow, RollCall, SpanLine
from rolegend_desktop.ui.kit.widgets import label, toggle
from rolegend_desktop.ui.session.cells import d20_spans, living
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.ui.session.live import LiveDialog
from rolegend_desktop.wording.spans import Span

_GROUPED = "fight/grouped_initiative"
_NAME_WIDTH, _TOTAL_WIDTH = 230, 72


class _Row(CallRow):
    def __init__(self, members: Sequence[Creature]) -> None:
        first = members[0]
        self.members = tuple(member.id for member in members)
        self.standing = first.initiative
        name = first.name if len(members) == 1 else f"{first.group} × {len(members)}"
        self.name = SpanLine(
            Span(name, "name"),
            Span(f"  {first.player}" if first.player else "", "muted"),
            width=_NAME_WIDTH,
        )
        field = CallField(f"{name}’s initiative", "roll", _TOTAL_WIDTH)
        field.value = first.initiative
        self.working = SpanLine()
        super().__init__(field, self.name, field, self.working)


class InitiativeDialog(LiveDialog):
    def __init__(self, desk: Desk) -> None:
        self._fighting = desk.table.combat is not None
        self._label = "Set initiative" if self._fighting else "Start the fight"
        super().__init__(desk, "Initiative", self._label)
        self._made: dict[Targets, _Row] = {}
        self.rows: list[_Row] = []
        self.grouped = toggle("One roll for a group", self._regroup, "plain")
        self.grouped.setChecked(desk.flag(_GROUPED, True))
        self.heading.addWidget(self.grouped)
        self.call = RollCall({"Creature": _NAME_WIDTH, "Total": _TOTAL_WIDTH, "Working": 0})
        self.call.finished.connect(self.apply)
        advice = "Clear a total to roll it again" if self._fighting else "Blanks are rolled"
        self.body.addWidget(label(f"Type a total, then Enter for the next. {advice}.", "muted"))
        self.body.addWidget(self.call, 1)
        # Enter walks the column here, so the button shows the chord that skips the rest.
        self.apply_button.set_hint("Ctrl+Return")
        self._list_creatures()
        self.resize(680, min(640, 210 + ROW_HEIGHT * len(self.rows)))
        chosen = set(desk.selection) if self._fighting else set()
        wanted = [row for row in self.rows if row.standing is None or chosen & set(row.members)]
        self.call.focus_on((wanted or self.rows)[0])

    def _regroup(self) -> None:
        self.desk.remember(_GROUPED, self.grouped.isChecked())
        self._list_creatures()

    def _list_creatures(self) -> None:
        creatures = living(self.desk.table)
        if not self._fighting:
            creatures.sort(key=lambda creature: not creature.in_party)
        groups: dict[Hashable, list[Creature]] = {}
        for creature in creatures:
            alike = self.grouped.isChecked() and creature.kind == "monster"
            key = (creature.group, creature.initiative) if alike else creature.id
            groups.setdefault(key, []).append(creature)
        typed = {who: row.field.value for row in self.rows for who in row.members}
        self.rows = [self._row(members) for members in groups.values()]
        for row in self.rows:
            row.field.value = typed.get(row.members[0], row.standing)
        self.call.show_rows(self.rows)
        self._plan_rolls()
        self.refresh()

    def _row(self, members: Sequence[Creature]) -> _Row:
        key = tuple(member.id for member in members)
        if key not in self._made:
            self._made[key] = _Row(members)
            self._made[key].field.textEdited.connect(self.refresh)
        return self._made[key]

    def _plan_rolls(self) -> None:
        """Keystone says what each would roll, with any Advantage and Exhaustion."""
        rolls = [SetInitiative(row.members[:1]) for row in self.rows]
        unordered = replace(self.desk.table, combat=None)  # Seating each in turn would be slow.
        events = preview(unordered, as_one(rolls)).outcomes[0].events
        self._tests = {e.creature: e.test for e in events if isinstance(e, InitiativeSet)}

    def _commands(self) -> list[AnyCommand]:
        changed = [row for row in self.rows if row.field.value != row.standing]
        if self._fighting:
            return [SetInitiative(row.members, row.field.value) for row in changed]
        totals = {
            who: total
            for row in changed
            if (total := row.field.value) is not None
            for who in row.members
        }
        again = [SetInitiative(row.members) for row in changed if row.field.value is None]
        return [*again, StartCombat(totals, self.grouped.isChecked())]

    def work_out(self) -> None:
        for row in self.rows:
            test = self._tests[row.members[0]]
            if row.field.value is None and test:
                row.working.show_spans(d20_spans(test))
            elif row.standing is not None and row.field.value != row.standing:
                row.working.show_spans([Span(f"was {row.standing}", "warn")])
            else:
                row.working.show_spans(())

    def carry_out(self) -> None:
        if commands := self._commands():
            self.submit(as_one(commands, self._label))
        else:
            self.accept()
