"""Initiative, typed down a column. It starts the fight, or changes totals during one."""

from collections.abc import Hashable, Sequence

from msgspec.structs import replace
from PySide6.QtGui import QHideEvent

from rolegend_desktop.campaign import Change
from rolegend_desktop.campaign.calling import Calling, d20_of
from rolegend_desktop.campaign.encounters import to_call_initiative
from rolegend_desktop.campaign.preview import preview
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.events import InitiativeSet
from rolegend_desktop.model.rolls import D20Test
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.ui.features.stage.form import StageForm
from rolegend_desktop.ui.features.stage.frame import INITIATIVE, Stage
from rolegend_desktop.ui.kit.faces import Face, FaceView
from rolegend_desktop.ui.kit.roll_call import CallField, CallRow, RollCall, SpanLine
from rolegend_desktop.ui.kit.widgets import column, holder, label, row, toggle
from rolegend_desktop.ui.session.desk import Desk
from rolegend_desktop.wording.cells import d20_spans, living
from rolegend_desktop.wording.spans import Span

_GROUPED = "fight/grouped_initiative"
_NAME_WIDTH, _TOTAL_WIDTH = 170, 64


def start_fight(
    desk: Desk, first: Sequence[c.AnyCommand] = (), name: str = "", ask: bool = False
) -> None:
    """Asks only if some player has a die to roll. `first` sets out the encounter `name`."""
    form = Stage.of(desk).form
    if isinstance(form, Initiative):
        form.go()
    elif not (ask or to_call_initiative(desk.table, desk.phones.seated)):
        start = c.StartCombat(grouped=desk.flag(_GROUPED, True))
        desk.perform(c.as_one([*first, start], f"Start {name}"))
    elif not first or desk.perform(c.as_one(first, f"Set out {name}")):
        Stage.of(desk).open_form(INITIATIVE).begin(only_players=True)


def call_initiative(desk: Desk) -> None:
    Stage.of(desk).open_form(INITIATIVE).begin(only_players=False)


class _Row(CallRow):
    def __init__(self, members: Sequence[Creature], page: "Initiative") -> None:
        first = self.first = members[0]
        self.members = tuple(member.id for member in members)
        self.standing = first.initiative
        name = first.name if len(members) == 1 else f"{len(members)} × {first.group}"
        player = Span(f"  {first.player}" if first.player else "", "muted")
        self.name = SpanLine(Span(name, "name"), player, width=_NAME_WIDTH - 42)
        field = CallField(f"{name}’s initiative", "?" if first.rolls_own else "roll", _TOTAL_WIDTH)
        field.value = first.initiative
        field.textEdited.connect(page.show_working)
        self.working, face = SpanLine(), FaceView(30)
        face.show_face(Face.at(page.desk.table, first))
        self.surprised = toggle("Surprised", page.refresh)
        self.surprised.setAccessibleName(f"{name} is surprised")
        super().__init__(field, face, self.name, field, self.working, self.surprised)


