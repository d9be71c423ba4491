"""How long the window goes unanswered while something works behind it."""

import time
from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QEventLoop, Qt, QTimer


def waits(act: Callable[[], object], finished: Callable[[], object]) -> list[float]:
    """The gaps, in ms, between the ticks of a 1 ms timer, from `act` until just after the end."""
    loop, ticks = QEventLoop(), [time.perf_counter()]

    def tick() -> None:
        ticks.append(time.perf_counter())
        if finished():
            QTimer.singleShot(5, loop, loop.quit)  # So that the last paint counts.

    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    act()
    loop.exec()
    timer.stop()
    return [(later - earlier) * 1000 for earlier, later in pairwise(ticks)]
