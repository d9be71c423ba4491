"""The controller and its file, without a window. Every time includes the durable commit."""

import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from msgspec.structs import replace

from benchmarks.harness import Figure, median_ms
from rolegend_desktop.campaign import Campaign, Library
from rolegend_desktop.compendium.catalogue import search
from rolegend_desktop.compendium.creatures import creature_from
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.commands import AddCreatures, Damage, Heal, NextTurn, StartCombat
from rolegend_desktop.store.paths import data_folder

FRAME = 16


def _muster(campaign: Campaign, count: int) -> Campaign:
    kinds = [creature_from(search(name)[0].block) for name in ("ogre", "troll", "wyvern")]
    campaign.perform(AddCreatures(tuple(kinds[n % len(kinds)] for n in range(count))))
    campaign.perform(StartCombat())
    return campaign


def _actions(count: int) -> Iterator[Figure]:
    with _muster(Campaign.create(data_folder() / f"{count}.rolegend", "A"), count) as campaign:
        targets = cycle(campaign.table.order)
        for name, act in (
            ("Damage", lambda: campaign.perform(Damage((next(targets),), (Part(1),)))),
            ("Next turn", lambda: campaign.perform(NextTurn())),
            ("Undo", campaign.undo),
        ):
            yield Figure(f"{name}, {count} creatures", median_ms(act, 50), at_most=FRAME)


def _history(length: int) -> Path:
    """Played in memory and then saved, since so many commits would take minutes."""
    path = data_folder() / f"{length} actions.rolegend"
    with _muster(Campaign.in_memory(), 10) as campaign:
        steps = cycle(
            step
            for who in campaign.table.order
            for step in (Damage((who,), (Part(roll="2d6"),)), Heal((who,), 12), NextTurn())
        )
        while campaign.position < length:
            campaign.perform(next(steps))
        campaign.save_copy(path)
    return path


def _opening(path: Path) -> float:
    """With the log's last page."""

    def reopen() -> None:
        with Campaign.open(path) as campaign:
            campaign.actions(campaign.position - 49, campaign.position)

    return median_ms(reopen)


def _long_history() -> Iterator[Figure]:
    short, long = _history(100), _history(100_000)
    times = _opening(short), _opening(long)
    yield Figure("Open, 100 actions", times[0])
    yield Figure("Open, 100,000 actions", times[1])
    yield Figure("Open, 100,000 against 100", times[1] / times[0], "times", at_most=1.2)
    yield Figure("File of 100,000 actions", long.stat().st_size / 1e6, "MB")
    with Campaign.open(long) as campaign:
        # The first action starts a backup of the whole file, which these run beside.
        turn = median_ms(lambda: campaign.perform(NextTurn()), prepare=lambda: time.sleep(0.01))
        yield Figure("Next turn during a backup of it", turn, at_most=FRAME)
        yield Figure("Close it, with a last backup", median_ms(campaign.close, 1))


def _library() -> Iterator[Figure]:
    blocks = cycle([listing.block for listing in search("")])
    monsters = [replace(next(blocks), name=f"Monster {n}") for n in range(3_000)]
    with Library.open() as library:
        yield Figure("Keep 3,000 monsters", median_ms(lambda: library.change("Add", monsters), 1))
        armour = cycle(range(10, 20))
        edit = median_ms(lambda: library.change("Edit", [replace(monsters[0], ac=next(armour))]))
        yield Figure("Edit one of them", edit, at_most=FRAME)
    yield Figure("Open that library", median_ms(lambda: Library.open().close(), 5))


def run() -> Iterator[Figure]:
    for count in (10, 100, 500):
        yield from _actions(count)
    yield from _long_history()
    yield from _library()
