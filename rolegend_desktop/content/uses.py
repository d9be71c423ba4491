"""What each part of a stat block does for one creature at the table, and what that uses up."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from rolegend_desktop.content.limits import SpellUse, legendary_cost, title_of
from rolegend_desktop.content.prose import (
    ForcedSave,
    Mark,
    PlainRoll,
    Rider,
    Rollable,
    condition_in,
    read_entry,
    readable,
    without_overlaps,
)
from rolegend_desktop.model.abilities import LEGENDARY_ACTIONS, REACTION, Attack
from rolegend_desktop.model.commands import SetCondition, Spend
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.effects import OWN_TURN, SaveEnds, Until
from rolegend_desktop.model.statblock import Entry
from rolegend_desktop.model.vocabulary import CreatureId


class Use(NamedTuple):
    name: str
    what: Rollable
    spends: tuple[Spend, ...] = ()


def entry_cost(creature: Creature, entry: Entry) -> tuple[Spend, ...]:
    """Only counters that the creature still has: the DM may have removed one."""
    own = read_entry(entry).counter
    costs = (
        (own.name if own else "", 1),
        (LEGENDARY_ACTIONS, legendary_cost(entry)),
        (REACTION.name, int(entry.section == "reaction" and bool(entry.name))),
    )
    return tuple(Spend(creature.id, name, n) for name, n in costs if n and creature.counter(name))


def uses_of(creature: Creature, entry: Entry) -> list[tuple[int, int, Use]]:
    """Each with its start and end in the entry's text."""
    reading = read_entry(entry)
    # What follows from an attack or a save, such as damage each turn, is already paid for.
    paying = Attack if reading.attack else ForcedSave if reading.saves else object
    cost = entry_cost(creature, entry)
    # The creature's own attack has what its traits add, and the DM's changes.
    attacks = {attack.name: attack for attack in creature.attacks}
    own = attacks.get(entry.name) or attacks.get(title_of(entry))
    uses = []
    for start, end, what in without_overlaps([*reading.marks, *_mentions(creature, entry)]):
        spends = cost if isinstance(what, paying) and not isinstance(what, PlainRoll) else ()
        if isinstance(what, SpellUse) and what.counter and creature.counter(what.counter.name):
            spends = (*spends, Spend(creature.id, what.counter.name))
        if own and what is reading.attack:
            what = own
        uses.append((start, end, Use(title_of(entry), what, spends)))
    return uses


def _mentions(creature: Creature, entry: Entry) -> list[Mark]:
    """Attacks that Multiattack, a legendary action or the like names."""
    if entry.section == "trait" or read_entry(entry).attack:
        return []
    if not re.search(r"\b(?:makes|uses)\b.*\battacks?\b", readable(entry)):
        return []
    return [
        Mark(*match.span(), attack)
        for attack in sorted(creature.attacks, key=lambda attack: -len(attack.name))
        for match in re.finditer(
            rf"\b{re.escape(attack.name.removesuffix('s'))}s?\b", readable(entry), re.IGNORECASE
        )
    ]


def on_failure(forced: ForcedSave, source: CreatureId, in_fight: bool) -> SetCondition | None:
    rider, save = forced.rider, forced.save
    if rider is None or save.ability is None or save.dc is None:
        return None
    ends = SaveEnds(save.ability, save.dc) if rider.save_ends else None
    return replace(imposed(rider, source, in_fight), save_ends=ends)


def imposed(rider: Rider, source: CreatureId, in_fight: bool) -> SetCondition:
    if rider.until is None:
        return SetCondition(add=rider.condition, rounds=rider.rounds)
    if not in_fight:  # There are no turns, but the next would come within a round.
        return SetCondition(add=rider.condition, rounds=1)
    whose = OWN_TURN if rider.of_target else source
    return SetCondition(add=rider.condition, until=Until(whose, rider.until))


def after_a_hit(attacker: Creature, attack: str) -> ForcedSave | Rider | None:
    """The save or the condition that this attack's text adds to its damage."""
    entries = attacker.block.entries if attacker.block else ()
    readings = (read_entry(entry) for entry in entries if attack in (entry.name, title_of(entry)))
    reading = next((each for each in readings if each.attack), None)
    if not (reading and reading.attack):
        return None
    return next(iter(reading.saves), None) or condition_in(reading.attack.rider)
