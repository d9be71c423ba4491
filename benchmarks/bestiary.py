"""The compendium: from the key to the finished paint."""

import itertools
import random
import statistics
from collections.abc import Iterator

from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.harness import Figure, median_ms
from benchmarks.stage import fight, paint, press, rest, write
from rolegend_desktop.content.catalogue import search
from rolegend_desktop.content.spells import spell_listings
from rolegend_desktop.ui.shell.main_window import MainWindow

FRAME = 16


def _open(window: MainWindow) -> None:
    window.menus.actions["bestiary"].trigger()
    QTest.qWaitForWindowExposed(QApplication.activeModalWidget())
    paint()


def _typing(title: str, names: list[str]) -> Iterator[Figure]:
    """Names drawn at random, every other one with two letters swapped."""
    times = []
    for number, name in enumerate(random.sample(names, 14)):
        text = name.lower()[:12].encode("ascii", "ignore").decode()
        if number % 2 and len(text) > 4:
            text = text[:2] + text[3] + text[2] + text[4:]
        QApplication.focusWidget().clear()
        for letter in text:
            rest(0.02)
            times.append(median_ms(lambda letter=letter: write(letter), 1))
    yield Figure(f"Keystroke, {title}: median", statistics.median(times), at_most=FRAME)
    yield Figure(f"Keystroke, {title}: 95th percentile", statistics.quantiles(times, n=20)[-1])


def run() -> Iterator[Figure]:
    everything = search("")
    names = [listing.name for listing in everything]
    with fight(44) as window:
        for homebrew in (0, 2000):
            blocks = [listing.block for listing in random.sample(everything, 50)]
            window.desk.library.change(
                "Import",
                [
                    replace(block, name=f"{random.choice(names)} {number}")
                    for number, block in zip(range(homebrew), itertools.cycle(blocks))
                ],
            )
            _open(window)
            QApplication.activeModalWidget().activateWindow()
            rest(0.5)
            yield from _typing(f"{len(everything) + homebrew:,} monsters", names)
            if not homebrew:
                yield Figure("First opening of the spells", median_ms(lambda: press("Ctrl+2"), 1))
                yield from _typing("spells", list(spell_listings("2024")))
            press("Escape")
            rest(0.1)
