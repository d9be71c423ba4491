import pytest

from rolegend_desktop.campaign import Campaign, opening
from rolegend_desktop.model.commands import Rename
from rolegend_desktop.store import backups
from rolegend_desktop.store.paths import file_stem
from rolegend_desktop.store.recent import recent_campaigns


def played(name):
    with opening.start_campaign("Draft") as campaign:
        campaign.perform(Rename(name))
    return campaign.path


def test_the_first_start_makes_a_campaign_and_the_next_reopens_it(home):
    with opening.open_last() as campaign:
        campaign.perform(Rename("Ashfall"))
    with opening.open_last() as campaign:
        assert (campaign.path, campaign.table.name) == (home / "New campaign.rolegend", "Ashfall")


def test_recent_campaigns_are_latest_first_under_their_present_names():
    first = played("One")
    played("Two")
    opening.open_campaign(first).close()
    assert [entry.name for entry in recent_campaigns()] == ["One", "Two"]


def test_a_spoilt_list_falls_back_on_the_folder(home):
    path = played("One")
    (home / "recent.json").write_bytes(b"\xff{")
    assert opening.last_path() == path


def test_the_data_folder_can_be_moved_whole(home, monkeypatch):
    played("One")
    moved = home.rename(home.with_name("Zoë 家 100% #1?" if home.anchor == "/" else "Zoë 家 #1"))
    monkeypatch.setenv("ROLEGEND_HOME", str(moved))
    with opening.open_last() as campaign:
        assert campaign.table.name == "One"
        assert backups.list_backups(backups.backup_folder(campaign.path))


def test_a_new_campaign_never_takes_the_place_of_a_lost_one():
    lost = played("One")
    lost.unlink()
    assert played("Two") != lost


def test_opening_a_backup_plays_a_copy_of_it():
    latest = backups.list_backups(backups.backup_folder(played("One")))[0].path
    with opening.open_campaign(latest) as campaign:
        campaign.perform(Rename("Changed"))
    assert Campaign.read(latest).name == "One"


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("D&D: Act 1/2?", "D&D Act 1 2"),
        ("../../up", "up"),
        ("NUL", "_NUL"),
        ("con.fig", "_con.fig"),
        ("Conquest", "Conquest"),
        ("***", "Campaign"),
        ("🐉" * 200, "🐉" * 48),
    ],
)
def test_any_name_makes_a_file(name, stem, home):
    assert file_stem(name) == stem
    with opening.start_campaign(name) as campaign:
        campaign.perform(Rename("Other"))
        assert campaign.path.parent == home
