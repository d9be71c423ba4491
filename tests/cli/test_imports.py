import json

import pytest

from rolegend_desktop.campaign import Campaign, Library
from rolegend_desktop.campaign.opening import last_path
from rolegend_desktop.cli import main
from tests.importers.samples import BLOCK_2014, PARTY


@pytest.fixture
def files(tmp_path):
    contents = {"party.csv": PARTY + "Oda,Lee,Monk,3,lots,15\n", "warden.txt": BLOCK_2014}
    for name, text in contents.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return [str(tmp_path / name) for name in contents]


def test_a_dry_run_lists_what_was_read_and_writes_nothing(files, home, capsys):
    assert main(["import", "--dry-run", "--json", *files]) == 0
    printed = capsys.readouterr()
    read = [(each["name"], each["max_hp"]) for each in json.loads(printed.out)]
    assert read == [("Zoë Marsh", 24), ("Pell", 21), ("Bog Warden", 68)]
    assert "Oda: Left out." in printed.err
    assert not home.exists()


def test_importing_twice_updates_the_last_campaign_and_the_library(files):
    assert [main(["import", *files]), main(["import", *files])] == [0, 0]
    assert [c.name for c in Campaign.read(last_path()).party] == ["Zoë Marsh", "Pell"]
    assert list(Library.read()) == ["Bog Warden"]


def test_one_bad_file_stops_everything_with_one_line(files, tmp_path, home, capsys):
    bad = tmp_path / "cut.json"
    bad.write_text('{"name": "Ha', encoding="utf-8")
    assert main(["import", *files, str(bad)]) == 2
    printed = capsys.readouterr()
    [line] = printed.err.splitlines()
    assert "cut.json" in line
    assert "cut short" in line
    assert not printed.out
    assert not home.exists()
