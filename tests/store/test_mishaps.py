"""Things that happen to a file while it is open."""

import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.model.commands import AddCreatures
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.store import backups
from rolegend_desktop.store.errors import StorageError
from tests.store.disks import NOBODY
from tests.store.fight import SCRATCH, begin, hp, hp_by_undoing

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows doesn't allow it")


def overwrite(path, content=b"\xa5" * 30_000):
    with path.open("r+b") as file:
        file.write(content)


def replace_with_another(path):
    Campaign.create(other := path.with_name("other.rolegend"), "Other").close()
    other.replace(path)


def copy_a_backup_over(path):
    shutil.copyfile(backups.list_backups(backups.backup_folder(path))[-1].path, path)


MISHAPS = [
    pytest.param(Path.unlink, "moved or deleted", marks=posix),
    pytest.param(lambda path: shutil.rmtree(path.parent), "moved or deleted", marks=posix),
    pytest.param(replace_with_another, "replaced", marks=posix),
    (lambda path: os.truncate(path, 0), "damaged"),
    (lambda path: os.truncate(path, 5000), "damaged"),
    (lambda path: os.truncate(path, path.stat().st_size - 9), "cut short"),
    (overwrite, "damaged"),
    (copy_a_backup_over, "changed by another program"),
]


@pytest.mark.parametrize(("mishap", "words"), MISHAPS)
def test_the_file_is_written_again_with_its_history(campaign, mishap, words):
    mishap(campaign.path)
    with pytest.raises(StorageError, match=f"{words} while it was open.*nothing lost"):
        campaign.perform(SCRATCH)
    assert hp(campaign.table) == hp(Campaign.read(campaign.path)) == 96
    campaign.perform(SCRATCH)
    campaign.close()
    with Campaign.open(campaign.path) as reopened:
        assert hp_by_undoing(reopened) == [95, 96, 97, 98, 99, 100]


@pytest.mark.parametrize("mishap", [getattr(each, "values", each)[0] for each in MISHAPS][3:])
def test_closing_after_a_mishap_leaves_a_whole_backup(campaign, mishap):
    mishap(campaign.path)
    campaign.close()
    with Campaign.open(
        backups.list_backups(backups.backup_folder(campaign.path))[0].path
    ) as backup:
        assert hp_by_undoing(backup) == [96, 97, 98, 99, 100]


def test_reading_the_log_mends_the_file_and_the_next_action_says_so(campaign):
    os.truncate(campaign.path, 5000)
    assert len(campaign.actions(1, 5)) == 5
    with pytest.raises(StorageError, match="nothing lost"):
        campaign.undo()
    assert hp_by_undoing(campaign) == [96, 97, 98, 99, 100]


@posix
def test_the_file_that_took_its_place_is_kept(campaign):
    replace_with_another(campaign.path)
    with pytest.raises(StorageError, match="set aside"):
        campaign.perform(SCRATCH)
    assert Campaign.read(campaign.path.with_stem("Zoë’s (set aside)")).name == "Other"


def test_with_the_backups_gone_too_the_table_is_still_saved(campaign, home):
    shutil.rmtree(home / "backups")
    os.truncate(campaign.path, 0)
    with pytest.raises(StorageError, match="without its history"):
        campaign.perform(SCRATCH)
    assert (campaign.position, campaign.undo_label) == (0, None)
    assert campaign.perform(SCRATCH).number == 1
    campaign.undo()
    assert hp(Campaign.read(campaign.path)) == 96


def test_another_program_s_transaction_refuses_the_action(campaign, monkeypatch):
    campaign.close()
    monkeypatch.setattr("rolegend_desktop.store.schema._WAIT_FOR_READERS", 0.01)
    with Campaign.open(campaign.path) as campaign:
        with closing(sqlite3.connect(campaign.path)) as other:
            other.executescript("BEGIN; SELECT * FROM head")
            with pytest.raises(StorageError, match="Another program"):
                campaign.perform(SCRATCH)
        campaign.perform(SCRATCH)
        assert hp_by_undoing(campaign) == [95, 96, 97, 98, 99, 100]


@contextmanager
def no_room_beyond(size):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("room", [0, 40_000])
def test_a_full_disk_refuses_the_action_until_there_is_room(campaign, room):
    horde = AddCreatures((new_creature("Rat", 1),) * 400)
    with no_room_beyond(room), pytest.raises(StorageError, match="nothing was changed"):
        campaign.perform(horde)
    assert Campaign.read(campaign.path) == campaign.table
    assert (campaign.position, len(campaign.table.creatures)) == (5, 1)
    campaign.perform(horde)
    assert len(Campaign.read(campaign.path).creatures) == 401


@pytest.fixture
def own_folder(monkeypatch):
    """With an ordinary user's rights, since root may write anywhere."""
    as_root = os.geteuid() == 0
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("ROLEGEND_HOME", f"{folder}/home")
        with Campaign.create(Path(folder, "warm.rolegend"), "Imports done") as campaign:
            begin(campaign)
        shutil.rmtree(f"{folder}/home")
        if as_root:
            os.chown(folder, NOBODY, -1)
            os.seteuid(NOBODY)
        yield Path(folder)
        if as_root:
            os.seteuid(0)


@posix
def test_a_folder_made_read_only_refuses_actions_until_it_is_not(own_folder):
    with Campaign.create(own_folder / "a" / "a.rolegend", "A") as campaign:
        begin(campaign).path.parent.chmod(0o555)
        for attempt in (lambda: campaign.perform(SCRATCH), campaign.undo):
            with pytest.raises(StorageError, match="read-only"):
                attempt()
            assert hp(campaign.table) == hp(Campaign.read(campaign.path)) == 96
        campaign.path.parent.chmod(0o755)
        assert hp_by_undoing(campaign) == [96, 97, 98, 99, 100]


@posix
@pytest.mark.parametrize("locked", ["a", "a/a.rolegend"])
def test_a_read_only_campaign_can_be_opened_and_copied(own_folder, locked):
    with Campaign.create(own_folder / "a" / "a.rolegend", "A") as campaign:
        begin(campaign)
    (own_folder / locked).chmod(0o555)
    with Campaign.open(campaign.path) as campaign:
        with pytest.raises(StorageError, match="read-only"):
            campaign.perform(SCRATCH)
        campaign.save_copy(own_folder / "copy.rolegend")
        (own_folder / locked).chmod(0o755)
        campaign.perform(SCRATCH)
    assert hp(Campaign.read(own_folder / "copy.rolegend")) == 96
