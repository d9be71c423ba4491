"""Importing thousands of monsters: how long it takes, how that grows, and the window meanwhile."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import stage
from benchmarks.harness import Figure, median_ms
from benchmarks.monster_files import WRITERS, monsters
from benchmarks.waiting import waits
from rolegend_desktop.campaign import Campaign, Library
from rolegend_desktop.campaign.importing import apply_import
from rolegend_desktop.importers import read_file
from rolegend_desktop.importers.plan import Choice, plan_for, steps_for
from rolegend_desktop.ui.features.transfer.dialog import ImportDialog

FEW, MANY = 300, 3_000


def run() -> Iterator[Figure]:
    blocks = monsters(MANY)
    with tempfile.TemporaryDirectory() as name:
        path = Path(name) / "monsters"
        for kind, write in WRITERS.items():
            times = {}
            for count in (FEW, MANY):
                path.write_text(write(blocks[:count]), encoding="utf-8")
                times[count] = median_ms(lambda n=count: _import(path, n), 3, _forget_what_was_read)
            yield Figure(f"{MANY:,} monsters, {kind}: read and saved", times[MANY], at_most=3_000)
            yield Figure(f"… against {FEW}", times[MANY] / times[FEW], "times", at_most=13)
        path.write_text(WRITERS["Open5e"](blocks), encoding="utf-8")
        yield from _in_the_window(path)


def _forget_what_was_read() -> None:
    """Or the few would all be remembered from the run before, and the many wouldn't."""
    for name, module in list(sys.modules.items()):
        if name.startswith("rolegend_desktop.content.reader."):
            for each in vars(module).values():
                if hasattr(each, "cache_clear") and each.cache_info().maxsize:
                    each.cache_clear()


def _import(path: Path, count: int) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Campaign.create(Path(folder) / "Test.rolegend", "Test") as campaign,
        Library.open(Path(folder) / "library") as library,
    ):
        steps = steps_for(map(Choice, read_file(path).found), campaign.table, ())
        apply_import(plan_for(steps, campaign.table, ()), campaign, lambda: library)
        assert len(library.monsters) == count


def _in_the_window(path: Path) -> Iterator[Figure]:
    with stage.fight(4) as window:
        desk, dialog = window.desk, ImportDialog(window.desk)
        dialog.open()
        stage.rest(0.2)
        gaps = waits(lambda: dialog.read_paths([path]), dialog.preview.isVisible)
        usual = sorted(gaps)[len(gaps) * 99 // 100]
        yield Figure("The window’s wait while it reads, 99th percentile", usual, at_most=16)
        yield Figure("… the longest", max(gaps), at_most=100)
        stage.rest(0.5)
        position = desk.campaign.position
        for name, act, finished in (
            (f"Saving {MANY:,} monsters", dialog.apply, lambda: desk.campaign.position > position),
            ("Its Undo", desk.undo, lambda: not desk.library.monsters),
            ("Its Redo", desk.redo, lambda: desk.library.monsters),
        ):
            gaps = waits(act, finished)
            yield Figure(f"{name}: the window’s longest wait", max(gaps), at_most=16)
            yield Figure("… until it is on the disk", sum(gaps))
            stage.rest(0.5)
