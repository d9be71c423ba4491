"""What every benchmark shares."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = "ms"
    at_most: float | None = None
    at_least: float | None = None

    @property
    def target(self) -> str:
        if self.at_most is not None:
            return f"at most {self.at_most:g}"
        return "" if self.at_least is None else f"at least {self.at_least:g}"

    @property
    def missed(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)


def pace() -> Figure:
    """A shared machine has fast and slow spells. This says which one a run met."""
    return Figure("A fixed Python loop", median_ms(lambda: sum(n * n for n in range(60_000))))


def median_ms(
    act: Callable[[], object], runs: int = 25, prepare: Callable[[], object] = lambda: None
) -> float:
    """The median time of `act`; `prepare` runs before each, untimed."""
    times = []
    for _ in range(runs):
        prepare()
        start = time.perf_counter()
        act()
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)
