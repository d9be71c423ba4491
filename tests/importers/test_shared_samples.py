import json

import pytest

from rolegend_desktop.content.figures import figures
from rolegend_desktop.importers import read_file
from tests.importers.samples import SHARED, attacks

_LISTING = SHARED / "expected.json"
EXPECTED = json.loads(_LISTING.read_text(encoding="utf-8")) if _LISTING.exists() else {}

_HARDER = SHARED / "expected-new.json"
_NEW = json.loads(_HARDER.read_bytes()) if _HARDER.exists() else {}
MADE_UP = {file: creatures for file, creatures in _NEW.items() if file.startswith("made-up/")}
EXPECTED |= {file: creatures for file, creatures in _NEW.items() if file not in MADE_UP}

pytestmark = pytest.mark.skipif(not EXPECTED, reason="Other people's files are not here.")


def named(file):
    return {found.item.name: found.item for found in read_file(SHARED / file).found}


@pytest.mark.parametrize("file", EXPECTED)
def test_every_expected_value_matches(file):
    items = named(file)
    for expected in EXPECTED[file]:
        read = figures(items[expected["name"]])
        wanted = [attack["name"] for attack in expected.get("attacks", ())]
        read["attacks"] = [attack for attack in read["attacks"] if attack["name"] in wanted]
        assert {key: read[key] for key in expected} == expected


@pytest.mark.parametrize("file", MADE_UP)
def test_the_made_up_files_give_the_right_values(file):
    read = {found.item.name: found for found in read_file(SHARED / file).found}
    for expected in MADE_UP[file]:
        found = read[expected["name"]]
        for attack in expected.get("attacks", ()):
            bonus, damage = attacks(found.item)[attack["name"]]
            assert bonus == attack["bonus"]
            assert damage == " + ".join(attack.get("damage", [damage]))
        for key in expected.keys() - {"name", "attacks", "or_flagged"}:
            if expected[key] is None:
                assert found.flags
            else:
                assert getattr(found.item, key) == expected[key]


def test_attacks_stored_as_data_have_the_srds_figures():
    assert attacks(named("foundry/npc-barbed-devil-v5.json")["Barbed Devil"])["Hurl Flame"] == (
        5,
        "5d6 fire",
    )
    assert attacks(named("foundry/npc-wight-v3.json")["Wight"])["Longsword"] == (
        4,
        "1d8+2 slashing",
    )


def test_a_monk_of_level_8_has_evasion_and_keeps_the_wounds_in_the_file():
    monk = named("dndbeyond/ort-monk.json")["Ort Eratèa"]
    assert (monk.level, monk.features, monk.hp) == (8, ("evasion",), 58)
