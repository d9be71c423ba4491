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

from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign, Library
from rolegend_desktop.dice import parse
from rolegend_desktop.model.errors import Refused
from rolegend_desktop.store import file
from tests.campaign.random_play import BLOCK, RandomPlay

KILLS_PER_FILE = 50

parse("1d20")  # Loads the parser now, so that kills fall in writes and not in its import.


def view(campaign, library):
    hit_points = {name: block.max_hp for name, block in library.monsters.items()}
    return (campaign.position, campaign.table), (library.position, hit_points)


def write(home, seed, screen):
    """Plays, imports and backs up without pause, and shows each result once it has returned."""
    os.environ["ROLEGEND_HOME"] = str(home)
    file.BACKUP_COMMITS = 4
    player = RandomPlay(seed)
    campaign, library = Campaign.open(home / "a.rolegend"), Library.open()

    def act():
        campaign.perform(player.command(campaign.table))

    def load():
        hp = player.number(999, 1)
        library.change("Import", [replace(BLOCK, name=f"M{n}", max_hp=hp) for n in range(60)])

    while True:
        screen.send(view(campaign, library))
        with suppress(Refused):
            player.pick(*[act] * 10, campaign.undo, campaign.redo, load, load, library.undo)()


def kill_once(context, home, seed):
    """The last thing that was shown."""
    screen, writers_end = context.Pipe(duplex=False)
    writer = context.Process(target=write, args=(home, seed, writers_end))
    writer.start()
    writers_end.close()
    shown, end = screen.recv(), time.monotonic() + Random(seed).uniform(0, 0.06)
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
    return shown


def check(home, shown, tally):
    tally["in a write"] += any(home.glob("*-journal"))
    tally["in an import"] += any(home.glob("*library-journal"))
    drafts = list(home.glob("backups/*/.*.part"))
    tally["in a backup"] += bool(drafts)
    for draft in drafts:
        draft.unlink()
    with Campaign.open(home / "a.rolegend") as campaign, Library.open() as library:
        # The one step in progress may have been saved without being shown.
        for history, (position, _) in zip((campaign, library), shown, strict=True):
            if history.position != position:
                tally["saved but not yet shown"] += 1
                (history.undo if history.position > position else history.redo)()
        assert view(campaign, library) == shown
    for path in home.rglob("[!.]*.rolegend*"):
        if path.is_file() and not path.name.endswith("-journal"):
            with closing(sqlite3.connect(path)) as connection:
                assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)], path


def endure(folder, kills):
    context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
    if sys.platform != "win32":
        context.set_forkserver_preload(["rolegend_desktop.campaign", "lark"])
    tally = Counter()
    for seed in range(kills):
        home = folder / str(seed // KILLS_PER_FILE)
        os.environ["ROLEGEND_HOME"] = str(home)
        if not home.exists():
            Campaign.create(home / "a.rolegend", "A").close()
        check(home, kill_once(context, home, seed), tally)
        tally["survived"] += 1
    return tally


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for what, count in endure(Path(scratch), int(sys.argv[1])).most_common():
            print(f"{count:5} {what}")
