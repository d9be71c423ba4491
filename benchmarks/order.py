"""The Order: its own share of a frame, and opening each of its boxes."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from benchmarks.harness import Figure, median_ms
from benchmarks.stage import fight, paint, press, rest
from rolegend_desktop.model.commands import AddCreatures, SetCondition
from rolegend_desktop.ui.shell.main_window import MainWindow
from rolegend_desktop.wording.chips import chips

FRAME, OPENING = 16, 50


def _painted(do: Callable[[], object], prepare: Callable[[], object] = lambda: None) -> float:
    def run() -> None:
        do()
        paint()

    def get_ready() -> None:
        prepare()
        rest(0.08)

    return median_ms(run, 11, get_ready)


def _figures(window: MainWindow, of: str) -> Iterator[Figure]:
    view, desk = window.party, window.desk
    bar, hero = view.verticalScrollBar(), desk.table.party[0].id

    def page() -> None:
        bar.setValue((bar.value() + view.height()) % (bar.maximum() + 1))

    yield Figure(
        f"Painting rows that are kept, {of}", _painted(view.viewport().update), at_most=FRAME
    )
    yield Figure(f"Scrolling a page, {of}", _painted(page), at_most=FRAME)
    refold = partial(view.order.toggle, view.order.rows[0])
    yield Figure(f"Laying every row out again, {of}", _painted(refold), at_most=FRAME)
    desk.perform(SetCondition((hero,), "poisoned"))
    chip = chips(desk.table.creatures[hero], desk.table)[0]
    for name, arguments in (
        ("hit_points", (hero,)),
        ("effects", ((hero,),)),
        ("chip", (hero, chip)),
    ):
        taken = _painted(partial(desk.open, name, *arguments), partial(press, "Esc"))
        yield Figure(f"Opening the {name.replace('_', ' ')} box, {of}", taken, at_most=OPENING)
    press("Esc")


def run() -> Iterator[Figure]:
    for size in (10, 500):
        with fight(size) as window:
            yield from _figures(window, f"{size} creatures")
    with fight(5) as window:
        sheet = next(c for c in window.desk.table.creatures.values() if not c.in_party)
        unlike = (replace(sheet, id="", name=f"Foe {n}th") for n in range(495))
        window.desk.perform(AddCreatures(tuple(unlike)))
        yield from _figures(window, "500 in no group")
