"""Kills a writer at random moments, and checks each time that nothing it had shown is lost.

The long run: python -m tests.store.kills 1000
"""

import multiprocessing
import os
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from random import Random

from rolegend_desktop.campaign import Campaign, Library
from tests.store.writer import imported, view, write

KILLS_PER_FILE = 50


def kill_once(context, home, seed, tally):
    """The last thing that was shown."""
    screen, writers_end = context.Pipe(duplex=False)
    writer = context.Process(target=write, args=(home, seed, writers_end))
    writer.start()
    writers_end.close()
    worker = screen.recv()
    shown, end = screen.recv(), time.monotonic() + Random(seed).uniform(0, 0.12)
    while (left := end - time.monotonic()) > 0.001:
        if screen.poll(left):
            shown = screen.recv()
    time.sleep(max(left, 0))
    assert writer.is_alive()
    writer.kill()
    writer.join()
    with screen, suppress(EOFError, OSError):
        while True:
            shown = screen.recv()
    if worker and sys.platform == "linux":
        tally["with a forecast running"] += 1
        assert ends_soon(worker), "A forecast's worker outlived the app."
    return shown


def ends_soon(pid):
    for _ in range(2000):
        try:
            if ") Z " in Path(f"/proc/{pid}/stat").read_text():
                return True
        except (FileNotFoundError, ProcessLookupError):
            return True
        time.sleep(0.01)
    return False


def check(home, shown, importing, tally):
    tally["in a write"] += any(home.glob("*-journal"))
    tally["in an import"] += bool(importing)
    drafts = list(home.glob("backups/*/.*.part"))
    tally["in a backup"] += bool(drafts)
    for draft in drafts:
        draft.unlink()
    with Campaign.open(home / "a.rolegend") as campaign, Library.open() as library:
        # The one step in progress may have been saved without being shown.
        histories = campaign, library
        moved = [each.position - at for each, (at, _) in zip(histories, shown, strict=True)]
        tally["saved but not yet shown"] += any(moved)
        if importing:
            assert moved in ([0, 0], [0, 1], [1, 1]), "Never the campaign without the library"
            arrived = imported(campaign.table, library.monsters, importing)
            assert all(whole for whole, step in zip(arrived, moved, strict=True) if step)
            tally["between an import's two files"] += moved == [0, 1]
        for history, step in zip(histories, moved, strict=True):
            if step:
                (history.undo if step > 0 else history.redo)()
        assert view(campaign, library) == shown
        table = campaign.table
        tally["with a Reaction or another offer pending"] += bool(table.offers)
        tally["with a roll owed by a hero, whose phone answers"] += any(h.due for h in table.heroes)
    for path in home.rglob("[!.]*.rolegend*"):
        if path.is_file() and not path.name.endswith("-journal"):
            with closing(sqlite3.connect(path)) as connection:
                assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)], path


def endure(folder, kills):
    context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
    if sys.platform != "win32":
        context.set_forkserver_preload(["tests.store.writer"])
    tally = Counter()
    for seed in range(kills):
        home = folder / str(seed // KILLS_PER_FILE)
        os.environ["ROLEGEND_HOME"] = str(home)
        if not home.exists():
            Campaign.create(home / "a.rolegend", "A").close()
        check(home, *kill_once(context, home, seed, tally), tally)
        tally["survived"] += 1
    return tally


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for what, count in endure(Path(scratch), int(sys.argv[1])).most_common():
            print(f"{count:5} {what}")
