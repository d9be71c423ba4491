"""The door for format 1. That its facts survive is pinned in tests/campaigns."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from rolegend_desktop.campaign import Campaign, Library, opening
from rolegend_desktop.cli import main
from rolegend_desktop.importers import read_file
from rolegend_desktop.model.commands import Rename
from rolegend_desktop.store import backups, journal, layouts, schema
from rolegend_desktop.store.errors import Damaged, StorageError
from rolegend_desktop.store.upgrade import format_1
from tests.campaigns.facts import check
from tests.campaigns.pins import CAMPAIGN, EXPORT, LIBRARY, pins, unpack
from tests.store.disks import full, own_home, read_only
from tests.store.test_opening_files import sql

# Every event grows, so that the half-done upgrade spills from SQLite's cache into the file.
STOP_MIDWAY = """
import pathlib, sys
from rolegend_desktop.campaign import Campaign
from rolegend_desktop.store import atomic
from rolegend_desktop.store.upgrade import format_1, history
history._ACTIONS_AT_A_TIME = 10
format_1.event = lambda data: {**data, "padding": "x" * 20_000}
module, name = sys.argv[2].split(".")
real, left = getattr(globals()[module], name), [int(sys.argv[3])]
def stop(*arguments):
    left[0] -= 1
    if not left[0]:
        print("stopped", flush=True)
        sys.stdin.read()
    return real(*arguments)
setattr(globals()[module], name, stop)
Campaign.open(pathlib.Path(sys.argv[1]))
"""


@pytest.fixture
def old(home):
    return unpack(CAMPAIGN, home)


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        tables = ("pragma_user_version", "head", "records", "actions", "changes")
        return [connection.execute(f"SELECT * FROM {name}").fetchall() for name in tables]


def listed(path):
    return backups.list_backups(backups.backup_folder(path))


def check_present(table):
    check(pins()["tables"][pins()["position"]], table, "table")


def test_the_file_as_it_was_outlasts_any_amount_of_play(old, monkeypatch):
    monkeypatch.setattr(backups, "KEEP_LATEST", 1)
    before, news = contents(old), []
    for evening in range(4):
        with Campaign.open(old) as campaign:
            news.append("upgraded" in campaign.news)
            campaign.perform(Rename(f"Evening {evening}"))
    assert news == [True, False, False, False]
    assert contents(old)[0] == [(schema.FORMAT,)]
    assert [contents(backup.path) for backup in listed(old) if backup.remark] == [before]


def test_readers_change_nothing(old, home, capsys):
    library = unpack(LIBRARY, home)
    before = old.read_bytes(), library.read_bytes()
    check_present(Campaign.read(old, thorough=True))
    check(pins()["shelves"][3], dict(sorted(Library.read().items())), "shelf")
    assert len(list(journal.read_entries(layouts.CAMPAIGN, old, 40))) == 40
    assert main(["show", str(old)]) == 0
    assert "Adult Red Dragon" in capsys.readouterr().out
    assert (old.read_bytes(), library.read_bytes()) == before
    assert sorted(home.iterdir()) == [old, library]


def test_an_old_backup_is_listed_and_restored_and_stays_as_it_is(old):
    Campaign.open(old).close()
    ((backup, progress),) = backups.readable(old, layouts.CAMPAIGN.kind)
    before = backup.path.read_bytes()
    with opening.restore_campaign(backup.path, old) as restored:
        check_present(restored.table)
        assert restored.position == progress.position
    assert backup.path.read_bytes() == before


def test_a_file_spoilt_right_after_its_upgrade_is_mended_from_the_old_backup(old):
    with Campaign.open(old) as campaign:
        old.write_bytes(b"")
        with pytest.raises(StorageError, match="nothing lost"):
            campaign.undo()
        campaign.undo()
        check(pins()["tables"][campaign.position], campaign.table, "table")
    assert contents(old)[0] == [(schema.FORMAT,)]


@pytest.mark.parametrize(
    ("place", "call"),
    [
        ("atomic._flush", 1),
        ("history.convert", 1),
        ("format_1.action", 300),
        ("history.present", 2),
    ],
)
def test_a_kill_midway_leaves_the_old_file_and_the_next_start_finishes(old, place, call):
    before, size = contents(old), old.stat().st_size
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", STOP_MIDWAY, old, place, str(call)], **pipes
    ) as it:
        assert it.stdout.readline().strip() == b"stopped"
        it.kill()
    assert (old.stat().st_size > size) == (place in ("format_1.action", "history.present"))
    assert contents(old) == before
    with Campaign.open(old) as campaign:
        check_present(campaign.table)
    assert [contents(backup.path) for backup in listed(old)] == [before]


@pytest.mark.parametrize("mishap", [full, read_only])
def test_a_file_that_can_not_be_written_opens_and_is_upgraded_once_it_can(monkeypatch, mishap):
    with own_home(monkeypatch) as home:
        old = unpack(CAMPAIGN, home)
        before = contents(old)
        Campaign.open(unpack(CAMPAIGN, home / "imports done")).close()
        with mishap(home):
            campaign = Campaign.open(old)
            check_present(campaign.table)
            with pytest.raises(StorageError, match=r"full|read-only"):
                campaign.undo()
            assert contents(old) == before
        with campaign:
            campaign.undo()
        check(pins()["tables"][pins()["position"] - 1], Campaign.read(old), "table")
        assert contents(old)[0] == [(schema.FORMAT,)]


def test_a_damaged_state_is_left_as_it_is(old):
    sql(old, """UPDATE records SET value = '{"nome": 1}' WHERE key LIKE 'creature/%'""")
    before = old.read_bytes()
    with pytest.raises(Damaged):
        Campaign.open(old)
    assert (old.read_bytes(), listed(old)) == (before, [])


def test_garbled_history_does_not_keep_a_campaign_shut(old):
    sql(old, "UPDATE actions SET entry = '{' WHERE number = 7")
    with Campaign.open(old) as campaign:
        check_present(campaign.table)


def creatures_in(value):
    if isinstance(value, dict) and {"hp", "max_hp", "name"} <= value.keys():
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from creatures_in(item)


def test_each_creature_meets_its_hook_once_with_the_block_and_rules_of_its_moment(
    old, home, monkeypatch
):
    def mark(data, block, options, real=format_1.creature):
        assert "block" not in data and "§" not in data.get("player", "")
        seen = f"§{(block or {}).get('languages', '')}/{options.get('edition', '2024')}"
        return {**real(data, block, options), "player": seen}

    monkeypatch.setattr(format_1, "creature", mark)
    with Campaign.open(old) as campaign:
        for move, label in ((campaign.undo, "undo_label"), (campaign.redo, "redo_label")):
            while getattr(campaign, label):
                move()
                table = campaign.table
                waiting = [squad.creature for each in table.encounters for squad in each.squads]
                for creature in (*table.creatures.values(), *waiting):
                    languages = creature.block.languages if creature.block else ""
                    assert creature.player == f"§{languages}/{table.options.edition}"
    logged = list(creatures_in([json.loads(entry) for _, _, entry in contents(old)[3]]))
    assert logged and all(creature["player"].startswith("§") for creature in logged)
    *party, _, _, _ = items = [each.item for each in read_file(unpack(EXPORT, home)).found]
    assert party[0].player == "§/2024"
    assert items[-1].squads[0].creature.player.startswith("§")
