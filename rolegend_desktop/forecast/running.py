"""Runs a forecast here, or in other processes, so that the window's thread stays free."""

import multiprocessing
import os
import threading
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import accumulate
from typing import Self

import msgspec

from rolegend_desktop.content import spellbook
from rolegend_desktop.content.spells import find_spell
from rolegend_desktop.dice import parse
from rolegend_desktop.forecast.batches import play_batch, sizes
from rolegend_desktop.forecast.tactics import Fire
from rolegend_desktop.forecast.tally import Tally
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.model.table import Table
from rolegend_desktop.model.vocabulary import Edition

USUAL_FIGHTS = 1_000
MOST_FIGHTS = 1_000_000


def usual_jobs() -> int:
    return max(1, (os.cpu_count() or 2) - 1)


def _batches(
    table: Table, fights: int, seed: int, fire: Fire
) -> Iterator[tuple[bytes, Fire, int, int, int]]:
    if not 1 <= fights <= MOST_FIGHTS:
        raise Refused(f"The number of fights must be from 1 to {MOST_FIGHTS:,}, not {fights:,}.")
    text = msgspec.json.encode(table)
    return ((text, fire, seed, number, size) for number, size in enumerate(sizes(fights)))


def forecast_here(
    table: Table, fights: int = USUAL_FIGHTS, seed: int = 0, fire: Fire = "spread"
) -> Iterator[Tally]:
    """The tally so far, after each batch."""
    return accumulate(play_batch(*batch) for batch in _batches(table, fights, seed, fire))


def _start_worker() -> None:
    """A worker must not outlive an app that is killed."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=follow, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)


def _get_ready(edition: Edition) -> None:
    find_spell("Fireball", edition)
    parse("1d20")
    for name in spellbook.spell_names(edition):
        spellbook.spell_level(name, edition)


class Workers:
    """Processes that are kept between forecasts, since starting one takes longer than a batch."""

    def __init__(self, jobs: int | None = None) -> None:
        self._jobs = jobs or usual_jobs()
        self._pool = self._new_pool()

    def _new_pool(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self._jobs, multiprocessing.get_context("spawn"), _start_worker)

    def warm_up(self, edition: Edition = "2024") -> Future[None]:
        return self._pool.submit(_get_ready, edition)

    def forecast(
        self, table: Table, fights: int = USUAL_FIGHTS, seed: int = 0, fire: Fire = "spread"
    ) -> Iterator[Tally]:
        """The tally so far, after each batch. To cancel it, stop asking for more."""
        tally = Tally()
        waiting: deque[Future[Tally]] = deque()
        try:
            for batch in _batches(table, fights, seed, fire):
                waiting.append(self._pool.submit(play_batch, *batch))
                if len(waiting) > self._jobs:
                    yield (tally := tally + waiting.popleft().result())
            while waiting:
                yield (tally := tally + waiting.popleft().result())
        except BrokenProcessPool as error:
            self._pool = self._new_pool()
            raise Refused("The forecast was stopped from outside. Ask for it again.") from error
        finally:
            for future in waiting:
                future.cancel()

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)
