"""A file that can't be opened gets a clear message, and is left as it is."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from rolegend_desktop.campaign import Campaign, Library
from rolegend_desktop.store.errors import Damaged, InUse, Missing, StorageError, TooNew
from tests.store.fight import SCRATCH, hp

HOLD = """
import sys, pathlib
from rolegend_desktop.campaign import Campaign
campaign = Campaign.open(pathlib.Path(sys.argv[1]))
print(flush=True)
sys.stdin.read()
"""


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def keep_bytes(path, start, end=None, filler=b""):
    content = path.read_bytes()
    path.write_bytes(content[:start] + filler + (content[end:] if end else b""))


@pytest.mark.parametrize(
    ("spoil", "error", "words"),
    [
        (lambda path: keep_bytes(path, 0), Damaged, "empty"),
        (lambda path: keep_bytes(path, 50), Damaged, "damaged"),
        (lambda path: keep_bytes(path, 8192), Damaged, "damaged"),
        (lambda path: keep_bytes(path, -100), Damaged, "cut short"),
        (lambda path: keep_bytes(path, 16384, 20480, b"\xa5" * 4096), Damaged, "damaged"),
        (lambda path: path.write_bytes(b"Dear diary" * 99), Damaged, "overwritten"),
        (lambda path: sql(path, "UPDATE records SET value = '{'"), Damaged, "can't be read"),
        (lambda path: sql(path, "DELETE FROM records WHERE key LIKE 'cr%'"), Damaged, "be read"),
        (lambda path: sql(path, "DROP TABLE head"), Damaged, "damaged"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), TooNew, "newer version"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), StorageError, "isn't a Rolegend"),
    ],
)
def test_a_bad_file_is_left_untouched(saved, spoil, error, words):
    spoil(saved)
    everything = {path: path.read_bytes() for path in saved.parent.rglob("*.*") if path.is_file()}
    with pytest.raises(error, match=words):
        Campaign.open(saved)
    assert {p: p.read_bytes() for p in saved.parent.rglob("*.*") if p.is_file()} == everything


def test_no_stray_byte_gives_anything_but_a_message(saved):
    whole, random, refused = saved.read_bytes(), Random(1), 0
    places = [place for place, byte in enumerate(whole) if byte]
    for _ in range(300):
        place = random.choice(places)
        saved.write_bytes(whole[:place] + random.randbytes(1) + whole[place + 1 :])
        try:
            with Campaign.open(saved) as campaign:
                campaign.actions(1, 5)
        except StorageError:
            refused += 1
    assert refused > 100


def test_a_missing_file_is_not_made(tmp_path):
    with pytest.raises(Missing):
        Campaign.open(tmp_path / "gone.rolegend")
    assert not list(tmp_path.iterdir())


def test_a_library_is_not_a_campaign():
    with Library.open() as library, pytest.raises(StorageError, match="isn't a Rolegend campaign"):
        Campaign.read(library.path)


def test_creating_never_overwrites(saved):
    with pytest.raises(StorageError, match="already exists"):
        Campaign.create(saved, "Other")
    assert hp(Campaign.read(saved)) == 96


def test_a_second_instance_may_read_but_not_open_until_the_first_is_killed(saved):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLD, saved], **pipes) as first:
        first.stdout.readline()
        with pytest.raises(InUse, match="already open"):
            Campaign.open(saved)
        assert hp(Campaign.read(saved)) == 96
        first.kill()
    with Campaign.open(saved) as campaign:
        campaign.perform(SCRATCH)
    assert not list(saved.parent.glob(".*"))


def test_a_refused_second_opening_leaves_the_lock_in_place(campaign):
    for _ in range(2):
        with pytest.raises(InUse):
            Campaign.open(campaign.path)
