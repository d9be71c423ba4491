"""The most that exists is recovered, and what wasn't is told."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from rolegend_desktop.campaign import Campaign, Library, opening
from rolegend_desktop.model.commands import AddCreatures, Heal
from rolegend_desktop.model.creature import new_creature
from rolegend_desktop.model.statblock import StatBlock
from rolegend_desktop.store import backups, file, schema
from rolegend_desktop.store.errors import StorageError
from rolegend_desktop.store.layouts import CAMPAIGN
from rolegend_desktop.store.paths import library_path
from tests.store.fight import SCRATCH, hp, hp_by_undoing, wait_for_backups

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows doesn't allow it")
IMP, WISP = StatBlock("Imp", 13, 10), StatBlock("Wisp", 19, 22)
PAGE = 4096


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """These walk through thousands of undos, and no power fails."""

    def connect(path, real=schema.connect):
        connection = real(path)
        connection.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
        return connection

    monkeypatch.setattr(schema, "connect", connect)


def listed(path):
    return backups.list_backups(backups.backup_folder(path))


def spoil(path, page, filler=b"\xa5"):
    with path.open("r+b") as opened:
        opened.seek(page * PAGE)
        opened.write(filler * PAGE)


def page_holding(path, text):
    return path.read_bytes().index(text.encode()) // PAGE


def stock_library():
    with Library.open() as library:
        library.change("Add Imp", [IMP])
        library.change("Add Wisp", [WISP])


def without_new_backups(path, play):
    """As when the app is killed before its next backup."""
    before = listed(path)
    with Campaign.open(path) as campaign:
        play(campaign)
    for backup in set(listed(path)) - set(before):
        backup.path.unlink()


def scratch(campaign, times):
    for _ in range(times):
        campaign.perform(SCRATCH)


@pytest.fixture
def long(saved):
    """Aria at 20 after 81 actions, of which the backup holds 41."""
    with Campaign.open(saved) as campaign:
        scratch(campaign, 36)
    without_new_backups(saved, lambda campaign: scratch(campaign, 40))
    return saved


def test_a_missing_library_comes_back_with_its_undo_and_says_so():
    stock_library()
    library_path().unlink()
    assert Library.read() == {"Imp": IMP, "Wisp": WISP}
    with Library.open() as library:
        assert library.monsters == {"Imp": IMP, "Wisp": WISP}
        assert "missing" in library.news and "2 monsters" in library.news
        assert library.undo() == "Add Wisp"


def test_a_missing_library_passes_over_a_damaged_backup():
    stock_library()
    library_path().unlink()
    listed(library_path())[0].path.write_bytes(b"spoilt")
    with Library.open() as library:
        assert "Imp" in library.monsters
        assert "after that is lost" in library.news


def test_only_a_library_that_existed_is_missed():
    with Library.open() as library:
        assert library.news == ""
        library.change("Add Imp", [IMP])
    library_path().unlink()
    for backup in listed(library_path()):
        backup.path.write_bytes(b"spoilt")
    with Library.open() as library:
        assert "no backup" in library.news


@posix
def test_a_deleted_data_folder_names_what_went_with_it(campaign, home):
    stock_library()
    opening.start_campaign("Embers").close()
    shutil.rmtree(home)
    with pytest.raises(StorageError, match=r"the homebrew library, Embers\.rolegend") as told:
        campaign.perform(SCRATCH)
    assert "nothing lost" not in str(told.value)
    assert hp_by_undoing(campaign) == [96, 97, 98, 99, 100]


@posix
@pytest.mark.parametrize("elsewhere", [False, True])
def test_an_open_library_is_saved_again_with_the_campaign(campaign, home, tmp_path, elsewhere):
    campaign.save_copy(path := (tmp_path if elsewhere else home) / "Copy.rolegend")
    campaign.close()
    campaign.path.unlink()
    with Campaign.open(path) as campaign, Library.open() as library:
        campaign.perform(SCRATCH)
        library.change("Add Imp", [IMP])
        wait_for_backups()
        shutil.rmtree(home)
        with pytest.raises(StorageError, match="nothing lost but the older backups"):
            campaign.perform(SCRATCH)
        assert library_path().exists() and Library.read() == {"Imp": IMP}
        campaign.perform(SCRATCH)
        assert library.undo() == "Add Imp"


@posix
def test_closing_after_the_folder_is_deleted_leaves_both_files_for_the_next_start(campaign, home):
    with Library.open() as library:
        library.change("Add Imp", [IMP])
        wait_for_backups()
        shutil.rmtree(home)
    campaign.close()
    with opening.open_last() as reopened:
        assert (hp(reopened.table), Library.read()) == (96, {"Imp": IMP})


def play_until_mended(campaign):
    with pytest.raises(StorageError, match="saved again") as told:
        for _ in range(3):
            campaign.perform(Heal(("aria",), 0))
            wait_for_backups()
    return str(told.value)


@pytest.mark.parametrize(("number", "words"), [(20, "nothing lost"), (60, "log has a gap of")])
def test_a_damaged_page_found_in_play_keeps_the_history(long, monkeypatch, number, words):
    monkeypatch.setattr(file, "CHECKED_ON_OPENING", 0)
    spoil(long, page_holding(long, f'{{"number":{number},'))
    with Campaign.open(long) as campaign:
        assert words in play_until_mended(campaign)
        assert [a.number for a in campaign.actions(1, 81)] == list(range(1, 82))
        assert campaign.actions(20, 20)[0].command == SCRATCH
        assert hp_by_undoing(campaign)[-81:] == list(range(20, 101))


def test_damage_inside_a_long_text_never_reaches_a_backup(campaign):
    campaign.amend(replace(campaign.actions(1, 1)[0], narration="x" * 9000 + "the end"))
    campaign.close()
    content = campaign.path.read_bytes()
    campaign.path.write_bytes(content.replace(b"the end", bytes(7)))
    with Campaign.open(campaign.path) as campaign:
        assert "nothing lost" in play_until_mended(campaign)
    for path in (campaign.path, listed(campaign.path)[0].path):
        with Campaign.open(path) as copy:
            assert copy.actions(1, 1)[0].narration.endswith("the end")


def recovered(path):
    from rolegend_desktop.store.rebuilding import forecast

    before = path.read_bytes()
    recovery, campaign = forecast(path, CAMPAIGN.kind), opening.recover_campaign(path)
    assert path.read_bytes() == before
    return recovery, campaign


@pytest.mark.parametrize("filler", [b"\xa5", b"\0"])
def test_whichever_page_is_damaged_the_recovery_is_as_it_says(long, filler):
    whole = long.read_bytes()
    for page in range(len(whole) // PAGE):
        long.write_bytes(whole)
        spoil(long, page, filler)
        recovery, campaign = recovered(long)
        with campaign:
            position = campaign.position
            assert position == recovery.position == (81 if page else 41)
            assert (recovery.later == 0) == (position == 81)
            log = campaign.actions(1, position)
            assert sum(action.command != SCRATCH for action in log[1:]) == recovery.unlogged
            assert all(action.command == SCRATCH for action in log[1:41])
            while campaign.position:
                if campaign.position not in recovery.merged[:-1]:
                    assert hp(campaign.table) == 101 - campaign.position
                campaign.undo()
            assert 41 not in recovery.merged[:-1] and not campaign.table.creatures
            while campaign.redo_label:
                campaign.redo()
            assert hp(campaign.table) == 101 - position


def test_a_file_cut_short_gives_more_than_its_backup(long):
    os.truncate(long, long.stat().st_size - PAGE)
    recovery, campaign = recovered(long)
    with campaign:
        assert (hp(campaign.table), bool(recovery.losses)) == (20, True)


@pytest.mark.parametrize("text", ['{"number":20,', '"hp":60,', "turn_order[]"])
def test_without_any_backup_the_rest_of_the_file_is_still_recovered(long, home, text):
    shutil.rmtree(home / "backups")
    spoil(long, page_holding(long, text))
    _, campaign = recovered(long)
    with campaign:
        found = hp_by_undoing(campaign)
        assert (found[0], found[-1], len(found)) == (20, 100, 81)


def test_actions_undone_since_the_backup_do_not_come_back_from_it(saved):
    def think_again(campaign):
        for _ in range(3):
            campaign.undo()
        for name in "ABCD":
            campaign.perform(AddCreatures((new_creature(name, 5),)))

    without_new_backups(saved, think_again)
    with closing(sqlite3.connect(saved)) as connection, connection:
        connection.execute("UPDATE actions SET entry = '{' WHERE number = 4")
    recovery, campaign = recovered(saved)
    with campaign:
        assert (recovery.unlogged, hp(campaign.table)) == (1, 99)
        assert campaign.actions(4, 4)[0].command != SCRATCH


def test_a_damaged_file_of_format_1_is_recovered_too(home):
    from tests.campaigns import facts, pins

    old = pins.unpack(pins.CAMPAIGN, home)
    spoil(old, page_holding(old, '{"number":200,'))
    recovery, campaign = recovered(old)
    with campaign:
        assert 0 < recovery.unlogged < 20
        for position in range(campaign.position, 0, -1):
            if position % 20 == 0:
                facts.check(pins.pins()["tables"][position], campaign.table, "table")
            campaign.undo()


def many_evenings(path):
    for _ in range(backups.KEEP_LATEST + 3):
        with Campaign.open(path) as campaign:
            campaign.perform(AddCreatures((new_creature("Rat", 1),)))


def hit_points_in_backups(path):
    found = set()
    for backup in listed(path):
        with suppress(KeyError):
            found.add(hp(Campaign.read(backup.path)))
    return found


@pytest.mark.parametrize("usurper", ["another campaign", "an old copy"])
def test_the_last_backup_of_a_replaced_file_is_never_rotated_away(saved, tmp_path, usurper):
    other = tmp_path / "other.rolegend"
    if usurper == "an old copy":
        shutil.copy(saved, other)
    else:
        Campaign.create(other, "Other").close()
    with Campaign.open(saved) as campaign:
        scratch(campaign, 36)
    shutil.copy(other, saved)
    many_evenings(saved)
    assert 60 in hit_points_in_backups(saved)
    assert len(listed(saved)) <= backups.KEEP_LATEST + 2


def test_after_the_clock_goes_back_the_latest_backup_is_still_the_latest(saved):
    source = listed(saved)[-1].path
    for hours in range(30):
        ahead = datetime.now(UTC) + timedelta(days=400, hours=hours)
        shutil.copy(source, source.with_stem(f"{ahead:%Y-%m-%d %H.%M.%S.%f%z}"))
    with Campaign.open(saved) as campaign:
        campaign.perform(SCRATCH)
    assert hp(Campaign.read(listed(saved)[0].path)) == 95


@posix
def test_on_macos_a_backup_and_each_new_folder_go_past_the_drive_s_cache(home, monkeypatch):
    import fcntl

    from rolegend_desktop.store.atomic import replacing

    flushed = []

    def note(descriptor, request):
        flushed.append((request, os.fstat(descriptor).st_ino))

    home.mkdir()
    path = home / "backups" / "a" / "copy"
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
        patch.setattr(fcntl, "fcntl", note)
        with replacing(path) as draft:
            draft.write_bytes(b"x")
    assert flushed == [(51, each.stat().st_ino) for each in (path, *path.parents[:3])]