class Initiative(StageForm):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._made: dict[Hashable, _Row] = {}
        self._tests: dict[CreatureId | None, D20Test | None] = {}
        self.rows: list[_Row] = []
        self.title.show_span(Span("Initiative"))
        self.grouped = toggle("One roll for a group", self._regroup)
        self.heading.addWidget(self.grouped)
        self.sides = {
            True: toggle("The party", lambda: self._surprise(True)),
            False: toggle("The foes", lambda: self._surprise(False)),
        }
        self._ambush = holder(row(label("Surprised", "caption"), *self.sides.values(), None))
        self.call = RollCall({"Creature": _NAME_WIDTH, "Total": _TOTAL_WIDTH, "Working": 0})
        self.call.setProperty("role", "well")
        self.call.finished.connect(self.go)
        layout = column(self.heading, self._ambush, self.call, self.foot, spacing=10)
        layout.setStretchFactor(self.call, 1)
        self.setLayout(layout)
        self._calling = Calling({}, self._take_from_phone)
        desk.changed.connect(self._follow)
        desk.phones.changed.connect(self._call_phones)

    @property
    def _fighting(self) -> bool:
        return self.desk.table.combat is not None

    def begin(self, only_players: bool) -> None:
        """With `only_players`, Enter on the last of them starts the fight."""
        players = [each for each in self.rows if each.first.rolls_own and each.standing is None]
        self.call.last = players[-1] if players and only_players else None
        chosen = set(self.desk.selection) if self._fighting else set()
        wanted = [r for r in self.rows if r.field.value is None or chosen & set(r.members)]
        if only_players and not players:
            self.sides[True].setFocus()
        else:
            self.call.focus_on((wanted or self.rows)[0])

    def refresh(self) -> None:
        fighting = self._fighting
        self.grouped.setChecked(self.desk.flag(_GROUPED, True))
        self._list_creatures()
        self._ambush.setVisible(not fighting)
        for each in self.rows:
            each.surprised.setVisible(not fighting)
        for side, switch in self.sides.items():
            marks = [r.surprised.isChecked() for r in self.rows if r.first.in_party == side]
            switch.setChecked(bool(marks) and all(marks))
        self.go_on.set_label("Set initiative" if fighting else "Start the fight")
        advice = "Clear a total to roll it again" if fighting else "Blanks are rolled"
        self.tell(f"Type a total, then Enter. {advice}.")
        self._plan_rolls()
        self.show_working()

    def _follow(self, change: Change) -> None:
        if bool(change.before.combat) != bool(change.after.combat) and not self.isVisible():
            self.forget()

    def forget(self) -> None:
        self.call.drop_rows()
        self._made, self.rows = {}, []

    def _regroup(self) -> None:
        self.desk.remember(_GROUPED, self.grouped.isChecked())
        self.refresh()

    def _surprise(self, side: bool) -> None:
        for each in self.rows:
            if each.first.in_party == side:
                each.surprised.setChecked(self.sides[side].isChecked())
        self.refresh()

    def _list_creatures(self) -> None:
        creatures = living(self.desk.table)
        if not self._fighting:
            creatures.sort(key=lambda creature: (not creature.rolls_own, not creature.in_party))
        groups: dict[Hashable, list[Creature]] = {}
        for creature in creatures:
            alike = self.grouped.isChecked() and creature.kind == "monster"
            key = (creature.group, creature.initiative) if alike else creature.id
            groups.setdefault(key, []).append(creature)
        before = {who: each for each in self.rows for who in each.members}
        self.rows = []
        for members in groups.values():
            first = members[0]
            ids = first.name, first.rolls_own, *(member.id for member in members)
            made = self._made[ids] = self._made.get(ids) or _Row(members, self)
            old = before.get(first.id)
            typed = old is not None and old.field.value != old.standing
            total = old.field.value if old and typed else first.initiative
            if total != made.field.value:
                made.field.value = total
            made.surprised.setChecked(old is not None and old.surprised.isChecked())
            made.standing = first.initiative
            self.rows.append(made)
        self.call.show_rows(self.rows)

    def _ambushed(self) -> list[c.AnyCommand]:
        caught = tuple(who for r in self.rows if r.surprised.isChecked() for who in r.members)
        return [c.Surprise(caught)] if caught and not self._fighting else []

    def _plan_rolls(self) -> None:
        """Keystone says what each would roll, with any Advantage and Exhaustion."""
        rolls = [c.SetInitiative(each.members[:1]) for each in self.rows]
        unordered = replace(self.desk.table, combat=None)  # Seating each in turn would be slow.
        events = preview(unordered, c.as_one([*self._ambushed(), *rolls])).outcomes[0].events
        self._tests = {e.creature: e.test for e in events if isinstance(e, InitiativeSet)}

    def show_working(self) -> None:
        for each in self.rows:
            test = self._tests[each.members[0]]
            if each.field.value is None and test:
                each.working.show_spans(d20_spans(test))
            elif each.standing is not None and each.field.value != each.standing:
                each.working.show_spans([Span(f"was {each.standing}", "warn")])
            else:
                each.working.show_spans(())
        self._call_phones()

    def _call_phones(self) -> None:
        phones = self.desk.phones
        blank = (r.first.id for r in self.rows if r.standing is None and r.field.value is None)
        asked = phones.among(blank) if self.isVisible() else []
        self._calling.tests = {who: c.SetInitiative((who,)) for who in asked}
        self._calling.answered.clear()
        phones.call(self, self._calling if asked else None)
        for each in self.rows:
            own = "?" if each.first.rolls_own else "roll"
            each.field.setPlaceholderText("phone" if each.first.id in asked else own)

    def _take_from_phone(self, who: CreatureId, total: int | None) -> int | None:
        """With Surprise, which is only ticked so far."""
        surprised = any(r.surprised.isChecked() for r in self.rows if who in r.members)
        first = [c.Surprise((who,))] * (surprised and total is None and not self._fighting)
        roll = c.as_one([*first, c.SetInitiative((who,), total)], "Initiative")
        action = self.desk.perform(roll, on_error=self.complain, by_phone=True)
        return d20_of(action.events, who) if action else None

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.desk.phones.call(self, None)

    def _commands(self) -> list[c.AnyCommand]:
        changed = [each for each in self.rows if each.field.value != each.standing]
        if self._fighting:
            return [c.SetInitiative(each.members, each.field.value) for each in changed]
        totals = {
            who: total
            for each in changed
            if (total := each.field.value) is not None
            for who in each.members
        }
        again = [c.SetInitiative(each.members) for each in changed if each.field.value is None]
        return [*self._ambushed(), *again, c.StartCombat(totals, self.grouped.isChecked())]

    def go(self) -> None:
        commands = self._commands()
        whole = c.as_one(commands, self.go_on.accessibleName())
        if not commands or self.desk.perform(whole, on_error=self.complain):
            self.finished.emit()
            self.forget()
