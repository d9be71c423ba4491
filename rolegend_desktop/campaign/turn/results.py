"""An outcome as rows, one for each attack or save, and their sum."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rolegend_desktop.campaign.turn.draft import Call, Draft, Needed, by_roll, together
from rolegend_desktop.keystone import bloodied
from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.rolls import D20Test
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.wording import phrases
from rolegend_desktop.wording.briefs import with_reminders_short
from rolegend_desktop.wording.clauses import clause
from rolegend_desktop.wording.gists import dotted
from rolegend_desktop.wording.rows import short_name
from rolegend_desktop.wording.spans import Span, joined

_DEFENCES = {
    Rule.IMMUNITY: "immune",
    Rule.SAVE_FOR_DAMAGE: "halved to {}",
    Rule.EVASION: "evaded to {}",
    Rule.DAMAGE_HALVED: "halved to {}",
    Rule.RESISTANCE: "resisted to {}",
    Rule.VULNERABILITY: "doubled to {}",
    Rule.REDUCTION: "reduced to {}",
}
# The rows give these, or they are only bookkeeping.
_IN_ROWS = (
    e.AttackRolled, e.SaveRolled, e.CheckRolled, e.PartsRolled, e.DamageTaken, e.Healed,
    e.AbilityUsed, e.MadeCritical, e.ConcentrationStarted,
)  # fmt: skip
_COSTS = (e.AbilityUsed, e.CounterChanged, e.ConcentrationStarted, e.ConcentrationEnded)


@dataclass
class Row:
    title: list[Span]
    under: str = ""
    detail: list[Span] = field(default_factory=list)
    hint: str = ""
    working: str = ""  # Every die, for whoever asks.
    to_roll: str = ""  # The whole roll, for one who has no sheet to hand.
    die: Call | None = None  # What a click on its d20 asks for.
    face: int | None = None
    box: Call | None = None  # A total to type, in plain view.
    rolled: int | None = None  # What stands in for that total until it is typed.
    target: CreatureId | None = None
    strike: int | None = None  # Its place among the attacks, if it can have another target.
    saved: bool | None = None
    amount: int | None = None


class Sum(NamedTuple):
    headline: list[Span]
    detail: list[Span]


def rolled_rows(draft: Draft, outcome: Outcome) -> list[Row]:
    """The app's own dice."""
    rows = _Reader(draft, outcome).rows
    made = [row for row in rows if row.strike is not None]
    last = outcome.table.creatures.get(made[-1].target or "") if made else None
    if last and not last.hp:
        why = f"{last.name} is {'dead' if last.dead else 'down'}"
        unmade = range(len(made), draft.strikes)
        rows += [Row([Span("Not made", "muted")], why, strike=place) for place in unmade]
    return rows


def called_rows(draft: Draft, needs: Sequence[Needed], outcome: Outcome | None) -> list[Row]:
    """A box for each total that the player calls, then what the targets roll."""
    played = _Reader(draft, outcome) if outcome else None
    several = sum(not each.check for each in needs) > 1
    rows = []
    for number, needed in enumerate(needs):
        suffix = f" {number + 1}" * several
        swing = played.attacks.get(number) if played else None
        if needed.attack:
            rows.append(_to_hit_row(draft, number, needed.attack, swing, suffix))
            rows[-1].strike = number if draft.strikes > 1 else None
        if needed.check:
            rows.append(_check_row(needed.check, outcome))
        thrown = played.amounts.get(number) if played else None
        if played and len(needs) == 1:
            thrown = together(played.amounts.values())
        rows += _amount_rows(draft, number, needed, thrown, suffix)
    boxes = {row.box for row in rows}
    others = played.rows if played else ()
    return rows + [row for row in others if row.saved is not None and row.die not in boxes]


def number_row() -> Row:
    return Row([Span("How many", "strong")], box=Call("number"))


