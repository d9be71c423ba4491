"""An action's events as lines of working: one for each shared roll, then one for each creature."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Cast
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.vocabulary import CreatureId
from rolegend_desktop.wording.clauses import clause
from rolegend_desktop.wording.labels import label
from rolegend_desktop.wording.spans import Line, Span, joined, plain

__all__ = ["deciding_rules", "group", "label", "line", "lines", "rules_of", "subject"]

Wording = Callable[[e.AnyEvent, Cast], list[Span]]

_DECISIVE = (e.Died, e.Fell, e.DeathSavesFailed, e.Spared, e.KnockedOut, e.Stabilized, e.Woke)
# Where Advantage or Disadvantage can have come from.
_EDGES: dict[type[e.Event], tuple[Rule, ...]] = {
    e.AttackRolled: (Rule.TARGET_CONDITIONS, Rule.ATTACKER_CONDITIONS, Rule.RANGED_IN_CLOSE_COMBAT),
    e.MedicineChecked: (Rule.CHECK_CONDITIONS,),
    e.InitiativeSet: (Rule.CHECK_CONDITIONS,),
}
_ALONGSIDE: dict[type[e.Event], tuple[Rule, ...]] = {
    e.Spared: (Rule.LAST_CHANCES,),
    e.Stabilized: (Rule.STABLE_RECOVERY, Rule.MARKS_RESET),
}


def _shared(event: e.AnyEvent) -> bool:
    if isinstance(event, e.AmountRolled):
        return event.creature is None
    return isinstance(event, e.AttackRolled | e.MadeCritical | e.PartsRolled)


def subject(event: e.AnyEvent) -> CreatureId | None:
    """Whose line an event belongs on."""
    return None if _shared(event) else event.creature


def group(events: Iterable[e.AnyEvent]) -> list[list[e.AnyEvent]]:
    """The events of each line."""
    groups: list[list[e.AnyEvent]] = []
    by_creature: dict[CreatureId, list[e.AnyEvent]] = {}
    for event in events:
        if _shared(event):
            after_attack = groups and isinstance(groups[-1][-1], e.AttackRolled | e.MadeCritical)
            if after_attack and not isinstance(event, e.AttackRolled):
                groups[-1].append(event)
            else:
                groups.append([event])
            by_creature.clear()
        elif event.creature in by_creature:
            by_creature[event.creature].append(event)
        else:
            groups.append([event])
            if event.creature:
                by_creature[event.creature] = groups[-1]
    return [events for events in groups if not _says_nothing(events)]


def _plain_number(event: e.AnyEvent) -> bool:
    """The target's own line gives it."""
    if not isinstance(event, e.DamageRolled):
        return False
    return [roll.notation for roll in event.parts] == [str(event.total)]


def _says_nothing(events: Sequence[e.AnyEvent]) -> bool:
    first = events[0]
    return (
        isinstance(first, e.DamageRolled)
        and _plain_number(first)
        and not (first.name or first.creature or first.critical or first.on_save is not None)
    )


def rules_of(event: e.AnyEvent) -> list[Rule]:
    """Every rule that an event shows at work."""
    rules: list[Rule] = []
    test = getattr(event, "test", None)
    if test and (test.advantage or test.disadvantage):
        rules.append(Rule.ADVANTAGE)
        rules += _EDGES.get(type(event), ())
        rules += [Rule.GRAPPLED] * ("Grappled" in test.disadvantage)
    if isinstance(event, e.DeathSaveRolled) and event.test.bonuses:
        rules.append(Rule.DEATH_SAVE_MODIFIERS)
    if isinstance(event, e.DamageTaken):
        rules += [step.rule for pool in event.pools for step in pool.steps]
        rules += [Rule.POOLS] * (len(event.pools) > 1)
        rules += [Rule.TEMP_HP_ABSORB] * bool(event.absorbed)
        rules += [Rule.BLOODIED] * event.bloodied
    return [*rules, event.rule, *_ALONGSIDE.get(type(event), ())]


def deciding_rules(events: Iterable[e.AnyEvent]) -> tuple[Rule, ...]:
    """The most decisive first."""
    ranked = sorted(events, key=lambda event: not isinstance(event, _DECISIVE))
    return tuple(dict.fromkeys(rule for event in ranked for rule in rules_of(event)))


def line(events: Sequence[e.AnyEvent], cast: Cast, word: Wording = clause) -> Line:
    first = events[0]
    if isinstance(first, e.MadeCritical) and _plain_number(events[-1]):
        spans = word(first, cast)
    else:
        # A caster's own share of a spell ends in the same words as its concentration.
        clauses = (word(event, cast) for event in events)
        spans = joined(next(same) for _, same in groupby(clauses, plain))
    if isinstance(first, e.DamageRolled):
        lead = first.name + (" (critical)" if first.name else "Critical") * first.critical
        spans.insert(0, Span(f"{lead}: " if lead else "deals " * bool(first.creature)))
    if first.creature and not isinstance(first, e.MadeCritical):
        named = isinstance(first, e.DamageRolled) and first.name
        spans[:0] = [Span(cast[first.creature].name, "name"), Span("’s " if named else " ")]
    return Line(tuple(span for span in spans if span.text), subject(first), deciding_rules(events))


def lines(events: Iterable[e.AnyEvent], cast: Cast, word: Wording = clause) -> list[Line]:
    return [line(members, cast, word) for members in group(events)]
