"""What start-up leaves out is loaded soon after, so that no action is slow the first time."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from string import ascii_letters, printable
from threading import Thread

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFontMetrics

from rolegend_desktop.ui.features.story.voice import Voice
from rolegend_desktop.ui.kit.typefaces import serif
from rolegend_desktop.ui.kit.widgets import reader_listening
from rolegend_desktop.ui.shell.main_window import MainWindow

_AFTER_MS, _BETWEEN_MS = 250, 30
# They touch Qt, so they load on the window's thread, one at a time.
_WINDOW_PARTS = (
    "features.bar.entry",
    "kit.dice.painting",
    "kit.dice.throw",
    "features.stage.dying",
    "kit.page",
    "features.order.damage.targets",
    "features.order.damage.dialog",
    "features.stage.turn",
    "features.stage.checks",
    "features.stage.initiative",
    "features.order.boxes.conditions",
    "features.order.boxes.hit_points",
    "features.order.boxes.chip",
    "session.block_page",
    "features.bestiary.monsters",
    "session.manuscript",
    "features.editor.hero_page",
    "features.editor.dialog",
    "session.forecast.page",
    "features.bestiary.encounters",
    "features.transfer.dialog",
    "features.evening.look_up",
    "features.evening.notes",
    "features.evening.loot",
    "features.evening.recap",
)


def warm_up(window: MainWindow) -> None:
    worker = Thread(target=_load_core)
    steps = _steps(window)

    def step() -> None:
        if worker.is_alive():
            QTimer.singleShot(_BETWEEN_MS, window, step)
        elif work := next(steps, None):
            work()
            QTimer.singleShot(_BETWEEN_MS, window, step)

    def begin() -> None:
        worker.start()
        step()

    QTimer.singleShot(_AFTER_MS, window, begin)


def _load_core() -> None:
    from rolegend_desktop.dice import odds
    from rolegend_desktop.rowan.book import book

    import_module("rolegend_desktop.commandbar.shortening")
    import_module("rolegend_desktop.campaign.turn.prompts")
    book()
    odds.ways("2d20kh1")  # The parser and icepool.
    import_module("rolegend_desktop.players.lines")
    _load_books()


def _load_books() -> None:
    from rolegend_desktop.campaign import lookup
    from rolegend_desktop.content.catalogue import search
    from rolegend_desktop.content.heroes.shelves import shelved
    from rolegend_desktop.content.named_effects import known_traits
    from rolegend_desktop.model.creature import Creature

    known_traits("Rage")
    search("")
    lookup.warm_up()
    shelved(Creature("", 1, 1, has=("Club",)), "2024")
    for module in ("campaign.importing", "wording.readings", "content.heroes.hit_points"):
        import_module(f"rolegend_desktop.{module}")


def _steps(window: MainWindow) -> Iterator[Callable[[], object]]:
    yield reader_listening
    yield Voice.of(window.desk).get_ready
    yield lambda: QFontMetrics(serif(16)).horizontalAdvance("ROWAN")
    for part in _WINDOW_PARTS:
        yield partial(import_module, f"rolegend_desktop.ui.{part}")
    yield lambda: window.stage.state("dying:Dying").saves.grab()
    yield lambda: window.stage.state("turn:Turn").ensurePolished()
    yield _typeset_a_page


def _typeset_a_page() -> None:
    """Each weight and slant of a font is read from the disk when it is first drawn."""
    from rolegend_desktop.pages.markup import line, section
    from rolegend_desktop.ui.kit.page import Page

    page = Page("", 13)
    page.show_html(
        section(ascii_letters)
        + line(ascii_letters, printable)
        + f"<p class=kind>{ascii_letters} <b>{ascii_letters}</b> <span class=small>DEX</span></p>"
    )
    page.grab()