def _check_row(planned: e.CheckRolled, outcome: Outcome | None) -> Row:
    who = planned.creature or ""
    row = Row([Span(phrases.skill_title(planned.skill), "strong")], box=Call("save", of=who))
    row.hint, row.to_roll = phrases.edge_text(planned.test), phrases.roll_text(planned.test)
    for made in outcome.events if outcome else ():
        if isinstance(made, e.CheckRolled) and made.creature == who:
            row.rolled = made.test.total if made.test.d20 else None
            row.detail = [*_verdict(made), Span(f" DC {made.dc}" if made.dc else "", "muted")]
    return row


def _verdict(check: e.CheckRolled) -> list[Span]:
    if check.success is None:
        return []
    return [Span("Succeeds", "good") if check.success else Span("Fails", "bad")]


def _to_hit_row(
    draft: Draft, number: int, planned: e.AttackRolled, swing: e.AttackRolled | None, suffix: str
) -> Row:
    box = Call("to_hit", number)
    row = Row([Span(f"To hit{suffix}", "strong")], box=box, target=planned.target)
    row.detail = [Span(f"AC {planned.ac}", "muted")]
    if swing:
        word = "Critical hit" if swing.critical else "Hits" if swing.hit else "Misses"
        row.detail.insert(0, Span(f"{word} ", "good" if swing.hit else "bad"))
        row.rolled = swing.test.total if swing.test.d20 else None
        row.working = phrases.d20_text(swing.test)
    row.to_roll = phrases.roll_text(planned.test) * draft.card.has_figures
    own = (bonus for bonus in planned.test.bonuses if bonus.name)
    adds = [f"{b.roll.notation if b.roll else b.value} for {b.name}" for b in own]
    row.hint = dotted((phrases.edge_text(planned.test), f"Adds {', '.join(adds)}" * bool(adds)))
    return row


def _amount_rows(
    draft: Draft, number: int, needed: Needed, thrown: e.PartsRolled | None, suffix: str
) -> list[Row]:
    rows = []
    for place, part in enumerate(needed.parts):
        joins = " and ".join(draft.extras) if place == len(needed.parts) - 1 else ""
        name = joins or "and" if place else needed.title + suffix
        rolls = [roll for roll in thrown.parts if roll.type == part.type] if thrown else []
        notation = "" if part.roll == "0" else part.roll or ""
        rows.append(
            Row(
                [Span(name, "strong")],
                detail=[Span(part.type or draft.damage_type or "")],
                hint=notation + ", critical" * bool(notation and thrown and thrown.critical),
                working=" + ".join(roll.working for roll in rolls),
                box=Call("amount", number, part.type or ""),
                rolled=sum(roll.total for roll in rolls) if rolls else None,
            )
        )
    return rows


