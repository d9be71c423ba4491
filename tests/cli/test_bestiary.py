import json
from argparse import Namespace

from rolegend_desktop.cli.bestiary import run


def printed(capsys, search="", edition="2024", as_json=True):
    run(Namespace(search=search, edition=edition, json=as_json))
    return capsys.readouterr().out


def test_it_lists_one_edition(capsys):
    assert len(json.loads(printed(capsys))) == 330
    [goblin, *_] = json.loads(printed(capsys, "goblin", "2014"))
    assert (goblin["name"], goblin["max_hp"], goblin["cr"]) == ("Goblin", 7, "1/4")
    assert goblin["attacks"][0] == {"name": "Scimitar", "bonus": 4, "damage": ["1d6+2 slashing"]}


def test_for_people(capsys):
    heading, ogre, *_ = printed(capsys, "ogre", as_json=False).splitlines()
    assert heading.split() == ["Name", "CR", "AC", "HP", "Attacks"]
    assert ogre.split()[:6] == ["Ogre", "2", "11", "68", "Greatclub", "+6"]


def test_nothing_found(capsys):
    assert json.loads(printed(capsys, "xyzzy")) == []
    assert "No monster" in printed(capsys, "xyzzy", as_json=False)
