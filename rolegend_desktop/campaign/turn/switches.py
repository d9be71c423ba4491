"""The choices that bear on a draft as it stands, and no others."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rolegend_desktop.campaign.turn.cards import Hand
from rolegend_desktop.campaign.turn.draft import Draft
from rolegend_desktop.content.beings import likely_beings
from rolegend_desktop.model import definitions as d
from rolegend_desktop.model import events as e
from rolegend_desktop.model.action import Outcome
from rolegend_desktop.model.predicates import FACTS
from rolegend_desktop.model.vocabulary import COVER, DAMAGE_TYPES

Act = Callable[[], object]


class Option(NamedTuple):
    label: str
    on: bool
    choose: Act


class Switch(NamedTuple):
    """With no `flip`, a press shows its options."""

    name: str  # It stays the same while the label changes.
    label: str
    on: bool
    flip: Act | None = None
    options: Sequence[Option] = ()


def switches(
    hand: Hand, draft: Draft, outcomes: Sequence[Outcome], may_roll: bool = False
) -> list[Switch]:
    """`outcomes` are what it would come to: with the dice that fell, and if every attack hit.

    With `may_roll`, a total that is left blank will be the app's to roll.
    """
    attacks = [step for step in d.walk(draft.card.whole) if isinstance(step, d.Attack)]
    found = [*_together(hand, draft), *_how_it_is_used(hand, draft)]
    found += [_extra(hand, draft, name) for name in extras(hand, draft, outcomes)]
    asked = (*draft.card.facts, *(fact for outcome in outcomes for fact in outcome.facts))
    found += [_fact(draft, name) for name in dict.fromkeys(asked)]
    rolls = any(isinstance(step, d.Escape | d.Check) for step in d.walk(draft.card.whole))
    rolled = bool(attacks or rolls) and (may_roll or not draft.by_totals)
    found += [_flag(draft, "advantage", "Advantage")] * bool(attacks or rolled)
    found += [_flag(draft, "disadvantage", "Disadvantage")] * rolled
    found += [_flag(draft, "critical", "Critical")] * bool(attacks and draft.by_totals)
    if not draft.card.has_figures:
        found.append(_damage_type(draft))
    if attacks:
        found += [_cover(draft), *_distance(hand, draft, attacks), *_mercy(draft, outcomes)]
    return found


def extras(hand: Hand, draft: Draft, outcomes: Sequence[Outcome]) -> list[str]:
    """What could be added to a hit: whatever Keystone would offer after it."""
    me = hand.creature
    offers = (o for outcome in outcomes for o in outcome.table.offers if o.kind == "response")
    cards = (hand.find(offer.ability) for offer in offers if offer.creature == me.id)
    offered = [card.name for card in cards if card and card.ability.on == "hits"]
    listed = [x.when for line in me.attacks if line.name == draft.card.name for x in line.extras]
    return sorted({*listed, *offered, *draft.extras})


def _flag(draft: Draft, field: str, label: str) -> Switch:
    on = getattr(draft, field)
    return Switch(field, label, on, partial(setattr, draft, field, not on))


def _together(hand: Hand, draft: Draft) -> Iterator[Switch]:
    band, on = hand.band, len(draft.actors) > 1
    if len(band) > 1:
        label = "Both" if len(band) == 2 else f"All {len(band)}"
        yield Switch("band", label, on, partial(setattr, draft, "actors", band[:1] if on else band))


def _fact(draft: Draft, name: str) -> Switch:
    flip = partial(draft.given.symmetric_difference_update, {name})
    return Switch(f"fact {name}", FACTS.get(name, name), name in draft.given, flip)


def _slot_name(level: int | None) -> str:
    return f"level {level}" if level else "no slot"


def _levels(draft: Draft, slots: Sequence[int | None]) -> list[Option]:
    now = draft.level or slots[0]
    return [
        Option(_title(_slot_name(n)), n == now, partial(setattr, draft, "level", n)) for n in slots
    ]


def _choices(hand: Hand, draft: Draft) -> Iterator[tuple[str, ...]]:
    """Each set of which one is taken. An empty name is to take none."""
    for step in d.walk(draft.card.steps):
        match step:
            case d.Choose():
                yield ("",) * step.required + tuple(name for name, _ in step.options)
            case d.Wield() | d.Use(weapon=str()):
                yield hand.weapons
            case d.Use():
                yield ("",) * step.optional + (step.ability, *step.instead)
            case d.Summon(who=allowed, sheet=None) | d.Transform(into=allowed):
                names = likely_beings(allowed, hand.table.options.edition)
                yield tuple(dict.fromkeys((*(allowed.names or [""]), *names)))


def _how_it_is_used(hand: Hand, draft: Draft) -> Iterator[Switch]:
    slots = draft.card.slots
    if len(slots) > 1:
        label = _title(_slot_name(draft.level or slots[0]))
        yield Switch("level", label, bool(draft.level), None, _levels(draft, slots))
    for names in dict.fromkeys(each for each in _choices(hand, draft) if len(each) > 1):
        now = draft.choices.get(names, names[0])
        if len(names) == 2 and not names[0]:
            flip = partial(draft.choices.__setitem__, names, "" if now else names[1])
            yield Switch(str(names), names[1], bool(now), flip)
            continue
        options = [
            Option(_title(name), name == now, partial(draft.choices.__setitem__, names, name))
            for name in names
        ]
        yield Switch(str(names), _title(now) if now else "Choose", now != names[0], None, options)


def _title(name: str) -> str:
    return name[:1].upper() + name[1:] or "None"


def _extra(hand: Hand, draft: Draft, name: str) -> Switch:
    on, card = name in draft.extras, hand.find(name)
    slots = card.slots if card else ()

    def flip() -> None:
        draft.extras = [each for each in draft.extras if each != name] + [name] * (not on)
        draft.level = None if on and slots else draft.level

    label = _title(name) + (f" · {_slot_name(draft.level or slots[0])}" if on and slots else "")
    levels = _levels(draft, slots) if on and len(slots) > 1 else []
    if levels:
        return Switch(
            f"extra {name}", label, on, None, [*levels, Option("Not this time", False, flip)]
        )
    return Switch(f"extra {name}", label, on, flip)


def _cover(draft: Draft) -> Switch:
    degrees = {"No cover": 0} | {f"{name.capitalize()} cover": ac for name, ac in COVER.items()}
    options = [
        Option(name, ac == draft.cover, partial(setattr, draft, "cover", ac))
        for name, ac in degrees.items()
    ]
    label = next(option.label for option in options if option.on) if draft.cover else "Cover"
    return Switch("cover", label, bool(draft.cover), None, options)


def _damage_type(draft: Draft) -> Switch:
    now = draft.damage_type
    options = [
        Option(_title(kind or "no type"), kind == now, partial(setattr, draft, "damage_type", kind))
        for kind in (None, *DAMAGE_TYPES)
    ]
    return Switch("type", _title(now or "damage type"), bool(now), None, options)


def _distance(hand: Hand, draft: Draft, attacks: Sequence[d.Attack]) -> Iterator[Switch]:
    on = draft.within_5_ft is not None
    struck = (hand.table.creatures[who] for who in draft.targets)
    if any(attack.either_reach for attack in attacks):
        label, near = "At range", False
    elif all(attack.reach == "ranged" for attack in attacks):
        label, near = "Within 5 ft", True
    elif on or any(creature.conditions for creature in struck):
        label, near = "From 10 ft", False
    else:
        return
    yield Switch(
        "distance", label, on, partial(setattr, draft, "within_5_ft", None if on else near)
    )


def _mercy(draft: Draft, outcomes: Sequence[Outcome]) -> Iterator[Switch]:
    blows = (ev for outcome in outcomes for ev in outcome.events if isinstance(ev, e.DamageTaken))
    if draft.knock_out or any(b.reach == "melee" and b.hp_before and not b.hp_after for b in blows):
        yield _flag(draft, "knock_out", "Knock out")
