"""What the roller says about an action's dice, and what can be done with them."""

from collections.abc import Iterable
from itertools import islice

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.action import Action, Outcome
from rolegend_desktop.model.events import AnyEvent, InitiativeSet, PartsRolled
from rolegend_desktop.model.rolls import D20Test, Roll
from rolegend_desktop.wording.spans import Span, joined

_LOOK_BACK = 200  # Actions.
_MOST_SAID = 8


def rolls_of(action: Action | Outcome) -> list[Roll]:
    return [roll for event in action.events for roll in event.rolls if roll.dice]


def amount_of(action: Action) -> PartsRolled | None:
    """The roll that could serve as damage or healing."""
    return next((e for e in action.events if isinstance(e, PartsRolled) and _has_dice(e)), None)


def as_parts(rolled: PartsRolled) -> tuple[Part, ...]:
    return tuple(Part(max(0, roll.total), type=roll.type) for roll in rolled.parts)


def notation_of(rolled: PartsRolled) -> Iterable[Part]:
    return (Part(roll=roll.notation, type=roll.type) for roll in rolled.parts)


def headline(action: Action) -> list[Span]:
    """Its totals: "19 · 14 slashing". A lone roll has room for its working."""
    thrown = list(islice(filter(_has_dice, action.events), _MOST_SAID))
    spans = joined(map(_totals, thrown))
    if thrown and isinstance(thrown[0], InitiativeSet):
        spans.insert(0, Span("Initiative  ", "muted"))
    rolled = amount_of(action)
    if rolled and len(action.events) == len(rolled.parts) == 1:
        spans.append(Span(f"  {rolled.parts[0].working}", "muted"))
    return spans


def history(campaign: Campaign, most: int) -> list[Action]:
    """The latest actions that have an amount, newest first."""
    recent = campaign.actions(max(1, campaign.position - _LOOK_BACK + 1), campaign.position)
    return [action for action in reversed(recent) if amount_of(action)][:most]


def _has_dice(event: AnyEvent | PartsRolled) -> bool:
    return any(roll.dice for roll in event.rolls)


def _totals(event: AnyEvent) -> list[Span]:
    test = getattr(event, "test", None)
    if isinstance(test, D20Test):
        return [Span(str(test.total), "strong")]
    first, *others = event.rolls
    if not others:
        return [Span(f"{first.total:,}", "strong"), Span(f" {first.type or ''}".rstrip())]
    each = ", ".join(f"{roll.total} {roll.type or ''}".strip() for roll in event.rolls)
    return [Span(f"{sum(roll.total for roll in event.rolls):,}", "strong"), Span(f" ({each})")]
