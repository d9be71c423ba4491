import os
import shutil
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign, opening
from rolegend_desktop.store import backups, file
from rolegend_desktop.store.errors import InUse, StorageError
from tests.store.fight import SCRATCH, hp, hp_by_undoing, wait_for_backups


def listed(path):
    return backups.list_backups(backups.backup_folder(path))


def test_the_first_action_and_closing_each_leave_a_backup(saved):
    assert [hp(Campaign.read(backup.path)) for backup in listed(saved)] == [96, 100]


def test_a_look_without_a_change_rotates_nothing(saved):
    before = listed(saved)
    Campaign.open(saved).close()
    assert listed(saved) == before


def test_backups_made_during_play_are_whole(campaign, monkeypatch):
    monkeypatch.setattr(file, "BACKUP_COMMITS", 3)
    monkeypatch.setattr(file, "_PAGES_AT_A_TIME", 1)
    for _ in range(60):
        campaign.perform(SCRATCH)
    wait_for_backups()
    assert len(listed(campaign.path)) > 1
    for backup in listed(campaign.path):
        with Campaign.open(backup.path) as copy:
            assert hp(copy.table) == 101 - copy.position


def test_rotation_keeps_the_latest_eight_and_the_last_of_twelve_days(tmp_path):
    start = datetime(2026, 3, 1, 18, tzinfo=UTC)
    moments = [start + timedelta(weeks=week, hours=hour) for week in range(20) for hour in range(4)]
    for moment in moments:
        (tmp_path / f"{moment:%Y-%m-%d %H.%M.%S.%f%z}.rolegend").touch()
    (tmp_path / "My own copy.rolegend").touch()
    backups.rotate(tmp_path)
    kept = [backup.made for backup in reversed(backups.list_backups(tmp_path))]
    assert kept == moments[6 * 4 + 3 : 18 * 4 : 4] + moments[-8:]
    assert (tmp_path / "My own copy.rolegend").exists()


def test_play_goes_on_where_no_backup_can_be_made(saved, home):
    shutil.rmtree(home / "backups")
    (home / "backups").touch()
    with Campaign.open(saved) as campaign:
        campaign.perform(SCRATCH)
    assert hp(Campaign.read(saved)) == 95


def test_a_backup_finds_damage_too_deep_for_opening_and_the_file_is_mended(campaign, monkeypatch):
    campaign.amend(replace(campaign.actions(1, 1)[0], narration="x" * 50_000))
    campaign.close()
    with campaign.path.open("r+b") as damaged:
        damaged.seek(-5 * 4096, os.SEEK_END)
        damaged.write(b"\xa5" * 4096)
    monkeypatch.setattr(file, "CHECKED_ON_OPENING", 0)
    with Campaign.open(campaign.path) as campaign:
        campaign.perform(SCRATCH)
        wait_for_backups()
        with pytest.raises(StorageError, match=r"damaged.*nothing lost"):
            campaign.perform(SCRATCH)
        assert hp_by_undoing(campaign) == [95, 96, 97, 98, 99, 100]
        assert campaign.undo().narration == "x" * 50_000


def test_restoring_leaves_the_original_alone(saved):
    saved.write_bytes(b"spoilt")
    with opening.restore_campaign(listed(saved)[0].path, saved) as restored:
        assert restored.path.name == "Zoë’s (restored).rolegend"
        assert hp_by_undoing(restored) == [96, 97, 98, 99, 100]
    assert saved.read_bytes() == b"spoilt"


def test_a_copy_has_the_history_and_replaces_nothing_that_is_open(campaign, tmp_path):
    campaign.save_copy(copy := tmp_path / "copy.rolegend")
    with pytest.raises(StorageError, match="the file that is open"):
        campaign.save_copy(campaign.path)
    with Campaign.open(copy) as opened:
        with pytest.raises(InUse):
            campaign.save_copy(copy)
        assert hp_by_undoing(opened) == [96, 97, 98, 99, 100]


def test_the_file_can_be_copied_while_it_is_open(campaign, tmp_path):
    assert hp(Campaign.read(shutil.copy(campaign.path, tmp_path / "copy.rolegend"))) == 96
