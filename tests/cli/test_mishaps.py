"""Trouble with the disk or the file, as the command line tells it."""

import os
import subprocess
import sys

import pytest

from rolegend_desktop.campaign import Campaign, Library, opening
from rolegend_desktop.cli import main
from rolegend_desktop.store.paths import library_path
from tests.store.disks import full, own_home, read_only
from tests.store.fight import begin, hp
from tests.store.writer import files_to_import, imported


@pytest.fixture
def home(monkeypatch):
    with own_home(monkeypatch) as folder:
        yield folder


@pytest.fixture(autouse=True)
def path(home):
    """The last campaign, with Aria at 96."""
    with opening.start_campaign("Ashfall") as campaign:
        return begin(campaign).path


@pytest.fixture
def importing(home):
    words = ["import", *map(str, files_to_import(home, 44, "Open5e"))]
    main([*words, "--dry-run"])  # Loads the readers, which another user may not be able to.
    return words


@pytest.fixture
def refusal(capsys):
    def of(words):
        capsys.readouterr()
        assert main(words) == 2
        printed = capsys.readouterr()
        [line] = printed.err.splitlines()
        assert not printed.out
        return line

    return of


def arrived(path):
    return imported(Campaign.read(path), Library.read(), 44)


@pytest.mark.parametrize(("mishap", "words"), [(full, "is full"), (read_only, "read-only")])
def test_an_import_waits_for_a_disk_that_takes_it(home, path, importing, refusal, mishap, words):
    with mishap(home):
        assert words in refusal(importing)
        assert main(["show"]) == 0
    assert (arrived(path), hp(Campaign.read(path))) == ((False, False), 96)
    assert main(importing) == 0
    assert arrived(path) == (True, True)


@pytest.mark.parametrize("pages_free", range(4, 40, 3))
def test_with_little_room_an_import_is_whole_or_absent(home, path, importing, pages_free):
    with full(home, pages_free):
        done = main(importing) == 0
    assert arrived(path) == (done, done)
    assert done or pages_free < 30  # It takes about twenty, and no backup may use up the rest.


@pytest.mark.parametrize(
    ("mishap", "words"),
    [(os.unlink, "moved or deleted"), (lambda path: os.truncate(path, 5000), "is damaged")],
)
def test_a_lost_campaign_is_named_with_the_way_back(path, importing, refusal, mishap, words):
    mishap(path)
    for command in (["show"], importing):
        line = refusal(command)
        assert words in line and "Ashfall" in line and "from a backup" in line
    assert not library_path().exists()


def test_a_library_cut_short_stops_the_import(path, importing, refusal):
    Library.open().close()
    os.truncate(library_path(), 5000)
    assert "homebrew.rolegend-library is damaged" in refusal(importing)
    assert len(Campaign.read(path).creatures) == 1


def test_an_import_beside_an_open_window_is_refused(path, importing, refusal):
    with Campaign.open(path):
        assert "already open in another" in refusal(importing)
    assert arrived(path) == (False, False)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows doesn't go by HOME")
def test_a_home_beyond_ascii_works_in_a_locale_without_it(importing, tmp_path):
    user = tmp_path / "Zoë 小龙"
    locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    settings = os.environ | locale | {"HOME": str(user), "ROLEGEND_HOME": "", "XDG_DATA_HOME": ""}
    for words in (importing, ["show"]):
        command = [sys.executable, "-m", "rolegend_desktop", *words]
        done = subprocess.run(command, env=settings, capture_output=True, check=True)
    assert "Zoë Marsh" in done.stdout.decode("utf-8")
    assert list(user.rglob("New campaign.rolegend"))
