"""Encounters for a difficulty: drawn up by the XP budget, then chosen by how they play."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from rolegend_desktop.content import catalogue
from rolegend_desktop.content.challenge import xp_of
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.content.difficulty import difficulty, party_levels
from rolegend_desktop.forecast.running import forecast_here
from rolegend_desktop.forecast.setting import set_up
from rolegend_desktop.forecast.tally import Tally
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.model.table import Encounter, Squad, Table

Forecaster = Callable[[Table, int], Iterable[Tally]]

FIGHTS_EACH = 100
_TRIED, _DRAWN = 6, 40
_MOST_EACH = 2  # Monsters for each hero, past which a fight drags.
# The share of fights in which someone drops, that each word is taken to promise.
_RISK = {"Low": 0.1, "Moderate": 0.35, "High": 0.65}
_RISK |= {"Easy": 0.02, "Medium": 0.1, "Hard": 0.35, "Deadly": 0.65}


class Suggestion(NamedTuple):
    encounter: Encounter
    tally: Tally
    miss: float  # How far it plays from what was asked for.


def suggest(
    table: Table,
    wanted: str,
    search: str = "",
    kind: str = "",
    homebrew: Iterable[StatBlock] = (),
    seed: int = 0,
    forecaster: Forecaster = forecast_here,
) -> Iterator[list[Suggestion]]:
    """The suggestions so far, best first, after each is played. `kind` is a creature type."""
    levels, edition = party_levels(table), table.options.edition
    if not levels or not all(levels):
        raise Refused("Give every hero a level, so that there is a budget to spend.")
    listings = catalogue.search(search, edition, catalogue.Filters(type=kind), homebrew)
    own = [
        each for each in listings if each.edition == edition or each.source == catalogue.HOMEBREW
    ]
    if not (search.strip() or kind):
        own = [each for each in own if not _is_livestock(each)]
    found: list[Suggestion] = []
    for squads in _drafts(own or listings, levels, table, wanted, Random(seed)):
        name = " and ".join(_named(squad) for squad in squads)
        (tally,) = deque(forecaster(set_up(table, squads).table, FIGHTS_EACH), maxlen=1)
        losses = 1 - tally.mean(tally.wins)
        miss = abs(tally.mean(tally.anyone_drops) - _RISK[wanted]) + losses
        found.append(Suggestion(Encounter(name, squads), tally, miss))
        yield sorted(found, key=lambda each: each.miss)
    if not found:
        raise Refused(
            f"No monsters that fit make a {wanted} encounter for this party. Widen the search."
        )


def _is_livestock(listing: catalogue.Listing) -> bool:
    """Or some other plain animal, which nobody would field unless they asked for it."""
    return listing.type == "Beast" and len(listing.block.entries) < 2


def _named(squad: Squad) -> str:
    return squad.creature.name + (f" × {squad.count}" if squad.count > 1 else "")


def _drafts(
    listings: Sequence[catalogue.Listing],
    levels: list[int],
    table: Table,
    wanted: str,
    random: Random,
) -> Iterator[tuple[Squad, ...]]:
    edition, most, made = table.options.edition, _MOST_EACH * len(levels), 0
    budget = difficulty((), levels, edition).marks[wanted]
    drawn = random.sample(listings, len(listings))
    fit = (each.block for each in drawn if budget / most / 3 <= _xp(each.block) <= budget * 1.3)
    monsters: list[Creature] = []
    for block in fit:
        monster = creature_from(block)
        if not (monster.attacks or any(ability.steps for ability in monster.abilities)):
            continue
        # Every other draft has a leader of the same type, where one has been drawn.
        kin = [m for m in monsters if m.type == monster.type and xp_of(m) > xp_of(monster)]
        leaders = (Squad(kin[-1]),) if kin and made % 2 else ()
        monsters.append(monster)
        for lead in dict.fromkeys((len(leaders), 0)):
            sizes = (
                (*leaders[:lead], Squad(monster, count)) for count in range(most - lead, 0, -1)
            )
            if squads := next(
                (s for s in sizes if difficulty(s, levels, edition).name == wanted), None
            ):
                made += 1
                yield squads
                break
        if made == _TRIED or len(monsters) == _DRAWN:
            return


def _xp(block: StatBlock) -> int:
    return xp_of(Creature(block.name, 1, 1, block=block))