class _Reader:
    """Goes through the events once, and gives each to the row that it belongs on."""

    def __init__(self, draft: Draft, outcome: Outcome) -> None:
        self.rows: list[Row] = []
        self.attacks: dict[int, e.AttackRolled] = {}  # By the number of the roll.
        self.amounts: dict[int, e.PartsRolled] = {}
        self._draft, self._cast, self._outcome = draft, outcome.cast, outcome
        self._open: dict[CreatureId | None, Row] = {}  # Each creature's row that awaits damage.
        self._swing: Row | None = None
        numbers = {place: number for number, place in enumerate(outcome.numbered)}
        self._number = -1
        names = {ev.name for ev in outcome.events if isinstance(ev, e.AttackRolled)}
        self._mixed = len(names) > 1
        for place, event in enumerate(outcome.events):
            if place in numbers:
                self._number, self._swing = numbers[place], None
            self._read(event)

    def _read(self, event: e.AnyEvent) -> None:
        fresh = self._number >= 0 and self._number not in self.amounts
        match event:
            case e.AttackRolled():
                self._attack(event)
            case e.SaveRolled() | e.CheckRolled():
                self._save(event)
            case e.PartsRolled() if fresh:
                self._amount(event)
            case e.DamageTaken():
                self._taken(event)
            case e.EffectAdded() if event.creature in self._open:
                row = self._open[event.creature]
                row.detail = joined([row.detail, [Span(event.effect.title, "warn")]])

    def _name(self, who: CreatureId | None) -> str:
        return self._cast[who].name if who else ""

    def _attack(self, event: e.AttackRolled) -> None:
        verdict = "Critical hit" if event.critical else "Hit" if event.hit else "Miss"
        title = [Span(verdict, "good" if event.critical else "strong" if event.hit else "muted")]
        if len(self._draft.actors) > 1 or self._mixed:
            actor = short_name(self._name(event.creature))
            by = actor if len(self._draft.actors) > 1 else event.name
            title.append(Span(f"  {by}", "muted"))
        unrolled = event.test == D20Test(0)
        row = Row(
            title,
            event.reason if unrolled else f"{event.test.total} against AC {event.ac}",
            hint=phrases.edge_text(event.test),
            working=phrases.d20_text(event.test),
            face=event.test.natural,
            target=event.target,
            amount=0,
        )
        if self._number >= 0 and self._number not in self.attacks:
            row.die, row.strike = Call("natural", self._number), len(self.attacks)
            self.attacks[self._number], self._swing = event, row
        self.rows.append(row)
        self._open[event.target] = row

    def _save(self, event: e.SaveRolled | e.CheckRolled) -> None:
        who, test = event.creature or "", event.test
        is_save = isinstance(event, e.SaveRolled)
        if isinstance(event, e.SaveRolled):
            kind, reason = f"{(event.ability or '').capitalize()} save", event.reason
        else:
            kind, reason = phrases.skill_title(event.skill), ""
        against = "" if event.dc is None else f" against DC {event.dc}"
        row = Row(
            [Span(self._name(who), "strong")],
            f"{kind} {test.total}{against}" if test else dotted((kind + against, reason)),
            hint=phrases.edge_text(test) if test else "",
            working=phrases.d20_text(test) if test else "",
            die=Call("save", of=who),
            face=test.natural if test else None,
            target=who if is_save else None,
            saved=bool(event.success),
        )
        if isinstance(event, e.CheckRolled):
            row.detail = _verdict(event)
        self.rows.append(row)
        # A save within a hit is rolled before the blow, which belongs on the attack's row.
        if not (self._swing and self._swing.target == who and self._number not in self.amounts):
            self._open[who] = row

    def _amount(self, event: e.PartsRolled) -> None:
        number = self._number
        self.amounts[number] = event
        if self._swing:
            dice = " + ".join(roll.working for roll in event.parts if roll.working)
            self._swing.working = dotted((self._swing.working, dice))
        else:
            needed = Needed.of(None, event, by_roll(self._outcome)[number])
            self.rows += _amount_rows(self._draft, number, needed, event, "")

    def _taken(self, event: e.DamageTaken) -> None:
        row = self._open.get(event.creature)
        if row is None or row.amount:
            row = self._open[event.creature] = Row([Span(self._name(event.creature), "strong")])
            row.under = event.name
            self.rows.append(row)
        row.amount = event.taken
        row.detail = joined([[Span(_pools(event.pools), "muted")], row.detail])


def _pools(pools: Sequence[e.Pool]) -> str:
    """As in "12 slashing + 7 poison, resisted to 3"."""
    texts = []
    for pool in pools:
        steps = [_DEFENCES[s.rule].format(s.value) for s in pool.steps if s.rule in _DEFENCES]
        texts.append(", ".join([f"{pool.rolled} {' and '.join(pool.types)}".strip(), *steps]))
    return " + ".join(texts)


