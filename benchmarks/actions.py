"""From the key to the finished paint, with the durable write, narration and animation on."""

import random
from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.harness import Figure, pace
from benchmarks.stage import fight, press, rest, timed, write
from rolegend_desktop.model.commands import Correct
from rolegend_desktop.model.creature import Creature
from rolegend_desktop.ui.shell.main_window import MainWindow

FRAME = 8


def _anyone(window: MainWindow) -> Creature:
    creature = random.choice([c for c in window.desk.table.creatures.values() if c.hp > 9])
    window.desk.select([creature.id])
    return creature


def _acting(
    window: MainWindow, chord: str, prepare: Callable[[], object] = lambda: None, runs: int = 31
) -> float:
    """A key that went astray would look fast, so each must move the journal by one."""
    start = window.desk.campaign.position
    taken = timed(chord, prepare, runs)
    assert abs(window.desk.campaign.position - start) == runs, f"{chord} did not always act."
    return taken


def _type_damage(window: MainWindow) -> None:
    _anyone(window)
    write("1 force nonmagical")


def _core(size: int) -> Iterator[Figure]:
    with fight(size) as window:

        def in_dialog() -> None:
            rest(0.1)  # For the window manager to finish with the last dialog.
            QTest.qWaitForWindowActive(window)
            _anyone(window)
            press("Ctrl+D")
            QTest.qWaitForWindowActive(QApplication.activeModalWidget())
            rest(0.1)
            write("1 force")

        of = f"{size} creatures"
        typed = _acting(window, "Return", partial(_type_damage, window))
        yield Figure(f"Damage from the bar, {of}", typed, at_most=FRAME)
        yield Figure(
            f"Damage from the dialog, {of}", _acting(window, "Return", in_dialog, 15), at_most=FRAME
        )
        yield Figure(f"Undo, {of}", _acting(window, "Ctrl+Z"), at_most=FRAME)
        yield Figure(f"Next turn, {of}", _acting(window, "Ctrl+Return", runs=101), at_most=FRAME)


def _fireball(targets: int, at_most: int | None) -> Iterator[Figure]:
    with fight(targets + 4) as window:
        start = window.desk.campaign.position

        def aim() -> None:
            if window.desk.campaign.position > start:
                window.desk.undo()
            window.menus.actions["foes"].trigger()
            write("8d6 fire dex dc 15 magical")

        taken = timed("Return", aim, 11)
        assert window.desk.campaign.position > start, "The line was not applied."
        yield Figure(f"Fireball on {targets} targets, saves rolled", taken, at_most=at_most)


def _others() -> Iterator[Figure]:
    with fight(10) as window:
        desk = window.desk
        aria = desk.table.party[0].id

        def drop() -> None:
            desk.perform(Correct(aria, hp=1))
            desk.perform(Correct(aria, hp=0))
            desk.select([aria])

        def wounded(line: str) -> None:
            desk.perform(Correct(aria, hp=1))
            write(line)

        yield Figure("Death save", timed("Ctrl+R", drop), at_most=FRAME)
        yield Figure("A fall to 0", timed("Return", lambda: wounded("aria 3 other")), at_most=FRAME)
        yield Figure("Selecting the next creature", timed("Down"), at_most=FRAME)


def _with_player_screen() -> Iterator[Figure]:
    with fight(10) as window:
        window.menus.actions["players"].trigger()
        rest(1)
        window.activateWindow()
        rest(0.3)
        for name, chord, prepare in (
            ("Damage from the bar", "Return", partial(_type_damage, window)),
            ("Next turn", "Ctrl+Return", lambda: None),
        ):
            taken = _acting(window, chord, prepare)
            yield Figure(f"{name}, with the player screen open", taken, at_most=FRAME)
        window.menus.actions["players"].trigger()


def run() -> Iterator[Figure]:
    for size in (10, 500):
        yield from _core(size)
        yield pace()
    yield from _fireball(10, 16)
    yield from _fireball(100, None)
    yield from _others()
    yield from _with_player_screen()
