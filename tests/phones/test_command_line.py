"""`--phones`, and what a crash leaves behind."""

import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress

import pytest

from rolegend_desktop.campaign import Campaign
from rolegend_desktop.cli import main
from rolegend_desktop.cli.arguments import parse
from rolegend_desktop.model.commands import AddCreatures
from tests.campaign.turns import party
from tests.phones.wires import PATIENCE, Wire


@pytest.fixture
def path(home):
    home.mkdir()
    with Campaign.create(home / "Ashfall.rolegend", "Ashfall") as campaign:
        campaign.perform(AddCreatures(party()))
        return campaign.path


@contextmanager
def running(*words):
    """It ends as in a crash."""
    command = [sys.executable, "-m", "rolegend_desktop", *map(str, words)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
        try:
            yield app
        finally:
            app.kill()


def test_the_address_and_the_campaign_can_come_in_any_order(path):
    for words, place in (
        ([path, "--phones"], ("", None)),
        (["--phones", path], ("", None)),
        (["--phones", "127.0.0.1:0", path], ("127.0.0.1", 0)),
        ([path, "--phones=:7000"], ("", 7000)),
    ):
        found = parse(list(map(str, words)))
        assert (found.campaign, found.phones) == (path, place)


def test_it_refuses_an_address_that_is_not_private_and_a_command(capsys):
    assert main(["--phones", "0.0.0.0:7000"]) == main(["show", "--phones"]) == 2
    assert "private address" in capsys.readouterr().err


def test_a_port_that_is_taken_is_a_clear_error(path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        words = path, "--phones", f"127.0.0.1:{other.getsockname()[1]}"
        command = [sys.executable, "-m", "rolegend_desktop", *words]
        result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 2 and "port" in result.stderr and "Traceback" not in result.stderr


def test_after_a_crash_phones_are_on_again_and_in_their_seats(path):
    with running(path, "--phones", "127.0.0.1:0") as app:
        url = app.stdout.readline().split()[-1]
        with closing(Wire(url)) as phone:
            phone.until(lambda: phone.board)
            phone.sit("Aria").ask("shape", plan={})
    with running(path):
        again, deadline = None, time.monotonic() + 3 * PATIENCE
        while not again and time.monotonic() < deadline:
            time.sleep(0.05)
            with suppress(ConnectionRefusedError):
                again = Wire(url, phone.token)
        with closing(again):
            again.until(lambda: again.seat)
            assert again.seat["me"]["name"] == "Aria"


def test_with_phones_off_none_of_their_code_is_loaded(path):
    script = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from rolegend_desktop.ui.shell import app
app._Application.exec = lambda _: QApplication.processEvents()
app.run(Path(sys.argv[1]))
theirs = "websockets", "segno", "desktop.phones", "QtNetwork", "seats.host"
print([name for name in sys.modules if name.endswith(theirs)])
"""
    assert subprocess.check_output([sys.executable, "-c", script, path], text=True).strip() == "[]"