def sum_of(before: Table, draft: Draft, outcome: Outcome) -> Sum:
    events, cast = outcome.events, outcome.cast
    taken: dict[CreatureId, int] = {}
    gained: dict[CreatureId, int] = {}
    for event in events:
        if isinstance(event, e.DamageTaken) and event.creature:
            taken[event.creature] = taken.get(event.creature, 0) + event.taken
        elif isinstance(event, e.Healed) and event.creature:
            gained[event.creature] = gained.get(event.creature, 0) + event.gained
    changed, verb = (taken, "take") if taken else (gained, "regain")
    lead: list[Span] = []
    if len(changed) == 1:
        ((who, amount),) = changed.items()
        headline = [Span(cast[who].name, "name"), Span(f" {verb}s "), Span(str(amount), "strong")]
        lead = _hit_points(before, outcome.table, who)
    elif changed:
        total = Span(str(sum(changed.values())), "strong")
        headline = [Span(f"{len(changed)} creatures", "name"), Span(f" {verb} "), total]
        headline.append(Span(" in all"))
    else:
        headline = _without_hit_points(draft, outcome)
    named = next(iter(changed)) if len(changed) == 1 else None
    return Sum(headline, joined([lead, *_consequences(outcome, named, draft.actors)]))


def _hit_points(before: Table, after: Table, who: CreatureId) -> list[Span]:
    old, new = before.creatures.get(who), after.creatures.get(who)
    if not (old and new) or old.hp == new.hp:
        return []
    hurt = new.hp and new.hp < old.hp and bloodied(new, after.options)
    return joined([[Span(f"{old.hp} → {new.hp}")], [Span("Bloodied", "bad")] if hurt else []])


def _without_hit_points(draft: Draft, outcome: Outcome) -> list[Span]:
    attacks = [event for event in outcome.events if isinstance(event, e.AttackRolled)]
    saves = [event for event in outcome.events if isinstance(event, e.SaveRolled)]
    if attacks and not any(attack.hit for attack in attacks):
        return [Span("A miss" if len(attacks) == 1 else f"{len(attacks)} misses", "strong")]
    if len(saves) == 1:
        name = Span(outcome.cast[saves[0].creature or ""].name, "name")
        return [name, Span(" saves" if saves[0].success else " fails")]
    if saves:
        return [
            Span(f"{sum(not s.success for s in saves)} of {len(saves)}", "strong"),
            Span(" fail"),
        ]
    names = [outcome.table.creatures[who].name for who in draft.targets if who not in draft.actors]
    on = f" on {phrases.listed(names)}" if names else ""
    if names and draft.card.aim == "foes" and all(isinstance(ev, _COSTS) for ev in outcome.events):
        on = f" has no effect{on}"
    return [Span(draft.card.name, "strong"), Span(on)]


def _consequences(
    outcome: Outcome, named: CreatureId | None, actors: Sequence[CreatureId]
) -> list[list[Span]]:
    """All else that would happen. Those to whom the same thing happens are named together."""
    shared: dict[tuple[Span, ...], dict[str, None]] = {}
    for event in sorted(with_reminders_short(outcome.events), key=_urgency):
        if isinstance(event, _IN_ROWS):
            continue
        brief = _brief(event) or clause(event, outcome.cast)
        plain = event.creature in (None, named) or (
            event.creature in actors and isinstance(event, e.CounterChanged | e.Noted)
        )
        names = shared.setdefault(tuple(brief), {})
        if not plain:
            names[outcome.cast[event.creature or ""].name] = None
    return [
        [Span(f"{phrases.listed(list(names), 2)}: " if names else ""), *spans]
        for spans, names in shared.items()
    ]


def _urgency(event: e.AnyEvent) -> int:
    return 0 if isinstance(event, e.Died | e.Fell) else 1 + isinstance(event, e.CounterChanged)


def _brief(event: e.AnyEvent) -> list[Span]:
    match event:
        case e.EffectAdded():
            note = event.effect.rules.note
            return [Span(event.effect.title, "warn"), Span(f" ({note})" if note else "")]
        case e.Died() if event.rule is not Rule.MASSIVE_DAMAGE:
            return [Span("Dead", "bad")]
        case e.Fell() if event.rule is not Rule.REGENERATION:
            return [Span("Dying", "bad")]
        case e.FellDue():
            return [Span(event.due.title)]
    return []
