import json

import pytest

from rolegend_desktop.cli import main

EEL = """Ditch Eel
Medium beast, unaligned
Armor Class 12
Hit Points 26 (4d8 + 8)
Speed 30 ft.
STR DEX CON INT WIS CHA
12 14 14 2 10 5
Challenge 1 (200 XP)
Gills. The eel can breathe water.
Fickle. At the start of its turn, the eel swaps hit points with its twin.
Actions
Bite (Recharge 6). Melee Weapon Attack: +4 to hit, one target. Hit: 5 (1d6 + 2) piercing damage.
"""


def listed(capsys, *words):
    assert main(["abilities", "--json", *words]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(("edition", "at_least"), [("2024", 0.95), ("2014", 0.9)])
def test_the_srd(capsys, edition, at_least):
    rows = listed(capsys, "--edition", edition)
    assert {"owner": "Wolf", "name": "Pack Tactics", "kind": "monster", "status": "played"} in rows
    assert {"owner": "", "name": "Fireball", "kind": "spell", "status": "played"} in rows
    statuses = [row["status"] for row in rows if row["kind"] == "monster"]
    assert statuses.count("played") >= at_least * (len(statuses) - statuses.count("not_in_a_fight"))


def test_a_file(capsys, tmp_path):
    path = tmp_path / "eel.txt"
    path.write_text(EEL, encoding="utf-8")
    statuses = {row["name"]: row["status"] for row in listed(capsys, str(path))}
    assert statuses == {"Gills": "not_in_a_fight", "Fickle": "reminder", "Bite": "played"}
    assert main(["abilities", str(path)]) == 0
    assert "1 played, 0 partly, 1 reminder, 1 not in a fight" in capsys.readouterr().out


def test_a_missing_file_is_named(capsys, tmp_path):
    assert main(["abilities", str(tmp_path / "gone.txt")]) == 2
    assert "gone.txt" in capsys.readouterr().err
