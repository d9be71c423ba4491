"""A check or a save that several make, a line for each: before it is rolled, and after."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rolegend_desktop.campaign.preview import preview
from rolegend_desktop.keystone.noticing import passive_score
from rolegend_desktop.keystone.questions import View
from rolegend_desktop.model.action import Action
from rolegend_desktop.model.commands import MakeCheck, SavingThrow
from rolegend_desktop.model.events import AnyEvent, CheckRolled, SaveRolled, TakenBack
from rolegend_desktop.model.rolls import D20Test
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import SKILLS, CreatureId
from rolegend_desktop.wording.clauses import clause
from rolegend_desktop.wording.phrases import d20_text, edge_text
from rolegend_desktop.wording.spans import Span, joined, plain

_VERDICTS = {True: [Span("✓ Success", "good")], False: [Span("✗ Failure", "bad")], None: []}


class Results(NamedTuple):
    lines: dict[CreatureId, tuple[int | None, Sequence[Span]]]  # Each one's total, and working.
    verdict: str = ""


def prospects(table: Table, command: MakeCheck | SavingThrow, most: int) -> Results:
    """What each would roll, and for a skill their passive score."""
    found = Results({})
    if not command.targets:
        return found
    own_first = sorted(command.targets, key=lambda who: not table.creatures[who].rolls_own)
    unrolled = replace(command, targets=tuple(own_first[:most]), totals={})
    for event in preview(table, unrolled).outcomes[0].events:
        if isinstance(event, CheckRolled | SaveRolled) and (who := event.creature):
            clauses = _working(event.test) if event.test else [_VERDICTS[event.success]]
            if isinstance(event, CheckRolled) and event.skill in SKILLS:
                score = passive_score(View(table.options), table.creatures[who], event.skill)
                clauses.append([Span("passive ", "muted"), Span(str(score), "strong")])
            found.lines.setdefault(who, (None, joined(clauses)))
    return found


def results(action: Action) -> Results:
    own: dict[CreatureId | None, list[AnyEvent]] = defaultdict(list)
    for event in action.events:
        own[event.creature].append(event)
    lines: dict[CreatureId, tuple[int | None, Sequence[Span]]] = {}
    passed = []
    for who, events in own.items():
        roll = next((e for e in events if isinstance(e, CheckRolled | SaveRolled)), None)
        if who and roll:
            test, reason = roll.test, roll.reason if isinstance(roll, SaveRolled) else ""
            after = (clause(event, action.cast) for event in events[events.index(roll) + 1 :])
            why = [Span(reason, "muted")] * bool(reason)
            clauses = [_VERDICTS[roll.success], *after, why, *_working(test)]
            lines[who] = test.total if test else None, joined(clauses)
            passed += [roll.success] * (roll.success is not None)
    group = ". ".join(plain(clause(event, action.cast)) for event in own[None])
    return Results(
        lines, group or f"{sum(map(bool, passed))} of {len(passed)} made it" * bool(passed[1:])
    )


def is_replay(action: Action) -> bool:
    kinds = set(map(type, action.events))
    return TakenBack in kinds and not kinds.isdisjoint((CheckRolled, SaveRolled))


def _working(test: D20Test | None) -> list[list[Span]]:
    if test is None:
        return []
    spans = Span(d20_text(test), "muted"), Span(edge_text(test), "warn")
    return [[span] for span in spans if span.text]
