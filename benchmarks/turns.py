"""A turn on the Stage: from the input to the finished paint."""

import itertools
from collections.abc import Iterator

from msgspec.structs import replace

from benchmarks.harness import Figure, median_ms
from benchmarks.stage import fight, paint, press, rest, timed, write
from rolegend_desktop.content.catalogue import search
from rolegend_desktop.content.creatures import creature_from
from rolegend_desktop.model.commands import AddCreatures
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.ui.shell.main_window import MainWindow

FRAME = 16


def _inputs(window: MainWindow) -> Iterator[tuple[str, float]]:
    desk = window.desk
    wizard = replace(new_creature("Quill", 900), classes={"wizard": 9}, rolls_own=True)
    wizard = replace(wizard, has=("Fire Bolt", "Fireball", "Hold Person"))
    desk.perform(AddCreatures((creature_from(search("young green dragon")[0].block), wizard)))
    *others, dragon, quill = desk.table.creatures
    targets = itertools.cycle([quill, others[0]])

    def aim() -> None:
        desk.select([next(targets)])
        paint()

    desk.put_on_stage(dragon)
    yield "A Multiattack, rolled at a target", median_ms(aim, 31, lambda: rest(0.03))
    yield "A switch", timed("Alt+Q")

    def roll_again() -> None:
        if desk.table.creatures[quill].hp < wizard.max_hp:
            desk.undo()
        desk.select([])
        desk.select([quill])

    yield "Apply", timed("Return", roll_again)
    desk.select(others[:4])
    yield "A breath on four", timed("Alt+3", lambda: press("Alt+1"))
    desk.select([])
    desk.put_on_stage(quill)
    press("Alt+2")
    yield "Opening Cast", timed("Alt+2", lambda: press("Escape"))
    yield "A key in its search", timed("F", lambda: press("Backspace"))
    press("Escape")
    desk.select([dragon])
    write("17 1")
    yield "A digit of a player’s total", timed("2", lambda: press("Backspace"))
    press("Escape")


def run() -> Iterator[Figure]:
    for size in (10, 500):
        with fight(size - 2) as window:
            for name, taken in _inputs(window):
                yield Figure(f"{name}, {size} creatures", taken, at_most=FRAME)
