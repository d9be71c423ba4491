"""Bringing a prepared encounter to the table, and saying what is in it."""

from collections import Counter
from collections.abc import Container, Sequence

from rolegend_desktop.content.difficulty import difficulty, party_levels
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.table import Encounter, Squad, Table


def at_the_table(table: Table) -> Encounter | None:
    """The foes that are set out already."""
    foes = list(table.foes_left)
    lair = any(foe.in_lair for foe in foes)
    return Encounter("At the table", tuple(map(Squad, foes)), lair=lair) if foes else None


def has_lair(creature: Creature) -> bool:
    more_uses = any(counter.in_lair for counter in creature.counters)
    return more_uses or any(ability.timing == "lair" for ability in creature.abilities)


def roll_call(squads: Sequence[Squad]) -> str:
    counts: Counter[tuple[str, int]] = Counter()
    for squad in sorted(squads, key=lambda squad: squad.arrives):
        counts[squad.creature.group, squad.arrives] += squad.count
    return ", ".join(
        name + f" × {n}" * (n > 1) + f" in round {arrives}" * (arrives > 1)
        for (name, arrives), n in counts.items()
    )


def rating(squads: Sequence[Squad], table: Table) -> str:
    """As in "650 XP, Low difficulty"."""
    levels = party_levels(table)
    found = difficulty(squads, levels if all(levels) else (), table.options.edition)
    return f"{found.xp:,} XP" + f", {found.name} difficulty" * bool(found.name)


def to_call_initiative(table: Table, with_phones: Container[str] = ()) -> list[Creature]:
    """Those whose players have yet to say what they rolled."""
    players = (c for c in table.creatures.values() if c.rolls_own or c.id in with_phones)
    return [c for c in players if c.initiative is None and not c.dead]
