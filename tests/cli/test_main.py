import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from rolegend_desktop import __version__
from rolegend_desktop.campaign import opening
from rolegend_desktop.cli import main
from rolegend_desktop.cli.arguments import parse
from rolegend_desktop.model import commands as c
from rolegend_desktop.model.abilities import Part
from rolegend_desktop.model.creature import new_creature

ROLEGEND = [sys.executable, "-m", "rolegend_desktop"]
HIT = {"do": "damage", "targets": ["Zoë"], "parts": [{"amount": 20}]}


@pytest.fixture
def fight():
    with opening.start_campaign("Ashfall") as campaign:
        campaign.perform(c.AddCreatures((new_creature("Zoë 🐉", 15), new_creature("Ogre", 59))))
        campaign.perform(c.StartCombat({"c1": 8, "c2": 17}))
        campaign.perform(c.Damage(("c1",), (Part(20),)))
        yield campaign


def written(folder, *steps):
    path = folder / "fight.json"
    content = {"creatures": [{"name": "Zoë", "max_hp": 15}], "steps": steps}
    path.write_text(json.dumps(content), encoding="utf-8")
    return str(path)


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"Rolegend Desktop {__version__}\n"


def test_replay_prints_a_line_for_each_step_and_saves_nothing(tmp_path, home, capsys):
    assert main(["replay", "--narrate", written(tmp_path, HIT, {"do": "redo"})]) == 0
    fell, refused = map(json.loads, capsys.readouterr().out.splitlines())
    assert (fell["error"], fell["creatures"]["Zoë"]["status"]) == (None, "dying")
    assert "Zoë" in fell["narration"]
    assert (refused["error"], refused["narration"]) == ("There is nothing to redo.", "")
    assert not home.exists()


def test_a_fault_in_a_late_step_prints_only_the_reason(tmp_path, capsys):
    assert main(["replay", written(tmp_path, HIT, HIT | {"targets": ["Two\nlines"]})]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert 'step 2: Unknown creature "Two lines"' in err


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("replay nowhere.json", "nowhere.json: No such file"),
        ("replay", "FILE"),
        ("show", "no campaign yet"),
        ("show nowhere.rolegend", "no file at"),
        ("show .", "folder"),
        (f"show {'x' * 300}", "xxx"),
        ("x" * 300, "xxx"),
        ("rol 1d6", '"rol" is neither a campaign nor a command'),
        ("a.rolegend b.rolegend", "can't follow"),
        ("--colour", "--colour"),
        ("roll --times many 1d6", "many"),
        ("bestiary --edition 3", "2014"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_exits_2_with_one_line(words, reason, capsys):
    assert main(words.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert reason in err


@pytest.mark.parametrize("words", ["show --json", "--json show", "show --json ashfall"])
def test_show_reads_the_campaign_that_a_window_has_open(fight, words, capsys):
    assert main(words.split()) == 0
    line = json.loads(capsys.readouterr().out)
    assert (line["round"], line["turn"], line["creatures"]["Zoë 🐉"]["hp"]) == (1, "Ogre", 0)


def test_show_prints_for_people_in_utf_8_whatever_the_code_page(fight):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    out = subprocess.check_output([*ROLEGEND, "show", fight.path], env=environment)
    assert [" ".join(line.split()) for line in out.decode("utf-8").splitlines()] == [
        "Ashfall (Rolegend rules): round 1, Ogre's turn",
        "",
        "Init Name AC HP State",
        "> 17 Ogre 10 59/59",
        "8 Zoë 🐉 10 0/15 Dying; successes 0, failures 0; Prone, Unconscious",
    ]


def test_a_campaign_is_named_by_its_file_or_its_name(fight):
    for word in (str(fight.path), "ASHFALL"):
        assert vars(parse([word])) == {"run": None, "campaign": fight.path, "phones": None}
    assert parse(["new.rolegend"]).campaign == Path("new.rolegend")


def test_a_closed_pipe_ends_quietly():
    command = [*ROLEGEND, "roll", "--times", "500000", "1d1", "+", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().strip().endswith(b"= 3")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_windowed_program_needs_no_streams_and_a_subcommand_no_qt(fight):
    script = """
import sys
from rolegend_desktop.cli import main
sys.stdout = sys.stderr = None
assert (main(["show"]), main(["nonsense"])) == (0, 2)
assert "PySide6" not in sys.modules
"""
    assert subprocess.call([sys.executable, "-c", script]) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a screen")
def test_without_a_screen_there_is_a_message_and_no_abort(monkeypatch, capsys):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert main([]) == 2
    assert "no screen" in capsys.readouterr().err
