"""Steps that later sentences can still add to, and their freezing into definitions."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from rolegend_desktop.content.reader.clauses import Span
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import modifiers as m
from rolegend_desktop.model import predicates as p
from rolegend_desktop.model.vocabulary import Condition

Block = list["d.Step | Fork | Effect | Options | Faces"]


@dataclass(slots=True, eq=False)
class Fork:
    """A roll or a question. `first` is the hit, the failure or the "then"."""

    step: d.Attack | d.Save | d.Check | d.If | d.On
    parent: Block
    first: Block = field(default_factory=list)
    second: Block = field(default_factory=list)
    unless: p.When = ()  # Those for whom any of these holds make no roll.
    sentence: int = 0
    repeats: bool = False  # It is made again, so that a success ends the effect.

    def asks(self, question: p.Predicate) -> bool:
        return isinstance(self.step, d.If) and question in self.step.when

    def has(self, block: Block) -> bool:
        return block is self.first or block is self.second


@dataclass(slots=True, eq=False)
class Options:
    options: list[tuple[str, Block]]


@dataclass(slots=True, eq=False)
class Faces:
    sides: int
    sentence: int
    rows: list[tuple[int, Block]] = field(default_factory=list)  # Each with its highest face.


@dataclass(slots=True, eq=False)
class Later:
    moment: d.Moment | None
    when: p.When = ()
    by_hand: bool = False
    block: Block = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Effect:
    block: Block
    fallback: str  # Its name, unless it has one or is just a condition.
    sentence: int
    on_self: bool = False
    named: str = ""
    known_as: list[str] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)
    modifiers: list[m.Modifier] = field(default_factory=list)
    triggers: list[d.Trigger] = field(default_factory=list)
    later: list[Later] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    span: Span = field(default_factory=Span)
    during: "Effect | str" = ""
    only_if: p.When = ()
    replaces_others: bool = False
    save: d.Save | None = None  # The one that was failed.

    @property
    def name(self) -> str:
        return self.named or self.fallback

    @property
    def later_steps(self) -> list[d.Step]:
        return [step for later in self.later for step in d.walk(freeze(later.block))]

    @property
    def hurts_later(self) -> bool:
        return any(isinstance(step, d.Damage) for step in self.later_steps)

    @property
    def does_something(self) -> bool:
        """Beyond lasting, and ending."""
        acts = any(not isinstance(step, d.Save | d.End | d.Remind) for step in self.later_steps)
        return bool(acts or self.conditions or self.modifiers or self.triggers or self.notes)

    @property
    def ends(self) -> bool:
        """Whether the text has said how it ends."""
        return self.span != Span() or bool(self.during) or d.End() in self.later_steps


def freeze(block: Block) -> d.Steps:
    steps: list[d.Step] = []
    for node in block:
        if isinstance(node, Fork):
            steps += _fork(node)
        elif isinstance(node, Effect):
            steps += _effect(node)
        elif isinstance(node, Options):
            steps.append(d.Choose(tuple((name, freeze(inner)) for name, inner in node.options)))
        elif isinstance(node, Faces):
            short = not node.rows or node.rows[-1][0] < node.sides
            rest: list[tuple[int, Block]] = [(node.sides, [])] if short else []
            rows = tuple((top, freeze(inner)) for top, inner in (*node.rows, *rest))
            steps.append(d.Chance(f"1d{node.sides}", rows))
        else:
            steps.append(node)
    return tuple(steps)


def _fork(fork: Fork) -> d.Steps:
    first, second, step = freeze(fork.first), freeze(fork.second), fork.step
    match step:
        case d.Attack():
            step = replace(step, hit=first, miss=second)
        case d.If():
            if not first and not second:
                return ()
            step = replace(step, then=first, otherwise=second)
        case d.On():
            step = replace(step, steps=first)
        case _:
            if fork.repeats and d.End() not in second:
                second = (*second, d.End())
            step = replace(step, fail=first, success=second)
    return (d.If((p.Not(fork.unless),), (step,)),) if fork.unless else (step,)


def _later(later: Later, moment: d.Moment) -> d.Trigger:
    steps = freeze(later.block)
    if moment == "expires":
        roll = steps[0] if steps else None
        if isinstance(roll, d.Save) and d.End() in roll.success:
            fail = tuple(step for step in roll.fail if step != d.End())
            steps = (replace(roll, fail=(d.End(), *fail)), *steps[1:])
        elif d.End() not in steps:
            steps = (*steps, d.End())
    # That moment has another party, on whom the steps would otherwise act.
    return d.Trigger(
        moment,
        (d.On("self", steps),) if moment in ("damaged", "about_to_drop") else steps,
        later.when,
    )


def _effect(effect: Effect) -> d.Steps:
    span, name = effect.span, effect.name
    laters = (_later(later, later.moment) for later in effect.later if later.moment)
    triggers = (*effect.triggers, *laters, *span.triggers)
    by_hand = (
        d.Ability(f"Save against {effect.fallback}", "trait", (d.On("self", freeze(later.block)),))
        for later in effect.later
        if later.by_hand
    )
    rules = d.EffectRules(
        conditions=tuple(one for one in dict.fromkeys(effect.conditions) if one != name),
        modifiers=tuple(effect.modifiers),
        triggers=triggers,
        ends_on=tuple(
            moment
            for moment in span.ends_on
            if moment != "source_dies" or all(one.on != moment for one in triggers)
        ),
        way_out=span.way_out or (d.WayOut() if name == "grappled" else None),
        during=effect.during if isinstance(effect.during, str) else effect.during.name,
        grants=tuple(by_hand),
        note=". ".join(note[0].upper() + note[1:] for note in (*effect.notes, *span.notes)),
    )
    rounds = None if span.until else span.rounds
    steps: d.Steps = (
        d.Apply(name, None if rules == d.EffectRules() else rules, rounds, span.until),
    )
    if span.die and rounds:
        lengths = (
            (pips, (replace(steps[0], rounds=pips * rounds),)) for pips in range(1, span.die + 1)
        )
        steps = (d.Chance(f"1d{span.die}", tuple(lengths)),)
    if effect.replaces_others:
        steps = (d.On("held", (d.End((name,), own=True),), (name,)), *steps)
    if effect.on_self:
        steps = (d.On("self", steps),)
    if span.concentration:
        steps = (d.Concentrate(span.rounds), *steps)
    return (d.If(effect.only_if, steps),) if effect.only_if else steps
