"""A draft against the table as it stands: all that a view shows of it."""

from collections.abc import Sequence
from typing import NamedTuple

from rolegend_desktop.campaign.turn.cards import Hand
from rolegend_desktop.campaign.turn.draft import Call, Draft, Needed, Rehearsal
from rolegend_desktop.campaign.turn.results import (
    Row,
    Sum,
    called_rows,
    number_row,
    rolled_rows,
    sum_of,
)
from rolegend_desktop.campaign.turn.switches import Switch, extras, switches
from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.rules import Rule
from rolegend_desktop.model.table import Table

_OVERRULED = (Rule.COSTS, Rule.NEEDS, Rule.INCAPACITATED)


class Trial(NamedTuple):
    switches: Sequence[Switch]
    rows: Sequence[Row] = ()
    ready: Rehearsal | None = None  # What Apply would do.
    sum: Sum | None = None
    refusal: Refused | None = None
    extras: Sequence[str] = ()
    wanted: Sequence[Call] = ()  # The boxes that a player has yet to call, and that count.

    @property
    def can_overrule(self) -> bool:
        return self.refusal is not None and self.refusal.rule in _OVERRULED

    @property
    def boxes(self) -> list[Call]:
        return [row.box for row in self.rows if row.box]


def try_out(table: Table, hand: Hand, draft: Draft) -> Trial:
    """No die is thrown for a player who rolls their own, until one of their totals is in."""
    rows: list[Row] = []
    outcomes: list[Outcome] = []
    if draft.card.takes_number:
        rows.append(number_row())
        if Call("number") not in draft.calls:
            return Trial(switches(hand, draft, ()), rows, wanted=[Call("number")])
    needs: list[Needed] = []
    ready = refusal = None
    try:
        if draft.by_totals or draft.strikes == 1:
            needs, if_all_hit = draft.needs(table)
            outcomes.append(if_all_hit)
        waits = draft.by_totals and any(each.attack or each.parts or each.check for each in needs)
        if not waits or draft.rolled_for or draft.calls or draft.critical or draft.card.why_not:
            ready = draft.rehearse(table)
            outcomes.append(ready.outcome)
    except Refused as error:
        refusal = error
    if draft.by_totals:
        rows += called_rows(draft, needs, ready and ready.outcome)
    elif ready:
        rows += rolled_rows(draft, ready.outcome)
    if ready and not draft.card.has_figures and _lacks_damage(draft, ready.outcome):
        ready = None
    return Trial(
        switches(hand, draft, outcomes),
        rows,
        ready,
        ready and sum_of(table, draft, ready.outcome),
        refusal,
        extras(hand, draft, outcomes),
        [] if draft.rolled_for or not draft.by_totals else _wanted(draft, rows),
    )


def _wanted(draft: Draft, rows: Sequence[Row]) -> list[Call]:
    """After a miss no damage is wanted, and after damage no roll to hit."""
    harmed = {call.roll for call in draft.calls if call.what == "amount"}
    rolled = {call.roll for call in draft.calls if call.what == "to_hit"}
    return [
        box
        for row in rows
        if (box := row.box) and box not in draft.calls
        if not (box.what == "to_hit" and (box.roll in harmed or (draft.critical and not box.roll)))
        if not (box.what == "amount" and box.roll in rolled and row.rolled is None)
    ]


def _lacks_damage(draft: Draft, outcome: Outcome) -> bool:
    hit = any(isinstance(event, e.AttackRolled) and event.hit for event in outcome.events)
    return hit and Call("amount") not in draft.calls


class Taken(NamedTuple):
    """What some totals did to a draft, so that they can be erased and all else kept."""

    draft: Draft
    before: dict[Call, int | None]
    extra: str | None
    by_totals: bool

    @property
    def boxes(self) -> set[Call]:
        """Those that were empty."""
        return {box for box, total in self.before.items() if total is None}

    def take_back(self) -> None:
        for box, total in self.before.items():
            self.draft.call(box, total)
        self.draft.extras = [name for name in self.draft.extras if name != self.extra]
        self.draft.by_totals = self.by_totals


def take_totals(table: Table, hand: Hand, draft: Draft, totals: Sequence[int]) -> Taken | None:
    """Puts numbers into the boxes in order; a lone one goes into the first that is wanted.

    One more than there are boxes is the first extra's, which it switches on. None if too many.
    """
    by_totals, draft.by_totals = draft.by_totals, True
    trial = try_out(table, hand, draft)
    boxes, extra = trial.boxes, None
    if len(totals) == 1:
        boxes = [*trial.wanted] or [box for box in boxes if box not in draft.calls] or boxes[-1:]
    unused = [name for name in trial.extras if name not in draft.extras]
    if len(totals) == len(boxes) + 1 > 2 and unused:
        draft.extras.append(extra := unused[0])
        boxes = try_out(table, hand, draft).boxes
    taken = Taken(
        draft, {box: draft.calls.get(box) for box in boxes[: len(totals)]}, extra, by_totals
    )
    if len(totals) > len(boxes):
        taken.take_back()
        return None
    for box, total in zip(boxes, totals, strict=False):
        draft.call(box, total)
    return taken
