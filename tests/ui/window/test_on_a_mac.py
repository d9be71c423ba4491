"""What differs on a Mac, tried on any system."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import qWarning

from rolegend_desktop.ui.shell import app
from tests.ui.driving import click_row, press, write

ROOT = Path(__file__).parents[3]
# The app's own modules choose their keys as they load, so this takes a process of its own.
AS_ON_A_MAC = """
import sys
from PySide6.QtWidgets import QApplication
from rolegend_desktop.campaign import Campaign

system, sys.platform = sys.platform, "darwin"
from rolegend_desktop.ui.shell.main_window import MainWindow
sys.platform = system
from tests.ui.driving import click_row, enter, press, write

app = QApplication([])
window = MainWindow(Campaign.in_memory())
window.desk.remember("animate", False)
window.show()
window.menus.actions["sample"].trigger()
enter("aria 9")
write("aria 4")
press("Meta+H")
click_row(window, "Borin")
press("F6", "Backspace")
click_row(window, "Cael")
window.focus_bar()
press("Ctrl+Backspace")
click_row(window, "Dara")
window.focus_bar()
write("7")
press("Ctrl+Backspace", "Backspace", "Backspace")
print(*(f"{each.name} {each.hp}" for each in window.desk.table.creatures.values()))
window.close()
"""


def test_control_h_heals_and_the_delete_key_removes_except_while_typing():
    command = [sys.executable, "-c", AS_ON_A_MAC]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.stdout.strip() == "Aria 28 Dara 32", done.stderr


def test_no_test_presses_a_chord_that_a_mac_lacks():
    tests = (ROOT / "tests").rglob("*.py")
    chord = re.compile(r"""["<]Ctrl\+H[">]""")
    assert [path.name for path in tests if chord.search(path.read_text(encoding="utf-8"))] == []


def test_qt_is_told_the_words_that_cocoa_would_hand_back_as_files(monkeypatch):
    monkeypatch.setattr(sys, "orig_argv", ["python", "-P", "-m", "rolegend_desktop", "A.rolegend"])
    monkeypatch.setattr(sys, "argv", ["__main__.py", "A.rolegend"])
    monkeypatch.setattr(sys, "platform", "darwin")
    assert {"rolegend_desktop", "A.rolegend"} <= set(app.qt_arguments())


def test_messages_name_only_menus_that_exist(window):
    menus = {action.iconText() for action in window.menuBar().actions()}
    source = (path.read_text(encoding="utf-8") for path in ROOT.glob("rolegend_desktop/**/*.py"))
    assert set(re.findall(r"the ([A-Z][a-z]+) menu", " ".join(source))) <= menus


@pytest.mark.parametrize("panel", ["Ctrl+/", "Ctrl+G"])
def test_deleting_a_word_removes_nobody(window, panel):
    click_row(window, "Borin")
    press(panel)
    write("12")
    press("Left", "Left", "Ctrl+Delete")
    assert len(window.desk.table.creatures) == 4


def test_the_font_warning_of_an_offscreen_mac_fails_no_test(qtlog):
    qWarning('Populating font family aliases took 444 ms. Replace uses of missing font family "x"')
    assert [record.ignored for record in qtlog.records] == [True]
