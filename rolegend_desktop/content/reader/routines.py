"""A Multiattack's routines, and what may replace their parts, become steps."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rolegend_desktop.model import definitions as d


class Routine(NamedTuple):
    uses: list[d.Use]
    dice: str = ""  # In place of the first use's number.


class Swap(NamedTuple):
    old: tuple[str, ...]  # With none, any attack.
    new: tuple[str, ...]
    replaces: int | None  # How many attacks one use replaces. None: each of them, one for one.


class Rider(NamedTuple):
    """What follows when both attacks of a use hit."""

    use: d.Use
    steps: d.Steps
    of_that_weapon: bool


def steps_of(
    routines: Sequence[Routine],
    swaps: Sequence[Swap],
    attacks: Collection[str],
    rider: Rider | None = None,
) -> d.Steps:
    """The first routine is played unless another is chosen, and never as well as it."""
    if not routines:
        return ()
    first = routines[0].uses
    lead = next((at for at, use in enumerate(first) if not use.optional), 0)
    ways = [_in_full(uses) for uses in (first[lead:], *(each.uses for each in routines[1:]))]
    if rider and rider.of_that_weapon:
        ways = [each for uses in ways for each in _by_weapon(uses, rider.use)]
    for swap in swaps:
        ways = [each for uses in ways for each in _swapped(uses, swap, attacks, rider)]
    options = {_title(uses): _played(uses, rider) for uses in ways}
    if dice := routines[0].dice:
        rolled, *rest = ways[0]
        rows = ((n, (replace(rolled, times=n),)) for n in range(1, int(dice[2:]) + 1))
        options[_title(ways[0])] = (d.Chance(dice, tuple(rows)), *rest)
    usual = options[_title(ways[0])]
    return (*first[:lead], *((d.Choose(tuple(options.items())),) if len(options) > 1 else usual))


def _in_full(uses: list[d.Use]) -> list[d.Use]:
    """ "It can make seven attacks" leaves none of them out."""
    all_optional = all(use.optional for use in uses)
    return [replace(use, optional=False) for use in uses] if all_optional else uses


def _by_weapon(uses: list[d.Use], pair: d.Use) -> list[list[d.Use]]:
    """Two attacks with another weapon don't set off this one's rider."""
    if not any(_is_pair(use, pair) for use in uses):
        return [uses]
    return [
        [d.Use(name, use.times) if _is_pair(use, pair) else use for use in uses]
        for name in (pair.ability, *pair.instead)
    ]


def _is_pair(use: d.Use, pair: d.Use) -> bool:
    return (use.ability, use.times) == (pair.ability, pair.times)


def _swapped(
    uses: list[d.Use], swap: Swap, attacks: Collection[str], rider: Rider | None
) -> list[list[d.Use]]:
    def widened(use: d.Use) -> d.Use:
        names = dict.fromkeys((*use.instead, *swap.new))
        return replace(use, instead=tuple(name for name in names if name != use.ability))

    fits = [at for at, use in enumerate(uses) if use.ability in (swap.old or attacks)]
    if swap.replaces is None:
        return [[widened(use) if at in fits else use for at, use in enumerate(uses)]]
    if not (fits := [at for at in fits if uses[at].times >= swap.replaces]):
        return [uses]
    at = fits[-1]
    use = uses[at]
    kept = [replace(use, times=use.times - swap.replaces)] * (use.times > swap.replaces)
    if swap.replaces == 1 and not (rider and _is_pair(use, rider.use)):
        return [[*uses[:at], *kept, widened(replace(use, times=1)), *uses[at + 1 :]]]
    return [uses, [*uses[:at], *kept, d.Use(swap.new[0], 1, swap.new[1:]), *uses[at + 1 :]]]


def _played(uses: list[d.Use], rider: Rider | None) -> d.Steps:
    steps: list[d.Step] = []
    for use in uses:
        steps += (use, *rider.steps) if rider and _is_pair(use, rider.use) else (use,)
    return tuple(steps)


def _title(uses: list[d.Use]) -> str:
    """It names all that can be chosen within it, so that each such choice finds it."""
    counts: dict[str, int] = {}
    for use in uses:
        counts[use.ability] = counts.get(use.ability, 0) + use.times
    others = dict.fromkeys(name for use in uses for name in use.instead if name not in counts)
    title = ", ".join(f"{name} ×{times}" for name, times in counts.items())
    return f"{title} (or {', '.join(others)})" if others else title
