import subprocess
import sys

from rolegend_desktop.campaign import Campaign, Library
from rolegend_desktop.campaign.opening import last_path
from rolegend_desktop.cli import main
from tests.store.kills import endure
from tests.store.writer import CHARACTERS, MONSTERS, files_to_import, imported

DIE_BEFORE_THE_CAMPAIGN_IS_SAVED = """
import os, sys
from rolegend_desktop import campaign, cli
campaign.Campaign.perform = lambda *_: os._exit(9)
cli.main(["import", *sys.argv[1:]])
"""


def test_nothing_shown_is_lost_to_a_kill(tmp_path):
    assert endure(tmp_path, 20)["survived"] == 20


def test_an_import_cut_off_between_its_two_files_is_finished_by_importing_again(tmp_path):
    files = list(map(str, files_to_import(tmp_path, 44, "Open5e")))
    dying = subprocess.run([sys.executable, "-c", DIE_BEFORE_THE_CAMPAIGN_IS_SAVED, *files])
    assert dying.returncode == 9
    assert imported(Campaign.read(last_path()), Library.read(), 44) == (False, True)
    assert main(["import", *files]) == 0
    table, monsters = Campaign.read(last_path()), Library.read()
    assert imported(table, monsters, 44) == (True, True)
    assert (len(table.creatures), len(monsters)) == (len(CHARACTERS), len(MONSTERS))
