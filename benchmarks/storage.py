"""The controller and its file, and a long history. Every time includes the durable commit."""

import random
import statistics
import time
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from pathlib import Path

from msgspec.structs import replace

from benchmarks.harness import Figure, median_ms
from benchmarks.stage import fight, paint, timed
from benchmarks.waiting import waits
from rolegend_desktop.campaign import Campaign, Library
from rolegend_desktop.content.catalogue import search
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.commands import AddCreatures, Damage, Heal, NextTurn, StartCombat
from rolegend_desktop.store.paths import data_folder
from rolegend_desktop.ui.features.story.exporting import write_log
from rolegend_desktop.ui.shell.main_window import MainWindow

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
            yield Figure(
                f"{name} without a window, {count} creatures", median_ms(act, 50), at_most=FRAME
            )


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


def _in_the_window(paths: tuple[Path, Path]) -> Iterator[Figure]:
    """The two take turns, so that both meet the same machine."""
    opening, scrolling = ([], []), ([], [])
    with fight(4) as window:
        for _ in range(15):
            for place, path in enumerate(paths):
                opening[place].append(median_ms(partial(_open, window, path), 1))
                scrolling[place].append(median_ms(partial(_scroll, window), 5))
        feed = window.side.feed
        feed.toggle_search()
        gaps = waits(partial(feed.field.setText, "unicorn"), lambda: not feed.search.running)
    yield Figure("Search 100,000 actions for what isn’t there", sum(gaps) / 1000, "s")
    yield Figure("… the window’s longest wait", max(gaps), at_most=FRAME)
    for name, times in (("Open to painted", opening), ("A jump in the Feed", scrolling)):
        short, long = map(statistics.median, times)
        yield Figure(f"{name}, 100 actions", short)
        yield Figure(f"{name}, 100,000 actions against 100", long / short, "times", at_most=1.2)


def _open(window: MainWindow, path: Path) -> None:
    window.desk.switch_to(Campaign.open(path))
    paint()


def _scroll(window: MainWindow) -> None:
    bar = window.side.feed.view.verticalScrollBar()
    bar.setValue(random.randrange(bar.maximum()))
    paint()


def _exporting(path: Path) -> Iterator[Figure]:
    page = data_folder() / "log.html"
    with fight(4) as window:
        _open(window, path)
        export = partial(write_log, window.desk, "both", "html", page)
        gaps = waits(export, page.exists)
        yield Figure("Export 100,000 actions", sum(gaps) / 1000, "s")
        yield Figure("… the window’s longest wait", max(gaps), at_most=FRAME)
        page.unlink()
        export()
        yield Figure("… Next turn meanwhile", timed("Ctrl+Return", runs=15))
        assert not page.exists()
        waits(lambda: None, page.exists)


def _long_history() -> Iterator[Figure]:
    short, long = _history(100), _history(100_000)
    yield from _in_the_window((short, long))
    yield from _exporting(long)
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
